"""What the app must carry for the rules: an overruled loadout, the Ace, and a Grip's end."""

import pytest

from characters.operations import encounter, play
from rulesets.core.overruling import Overruling, RuleRefusal
from rulesets.core.play import Params
from tests.characters.exchange.test_character_file import again
from tests.rulesets.ush.scenes import SWORDSMAN, Loaded
from tests.tabletop import LiveTable
from tests.world import World, build_of

pytestmark = pytest.mark.django_db


def test_a_sheet_that_was_overruled_into_four_schticks_and_two_guards_exports_and_imports():
    world = World("ush")
    active = ["forward-guard", "orthodox-guard", "block", "cleave"]
    traits = SWORDSMAN | {f"schtick:{key}": 1 for key in active}
    character = world.active(traits, as_is=True, play={"active": active[:1]})
    rules = frozenset({"Conflicting schticks", "Active schticks"})
    for key in active[1:]:
        sent = Params({"schtick": key})
        play.act(world.access_to(character, world.gm), "ready", sent, overruling=Overruling(rules))
    _, twin = again(world.outsider, character)
    assert list(world.game.play.problems(build_of(character))) == []
    assert (list(build_of(twin).play["active"]), twin.status) == (active, character.status)


def test_the_tables_ace_opens_a_refresh_on_a_sheet():
    table = LiveTable("ush")
    hero = table.active(SWORDSMAN | {"schtick:block": 1}, as_is=True, play={"spent": ["block"]})
    encounter.move(table.gm_access, "start", Params(), dice=Loaded("612"))
    with pytest.raises(RuleRefusal, match="needs the Ace"):
        play.act(table.access_to(hero), "refresh", Params())
    encounter.move(table.gm_access, "next-round", Params(), dice=Loaded("611"))
    play.act(table.access_to(hero), "refresh", Params())
    assert not build_of(hero).play["spent"]


def test_the_table_frees_a_sheet_whose_holder_has_left():
    table = LiveTable("ush")
    hero = table.active(SWORDSMAN, as_is=True, play={"held": {"source": "Grip", "by": "7"}})
    table.move("start")
    assert build_of(hero).play["held"] is None
