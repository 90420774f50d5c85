"""The quick rolls, and what the condition card says is changing pools."""

import pytest

from rulesets.d6.play.attacks import UNARMED, damage_pool
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.named_pools import pool_named
from tests.rulesets.d6.people import D6
from tests.rulesets.d6.scenes import D6Driver, jedi, person, starship

ROLLS = D6.rolls
SKILLED = {
    "skill:blaster": "3D",
    "skill:con": "2D",
    "specialization:dodge:Grenades": "1D",
    "advanced-skill:medicine": "1D",
}
CLASSIC = {"force-skill:control": "2D", "classic-power:control-pain": 1}


def test_the_best_skills_come_first_and_weapon_skills_are_left_to_attacks():
    keys = [one.key for one in ROLLS.rollables(D6Driver(person(SKILLED)).scene)]
    assert keys[:2] == ["skill:con", "specialization:dodge:Grenades"]
    assert "skill:blaster" in keys[6:]
    assert len(keys) == len(set(keys)) > 90


@pytest.mark.parametrize(
    "build", [person(SKILLED), person(CLASSIC), jedi(powers=["telekinesis", "life-sense"]).build]
)
def test_every_quick_roll_is_logged_under_the_name_that_it_says(build):
    for one in ROLLS.rollables(D6Driver(build).scene):
        driver = D6Driver(build)
        quick = ROLLS.quick(driver.scene, one.key)
        driver.do(quick.action, **quick.fields)
        if quick.action == "power-set":
            driver.do("power-use", **quick.fields)
        elif quick.tab:
            driver.do("plan-roll")
        assert (driver.roll.label, driver.check.code) == (one.logged_as, quick.pool.shown)


def test_a_tiles_chance_is_of_the_difficulty_that_its_heading_names():
    driver = D6Driver(person({"attribute:perception": "1D"}))
    assert ROLLS.against(driver.scene) == "against Moderate"
    driver.do("switch", difficulty=4)
    assert ROLLS.against(driver.scene) == "against 4"
    assert ROLLS.quick(driver.scene, "skill:con").chance == pytest.approx(1 / 2)


@pytest.mark.parametrize(("text", "shown"), [("4d + 1", "4D+1"), ("dodge", None), ("101D", None)])
def test_the_search_box_reads_a_die_code(text, shown):
    quick = ROLLS.typed(D6Driver(person()).scene, text)
    assert (quick.pool.shown if quick else None) == shown


def test_a_called_roll_has_the_gms_difficulty_and_changes_no_switch():
    driver = D6Driver(person(play={"difficulty": 30, "foe_scale": "walker"}))
    before = driver.state
    quick = ROLLS.called(driver.scene, "skill:dodge", 10)
    driver.do(quick.action, **quick.fields, real=9)
    assert (driver.check.code, driver.state, ROLLS.succeeded(driver.roll)) == ("3D", before, False)
    driver.do("spend-cp", real=1)
    assert ROLLS.succeeded(driver.roll)


def test_a_ship_has_nothing_to_roll_for_a_call():
    scene = D6Driver(starship("x-wing")).scene
    assert (ROLLS.called(scene, "skill:dodge", 10), ROLLS.rollables(scene)) == (None, ())


def effect(kind, **fields):
    return {"effects": [{"key": kind, "name": "A power", "kind": kind, **fields}]}


POWERED = {"force-attribute:force": "3D", "power:lightsaber-control": "1D"}
CHANGED = [
    person(gear=["armour:blast-vest"]),
    person(gear=["armour:heavy-battle-armor"]),
    person({"advanced-skill:medicine": "1D"}),
    person(species="wookiee", play={"situations": ["species-trait:rage"]}),
    person(play={"situations": ["healing-hastened"]}),
    person(play={"reactions": {"dodge": 9}}),
    person(play={"force_point": True}),
    person(play={"modifiers": [{"name": "Scope", "pips": 3, "target": "skill:blaster"}]}),
    person(play={"modifiers": [{"name": "Hot pack", "pips": 3, "target": "damage"}]}),
    *(
        person(POWERED, play=effect(kind, pips=3, amount=6, target="attribute:strength"))
        for kind in ("lightsaber", "force-shield", "enhance", "concentration", "combat-sense")
    ),
    *(person(POWERED, play=effect(k, pips=3, amount=6)) for k in ("jump", "afterglow", "healing")),
]


def has_a_changed_pool(driver):
    in_play = InPlay.at(driver.scene)
    ids = [one.key for one in ROLLS.rollables(driver.scene)]
    found = [pool_named(in_play, id) for id in (*ids, "resist:energy", "rest")]
    return any(pool.changes for pool in (*found, damage_pool(in_play, UNARMED)))


@pytest.mark.parametrize("build", [person(), person(POWERED, play=effect("speed")), *CHANGED])
def test_the_sheet_says_that_nothing_is_changing_pools_only_when_nothing_is(build):
    driver = D6Driver(build)
    assert has_a_changed_pool(driver) == (build in CHANGED)
    assert bool(driver.panel("play")["changes"]) == (build in CHANGED)
