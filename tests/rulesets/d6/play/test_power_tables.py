"""Every difficulty and result of the Force attribute's powers."""

import pytest

from rulesets.d6.play.power_tables import stock_uses
from tests.rulesets.d6.scenes import jedi

VE = 3
E = 8
M = 13
D = 18
VD = 25
H = 31
DIFFICULTIES = {
    "absorb-energy": {"sun": E, "solar-wind": M, "attack": M, "storm": D, "redirect": VD},
    "accelerate-healing": {"another": VE, "wounded": E, "incapacitated": M, "mortal": D},
    "affect-mind": {"perception": VE + 5, "memories": E + 5, "conclusions": M + 5},
    "battle-meditation": {"2": E, "20": M, "200": D, "1000": VD, "inspire": E},
    "concentration": {"calm": E, "enter-trance": M, "troubled": D, "leave-trance": D},
    "control-pain": {"wounded": VE, "incapacitated": E, "mortal": D}
    | {"reduce-incapacitated": M, "reduce-mortal": D, "reduce-death": VD},
    "danger-sense": {"warning": M, "combat-sense": M},
    "enhance-attribute": {"enhance": M, "breathe": M},
    "farseeing": {"present": VE, "past": VE + 2, "future": VE + 2},
    "force-boost": {"jump": E, "speed": M, "binders": E, "restraints": M}
    | {"maximum": D, "utmost": H},
    "force-shield": {"shield": M},
    "hibernation-trance": {"hibernate": D, "save": D},
    "instinctive-astrogation": {"route": M},
    "life-sense": {"detect-sensitive": VE, "track-sensitive": VE, "detect": M, "track": M}
    | {"area": M, "object": D},
    "lightsaber-control": {"wield": M, "redirect": E},
    "magnify-senses": {"magnify": VE, "simple": M, "uncommon": D, "complex": VD},
    "rejuvenate": {"mild": VE, "fever": E, "severe": M, "remove-fatigue": M}
    | {"grave": D, "deadly": VD},
    "telekinesis": {"1kg": VE, "10kg": E, "100kg": M, "500kg": D, "tonne": VD, "push": E}
    | {f"hurl-{mass}": E for mass in ("1kg", "10kg", "100kg", "500kg", "1t", "10t", "100t")},
    "telepathy": {"contact": VE},
    "translation": {"tame": E, "wild": M, "people": M, "predators": D, "droids": D},
}
STEPS = (0, 2, 5, 7, 10, 15, 20, 30)


def form(power, use, **dials):
    driver = jedi(powers=[power])
    driver.do("power-set", power=power, use=use, **dials)
    return driver.panel("force")["form"].casting


def difficulty(power, use, **dials):
    return form(power, use, **dials).against.difficulty


@pytest.mark.parametrize("power", DIFFICULTIES)
def test_each_use_has_its_difficulty(power):
    found = {use.key: difficulty(power, use.key) for use in stock_uses()[power]}
    assert found == DIFFICULTIES[power]


def test_every_stock_power_and_expansion_has_a_table():
    content = jedi().build.content
    assert set(DIFFICULTIES) == {entry.key for entry in content if entry.kind == "power"}
    listed = {
        (p, use.expansion) for p, uses in stock_uses().items() for use in uses if use.expansion
    }
    assert listed == {(e.power, e.key) for e in content if e.kind == "expanded-power"}


@pytest.mark.parametrize(
    ("power", "use", "dial", "base", "added"),
    [
        ("telepathy", "contact", "proximity", VE, STEPS),
        ("telepathy", "contact", "relationship", VE, STEPS),
        ("telepathy", "contact", "silent", VE, (0, 5)),
        ("affect-mind", "perception", "illusion", VE, (5, 10, 15, 20, 30)),
        ("affect-mind", "memories", "memory", E, (5, 10, 15, 20, 30)),
        ("affect-mind", "conclusions", "attitude", M, (5, 10, 15, 20, 30)),
        ("affect-mind", "conclusions", "targets", M + 5, (0, 3, 6)),
        ("danger-sense", "combat-sense", "targets", M, (0, 3, 6)),
        ("farseeing", "past", "time", VE, (2, 5, 10, 15, 20)),
        ("absorb-energy", "attack", "damage", M, (0, 1, 2)),
        ("telekinesis", "tonne", "tonnes", VD, (0, 10, 20)),
        ("telekinesis", "1kg", "speed", VE, (0, 5, 10)),
        ("telekinesis", "1kg", "manoeuvre", VE, (0, 3, 6, 11, 20)),
        ("telekinesis", "1kg", "sight", VE, (0, 2)),
        ("telekinesis", "1kg", "struggle", VE, (0, 1, 2)),
        ("telekinesis", "push", "targets", E, (0, 3, 6)),
        ("translation", "people", "cryptic", M, (0, 5)),
        ("translation", "people", "written", M, (0, 20)),
    ],
)
def test_each_modifier_adds_what_it_should(power, use, dial, base, added):
    assert [difficulty(power, use, **{dial: n}) - base for n in range(len(added))] == list(added)


def test_proximity_and_relationship_touch_only_the_powers_they_should():
    def taking(*dials):
        uses = ((power, use) for power, uses in stock_uses().items() for use in uses)
        return {power for power, use in uses if {d.key for d in use.dials} & set(dials)}

    both = {"farseeing", "life-sense", "telepathy"}
    near = {"affect-mind", "battle-meditation", "control-pain", "magnify-senses", "telekinesis"}
    assert taking("relationship") == both | {"accelerate-healing"}
    assert taking("proximity", "sight") == both | near


@pytest.mark.parametrize(
    ("power", "use", "fields", "expected"),
    [
        ("danger-sense", "warning", {"attacker_roll": 9}, 9),
        ("farseeing", "present", {"farseeing_roll": 14, "proximity": 2}, 19),
        ("telepathy", "contact", {"telepathy_roll": 14, "relationship": 1}, 16),
        ("affect-mind", "conclusions", {"force_roll": 9}, M + 5),
        ("affect-mind", "conclusions", {"force_roll": 20}, 25),
        ("life-sense", "detect-sensitive", {"hiding_roll": 12}, 12),
        ("telekinesis", "push", {"push_roll": 17}, 17),
        ("telekinesis", "hurl-1kg", {"defence_roll": 17}, 17),
        ("lightsaber-control", "redirect", {"bolt_roll": 17}, 17),
        ("instinctive-astrogation", "route", {"adjustment": 4}, 17),
    ],
)
def test_an_opposed_roll_takes_the_levels_place(power, use, fields, expected):
    driver = jedi(powers=[power])
    driver.do("power-use", power=power, use=use, **fields)
    assert driver.check.difficulty == expected


def test_extra_minds_and_holding_back_cost_dice():
    assert form("telepathy", "contact", minds=2).pool.code == "2D"
    assert form("telekinesis", "push", held_back=1).pool.code == "3D"


RESULTS = {
    ("affect-mind", "perception"): {
        (0, 5): "by 2.",
        (6, 10): "by 1D.",
        (11, 15): "by 1D+1",
        (16, 20): "by 1D+2",
        (21, 60): "by 2D",
    },
    ("battle-meditation", "inspire"): {
        (0, 5): " 10 allies",
        (6, 10): " 100 allies",
        (11, 15): " 1,000 allies",
        (16, 60): " 10,000 allies",
    },
    ("concentration", "calm"): {
        (0, 10): "+4D to",
        (11, 20): "+4D+2",
        (21, 30): "+5D",
        (31, 60): "+6D",
    },
    ("enhance-attribute", "enhance"): {
        (0, 13): "+1D for 3",
        (14, 25): "+2D for 2",
        (26, 60): "+3D for 1",
    },
    ("farseeing", "present"): {(0, 10): "Broad", (11, 20): "Critical", (21, 60): "Total"},
    ("farseeing", "past"): {(0, 10): "Broad", (11, 20): "Critical", (21, 60): "Total"},
    ("farseeing", "future"): {(0, 10): "Vague", (11, 20): "Basic", (21, 60): "Coherent"},
    ("force-boost", "jump"): {
        (0, 3): "+1D",
        (4, 8): "+2D",
        (9, 15): "+3D",
        (16, 25): "+4D",
        (26, 37): "+5D",
        (38, 60): "+6D",
    },
    ("force-boost", "speed"): {(0, 8): "+5 for 4", (9, 20): "+10 for 3", (21, 60): "+15 for 2"},
    ("life-sense", "detect"): {
        (0, 4): "who is sensitive",
        (5, 9): "who uses",
        (10, 14): "have met",
        (15, 60): "who they are",
    },
    ("telekinesis", "push"): {
        (0, 5): "2 m, for 2D",
        (6, 10): "3 m, for 3D",
        (11, 15): "5 m, for 4D",
        (16, 20): "10 m, for 5D",
        (21, 60): "15 m, for 6D",
    },
    ("telepathy", "contact"): {(0, VE - 1): "surface", (VE, 60): "Deeper"},
}


@pytest.mark.parametrize(("power", "use"), RESULTS)
def test_each_result_is_read_from_the_margin(power, use):
    driver = jedi(powers=[power])
    for margins, result in RESULTS[power, use].items():
        for margin in margins:
            driver.do("power-use", power=power, use=use, real=DIFFICULTIES[power][use] + margin)
            assert result in driver.check.lines[0]


def test_the_numbers_that_a_result_applies_are_those_it_states():
    for band in (band for uses in stock_uses().values() for use in uses for band in use.results):
        dice, pips = divmod(band.pips or band.damage, 3)
        stated = [f"{dice}D{f'+{pips}' if pips else ' '}"] if dice else []
        stated += [f"{band.rounds} round"] if band.rounds else []
        stated += [f"{band.amount:,} "] if band.amount else []
        assert all(part in f"{band.text} " for part in stated)


@pytest.mark.parametrize(
    ("fields", "damage"),
    [
        ({"use": "hurl-1kg"}, "1D"),
        ({"use": "hurl-10kg"}, "2D"),
        ({"use": "hurl-100kg"}, "4D"),
        ({"use": "hurl-500kg"}, "2D, speeder scale"),
        ({"use": "hurl-1t"}, "3D, walker scale"),
        ({"use": "hurl-10t"}, "4D, starfighter scale"),
        ({"use": "hurl-100t"}, "2D, capital scale"),
        ({"use": "hurl-100t", "heavier": 2}, "4D, capital scale"),
        ({"use": "push"}, "2D"),
    ],
)
def test_a_telekinetic_attack_offers_its_damage_and_the_dark_side(fields, damage):
    driver = jedi(powers=["telekinesis"])
    driver.do("power-use", power="telekinesis", real=E, **fields)
    roll, dark = driver.check.follow
    assert (roll.label, dark.action) == (f"Damage, {damage}", "dark-side")
    assert any("Dark Side Point" in reminder for reminder in driver.check.reminders)
