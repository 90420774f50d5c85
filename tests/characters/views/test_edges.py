"""Where things meet: people and ships coming and going, stale pages and the Back button."""

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from characters import access
from characters.models import Character
from characters.operations import (
    account_deletion,
    approvals,
    campaigns,
    characters,
    ledger,
    play,
    requests,
    rules,
    undoing,
)
from characters.queries.audit import audit
from characters.queries.rules_revisions import rules_of
from rulesets.core import BadInput
from rulesets.core.homebrew import with_bans
from rulesets.core.play import Params
from tests.world import PASSWORD, build_of, client_for

FREIGHTER = {"ship:yt-1300": 1}
HULL = {"improvement:hull": 1}
DODGE = {"skill:dodge": "0D+1"}


@pytest.fixture(autouse=True)
def sound_ledgers(db):
    yield
    assert audit()[1] == []


def solo(world, *traits, **fields):
    character = world.draft(*traits, **fields)
    Character.objects.filter(pk=character.pk).update(campaign=None)
    requests.submit_draft(world.access_to(character))
    return Character.objects.get(pk=character.pk)


def bring(world, character):
    return requests.bring(
        world.access_to(character), access.to_campaign(world.player, world.campaign.pk)
    )


def purse(character):
    return build_of(character).balances["credits"]


@pytest.fixture
def flown(world):
    """A solo pilot, the pilot's ship, and the entry in which one paid for the other's hull."""
    pilot = solo(world)
    ship = solo(world, FREIGHTER, kind="ship", parent=pilot, name="Last Word")
    ledger.award(world.access_to(pilot), {"credits": 10_000}, bonus=True)
    return pilot, ship, requests.request_advance(world.access_to(ship), HULL, payer=pilot).entry


def test_the_gm_is_shown_the_ships_that_come_with_a_newcomer(world, flown):
    page = client_for(world.gm).get(bring(world, flown[0]).get_absolute_url())
    assert "Last Word" in page.text and "Hull" in page.text


def test_an_approval_does_not_cover_a_ship_that_changed_after_the_gm_looked(world, flown):
    pilot, ship, _ = flown
    asked = bring(world, pilot)
    stamp = approvals.stamp_of(asked)
    ledger.grant(world.access_to(ship), {"improvement:hull": 3}, reason="Why not")
    with pytest.raises(BadInput, match="changed since you looked"):
        approvals.approve(world.gm_access, asked.pk, stamp)
    world.approve(asked)
    assert world.campaign.characters.count() == 2


def test_a_deleted_ship_stays_behind_and_cannot_refund_its_pilot_from_outside(world, flown):
    pilot, ship, bought = flown
    characters.delete(world.access_to(ship))
    world.approve(bring(world, pilot))
    characters.restore(world.access_to(ship))
    assert world.campaign.characters.get() == pilot
    shown = purse(pilot)
    with pytest.raises(BadInput, match="paid for this"):
        undoing.undo(world.access_to(ship), bought.sequence)
    assert purse(pilot) == shown


def test_points_spent_before_joining_cannot_be_taken_back_afterwards(world):
    pilot = solo(world)
    roll = play.act(world.access_to(pilot), "roll", Params({"pool": "skill:dodge"})).event.roll
    spent = play.act(world.access_to(pilot), "spend-cp", Params({"roll": str(roll.pk)})).event
    world.approve(bring(world, pilot))
    with pytest.raises(BadInput):
        play.undo_action(world.access_to(pilot), spent.pk)
    assert build_of(pilot).balances["cp"] == 4


@pytest.mark.parametrize("on_record", [0, 1], ids=["the pilot", "the ship"])
def test_deleting_an_account_keeps_both_sides_of_a_purchase_on_record(world, flown, on_record):
    asked = bring(world, flown[on_record])
    approvals.decline(world.gm_access, asked.pk, "Not yet.")
    before = purse(flown[0])
    account_deletion.delete_account(world.player)
    assert purse(flown[0]) == before


def test_nobody_can_join_a_campaign_whose_last_member_is_gone(world):
    pregen = world.active(unowned=True)
    characters.set_claim_link(world.access_to(pregen), wanted=True)
    pregen.refresh_from_db()
    for user in (world.player, world.fellow, world.gm):
        account_deletion.delete_account(user)
    with pytest.raises(BadInput, match="deleted"):
        campaigns.join(world.outsider, world.invitation)
    with pytest.raises(BadInput, match="deleted"):
        characters.claim(world.outsider, pregen)


@pytest.mark.parametrize("kind", ["npc", "player"])
def test_the_ship_of_an_npc_or_a_pregen_is_not_the_partys(world, kind):
    pilot = characters.create(world.gm, world.game, world.gm_access, kind=kind, unowned=True)
    client_for(world.gm).post(reverse("new-ship", args=[pilot.pk]))
    ship = pilot.ships.get()
    player = client_for(world.player)
    assert player.get(reverse("build", args=[ship.pk])).status_code == 404
    Character.objects.filter(pk=ship.pk).update(status="active")
    character_access = access.to_campaign(world.player, world.campaign.pk).to_character(
        pilot.ships.get()
    )
    assert (character_access.views, character_access.edits) == (kind == "player", False)
    ship.delete()


def test_a_ship_that_the_gm_makes_private_is_closed_to_the_party(world):
    ship = world.active(FREIGHTER, kind="ship", unowned=True)
    client = client_for(world.player)
    assert client.get(ship.get_absolute_url()).status_code == 200
    Character.objects.update(visibility="private")
    assert client.get(ship.get_absolute_url()).status_code == 404


def test_a_players_secret_roll_for_the_partys_ship_is_theirs_until_they_leave(world):
    ship = world.active(FREIGHTER, kind="ship", unowned=True)
    made = {"label": "Hull", "summary": "9", "detail": "", "data": {}, "gm_only": True}
    ship.rolls.create(campaign=world.campaign, actor=world.player, **made)
    assert [access.visible_rolls(u).count() for u in (world.player, world.fellow)] == [1, 0]
    campaigns.remove_member(world.gm_access, world.player.pk)
    assert not access.visible_rolls(world.player).exists()


def test_an_award_typed_after_going_back_asks_first_and_a_double_submit_counts_once(world):
    tessa = world.active()
    gm = client_for(world.gm)
    path = reverse("award", args=[tessa.pk])
    for amount in (3, 3, 4):
        reply = gm.post(path, {"award-key": "k", "award-amount_cp": amount})
    assert "already given an award from this form" in reply.text and 'value="4"' in reply.text
    assert build_of(tessa).balances["cp"] == 5 + 3
    gm.post(path, {"key": "of the new page", "award-amount_cp": 4})
    assert build_of(tessa).balances["cp"] == 5 + 3 + 4


def test_a_grant_typed_after_going_back_is_given(world):
    tessa = world.active()
    gm = client_for(world.gm)
    for trait in ("skill:dodge", "skill:dodge", "skill:con"):
        typed = {"key": "k", "trait": trait, "rank": "1D", "reason": "A tutor"}
        gm.post(reverse("grant", args=[tessa.pk]), {f"grant-{k}": v for k, v in typed.items()})
    assert tessa.entries.filter(kind="grant").count() == 2


def test_a_stale_story_page_warns_before_it_overwrites_and_keeps_what_was_typed(world):
    tessa = world.active(name="Tessa")
    player = client_for(world.player)
    url = reverse("manage", args=[tessa.pk])
    typed = {"name": "Tessa", "story": "Born on Ord Mantell."}
    typed["stamp"] = player.get(url).context["form"]["stamp"].value()
    characters.describe(world.access_to(tessa, world.gm), "Tessa", "", "Owes the Hutts.")
    page = player.post(url, typed)
    assert page.status_code == 200 and "Ord Mantell" in page.text
    assert tessa.secretnote.text == "Owes the Hutts."
    typed["stamp"] = page.context["form"]["stamp"].value()
    assert [player.post(url, typed).status_code for _ in range(2)] == [302, 302]


def test_a_character_deleted_meanwhile_holds_up_no_other_approval(world):
    gone = world.active()
    kept = world.active(owner=world.fellow)
    asked = [world.ask(character, DODGE) for character in (gone, kept)]
    chosen = [f"{request.pk}:{approvals.stamp_of(request)}" for request in asked]
    characters.delete(world.access_to(gone))
    page = client_for(world.gm).post(reverse("approve-several"), {"chosen": chosen}, follow=True)
    assert "already withdrawn" in page.text and "Approved 1 request." in page.text


def test_a_veteran_typed_from_paper_is_not_among_those_that_keep_the_rules(world):
    built = [requests.submit_draft(world.access_to(world.draft())) for _ in range(2)]
    requests.submit_draft(world.access_to(world.draft(as_is=True)))
    page = client_for(world.gm).get(reverse("inbox"))
    assert [card.request for card in page.context["several"]] == built


def test_an_answer_about_a_deleted_character_can_still_be_marked_as_read(world):
    tessa = world.active()
    characters.delete(world.access_to(tessa))
    client_for(world.player).post(reverse("read", args=[tessa.requests.get().pk]))
    assert not tessa.requests.get().unread


def test_a_request_for_a_trait_since_banned_opens_everywhere_and_goes_back(world):
    tessa = world.active()
    seen = world.campaign.rules_id
    asked = world.ask(tessa, DODGE)
    rules.revise_campaign(world.gm_access, with_bans(rules_of(seen), {"skill:dodge"}), "", seen)
    gm = client_for(world.gm)
    player = client_for(world.player)
    for url in (reverse("inbox"), world.campaign.get_absolute_url(), asked.get_absolute_url()):
        assert gm.get(url).status_code == player.get(url).status_code == 200
    assert world.approve(asked).status == "returned"
    assert player.post(reverse("reopen", args=[asked.pk]), follow=True).status_code == 200
    assert build_of(tessa).balances["cp"] == 5


@pytest.mark.parametrize("target", ["nowhere", "logout", "?"])
def test_a_mangled_way_back_leads_to_the_usual_page(world, client, target):
    typed = {"username": "player", "password": PASSWORD, "next": target}
    assert client.post(reverse("login"), typed).url == reverse("characters")


def test_a_guests_drafts_come_along_through_a_password_reset(world, client):
    client.post(reverse("new-character"), {"ruleset": "d6"})
    who = urlsafe_base64_encode(str(world.player.pk).encode())
    token = default_token_generator.make_token(world.player)
    form = client.get(reverse("password_reset_confirm", args=[who, token])).url
    client.post(form, dict.fromkeys(["new_password1", "new_password2"], "twin suns, one moon"))
    assert Character.objects.get().owner == world.player
    assert client.get(reverse("account")).status_code == 200


@pytest.mark.parametrize("page", ["remove-member", "member-role"])
def test_a_member_number_too_large_for_the_database_is_nobody(world, page):
    url = reverse(page, args=[world.campaign.pk, 10**30])
    assert client_for(world.gm).post(url, {"role": "gm"}).status_code == 302


def test_someone_removed_a_moment_ago_leaves_no_character_stranded_in_the_campaign(world):
    campaign_access = access.to_campaign(world.player, world.campaign.pk)
    draft = characters.create(world.player, world.game)
    campaigns.remove_member(world.gm_access, world.player.pk)
    with pytest.raises(PermissionDenied):
        characters.create(world.player, world.game, campaign_access)
    with pytest.raises(PermissionDenied):
        requests.bring(world.access_to(draft), campaign_access)
