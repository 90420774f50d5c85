import json

import pytest

from rulesets.core import BadInput
from rulesets.core.file import parse_character
from rulesets.core.ledger import quote
from rulesets.core.replay import replay
from rulesets.eote.models.talents import Power, Specialization
from tests.rulesets.eote.scenes import EOTE, Party, shown
from tests.rulesets.making import codes, verdict


def test_the_book_is_all_there():
    counts = {"species": 8, "career": 6, "specialization": 19, "power": 3, "injury": 29}
    assert {kind: sum(e.kind == kind for e in EOTE.stock) for kind in counts} == counts


def test_every_cell_of_every_tree_can_be_reached():
    for owner in (*EOTE.stock.of(Specialization).values(), *EOTE.stock.of(Power).values()):
        assert owner.tree.connected(owner.tree.cells) == owner.tree.cells.keys(), owner.name


def test_the_demo_party_is_legal_and_can_afford_its_requests():
    campaigns = json.loads(
        (EOTE.content_folder.parent / "demo/campaigns.json").read_text(encoding="utf-8")
    )
    for character in campaigns[0]["characters"]:
        found = replay(EOTE, parse_character(character["file"]))
        assert found.problems == []
        if "request" in character:
            assert quote(found.build, character["request"]["changes"]).problems == ()


def brewed(kind, name, **entry):
    return {"kind": kind, "entry": {"key": f"hb-{name.lower()}", "name": name, **entry}}


HOMEBREW = [
    brewed("species", "Chiss", intellect=3, xp=120, skills={"cool": 1}),
    brewed("career", "Mystic", skills=["lore"], force_rating=1),
    brewed("talent", "Calm", ranked=True, strain=2, skills=["cool"], boosts=1),
    brewed(
        "specialization",
        "Seer",
        career="hb-mystic",
        r1c2="hb-calm",
        r2c2="hb-calm",
        links=["r1c2-r2c2"],
    ),
    brewed(
        "power",
        "Foresee",
        cells=["r1c1|4|10|Glimpse", "r2c2|1|15|Far|Further."],
        links=["r1c1-r2c2"],
    ),
    brewed("weapon", "Pike", skill="melee", damage=3, adds_brawn=True, qualities={"accurate": 1}),
    brewed("armor", "Robes", soak=1, defense=1),
    brewed("ship", "Dart", silhouette=3, speed=5, weapons={"auto-blaster": 1}),
    brewed("crew-action", "Taunt", skills={"coercion": 3}, success="They chase you."),
]
SEER = {"species:hb-chiss": 1, "career:hb-mystic": 1, "first-specialization:hb-seer": 1}


def test_a_character_can_be_made_wholly_of_homebrew():
    cells = (
        "talent:hb-seer/r1c2",
        "talent:hb-seer/r2c2",
        "power:hb-foresee/r1c1",
        "power:hb-foresee/r2c2",
    )
    gear = [{"key": "armor:hb-robes", "name": "Robes", "equipped": True}]
    found = verdict("eote", SEER | dict.fromkeys(cells, 1), homebrew=HOMEBREW, gear=gear)
    assert codes(found) == []
    assert found.build.balances["xp"] == 120 - 5 - 10 - 10 - 15
    assert shown(found.build, "pool:cool") == "ygbb"
    assert shown(found.build, "derived:strain-threshold") == 10 + 2 + 4
    assert shown(found.build, "derived:soak") == 3


def test_homebrew_weapons_ships_and_crew_actions_work_in_play():
    gear = [{"key": "weapon:hb-pike", "name": "Pike"}]
    party = Party(
        me=verdict("eote", SEER, homebrew=HOMEBREW, gear=gear).build,
        ship=verdict("eote", {"ship:hb-dart": 1}, kind="ship", homebrew=HOMEBREW).build,
    )
    assert party.pool(kind="weapon", subject="hb-pike") == "ggbpp"
    party.do("station", station="pilot")
    party.do("crew", subject="punch-it")
    assert party.state_of("ship")["speed"] == 5
    assert party.pool(kind="crew", subject="hb-taunt", skill="coercion") == "ggppp"
    assert party.do("roll", real="1s").roll.data["results"] == ["They chase you."]


@pytest.mark.parametrize(
    "entry",
    [
        {"cells": ["the first one"]},
        {"cells": ["r2c1|1|5|No basic power"]},
        {"cells": ["r1c1|4|5|Wide", "r1c2|1|5|Underneath"]},
        {"cells": ["r1c1|4|5|Basic"], "links": ["r1c1-r2c1"]},
    ],
)
def test_a_power_that_is_not_a_tree_is_refused(entry):
    with pytest.raises(BadInput):
        EOTE.stock.parse("power", {"key": "hb-odd", "name": "Odd", **entry})


def test_a_laser_cannon_a_backpack_and_a_tie_fighter_are_as_dear_and_rare_as_the_books_say():
    find = EOTE.stock.find
    assert find("ship-weapon", "medium-laser-cannon").price == 7000
    assert find("equipment", "backpack").rarity == 1
    assert find("ship", "tie-ln-starfighter").restricted
