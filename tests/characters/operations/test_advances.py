"""Requests and approvals. Tessa has 5 CP; her Blaster is 5D+1 and her Dodge 3D+1."""

import pytest
from django.core.exceptions import PermissionDenied

from characters import access
from characters.models import Campaign, Trait
from characters.operations import (
    approvals,
    campaigns,
    characters,
    editing,
    ledger,
    requests,
    rules,
    undoing,
)
from characters.queries.audit import audit
from rulesets.core import BadInput
from tests.world import SMUGGLER, build_of

BLASTER = {"skill:blaster": "2D+1"}
DODGE = {"skill:dodge": "0D+1"}


@pytest.fixture
def tessa(world):
    yield world.active()
    assert audit()[1] == []


def cp(character):
    return build_of(character).balances["cp"]


def house_rule(world, **options):
    campaign_access = world.gm_access
    rules.revise_campaign(
        campaign_access, world.game.rules(options), "", campaign_access.campaign.rules_id
    )


def test_a_draft_has_no_ledger_until_it_is_approved(world):
    draft = world.draft()
    request = requests.submit_draft(world.access_to(draft))
    assert not draft.entries.exists()
    world.approve(request)
    assert cp(draft) == 5
    assert draft.entries.get().actor == world.gm


def test_an_illegal_draft_is_sent_only_with_a_plea_and_approved_only_with_a_waiver(world):
    draft = world.draft(SMUGGLER | {"skill:blaster": "2D+1"})
    with pytest.raises(BadInput, match="2D"):
        requests.submit_draft(world.access_to(draft))
    request = requests.submit_draft(world.access_to(draft), ask_waiver=True)
    with pytest.raises(BadInput, match="Waive this problem"):
        world.approve(request)
    world.approve(request, waive=["out-of-range skill:blaster"])
    assert [entry.kind for entry in draft.entries.order_by("sequence")] == ["creation", "waiver"]


def test_approval_covers_exactly_the_revision_shown(world):
    draft = world.draft()
    request = requests.submit_draft(world.access_to(draft))
    shown = approvals.stamp_of(request)
    editing.edit_draft(world.access_to(draft), [("rank:skill:dodge", "3")])
    with pytest.raises(BadInput, match="changed since you looked"):
        approvals.approve(world.gm_access, request.pk, shown)
    assert not draft.entries.exists()


def test_a_request_reserves_its_cost_until_it_is_withdrawn(world, tessa):
    request = world.ask(tessa, BLASTER)
    assert cp(tessa) == 0
    with pytest.raises(BadInput, match="costs 3 CP; you have 0"):
        world.ask(tessa, DODGE)
    with pytest.raises(BadInput, match="you have 0"):
        ledger.spend(world.access_to(tessa), {"cp": 1})
    requests.withdraw(world.access_to(tessa), request.pk)
    assert cp(tessa) == 5
    with pytest.raises(BadInput, match="already withdrawn"):
        world.approve(request)


def test_a_second_approval_or_a_resent_request_spends_nothing_more(world, tessa):
    first, second = (world.ask(tessa, DODGE, key="once") for _ in range(2))
    assert first == second
    world.approve(first)
    world.approve(first)
    assert (cp(tessa), build_of(tessa).rank("skill:dodge")) == (2, 1)


def test_a_decline_needs_a_note_and_frees_the_points(world, tessa):
    request = world.ask(tessa, DODGE)
    with pytest.raises(BadInput, match="Add a note"):
        approvals.decline(world.gm_access, request.pk, " ")
    assert approvals.decline(world.gm_access, request.pk, "Find a teacher.").unread
    assert cp(tessa) == 5


def test_a_request_whose_price_moved_goes_back_to_the_player(world, tessa):
    request = world.ask(tessa, DODGE)
    ledger.grant(
        world.access_to(tessa, world.gm), {"attribute:dexterity": 12}, reason="Cybernetics"
    )
    decided = world.approve(request)
    assert decided.status == "returned"
    assert "now 4 CP" in decided.answer
    assert (cp(tessa), build_of(tessa).rank("skill:dodge")) == (5, 0)


def test_a_request_that_a_house_rule_made_illegal_goes_back(world, tessa):
    house_rule(world, one_pip_per_session=False)
    world.award(tessa, cp=10)
    request = world.ask(tessa, {"skill:dodge": "0D+2"})
    house_rule(world)
    assert world.approve(request).status == "returned"
    assert cp(tessa) == 15


def test_only_an_award_that_ends_a_game_session_allows_another_pip(world, tessa):
    world.buy(tessa, DODGE)
    world.award(tessa, cp=10, bonus=True)
    with pytest.raises(BadInput, match="session"):
        world.ask(tessa, {"skill:dodge": "0D+2"})
    world.award(tessa, cp=1)
    world.buy(tessa, {"skill:dodge": "0D+2"})
    assert cp(tessa) == 5 - 3 + 11 - 3


def test_leave_to_go_faster_lapses_with_the_game_session(world, tessa):
    world.award(tessa, cp=30)
    request = world.ask(tessa, {"skill:dodge": "0D+2"}, ask_waiver=True)
    world.approve(request, waive=["too-fast skill:dodge"])
    world.award(tessa, cp=1)
    with pytest.raises(BadInput, match="session"):
        world.ask(tessa, {"skill:dodge": "1D+1"})


def test_no_waiver_makes_points(world, tessa):
    with pytest.raises(BadInput, match="costs 6 CP; you have 5"):
        world.ask(tessa, {"skill:dodge": "0D+2"}, ask_waiver=True)


def test_undo_returns_what_was_paid_and_only_once(world, tessa):
    entry = world.buy(tessa, DODGE)
    gm = world.access_to(tessa, world.gm)
    ledger.grant(gm, {"attribute:dexterity": 12}, reason="Cybernetics")
    assert undoing.undo(gm, entry.sequence) == undoing.undo(gm, entry.sequence)
    assert (cp(tessa), build_of(tessa).rank("skill:dodge")) == (5, 0)
    assert world.buy(tessa, DODGE).lines.last().amount == -4


def test_an_award_that_a_request_rests_on_cannot_be_undone(world, tessa):
    award = world.award(tessa, cp=3)
    world.ask(tessa, BLASTER | DODGE)
    with pytest.raises(BadInput, match="spent or reserved"):
        undoing.undo(world.access_to(tessa, world.gm), award.sequence)


def test_an_award_sent_twice_counts_once(world, tessa):
    for _ in range(2):
        ledger.award_party(world.gm_access, [tessa.pk], {"cp": 7}, key="session")
    assert cp(tessa) == 12


def test_a_player_cannot_award_in_a_campaign_but_can_after_leaving(world, tessa):
    with pytest.raises(PermissionDenied):
        ledger.award(world.access_to(tessa), {"cp": 9})
    world.ask(tessa, BLASTER)
    campaigns.remove_member(access.to_campaign(world.player, world.campaign.pk), world.player.pk)
    ledger.award(world.access_to(tessa), {"cp": 9})
    assert world.ask(tessa, DODGE).status == "approved"
    assert cp(tessa) == 11


@pytest.mark.parametrize(
    ("policy", "wish", "status"),
    [
        ({"policy": "legal"}, BLASTER, "approved"),
        ({"policy": "cheap", "policy_price": 5}, BLASTER, "pending"),
        ({"policy": "cheap", "policy_price": 5}, DODGE, "approved"),
        ({"policy": "legal", "policy_kinds": ["skill"]}, DODGE, "pending"),
    ],
)
def test_the_policy_approves_only_what_it_names(world, tessa, policy, wish, status):
    Campaign.objects.update(**policy)
    assert world.ask(tessa, wish).status == status


def test_a_pilot_pays_for_a_ship_and_gets_the_refund(world):
    pilot = world.active()
    world.award(pilot, bonus=True, credits=20_000)
    purse = build_of(pilot).balances["credits"]
    ship = world.active({"ship:yt-1300": 1}, kind="ship", unowned=True)
    character_access = world.access_to(ship, world.player)
    entry = world.approve(
        requests.request_advance(character_access, {"improvement:hull": 1}, payer=pilot)
    ).entry
    assert build_of(pilot).balances["credits"] == purse - 10_000
    with pytest.raises(BadInput, match="cannot pay"):
        requests.request_advance(
            world.access_to(ship, world.fellow), {"improvement:hull": 2}, payer=pilot
        )
    undoing.undo(world.access_to(ship, world.gm), entry.sequence)
    assert build_of(pilot).balances["credits"] == purse
    assert audit()[1] == []


@pytest.mark.parametrize(
    "leave", [characters.delete, lambda s: characters.set_status(s, "retired")]
)
def test_leaving_play_releases_requests(world, tessa, leave):
    request = world.ask(tessa, BLASTER)
    leave(world.access_to(tessa))
    request.refresh_from_db()
    assert (request.status, cp(tessa)) == ("withdrawn", 5)


def test_the_audit_names_a_rank_that_the_ledger_does_not_give(world):
    world.active()
    Trait.objects.filter(key="blaster").update(rank=9)
    (fault,) = audit()[1]
    assert fault.endswith("skill:blaster is 9, but the ledger gives 6")
