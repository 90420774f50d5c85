"""A sheet as a stat line, in each game."""

import pytest

from rulesets import all_rulesets
from rulesets.core import Build, library
from rulesets.core.adversaries import Abridgement
from rulesets.core.importing import convert
from tests.rulesets.making import draft

GUARD = """Dock Guard
DEXTERITY 3D
Blaster 5D, blaster: heavy blaster pistol 6D, dodge 4D+1, melee parry 5D
KNOWLEDGE 2D
MECHANICAL 2D
PERCEPTION 2D+2
Search 4D
STRENGTH 3D+1
Brawling 4D
TECHNICAL 2D
Move: 10
Equipment: heavy blaster pistol (5D+1), comlink, {}
"""


def abridged(build):
    foe, lost = build.ruleset.encounter.stat_line(build)
    assert library.checked(library.kinds_by_key(build.rules), foe) == foe
    return foe, " ".join(lost)


def guard(gear):
    return abridged(convert(GUARD.format(gear).encode()).verdict.build)


def rows(rated):
    return {one.name: one.stats for one in rated}


def picked(stats, *names):
    return [stats[name] for name in names]


def test_a_d6_stat_line_has_its_weapons_own_dice_and_its_armour():
    foe, lost = guard("armor (+2D physical, +1D energy)")
    assert picked(foe, "dodge", "strength", "perception") == [13, 10, 8]
    assert picked(foe, "armour", "physical") == [3, 3]
    assert foe["parry"] == 9  # Melee Parry needs a weapon
    assert [one.stats for one in foe.weapons] == [
        {"attack": 18, "damage": 16, "style": 0},
        {"attack": 12, "damage": 10, "style": 2},
    ]
    assert picked(foe, "attack", "damage") == [18, 16]
    assert rows(foe.skills)["Search"] == {"dice": 12}
    assert "Gear: Comlink." in lost


def test_d6_armour_that_is_better_against_energy_is_reported():
    foe, lost = guard("armor (+1D physical, +2D energy)")
    assert picked(foe, "armour", "physical") == [3, 0]
    assert "+2D against energy on the sheet, and +1D here" in lost


def test_a_d6_ship_gets_the_crew_and_numbers_of_its_stock_entry():
    build = draft("d6", {"ship:x-wing": 1}, kind="ship", as_is=True)
    foe, lost = abridged(build)
    stock = library.kinds_by_key(build.rules)["ship"].stock[
        build.content.find("ship", "x-wing").name
    ]
    names = ("attack", "damage", "dodge", "hull", "shields", "scale")
    assert picked(foe, *names) == picked(stock, *names)
    assert "no crew" in lost


def test_an_edge_character_is_a_nemesis_with_its_weapons_qualities():
    traits = {
        "species:human": 1,
        "attribute:brawn": 3,
        "attribute:agility": 4,
        "skill:ranged-heavy": 3,
        "skill:melee": 1,
        "skill:vigilance": 2,
    }
    gear = [
        {"name": "Vibroknife", "key": "weapon:vibroknife"},
        {"name": "Blaster rifle", "key": "weapon:blaster-rifle"},
        {"name": "Padded armor", "key": "armor:padded-armor", "equipped": True},
    ]
    foe, lost = abridged(draft("eote", traits, as_is=True, gear=gear))
    assert foe.kind == "nemesis"
    assert picked(foe, "soak", "threshold", "strain_limit", "wits", "alert") == [5, 13, 12, 2, 2]
    rifle, knife, _ = (one.stats for one in foe.weapons)
    assert picked(rifle, "style", "damage", "critical", "rating", "skill") == [1, 9, 3, 4, 3]
    assert picked(knife, "style", "damage", "critical", "pierce", "vicious") == [2, 4, 2, 2, 1]
    assert next(iter(rows(foe.skills).values())) == {"rating": 4, "skill": 3}
    assert "stun setting" in lost.lower()


def test_an_edge_ship_keeps_its_hull_and_guns():
    foe, _ = abridged(draft("eote", {"ship:yt-1300-light-freighter": 1}, kind="ship", as_is=True))
    assert picked(foe, "soak", "threshold", "strain_limit", "silhouette") == [3, 22, 15, 4]
    assert picked(foe.weapons[0].stats, "damage", "critical", "reach") == [6, 3, 1]


def test_an_ush_character_is_a_named_enemy_whose_armour_slows_its_lightsabre():
    traits = {
        "attribute:strength": 4,
        "attribute:agility": 3,
        "attribute:willpower": 5,
        "stat:defence": 2,
        "force-attribute:defence": 1,
        "skill:lightsabre": 11,
        "skill:combat": 2,
        "schtick:riposte": 1,
    }
    gear = [{"name": "Lightsabre", "key": "weapon:lightsabre"}]
    foe, lost = abridged(draft("ush", traits, as_is=True, gear=gear, play={"armour_rating": 2}))
    assert picked(foe, "strength", "defence", "force_defence", "willpower") == [4, 2, 1, 5]
    assert picked(foe, "rating", "armour", "hits_on") == [2, 0, 5]
    sabre, hands = (one.stats for one in foe.weapons)
    assert picked(sabre, "attack", "weapon_kind") == [9, 5]
    assert picked(hands, "attack", "weapon_kind") == [5, 6]
    assert "Schticks: Riposte." in lost
    assert "nearest kind" not in lost


def test_a_fate_character_is_a_supporting_npc_that_meets_a_mental_attack_with_will():
    traits = {
        "aspect:high-concept:Cold Bounty Hunter": 1,
        "skill:shoot": 4,
        "skill:athletics": 3,
        "skill:physique": 3,
        "skill:notice": 2,
        "stunt:custom:Quick Draw": 1,
    }
    foe, lost = abridged(draft("fate", traits, as_is=True))
    assert picked(foe, "skill", "defend", "pace", "boxes", "slots") == [4, 3, 2, 4, 3]
    assert rows(foe.weapons)["Shoot"] == {"skill": 4, "threat": 0, "weapon": 0}
    assert rows(foe.skills)["Will"] == {"rating": 0}
    assert (foe.note, "Stunts: Quick Draw." in lost) == ("Cold Bounty Hunter", True)


@pytest.mark.parametrize("game", all_rulesets(), ids=lambda game: game.key)
def test_a_blank_sheet_makes_a_stat_line_that_a_library_takes(game):
    for kind in ("player", "ship")[: 1 + game.has_ships]:
        foe, _ = abridged(game.blank(Build(game.rules(), kind=kind, as_is=True)))
        assert foe.name


def test_what_a_stat_line_has_no_room_for_is_reported():
    build = draft("eote", {}, name="N" * 100, as_is=True)
    made = Abridgement(build, library.kinds_by_key(build.rules)["nemesis"])
    for number in range(1, 15):
        made.skill(f"Skill {number}", rating=2, skill=1)
    foe, lost = made.finish(defense=6)
    assert (len(foe.name), len(foe.skills), foe["defense"]) == (60, 12, 4)
    assert lost == [
        "Skills past the first 12: Skill 13, Skill 14.",
        "Defense is 6 on the sheet, and 4 here.",
    ]
