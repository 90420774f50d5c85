import json

import pytest

from characters.models import Adversary, Character
from characters.operations import adversaries
from tests.characters.views.importing.pages import PAGE, pasted
from tests.rulesets.core.importing.samples import STAT_BLOCK, foundry
from tests.world import World

pytestmark = pytest.mark.django_db


def block(name, strength="3D"):
    return STAT_BLOCK.replace("Rhée Calloway", name).replace("STRENGTH 3D", f"STRENGTH {strength}")


CUT_OFF = block("Torn").partition("PERCEPTION")[0]
SEVERAL = "\n".join([block("Guard"), block("Guard", "4D"), block("Boss") + "Luck: 3\n", CUT_OFF])


def names(user):
    return sorted(row.foe.name for row in user.adversaries.all())


def test_the_list_has_each_ones_numbers_questions_and_faults():
    world = World()
    text = pasted(SEVERAL, world.gm, world.campaign).text
    sheets = text.split('aria-label="Sheet ')[1:]
    assert ["Strength 4D" in one for one in sheets] == [False, True, False, False]
    assert ["Luck: 3" in one for one in sheets] == [False, False, True, False]
    assert ["may be cut off" in one for one in sheets] == [False, False, False, True]
    assert not Adversary.objects.exists()


def test_a_gm_fills_the_library_past_a_bad_block_and_twice_adds_nothing():
    world = World()
    page = pasted(SEVERAL, world.gm, world.campaign)
    done = page.press("do", "add")
    assert "Added 3 adversaries. Numbered, since the name was taken: Guard (2)." in done.text
    assert ("do", "add") not in done.form.buttons
    assert "All that can be read are in your library." in done.text
    assert "Tick those" not in done.text
    assert "not done a second time" in page.press("do", "add").text
    assert "Added 0 adversaries. You had 3 already." in page.press("do", "add", key="new").text
    assert names(world.gm) == ["Boss", "Guard", "Guard (2)"]


def test_only_those_ticked_are_added():
    world = World()
    page = pasted(SEVERAL, world.gm, world.campaign)
    assert "Tick those to add first." in page.press("do", "add", tick=[]).text
    done = page.press("do", "add", tick=["3", "4", "9"])
    assert (names(world.gm), "tick" in done.form.fields) == (["Boss"], False)


def test_those_that_fit_are_added_and_the_rest_stay_ticked(monkeypatch):
    monkeypatch.setattr(adversaries, "MAX_ADVERSARIES", 2)
    world = World()
    done = pasted(SEVERAL, world.gm, world.campaign).press("do", "add")
    assert "There was no room for 1" in done.text
    assert (names(world.gm), done.form.fields["tick"]) == (["Guard", "Guard (2)"], ["3"])


def test_stat_lines_that_are_not_those_shown_are_not_added():
    world = World()
    done = pasted(SEVERAL, world.gm, world.campaign).press("do", "add", shown="others")
    assert ("nothing was imported" in done.text, names(world.gm)) == (True, [])


def test_a_page_that_is_longer_than_any_one_sheet_may_be_is_listed():
    padding = "Background: " + "Nothing much happened. " * 2_500 + "\n"
    page = pasted("\n".join(block(name) + padding for name in ("Guard", "Boss")))
    assert "<h1>2 sheets</h1>" in page.text


def test_a_player_opens_one_alone_and_has_no_library():
    world = World()
    page = pasted(SEVERAL, world.player, world.campaign)
    assert ("do", "add") not in page.form.buttons
    sent = page.form.fields | {"do": "add", "tick": "1"}
    assert page.client.post(PAGE, sent).status_code == 403
    page.press("take", "3").confirm()
    assert (Character.objects.get().name, Adversary.objects.exists()) == ("Boss", False)


def test_a_block_that_cannot_be_read_opens_as_text_to_mend():
    page = pasted(SEVERAL).press("take", "4")
    assert "may be cut off" in page.text
    assert page.reply.context["form"]["text"].value().strip() == CUT_OFF.strip()


def test_a_compendium_fills_the_library_and_says_what_is_no_actor():
    world = World()
    actors = [foundry() | {"name": name, "_id": name} for name in ("Guard", "Boss")]
    entries = [*actors, {"name": "Vibroaxe", "type": "weapon", "_id": "axe", "system": {}}]
    page = pasted("\n".join(map(json.dumps, entries)), world.gm, world.campaign)
    assert "Vibroaxe" in page.text.partition("<h2>Left out</h2>")[2]
    page.press("do", "add")
    assert names(world.gm) == ["Boss", "Guard"]
