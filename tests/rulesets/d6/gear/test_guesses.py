"""Numbers that are read from an item's name or note, and those taken from a stat line."""

from dataclasses import replace

import pytest

from rulesets.core import Item
from rulesets.core.encounter import Foe, Rated
from rulesets.core.gear.pieces import fault_of, piece_of
from tests.rulesets.d6.people import D6
from tests.rulesets.d6.scenes import person

RULES = D6.rules()
HEAVY = "weapon:heavy-blaster-pistol"


@pytest.mark.parametrize(
    ("name", "key", "own"),
    [
        ("Modified DL-44 (5D+1)", HEAVY, {"damage": "5D+1"}),
        ("DL-44 blaster pistol", HEAVY, {}),
        ("E-11 blaster carbine", "weapon:blaster-carbine", {}),
        ("Father’s lightsabre", "weapon:lightsaber", {}),
        ("heavy blaster (damage: 5d + 2)", HEAVY, {"damage": "5D+2"}),
        ("Old heavy blaster pistol 6D", HEAVY, {"damage": "6D"}),
        ("Blaster pistol (3D stun, 4D+1)", "weapon:blaster-pistol", {"damage": "4D+1"}),
        ("Blaster pistol (skill 6D)", "weapon:blaster-pistol", {}),
        (
            "Blaster rifle (5D, 3–40/120/300, 50 shots)",
            "weapon:blaster-rifle",
            {"short": 40, "medium": 120, "ammo": 50},
        ),
        ("vibroblade (STR+3D, maximum 6D+2)", "weapon:vibroblade", {"damage": "3D"}),
        ("Knife (Str + 2)", "weapon:knife", {"damage": "0D+2"}),
        ("Vibroblade (5D)", "weapon:vibroblade", {"damage": "5D", "adds_strength": False}),
        (
            "2 frag grenades (6D/5D/3D/2D)",
            "weapon:frag-grenade",
            {"damage": "6D", "blast_damage": ["6D", "5D", "3D", "2D"]},
        ),
        ("Blast vest (+1D physical, +2 energy)", "armour:blast-vest", {"energy": "0D+2"}),
    ],
)
def test_a_catalogue_entry_named_within_keeps_only_what_differs(name, key, own):
    guessed = D6.gear.guess(RULES, Item(name=name))
    assert (guessed.name, guessed.key, guessed.own) == (name, key, own)


@pytest.mark.parametrize(
    ("name", "note", "numbers"),
    [
        ("Zapper", "5D+1", {"damage": "5D+1", "skill": "blaster", "is_ranged": True}),
        ("Zapper", "4D, 3-10/30/120", {"short": 10, "medium": 30, "long": 120}),
        ("Revolver (3D+2)", "", {"skill": "firearms", "energy": False}),
        ("Gaffi", "STR+1D", {"skill": "melee-combat", "adds_strength": True, "is_ranged": False}),
        ("Stun grenade", "5D stun", {"is_used_up": True}),
        (
            "Hunter’s rig",
            "+2D physical, +1D energy, −1D Dexterity and related skills",
            {"physical": "2D", "energy": "1D", "penalty": "1D", "hampers": ("dexterity",)},
        ),
        ("Plate", "physical +1D+2 energy +1", {"physical": "1D+2", "energy": "0D+1"}),
        ("Plate", "+2D Phys, +1D Eng", {"physical": "2D", "energy": "1D"}),
        ("Plate", "+1D vs. physical & energy", {"physical": "1D", "energy": "1D"}),
        ("Old armour (+2D/+2; -2 DEX, PER)", "", {"energy": "0D+2", "penalty": "0D+2"}),
        ("Leather jacket (+1 physical)", "", {"physical": "0D+1", "energy": "0D"}),
        ("Spice (2.5 tons)", "", {"weight_kg": 2500}),
        ("Ore", "1,200 kg", {"weight_kg": 1200}),
    ],
)
def test_what_the_catalogue_lacks_gets_the_numbers_that_are_written(name, note, numbers):
    entry = piece_of(RULES, D6.gear.guess(RULES, Item(name=name, note=note))).entry
    assert {field: getattr(entry, field) for field in numbers} == numbers


@pytest.mark.parametrize(
    "item",
    [
        Item(name="Lucky chance cube"),
        Item(name="Lightsaber repair kit (+1D)"),
        Item(name="Blaster pistol holster"),
        Item(name="Power pack for a blaster rifle"),
        Item(name="R2D2 (astrogation 5D)"),
        Item(name="3D holomap"),
        Item(name="Scope (+1D to search, 100/250/500)"),
        Item(name="Planet killer (99D)"),
        Item(key="gear:medpac", name="Medpac", note="2D"),
        Item(key="weapon:blaster-pistol", name="Blaster pistol", note="4D"),
        Item(key=HEAVY, name="DL-44 (5D+1)", own={"damage": "6D"}),
    ],
    ids=lambda item: item.name,
)
def test_nothing_is_guessed_from_words_that_give_no_new_numbers(item):
    assert D6.gear.guess(RULES, item) is None


def spoils(foe):
    if isinstance(foe, str):
        (foe,) = [one for one in D6.encounter.adversaries(RULES) if one.id == foe]
    return D6.gear.spoils(RULES, foe)


def test_a_stormtrooper_leaves_the_catalogues_rifle_and_armour_but_no_fists():
    assert [(item.key, item.own) for item in spoils("stormtrooper")] == [
        ("weapon:blaster-rifle", {}),
        ("armour:stormtrooper-armor", {}),
    ]
    assert spoils("bounty-hunter")[1].key == "armour:blast-vest"
    assert not spoils("tie-fighter")


def test_a_thugs_strength_is_taken_back_out_of_its_blade():
    blade, armour = spoils("thug")
    assert (blade.key, blade.own) == ("weapon:vibroblade", {"damage": "1D"})
    assert (armour.name, armour.own["physical"], armour.own["energy"]) == (
        "Thug armor",
        "1D",
        "0D+1",
    )
    assert D6.gear.damage(replace(person(), gear=(blade,))) == {"Vibroblade": "4D"}


def armed(*weapons, **stats):
    rated = [Rated(name=name, stats={"damage": 15, "style": style}) for name, style in weapons]
    return Foe(id="1", name="Foe 2", kind="person", stats={"strength": 9} | stats, weapons=rated)


def test_a_beast_leaves_neither_claws_nor_hide_and_a_power_is_no_item():
    assert not spoils(armed(("Claws", 3), ("Bite", 2), armour=9))
    assert not spoils(armed(("Headbutt", 2), ("Lightning", 6)))


def test_weapons_that_the_catalogue_lacks_take_their_numbers_from_the_stat_line():
    gear = spoils(armed(("Gaffi stick", 2), ("Cycler rifle", 1), ("Red blade", 4)))
    entries = [piece_of(RULES, item).entry for item in gear]
    assert [(one.skill, one.damage, one.adds_strength, one.is_ranged) for one in entries] == [
        ("melee-combat", "2D", True, False),
        ("firearms", "5D", False, True),
        ("lightsaber", "5D", False, False),
    ]
    assert [item.name for item in spoils(armed(damage=12))] == ["Blaster"]


def test_every_stock_adversary_leaves_usable_items():
    gear = [item for foe in D6.encounter.adversaries(RULES) for item in spoils(foe)]
    assert gear and not any(fault_of(RULES, item) for item in gear)
