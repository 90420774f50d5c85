"""Weapons, armour and cargo whose numbers are their own."""

from dataclasses import replace

import pytest

from rulesets.core import BadInput, Item
from rulesets.core.choices import Bench
from rulesets.core.gear.own_numbers import differences, marks, with_numbers
from rulesets.core.gear.pieces import piece_of, pieces
from rulesets.d6.models import Species, SpeciesTrait
from rulesets.d6.printing import sheet
from tests.rulesets.d6.people import D6
from tests.rulesets.d6.scenes import D6Arena, D6Driver, person, starship

RULES = D6.rules()
PISTOL = "weapon:blaster-pistol"


def own(name, base, **numbers):
    return with_numbers(RULES, Item(name=name), base, numbers).but(equipped=True)


def figures(build, item):
    return {one.label: one.shown for one in D6.gear.figures(build, piece_of(RULES, item))}


def resistances(build):
    return [D6.values(build)[f"derived:resist-{kind}"].shown for kind in ("physical", "energy")]


@pytest.mark.parametrize(
    ("field", "typed", "kept"),
    [
        ("physical", "5d+1", "5D+1"),
        ("physical", " + 2 D ", "2D"),
        ("energy", "+1", "0D+1"),
        ("energy", "2 pips", "0D+2"),
        ("energy", "", "0D"),
        ("penalty", "-1D", "1D"),
        ("penalty", "−2", "0D+2"),
    ],
)
def test_a_die_code_is_read_as_people_type_it(field, typed, kept):
    assert own("Plate", "armour", **{field: typed}).own[field] == kept


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("lots", "'lots' is not a die code. Write it like"),
        ("5", "not a die code"),
        ("-1D", "not a die code"),
        ("30D+1", "The limit is 30D"),
    ],
)
def test_what_is_no_die_code_or_too_many_dice_gets_a_plain_message(typed, message):
    with pytest.raises(BadInput, match=message):
        own("Zapper", "weapon", damage=typed)


def test_two_of_one_weapon_with_different_numbers_are_two_weapons():
    build = person(gear=[PISTOL, own("Hot shot", PISTOL, damage="5d+1", ammo=10)])
    assert D6.gear.damage(build) == {"Blaster pistol": "4D", "Hot shot": "5D+1"}
    assert [row.damage for row in sheet(build)["weapons"]] == ["4D", "5D+1", "3D"]
    driver = D6Driver(build)
    driver.do("attack", weapon="blaster-pistol~2")
    assert [line.shots for line in driver.panel("play").weapons] == [100, 9]
    (term,) = D6.play.explain(driver.scene, "damage:blaster-pistol~2:0").terms
    assert (term.label, term.note) == ("Hot shot", "its own number; listed as 4D")


def test_strength_is_in_a_blades_damage_but_not_in_a_holds():
    blade = own("Ryyk", "weapon", damage="STR+3D", skill="melee-combat")
    assert D6.gear.damage(person(gear=[blade])) == {"Ryyk": "6D"}
    assert figures(starship("x-wing"), blade)["Damage"] == "Strength+3D"
    assert D6.gear.damage(replace(starship("x-wing"), gear=(blade,))) == {}


def test_a_gun_with_only_its_damage_typed_is_fired_and_not_swung():
    offer = D6Arena(hero=person(gear=[own("Zapper", "weapon", damage="5D")])).offers("hero")
    assert offer["weapon:own~1"].hint == "Damage 5D · short range"


def test_a_grenades_own_damage_moves_its_whole_blast():
    build = person(gear=[own("Big one", "weapon:frag-grenade", damage="6D+1")])
    assert D6.gear.damage(build) == {"Big one": "6D+1/5D+1/4D+1/3D+1"}
    assert D6Driver(build).working("damage:frag-grenade:1") == {
        "Big one": "4D",
        "Its own damage": "+1D+1",
    }


def test_the_largest_numbers_still_roll():
    plate = own(
        "Plate", "armour", physical="30D", energy="30D", penalty="30D", hampers=["dexterity"]
    )
    maul = own("Maul", "weapon", damage="STR+30D", skill="melee-combat")
    arena = D6Arena(hero=person(gear=[maul]), tank=person(gear=[plate]), real_dice=False)
    arena.attack("hero", "tank", real=40)
    assert arena.finish().hit
    assert [arena.last.step(key).roll.data["code"] for key in ("damage", "resist")] == ["33D"] * 2


def test_resistance_is_strength_and_the_best_armour_worn_as_it_is_in_play():
    plate = own("Plate", "armour", physical="+2D", energy="+1", penalty="1D", hampers=["dexterity"])
    spare = own("Spare", "armour:heavy-battle-armor").but(equipped=False)
    build = person(gear=[plate, "armour:combat-jumpsuit", spare])
    driver = D6Driver(build)
    assert resistances(build) == ["5D", "3D+2"]
    assert [driver.code("resist:physical"), driver.code("resist:energy")] == ["5D", "3D+2"]
    assert driver.code("skill:dodge") == "2D"
    assert [value.shown for value in D6.highlights(build)[1][-2:]] == ["5D", "3D+2"]
    assert figures(build, pieces(build)[0].item) == {
        "Physical": "+2D",
        "Energy": "+1",
        "Penalty": "−1D Dexterity",
    }


def test_a_species_hide_adds_to_armour():
    hide = SpeciesTrait(key="scales", name="Scales", physical=6, energy=3)
    barabel = Species(key="human", name="Barabel", traits=("scales",))
    build = person(gear=["armour:blast-vest"])
    rules = replace(build.rules, content=build.content.extended([hide, barabel]))
    build = replace(build, rules=rules)
    assert resistances(build) == ["6D", "4D+1"]
    assert D6Driver(build).working("resist:energy") == {
        "Strength": "3D",
        "Scales": "+1D",
        "Blast vest": "+1",
    }


def test_a_hold_counts_the_weights_that_were_typed_and_says_how_many_items_have_none():
    crates = own("Spice", "gear", weight_kg=40).but(quantity=3)
    gear = (crates, Item(key="gear:medpac", name="Medpac", quantity=2), Item(name="Map"))
    load = D6.gear.load(replace(starship("x-wing"), gear=gear))
    assert (load.carried, load.capacity, load.unit) == (120, 110, "kg")
    assert load.note == "Not counted: 3 items with no weight."
    assert D6.gear.load(person(gear=gear)) is None


def test_a_template_replaces_catalogue_gear_and_keeps_what_was_tuned():
    tuned = own("Heavy blaster pistol", "weapon:heavy-blaster-pistol", damage="6D")
    build = replace(person(gear=[tuned, "weapon:knife"]), as_is=False)
    damage = D6.gear.damage(D6.edit(Bench(build), "pick:template", "template:smuggler"))
    assert sorted(damage.values()) == ["5D", "6D"]


def test_a_penalty_that_names_no_attribute_is_on_dexterity():
    assert figures(person(), own("Plate", "armour", penalty="-1D"))["Penalty"] == "−1D Dexterity"
    assert own("Plate", "armour", penalty="1D", hampers=["strength"]).own["hampers"] == ["strength"]


def test_damage_that_is_left_blank_is_refused_but_bare_strength_is_not():
    with pytest.raises(BadInput, match="damage"):
        own("Pistol", PISTOL, damage="")
    assert own("Fist", "weapon", damage="STR").own["damage"] == "0D"


@pytest.mark.parametrize(
    ("base", "numbers", "said"),
    [
        ("armour:blast-vest", {"energy": "+2"}, "Energy +1 → +2"),
        (
            "armour",
            {"physical": "+2", "energy": "", "penalty": "1D"},
            "Physical +2; Energy none; Penalty −1D; Penalty on Dexterity",
        ),
        (
            "weapon",
            {"damage": "STR+2D", "skill": "melee-combat"},
            "Damage Strength+2D; Skill Melee Combat; Energy damage Yes; Melee difficulty Moderate",
        ),
        ("weapon", {"damage": "4D+2"}, "Damage 4D+2; Skill Blaster; Energy damage Yes"),
        (PISTOL, {"long": 200}, "Long range 120 m → 200 m"),
    ],
)
def test_marks_are_written_as_a_stat_block_would(base, numbers, said):
    assert "; ".join(map(str, marks(RULES, own("It", base, **numbers)))) == said


def test_a_keepsake_that_becomes_an_entry_tells_only_what_is_not_listed():
    found = differences(RULES, Item(name="It"), own("It", PISTOL, damage="5D+1"))
    assert [*map(str, found)] == ["Damage 5D+1 (listed: 4D)"]
