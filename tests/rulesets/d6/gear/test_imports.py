"""Gear with numbers, in a pasted stat block and in a Foundry actor."""

import json
from pathlib import Path

from rulesets.core.replay import replay
from tests.rulesets.core.importing.samples import read, said
from tests.rulesets.d6.people import D6

INPUTS = Path(__file__).parent / "inputs"


def numbers(done):
    """Each weapon's damage, and what resists physical and energy damage."""
    build = replay(D6, done.file).build
    resists = [D6.values(build)[f"derived:resist-{kind}"].shown for kind in ("physical", "energy")]
    return D6.gear.damage(build), resists


def typed(name):
    return read((INPUTS / name).read_text(encoding="utf-8"))


def actor(*items):
    document = json.loads((INPUTS / "foundry-armour.json").read_text(encoding="utf-8"))
    document["items"] += [{"name": n, "type": "weapon", "system": body} for n, body in items]
    return read(document)


def test_a_tuned_pistol_keeps_its_damage_and_the_guess_is_reported():
    done = typed("tuned-pistol.txt")
    assert numbers(done) == ({"Blaster pistol": "5D+1"}, ["2D+2", "2D+2"])
    assert "Damage 5D+1" in said(done, "guessed")


def test_a_stat_blocks_own_weapons_and_armour_are_read():
    damage = {"Blaster rifle": "5D+2", "Vibroblade": "6D", "DL-44 heavy blaster": "5D+1"}
    assert numbers(typed("own-gear.txt")) == (damage, ["5D", "4D"])


def test_a_foundry_actors_armour_is_worn():
    assert numbers(actor()) == ({}, ["5D", "4D+1"])


def test_a_foundry_actors_weapons_keep_their_numbers():
    melee = {"subtype": "Melee", "stats": {"skill": "Melee Combat"}}
    ranged = {"subtype": "Ranged", "range": {"short": "7", "medium": "25", "long": "50"}}
    done = actor(
        ("Heavy Blaster Pistol", ranged | {"damage": {"score": 15, "type": "e"}, "ammo": 25}),
        ("Blaster Pistol", ranged | {"damage": {"score": 14}}),
        ("Mining pick", melee | {"damage": {"score": 4, "type": "p"}}),
        ("Zapper (3D)", {}),
    )
    assert list(numbers(done)[0].values()) == ["5D", "4D+2", "4D+1", "3D"]
    assert done.file.gear[1].is_plain
    assert "Mining pick" in said(done, "guessed")


def test_numbers_beyond_the_limit_are_left_out_and_reported():
    done = actor(("Blaster pistol", {"damage": {"score": 300}}))
    assert numbers(done)[0] == {"Blaster pistol": "4D"}
    assert "The limit is 30D" in said(done, "differs")
