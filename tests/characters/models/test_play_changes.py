"""The record from which a play action is undone keeps the JSON that the first release stored."""

import gzip
import json
from pathlib import Path
from uuid import uuid4

import pytest

from characters.models import Character, PlayEvent, Roll
from characters.models.play import Place, dump_changes, read_changes
from characters.operations import play
from tests import fixtures
from tests.characters.models.awkward import JSON, act

BACKUPS = sorted(Path(fixtures.__file__).parent.glob("format-*/*.backup.gz"))
ITEM = {"key": "", "name": "Rope", "quantity": 1, "price": 0, "equipped": False, "note": ""}
# Before and after in each place, as the first release wrote them.
FIRST_RELEASE = {
    "play": ({"stuns": 0}, {"stuns": 1, "tray": JSON}),
    "shared": ({"light": 1, "dark": None}, {"light": 2}),
    "gear": ({"items": []}, {"items": [ITEM]}),
    "notes": ({}, {"skill:blaster": "Left-handed"}),
    "roll": ({"summary": "9", "data": {"dice": [4, 5]}}, {"summary": "15", "data": JSON}),
}


def stored_change(place, pk):
    before, after = FIRST_RELEASE[place]
    return {"place": place, "id": str(pk), "before": before, "after": after}


def changes_in(backup):
    with gzip.open(backup, "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    heading = next(
        one
        for one in records
        if isinstance(one, dict) and one.get("table") == "characters.PlayEvent"
    )
    start = records.index(heading) + 1
    column = heading["columns"].index("changes")
    return [row[column] for row in records[start : records.index(None, start)]]


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.parent.name)
def test_every_change_in_an_old_backup_is_read_and_written_back_as_it_was(backup):
    every = changes_in(backup)
    assert any(every)
    for stored in every:
        assert json.dumps(dump_changes(read_changes(stored))) == json.dumps(stored)


@pytest.mark.parametrize("place", Place)
def test_a_change_in_each_place_is_written_as_the_first_release_wrote_it(place):
    stored = [stored_change(place.value, uuid4())]
    assert json.dumps(dump_changes(read_changes(stored))) == json.dumps(stored)


def test_an_action_stores_its_changes_in_that_shape(world):
    character = world.active()
    act(world.access_to(character), "gear-buy", ware="weapon:blaster-pistol")
    (change,) = PlayEvent.objects.get().changes
    (item,) = change["after"]["items"]
    assert item.keys() == ITEM.keys()
    assert change == {
        "place": "gear",
        "id": str(character.pk),
        "before": {"items": []},
        "after": {"items": [item]},
    }


def test_an_event_from_the_first_release_is_undone_in_every_place(world):
    character = world.active(notes=FIRST_RELEASE["notes"][1], gear=[ITEM])
    Character.objects.update(play=FIRST_RELEASE["play"][1] | {"untouched": True})
    world.campaign.shared_play = FIRST_RELEASE["shared"][1]
    world.campaign.save()
    roll = Roll.objects.create(character=character, actor=world.player, **FIRST_RELEASE["roll"][1])
    changes = [stored_change(place, character.pk) for place in ("play", "shared", "gear", "notes")]
    event = character.events.create(
        actor=world.player, changes=[*changes, stored_change("roll", roll.pk)], undoable=True
    )

    play.undo_action(world.access_to(character), event.pk)
    character = Character.objects.get()
    assert character.play == {"stuns": 0, "untouched": True}
    assert character.campaign.shared_play == {"light": 1, "dark": None}
    assert not character.gear.exists()
    assert not character.traits.exclude(note="").exists()
    assert Roll.objects.values("summary", "data").get() == FIRST_RELEASE["roll"][0]
