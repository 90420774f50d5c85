"""The stock adversaries, and what the GM's table shows and rolls for each row."""

import pytest

from rulesets.core import BadInput
from rulesets.core.encounter import Foe
from tests.rulesets.d6.scenes import D6Arena, person, starship


def figures(arena, who):
    body = arena.builds.get(who) or arena.foe(who)
    return {one.label: one.shown for one in arena.fight.game.figures(arena.fight, body, who)}


@pytest.fixture
def arena():
    gear = ["weapon:knife", "weapon:heavy-blaster-pistol", "armour:stormtrooper-armor"]
    return D6Arena(hero=person({"skill:blaster": "2D"}, gear=gear), ship=starship("x-wing"))


@pytest.mark.parametrize(
    ("key", "shown", "physical"),
    [
        ("stormtrooper", {"Rifle": "3D", "Dodge": "3D", "Resist": "3D"}, "4D"),
        ("army-trooper", {"Rifle": "4D+1", "Dodge": "4D+1", "Resist": "4D"}, "4D+1"),
        ("naval-trooper", {"Pistol": "3D+1", "Dodge": "3D+1", "Resist": "3D"}, "3D+2"),
        ("thug", {"Vibroblade": "3D", "Dodge": "2D+2", "Resist": "2D+1"}, "3D"),
        ("master-hunter", {"Rifle": "6D", "Dodge": "5D", "Resist": "3D"}, "4D"),
    ],
)
def test_stock_adversaries_have_their_armour_and_its_penalty(arena, key, shown, physical):
    who = arena.stock(key)
    assert figures(arena, who) == shown
    arena.hit(who, damage=1, style=1)
    assert arena.pools == {"roll": physical}


def test_every_stock_adversary_can_fight_with_each_of_its_weapons(arena):
    arena.fight.encounter.real_dice = False
    stock = arena.fight.game.adversaries(arena.fight.rules)
    assert len(stock) >= 12
    for model in stock:
        who = arena.stock(model.id)
        for key in arena.offers(who, "hero"):
            arena.attack(who, "hero", weapon=key)
            assert arena.finish().verdict


def test_a_sheet_shows_its_best_weapon_and_a_ship_its_pilots_pools(arena):
    assert figures(arena, "hero") == {"Pistol": "4D", "Dodge": "2D", "Resist": "4D"}
    assert figures(arena, "ship") == {"Guns": "6D", "Evade": "6D", "Hull": "4D"}
    arena.do("hero", "set", unconscious=1)
    assert figures(arena, "ship") == {"Guns": "–", "Evade": "–", "Hull": "4D"}


def test_a_listed_skill_is_rolled_with_the_wounds_taken_off(arena):
    who = arena.stock("officer")
    arena.move("edit-foe", foe=who, level=1)
    forms = arena.fight.game.forms(arena.fight.rules, arena.foe(who))
    assert {form.button: form.pool for form in forms}["Command"] == "3D+1"
    arena.move("roll", foe=who, skill="Command", real="2 3 4")
    assert arena.fight.lines[-1].text == "Imperial officer: Command 10."
    with pytest.raises(BadInput):
        arena.move("roll", foe=who, skill="Con")


def test_a_stat_line_stored_with_one_armour_has_it_against_every_kind_of_damage(arena):
    stats = {"attack": 12, "damage": 12, "dodge": 9, "strength": 6, "armour": 3}
    arena.fight.encounter.foes.append(Foe(id="old", name="Guard", kind="person", stats=stats))
    for style in (0, 1):
        arena.hit("old", damage=1, style=style)
        assert arena.pools == {"roll": "3D"}
    assert arena.offers("old", "hero")["0"].hint == "Damage 4D · short range"


def test_a_hidden_enemy_outlasts_the_fight_without_its_stuns_or_its_dodge(arena):
    who = arena.add("person", hidden=1)
    arena.move("start")
    arena.move("edit-foe", foe=who, stuns=1, dodged=12)
    arena.move("group", name="end-fight")
    assert figures(arena, who)["Attack"] == "4D"


def test_a_fallen_stat_line_shows_only_what_it_resists_with(arena):
    who = arena.stock("stormtrooper")
    arena.hit(who, damage=19)
    assert arena.rolls(10).verdict == "Incapacitated"
    assert figures(arena, who) == {"Rifle": "–", "Dodge": "–", "Resist": "3D"}
