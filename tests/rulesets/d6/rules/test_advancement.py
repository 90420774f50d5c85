from random import Random

import pytest

from rulesets.core import ledger
from rulesets.d6.rules.advancement import points
from rulesets.d6.rules.traits import rank_after
from tests.rulesets.d6.people import (
    CLASSIC,
    D6,
    JEDI,
    SMUGGLER,
    TAFS,
    bought,
    faults,
    judged,
    refused,
    rich,
    shown,
)

ALONE = {"teacher": False}
UNUSED = {"used": False}
FREELY = {"one_pip_per_session": False}


@pytest.mark.parametrize(
    ("changes", "flags", "expected"),
    [
        ({"skill:dodge": "0D+1"}, ALONE, (3, 0)),
        ({"skill:dodge": "0D+1"}, UNUSED, (3, 3)),
        ({"skill:dodge": "0D+1"}, UNUSED | ALONE, (3, 6)),
        ({"specialization:dodge:Blasts": "0D+1"}, UNUSED, (2, 2)),
        ({"attribute:knowledge": "2D+2"}, None, (20, 140)),
        ({"stat:move": 1}, None, (10, 70)),
        ({"stat:move": 1}, ALONE, (10, 140)),
        ({"force-attribute:force": "1D"}, None, (20, 140)),
        ({"force-attribute:force": "1D", "power:telekinesis": "0D+1"}, UNUSED, (21, 141)),
        ({"attribute:mechanical": "4D", "skill:sensors": "0D+1"}, None, (34, 210)),
        ({"skill:sensors": "0D+1", "attribute:mechanical": "4D"}, None, (33, 210)),
    ],
)
def test_an_advance_has_its_price_and_training_time(changes, flags, expected):
    assert bought(SMUGGLER, changes, flags) == expected


def test_a_basket_is_priced_in_its_cheapest_order():
    build = rich(SMUGGLER)
    basket = {"attribute:mechanical": 12, "skill:sensors": 1, "specialization:sensors:Scans": 1}
    assert ledger.quote(build, D6.arrange(build, basket)).paid == {"cp": 30 + 3 + 2}


def test_a_new_specialization_starts_a_pip_above_its_skill():
    traits = SMUGGLER | {"skill:blaster": "1D+1"}
    assert bought(traits, {"specialization:blaster:Rifle": "1D+2"}) == (2, 0)
    assert refused(traits, {"specialization:blaster:Rifle": "1D+1"}) == ["out-of-range"]
    assert refused(traits, {"specialization:blaster:Rifle": "2D"}) == ["too-fast"]
    assert bought(traits, {"specialization:blaster:Rifle": "2D"}, **FREELY) == (2 + 3, 0)


def test_an_advanced_skill_costs_two_and_then_twice_its_dice():
    medic = {"skill:first-aid": "3D"}
    assert bought(SMUGGLER, {"advanced-skill:medicine": "1D"}, grant=medic) == (2, 14)
    medic["advanced-skill:medicine"] = "2D+2"
    assert bought(SMUGGLER, {"advanced-skill:medicine": "3D"}, grant=medic) == (4, 28)


def test_a_first_die_is_one_step_and_cannot_be_split():
    assert refused(SMUGGLER, {"force-attribute:force": "0D+1"}) == ["out-of-range"]
    assert refused(SMUGGLER, {"force-attribute:force": "1D+1"}) == ["too-fast"]
    assert bought(SMUGGLER, {"force-attribute:force": "1D+1"}, **FREELY) == (40, 280)


def test_move_is_priced_by_the_metre_up_to_the_species_limit():
    assert bought(SMUGGLER, {"stat:move": 2}, **FREELY) == (21, 147)
    assert refused(SMUGGLER, {"stat:move": 3}, **FREELY) == ["out-of-range"]


def test_the_gm_may_waive_the_species_limit():
    award = {"award": {"cp": 40}}
    past = {"advance": {"attribute:perception": "4D+1"}}
    waiver = {"waive": {"code": "out-of-range", "trait": "attribute:perception"}}
    assert faults(JEDI, award, past) == ["out-of-range"]
    assert judged(JEDI, award, waiver, past).build.balances["cp"] == 5


@pytest.mark.parametrize(
    "changes",
    [
        {"species:wookiee": 1},
        {"template:kid": 1},
        {"stat:force-sensitive": 1},
        {"expanded-power:inspire": "1D"},
        {"attribute:strength": "3D"},
        {"improvement:hull": 1},
    ],
)
def test_some_things_cannot_be_bought(changes):
    assert "not-allowed" in refused(SMUGGLER, changes)


def test_grants_and_undone_steps_do_not_use_up_the_pace_but_a_bonus_does_not_reset_it():
    first = {"advance": {"skill:con": "0D+1"}}
    second = {"advance": {"skill:con": "0D+2"}}
    assert faults(SMUGGLER, {"grant": {"skill:con": "0D+1"}}, second) == []
    assert faults(SMUGGLER, first, {"undo": 0}, first) == []
    assert faults(SMUGGLER, first, {"award": {"cp": 9}, "bonus": True}, second) == ["too-fast"]


def test_an_enormous_raise_is_refused_without_being_priced():
    assert refused(SMUGGLER, {"skill:con": "999D"}, **FREELY) == ["out-of-range"]


def test_house_rules_move_the_prices():
    assert bought(SMUGGLER, {"skill:con": "0D+1"}, skill_cost_multiplier=2) == (6, 0)
    assert bought(SMUGGLER, {"attribute:strength": "3D+1"}, attribute_cost_multiplier=5)[0] == 15
    assert bought(JEDI, {"force-attribute:force": "3D+1"}, force_cost_multiplier=10)[0] == 30


def test_sensitivity_costs_twenty_takes_no_time_and_adds_a_force_point():
    change = {"stat:force-sensitive": 1}
    assert bought(SMUGGLER, change, ALONE, force_system="classic") == (20, 0)
    assert shown(SMUGGLER, {"grant": change}, force_system="classic")["derived:force-points"] == 2


@pytest.mark.parametrize(
    ("changes", "flags", "expected"),
    [
        ({"force-skill:control": "3D+1"}, None, (3, 3)),
        ({"force-skill:control": "3D+1"}, ALONE, (6, 12)),
        ({"classic-power:control-pain": 1}, ALONE, (5, 0)),
        ({"classic-power:telekinesis": 1, "force-skill:alter": "1D"}, None, (10, 7)),
        ({"force-skill:sense": "1D+1", "classic-power:control-pain": 1}, None, (6, 1)),
        ({"force-skill:sense": "1D+1", "classic-power:lightsaber-combat": 1}, None, (6, 1)),
        (
            {"force-skill:sense": "1D+1"}
            | {"classic-power:life-sense": 1, "classic-power:life-detection": 1},
            None,
            (6, 1),
        ),
    ],
)
def test_a_classic_advance_has_its_price_and_training_time(changes, flags, expected):
    traits = CLASSIC | {"force-skill:control": "3D"}
    assert bought(traits, changes, flags, force_system="classic") == expected


@pytest.mark.parametrize(
    ("grace", "target", "expected"),
    [("3D+2", "4D", (15, 14)), ("6D+2", "7D", (30, 35)), ("9D", "9D+1", (45, 90))],
)
def test_tafs_training_follows_the_code_reached(grace, target, expected):
    grant = {"force-attribute:grace": grace}
    change = {"force-attribute:grace": target}
    assert bought(TAFS, change, grant=grant, force_system="tafs") == expected


def test_a_first_tafs_die_needs_no_teacher_but_takes_twice_as_long():
    traits = SMUGGLER | {"stat:force-sensitive": 1}
    assert bought(traits, {"force-attribute:grace": "1D"}, ALONE, force_system="tafs") == (20, 140)


def test_a_tafs_skill_is_priced_on_its_total_and_only_finesse_brings_a_power():
    assert bought(TAFS, {"force-skill:melding": "0D+1"}, ALONE, force_system="tafs") == (4, 8)
    changes = {"force-skill:melding": "0D+1", "classic-power:affect-mind": 1}
    assert bought(TAFS, changes, force_system="tafs") == (7, 2)


def test_a_classic_character_cannot_take_up_tafs():
    assert refused(CLASSIC, {"force-attribute:grace": "1D"}, force_system="tafs") == ["conflict"]


@pytest.mark.parametrize(
    ("traits", "system"), [(SMUGGLER, "attribute"), (SMUGGLER, "tafs"), (CLASSIC, "classic")]
)
def test_the_quick_price_of_a_basket_is_its_quoted_price(traits, system):
    build = rich(traits, force_system=system)
    dice = Random(6)
    wares = [t for t, _ in D6.grantable(build) if D6.is_force(t)][:24]
    wares += ["attribute:dexterity", "skill:dodge", "specialization:dodge:Blasts", "stat:move"]
    for _ in range(100):
        basket = {
            t: 1 if t.startswith("classic-") else rank_after(build, t, dice.randint(1, 4))
            for t in dice.sample(wares, 6)
        }
        quoted = D6.price(build, D6.arrange(build, basket), {}).paid.get("cp", 0)
        assert points(build, basket) == quoted
