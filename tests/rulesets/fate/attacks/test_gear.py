"""Carried weapons and worn armour. Ansa shoots at +3, fights at 0 and dodges at +1."""

from dataclasses import replace

import pytest

from rulesets.core import Item
from rulesets.core.encounter import Foe, Rated
from rulesets.core.participants import best_attack, bout_between
from rulesets.core.play import Params
from rulesets.core.printing import sheet_parts
from rulesets.fate import RULESET
from tests.rulesets.fate.attacks.arenas import (
    SHIP,
    SHOOT,
    arena_of,
    choose,
    free_invokes,
    officer,
    sheet,
    shot_at,
    state,
)
from tests.rulesets.fate.scenes import CAPTAIN, JEDI, PERSON, FateDriver

CARRIED = "weapon:own~1"


def weapon(value, attack="ranged", name="DL-44"):
    return {"name": name, "kind": "weapon", "own": {"value": value, "attack": attack}}


def suit(value, name="Cuirass", *, worn=True):
    return {"name": name, "kind": "armour", "own": {"value": value}, "equipped": worn}


def rows(attack):
    return {row.label: row for row in attack.rows}


def without_gear(arena, who="ansa"):
    arena.fight.builds = {**arena.builds, who: replace(arena.builds[who], gear=())}


def armoured_npc(value, **rest):
    arena = arena_of(npc=PERSON, **rest)
    arena.fight.builds = {**arena.builds, "vex": sheet(PERSON, "Vex", "npc", gear=[suit(value)])}
    return arena


def test_a_carried_weapon_is_the_first_offer_and_takes_no_typed_value():
    arena = arena_of(gear=[weapon(2)])
    offers = list(arena.offers("ansa", officer(arena), weapon_value=4).values())
    in_person = [(one.name, one.hint) for one in offers if not one.aboard]
    assert in_person[0] == ("DL-44", "Shoot · Weapon:2")
    assert in_person[1:3] == [("Fight", "Close · Weapon:4"), ("Shoot", "Ranged · Weapon:4")]


def test_its_value_adds_to_a_tie_even_if_it_is_given_away_meanwhile():
    arena = arena_of(gear=[weapon(2)])
    arena.attack("ansa", officer(arena), weapon=CARRIED, real="-1")
    without_gear(arena)
    attack = arena.answer(real="0")
    assert attack.weapon == "DL-44" and attack.verdict.startswith("A hit of 2 shifts")


@pytest.mark.parametrize(
    ("traits", "attack", "npc", "skill"),
    [
        (CAPTAIN, "close", PERSON, "Fight"),
        (CAPTAIN, "lightsaber", PERSON, "Fight"),
        (CAPTAIN, "close", JEDI, "Lightsaber, in place of Fight"),
        (JEDI, "lightsaber", PERSON, "Lightsaber"),
        (JEDI, "close", PERSON, "Fight"),
    ],
)
def test_a_weapon_rolls_the_skill_of_its_kind(traits, attack, npc, skill):
    arena = arena_of(traits, npc=npc, gear=[weapon(3, attack)])
    assert arena.offers("ansa", "vex")[CARRIED].hint == f"{skill} · Weapon:3"


def test_armor_comes_off_a_hit_and_shows_in_its_working():
    arena = arena_of(gear=[suit(2), suit(1, "Vest"), suit(4, "Spare", worn=False)])
    shot_at(arena, officer(arena), "0", "0")  # +4 against +1
    assert arena.question.title == "Absorb 1 shift of physical stress"
    armor = rows(choose(arena, "Box 1"))["Armor"]
    assert (armor.shown, armor.note) == ("−2", "Cuirass")


@pytest.mark.parametrize("value", [3, 9])
def test_a_hit_that_armor_brings_to_nothing_gives_the_attacker_a_boost(value):
    arena = arena_of(gear=[suit(value)])
    foe = officer(arena)
    attack = shot_at(arena, foe, "0", "0")
    assert attack.verdict == "A hit that Armor stops, and a boost for Officer"
    assert (attack.hurt, state(arena).stress, arena.foe(foe)["boosts"]) == (False, {}, 1)


def test_a_stopped_hit_with_style_gives_one_boost_and_asks_nothing():
    arena = armoured_npc(4)
    arena.attack("ansa", "vex", weapon=SHOOT, real="2")
    assert arena.answer("skill:athletics", real="0").stage == "done"
    assert free_invokes(arena) == ["An opening on Vex"]


def test_the_armour_worn_as_the_attack_was_made_counts():
    arena = arena_of(gear=[suit(2)])
    arena.attack(officer(arena), "ansa", real="0")
    without_gear(arena)
    arena.answer("skill:athletics", real="0")
    assert arena.question.title.startswith("Absorb 1 shift")


@pytest.mark.parametrize(
    ("target", "threat", "shifts"),
    [("ansa", 0, 2), ("ansa", 3, 4), ("ansa", 4, 2), ("ansa", 5, 2), (SHIP, 0, 4)],
)
def test_armor_lessens_only_typed_hits_that_are_physical_and_in_person(target, threat, shifts):
    arena = arena_of(gear=[suit(2)])
    arena.hit(target, shifts=3, weapon_value=1, threat=threat)
    assert arena.question.title.startswith(f"Absorb {shifts} shifts")


def test_the_hit_action_counts_armor_too():
    driver = FateDriver(JEDI, gear=[suit(2)])
    note = driver.do("hit", track="physical", shifts=3).note
    assert note.startswith("Took a 3-shift hit. Cuirass, at Armor:2, leaves 1.")
    assert "only a boost" in driver.do("hit", track="physical", shifts=2).note
    driver.do("hit", track="mental", shifts=2)
    assert driver.state.stress == {"physical": (1,), "mental": (2,)}


def test_the_odds_and_match_ups_count_weapon_and_armor():
    """At +3 and Weapon:1 against +1 and Armor:3, eight dice must come to 1 or more."""
    chance = (1 - 1107 / 3**8) / 2
    arena = armoured_npc(3, gear=[weapon(1)])
    offer = arena.offers("ansa", "vex")[CARRIED]
    assert (offer.chance, offer.chance_of) == (pytest.approx(chance), "to get past Armor:3")
    best, hurts = best_attack(bout_between(arena.fight, "ansa", "vex"))
    assert (best.name, hurts) == ("DL-44", pytest.approx(chance))
    arena.attack("ansa", "vex", weapon=CARRIED, real="0")
    assert arena.question.choices[0].chance == pytest.approx((1 + 19 / 81) / 2)


def test_a_secret_targets_armor_is_only_in_a_row_that_tells():
    arena = armoured_npc(3, shown=False)
    arena.fight.as_gm = False
    bout = bout_between(arena.fight, "ansa", "vex")
    assert "Armor" not in str(RULESET.attacks.offers(bout, Params()))
    arena.attack("ansa", "vex", weapon=SHOOT, real="0")
    arena.fight.as_gm = True
    attack = arena.answer("skill:athletics", real="0")
    assert rows(attack)["Armor"].tells == "vex" and "3" not in attack.verdict


def test_the_sheet_shows_armor_only_while_some_is_worn():
    assert "derived:armor" not in sheet(PERSON, "Ansa", gear=[suit(2, worn=False)]).values
    build = sheet(PERSON, "Ansa", gear=[suit(1, "Vest"), suit(2), weapon(2)])
    value = build.values["derived:armor"]
    assert (value.shown, [term.counted for term in value.terms]) == (2, [True, False])
    assert RULESET.gear.damage(build) == {"DL-44": 2}
    assert [(note.text, note.tag) for note in sheet_parts(build)["gear"][1:]] == [
        ("Armor 2", "worn"),
        ("Weapon 2 · Attack Ranged", ""),
    ]


@pytest.mark.parametrize(
    ("name", "own"),
    [
        ("Vibroblade (Weapon:2)", {"value": 2, "attack": "close"}),
        ("DL-44, Weapon 3", {"value": 3, "attack": "ranged"}),
        ("Flak vest, Armour: 1", {"value": 1}),
        ("Weapon 99", None),
        ("Weapon oil", None),
    ],
)
def test_numbers_are_guessed_from_an_items_words(name, own):
    item = RULESET.gear.guess(RULESET.rules(), Item(name=name))
    assert (item and item.own) == own


def test_a_mob_leaves_a_weapon_for_each_member_but_no_claws_or_threats():
    weapons = [
        Rated(name="Pikes", stats={"threat": 1, "weapon": 1}),
        Rated(name="Claws", stats={"threat": 1, "weapon": 2}),
        Rated(name="Threats", stats={"threat": 3}),
    ]
    mob = Foe(id="1", name="Guards", kind="mob", stats={"count": 4, "down": 4}, weapons=weapons)
    (pikes,) = RULESET.gear.spoils(RULESET.rules(), mob)
    assert (pikes.name, pikes.quantity, pikes.own) == ("Pike", 4, {"value": 1, "attack": "close"})
