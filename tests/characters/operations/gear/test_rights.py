"""Who may move and undo what, who is told, and what becomes of transfers when people go."""

from datetime import date

import pytest

from characters import access
from characters.models import Transfer
from characters.operations import (
    account_deletion,
    campaigns,
    game_sessions,
    items,
    leaving,
    requests,
    transfers,
    undoing,
)
from characters.queries.audit import audit
from characters.queries.game_sessions import SessionReport, Share
from characters.queries.holders import receivers
from rulesets.core import BadInput
from rulesets.core.gear.moves import STASH
from tests.characters.views.stash.crew import MEDPAC, Crew


@pytest.fixture
def crew(db):
    crew = Crew("d6")
    crew.stock(crew.ansa, MEDPAC, credits=100)
    yield crew
    assert audit()[1] == []


def undo(crew, user, transfer):
    return transfers.undo(crew.venue(user), transfer.pk)


@pytest.mark.parametrize("goods", [{"quantity": 0}, {"quantity": -1}, {"credits": -5}])
def test_less_than_one_cannot_be_given(crew, goods):
    with pytest.raises(BadInput, match="must be from 1"):
        crew.give(crew.player, crew.ansa, crew.brin, item="Medpac", **goods)


def test_a_player_is_told_what_a_gm_takes_and_not_what_they_give_themselves(crew):
    crew.give(crew.player, crew.ansa, STASH, credits=1)
    crew.give(crew.gm, crew.ansa, STASH, item="Medpac")
    told = crew.player.notices.get()
    assert told.text == "gm moved 1 × Medpac from Ansa to the party’s stash."


def test_a_private_sheet_takes_a_gift_and_a_refused_undo_does_not_tell_its_credits(crew):
    crew.hide(crew.brin)
    gift = crew.give(crew.player, crew.ansa, crew.brin, credits=100)
    crew.give(crew.fellow, crew.brin, STASH, credits=58)
    with pytest.raises(BadInput, match=r"^Brin no longer has 100 credits to spare\.$"):
        undo(crew, crew.player, gift)


def test_a_hidden_ship_is_out_of_a_players_reach(crew):
    ship = crew.ship()
    crew.hide(ship)
    assert receivers(crew.access_to(crew.ansa)) == [crew.brin]
    with pytest.raises(BadInput, match="no longer here"):
        crew.give(crew.player, crew.ansa, ship, item="Medpac")


def test_a_former_gm_cannot_undo_the_loot_that_they_gave(crew):
    loot = crew.latest
    campaigns.hand_over(crew.gm_access, crew.fellow.pk)
    with pytest.raises(BadInput, match="no longer yours to move"):
        undo(crew, crew.gm, loot)


def test_once_the_game_session_is_recorded_only_a_gm_undoes_it(crew):
    gift = crew.give(crew.player, crew.ansa, crew.brin, item="Medpac")
    report = SessionReport(date(2026, 3, 14), shares={crew.brin.pk: Share(present=True)})
    game_sessions.record(crew.gm_access, report)
    with pytest.raises(BadInput, match="has been recorded"):
        undo(crew, crew.player, gift)
    assert undo(crew, crew.gm, gift).undone_at


def test_a_gift_can_be_undone_again_once_its_receiver_has_come_back(crew):
    gift = crew.give(crew.player, crew.ansa, crew.brin, item="Medpac", credits=10)
    campaigns.remove_member(crew.gm_access, crew.fellow.pk)
    campaigns.join(crew.fellow, campaigns.invite(crew.gm_access))
    campaign_access = access.to_campaign(crew.fellow, crew.campaign.pk)
    crew.approve(requests.bring(crew.access_to(crew.brin), campaign_access))
    undo(crew, crew.player, gift)
    assert (crew.has(crew.ansa), crew.has(crew.brin)) == (({"Medpac": 1}, 100), ({}, 0))


def test_a_deleted_campaign_leaves_each_side_with_what_it_had(crew):
    crew.give(crew.player, crew.ansa, crew.brin, item="Medpac")
    crew.give(crew.player, crew.ansa, crew.ship(), credits=5)
    crew.give(crew.player, crew.ansa, STASH, credits=5)
    leaving.delete_campaign(crew.gm_access)
    assert (crew.has(crew.ansa), crew.has(crew.brin)) == (({}, 90), ({"Medpac": 1}, 0))
    assert not Transfer.objects.exists()
    with pytest.raises(BadInput, match="cannot be undone"):
        undoing.undo(crew.access_to(crew.brin), crew.brin.entries.latest("sequence").sequence)


def test_a_gm_can_undo_the_gift_of_a_deleted_account(crew):
    gift = crew.give(crew.player, crew.ansa, STASH, item="Medpac")
    account_deletion.delete_account(crew.player)
    assert "Ansa put 1 × Medpac in the party’s stash." in crew.read(crew.fellow)
    undo(crew, crew.gm, gift)
    assert crew.has(crew.ansa) == ({"Medpac": 1}, 100)
    assert not crew.player.notices.exists()


def test_a_player_is_told_what_a_gm_sells_or_drops_for_them(crew):
    crew.stock(crew.ansa, MEDPAC.but(quantity=3))
    items.remove_item(crew.access_to(crew.ansa, crew.player), "Medpac", 1)
    assert not crew.player.notices.exists()
    for _ in range(2):
        items.remove_item(crew.access_to(crew.ansa, crew.gm), "Medpac", 1, price=40, key="once")
    assert crew.player.notices.get().text == "gm did this for Ansa: Sold 1 × Medpac for 40 credits."
