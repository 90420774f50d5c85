"""Attacks and calls for a roll in an archive."""

import pytest

from characters import access
from characters.models import Campaign
from characters.operations import attacks, roll_calls
from characters.presenters.attacks import attack_card, waiting_cards
from characters.presenters.roll_calls import cards_of
from characters.queries.fights import load_fight, venue_of
from characters.queries.roll_calls import open_calls
from rulesets.core import BadInput
from tests.characters.exchange.archive.moving import exported, imported, without_ids
from tests.characters.exchange.archive.test_refusals import changed
from tests.fixtures.fights import leave_things_waiting, start_a_fight
from tests.tabletop import GAMES, LiveTable, fields_of
from tests.world import client_for


def in_a_fight(game):
    table = LiveTable(game)
    start_a_fight(table.gm_access)
    leave_things_waiting(table.gm_access)
    return table


@pytest.mark.parametrize("game", GAMES)
def test_what_waits_travels_and_is_answered_and_what_has_ended_stays_in_the_log(db, game):
    table = in_a_fight(game)
    before = exported(table.campaign)
    campaign = imported(table.outsider, before)
    assert without_ids(exported(campaign)) == without_ids(before)
    assert str(table.ansa.pk) not in str(exported(campaign))

    venue = venue_of(access.to_campaign(table.outsider, campaign.pk))
    at = load_fight(venue)
    ended = attack_card(at, campaign.attacks.filter(waiting=False).earliest("id"))
    assert (ended.title.startswith("Ansa attacked"), ended.may_undo) == (True, False)
    gm = client_for(table.outsider)
    ansa = campaign.characters.get(name="Ansa")
    for page in (
        f"{campaign.get_absolute_url()}table/",
        f"{campaign.get_absolute_url()}table/attacks/{ended.logged.pk}/",
        f"{ansa.get_absolute_url()}play/log/",
        f"{ansa.get_absolute_url()}?attack={ended.logged.pk}",
    ):
        assert ended.verdict in gm.get(page).text

    (card,) = waiting_cards(at)
    logged = card.logged
    while logged.waiting:
        logged = attacks.press(
            venue, "fight-answer", fields_of({"attack": logged.pk, "words": "Ow"})
        )
    assert logged.attack.stage == "done"
    assert table.campaign.attacks.filter(waiting=True).count() == 1

    (call,) = cards_of(at, open_calls(campaign))
    answered, waiting = call.lines
    assert (call.tally, answered.roll.character) == ("1 of 2 has rolled", ansa)
    fields = fields_of({"call": call.call.pk, "who": waiting.who})
    assert roll_calls.press(venue, roll_calls.ROLL, fields).event.roll.campaign == campaign


def test_made_up_attacks_calls_and_stat_lines_are_refused(db):
    table = in_a_fight("d6")
    sound = exported(table.campaign)
    waiting = ("attacks", 0, "attack")
    foe = ("campaign", "encounter", "encounter", "foes", 0)
    forgeries = [
        ((*waiting, "steps"), [], "is impossible"),
        ((*waiting, "steps", 0, "data", "damage"), "lots", "damage"),
        ((*waiting, "steps", 0, "data"), {"cheat": 1}, "cheat"),
        ((*waiting, "foes", 0, "stats"), {"level": 99}, "impossible “Wounds”"),
        ((*waiting, "weapon"), "x" * 200_000, "over the limit"),
        (("events", 0, "attack"), 99, "missing attack"),
        (("roll_calls", 0, "difficulty"), 10**6, "impossible difficulty"),
        (("roll_calls", 0, "sheets", 0, "roll"), str(table.ansa.pk), "missing roll"),
        ((*foe, "weapons"), [{"name": "Gun", "stats": {"damage": 10**6}}], "impossible “Damage”"),
        ((*foe, "skills"), [{"name": "Con", "stats": {"level": 1}}], "impossible “Con”"),
        ((*foe, "id"), "2", "same enemy twice"),
    ]
    for path, value, cause in forgeries:
        with pytest.raises(BadInput, match=cause):
            imported(table.outsider, changed(sound, path, value))
    assert Campaign.objects.count() == 1


def test_an_ended_attack_brings_no_changes_to_take_back(db):
    table = in_a_fight("d6")
    change = {"where": "foe", "who": "1", "before": {"level": 99}, "after": {"level": 0}}
    forged = changed(exported(table.campaign), ("attacks", 1, "attack", "applied"), [change])
    assert imported(table.outsider, forged).attacks.latest("id").attack.applied == ()
