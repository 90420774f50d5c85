"""Gear, the stash and what changed hands travel in an archive and in a character file."""

import pytest

from characters import access
from characters.exchange.character_file import export_character
from characters.operations import approvals, giving, items, transfers
from characters.operations.character_import import import_character
from characters.queries.audit import audit
from characters.queries.fights import venue_of
from characters.queries.holders import stash_of
from rulesets.core import BadInput
from rulesets.core.file import parse_character
from rulesets.core.gear.changes import ItemChange
from rulesets.core.gear.moves import STASH
from tests.characters.exchange.archive.moving import exported, imported, leave, without_ids
from tests.world import build_of

PISTOL = {"key": "weapon:blaster-pistol", "name": "Old Faithful", "own": {"damage": "5D+1"}}
MEDPACS = {"key": "gear:medpac", "name": "Medpac", "quantity": 3}


def trade(world):
    """Rake keeps a medpac and 330 credits. Kira gets the pistol and 70. The rest is stashed."""
    rake = world.active(name="Rake", as_is=True, gear=[PISTOL, MEDPACS], balances={"credits": 500})
    kira = world.active(name="Kira", as_is=True, owner=world.fellow)
    venue = venue_of(world.gm_access)
    giving.give(venue, str(rake.pk), str(kira.pk), item="Old Faithful", credits=70)
    giving.give(venue, str(rake.pk), STASH, item="Medpac", quantity=2, credits=100)
    transfers.undo(venue, giving.give(venue, STASH, str(kira.pk), item="Medpac").pk)
    return rake, kira


def test_the_stash_and_every_move_come_through_and_a_gm_can_still_undo_one(world):
    trade(world)
    before = exported(world.campaign)
    campaign = imported(world.outsider, before)
    assert without_ids(exported(campaign)) == without_ids(before)
    stash = stash_of(campaign)
    assert (stash.gear[0].quantity, stash.credits) == (2, 100)

    venue = venue_of(access.to_campaign(world.outsider, campaign.pk))
    transfers.undo(venue, campaign.transfers.earliest("created_at").pk)
    rake = build_of(campaign.characters.get(name="Rake"))
    assert (rake.gear[0].own, rake.balances["credits"]) == ({"damage": "5D+1"}, 400)
    assert audit()[1] == []


def test_a_gift_to_someone_who_has_left_comes_through(world):
    _, kira = trade(world)
    leave(world, world.fellow)
    before = exported(world.campaign)
    campaign = imported(world.outsider, before)
    assert without_ids(exported(campaign)) == without_ids(before)
    assert str(kira.pk) not in str(exported(campaign))
    assert audit()[1] == []


def test_an_archive_whose_stash_disagrees_with_its_record_is_refused(world):
    trade(world)
    document = exported(world.campaign)
    document["stash"][0]["credits"] += 1
    with pytest.raises(BadInput, match="the stash has 101 credits, but its record gives 100"):
        imported(world.outsider, document)


def test_a_character_file_keeps_a_gift_with_its_own_numbers_and_its_story(world):
    _, kira = trade(world)
    twin = import_character(world.outsider, parse_character(export_character(kira)))
    assert build_of(twin).gear == build_of(kira).gear
    assert build_of(twin).balances["credits"] == 70
    assert (
        twin.entries.get(sequence=1).reason == "Rake gave 1 × Old Faithful and 70 credits to Kira."
    )
    assert audit()[1] == []


def tune(world, character, damage):
    pistol = build_of(character).gear[0]
    change = ItemChange(before=pistol, after=pistol.but(own={"damage": damage}))
    items.save_item(world.access_to(character), change)
    return character.requests.get(status="pending")


def test_changed_numbers_come_through_and_one_that_waits_can_be_approved(world):
    rake = world.active(name="Rake", as_is=True, gear=[PISTOL])
    world.approve(tune(world, rake, "5D+2"))
    tune(world, rake, "6D")
    before = exported(world.campaign)
    campaign = imported(world.outsider, before)
    assert without_ids(exported(campaign)) == without_ids(before)

    waiting = campaign.requests.get(status="pending")
    assert build_of(waiting.character).gear[0].own == {"damage": "5D+2"}
    gm = access.to_campaign(world.outsider, campaign.pk)
    approvals.approve(gm, waiting.pk, approvals.stamp_of(waiting))
    assert build_of(waiting.character).gear[0].own == {"damage": "6D"}
    twin = import_character(world.outsider, parse_character(export_character(waiting.character)))
    assert twin.entries.latest("sequence").reason == "Old Faithful: Damage 5D+2 → 6D"
    assert audit()[1] == []
