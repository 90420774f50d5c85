"""What each step of a history does, where the games share the rule."""

import pytest

from rulesets import get_ruleset
from tests.rulesets.eote.scenes import PILOT
from tests.rulesets.fate.scenes import CAPTAIN, milestone
from tests.rulesets.making import codes, draft, verdict


def attributes(*ranks, keys="dexterity knowledge mechanical perception strength technical"):
    return {f"attribute:{key}": rank for key, rank in zip(keys.split(), ranks, strict=True)}


HUMAN = {"species:human": 1} | attributes("4D", "2D", "3D", "3D", "3D", "3D")
SWORDSMAN = {"template:swordsman": 1, "side:jedi": 1} | attributes(
    3, 4, 3, 3, 4, 3, keys="strength agility dexterity intelligence charisma perception"
)
RICH = {"award": {"cp": 200}}
PAST_THE_LIMIT = {"waive": {"code": "out-of-range", "trait": "attribute:dexterity"}}


@pytest.mark.parametrize(
    ("game", "traits", "advance"),
    [
        ("d6", HUMAN, {"species:wookiee": 1}),
        ("ush", SWORDSMAN, {"side:dark": 1}),
        ("ush", SWORDSMAN, {"template:master": 1}),
        ("eote", PILOT, {"species:wookiee": 1}),
        ("eote", PILOT, {"career:colonist": 1}),
        ("eote", PILOT, {"first-specialization:thief": 1}),
        ("eote", PILOT, {"attribute:agility": 7}),
        ("fate", CAPTAIN, {"skill:shoot": 0, "skill:will": 0}),
    ],
)
def test_an_advance_that_is_not_allowed_has_that_fault_alone(game, traits, advance):
    assert codes(verdict(game, traits, history=[{"advance": advance}])) == ["not-allowed"]


def test_another_fault_in_the_same_advance_is_still_reported():
    advance = {"species:wookiee": 1, "skill:dodge": "1D"}
    found = verdict("d6", HUMAN, history=[RICH, {"advance": advance}])
    assert codes(found) == ["not-allowed", "too-fast"]


def test_what_rests_on_a_barred_trait_is_not_blamed_for_it():
    advance = {"force-skill:alter": "1D", "classic-power:telekinesis": 1}
    history = [RICH, {"advance": advance, "teacher": False}]
    traits = HUMAN | {"stat:force-sensitive": 1}
    options = {"force_system": "classic"}
    assert codes(verdict("d6", traits, options=options, history=history)) == ["not-allowed"]


def test_a_skill_that_cannot_be_held_spends_none_of_the_budget():
    ewok = {"species:ewok": 1} | attributes("4D", "3D", "3D", "3D", "3D", "2D")
    skills = {"skill:dodge": "2D", "skill:con": "2D", "skill:bows": "2D", "skill:value": "1D"}
    assert codes(verdict("d6", ewok | skills | {"skill:walker-repair": "1D"})) == ["not-allowed"]
    assert codes(verdict("fate", CAPTAIN | {"extra-skill:force/alter": 1})) == ["prerequisite"]


def test_a_waiver_cannot_be_undone_while_a_purchase_rests_on_it():
    history = [RICH, PAST_THE_LIMIT, {"advance": {"attribute:dexterity": "4D+1"}}]
    assert codes(verdict("d6", HUMAN, history=[*history, {"undo": 1}])) == ["prerequisite"]
    assert codes(verdict("d6", HUMAN, history=[*history, {"undo": 2}, {"undo": 1}])) == []


def test_a_house_rule_cannot_be_undone_while_a_purchase_rests_on_it():
    history = [
        RICH,
        {"options": {"force_system": "classic"}},
        {"advance": {"stat:force-sensitive": 1}},
        {"undo": 1},
    ]
    assert codes(verdict("d6", HUMAN, history=history)) == ["prerequisite"]


@pytest.mark.parametrize(("undone", "price"), [([0], 12), ([1], 8), ([0, 1], 4), ([1, 0], 4)])
def test_undoing_a_house_rule_leaves_the_others_in_force(undone, price):
    history = [{"options": {"skill_cost_multiplier": times}} for times in (2, 3)]
    history += [*({"undo": n} for n in undone), RICH, {"advance": {"skill:dodge": "0D+1"}}]
    assert verdict("d6", HUMAN, history=history).as_json()["steps"][-1]["paid"] == {"cp": price}


def test_the_warning_about_a_grant_names_its_step():
    found = verdict("d6", HUMAN, history=[RICH, {"grant": {"advanced-skill:medicine": "1D"}}])
    warned = {(warning["code"], warning["step"]) for warning in found.as_json()["warnings"]}
    assert (found.legal, warned) == (True, {("unspent", None), ("prerequisite", 1)})


def test_a_milestone_that_a_stunt_rests_on_cannot_be_undone():
    stunts = {f"stunt:custom:Trick {n}": 1 for n in range(5)}
    history = [milestone("major"), {"advance": {"stunt:custom:One more": 1}}, milestone("minor")]
    found = verdict("fate", CAPTAIN | stunts, history=[*history, {"undo": 0}])
    assert (codes(found), found.build.values["derived:refresh"].shown) == (["prerequisite"], 1)


def test_an_export_leaves_a_lost_schtick_out_of_the_loadout():
    traits = SWORDSMAN | {"schtick:cleave": 1}
    play = {"weapon": "lightsabre", "active": ["cleave", "block"], "tapped": ["block"]}
    settled = get_ruleset("ush").play.settled(draft("ush", traits, play=play))
    assert settled == {"weapon": "lightsabre", "active": ["cleave"], "tapped": []}
    assert codes(verdict("ush", traits, play=settled)) == []


def test_a_waiver_that_made_creation_legal_cannot_be_undone():
    history = [{"waive": {"code": "out-of-range", "trait": "skill:dodge"}}, {"undo": 0}]
    assert codes(verdict("d6", HUMAN | {"skill:dodge": "3D"}, history=history)) == ["prerequisite"]
    assert codes(verdict("d6", HUMAN, history=history)) == []


@pytest.mark.parametrize(
    ("trait", "found"),
    [("skill:nope", ["unknown"]), ("skill", []), ("extra-skill:army", []), ("aspect:other", [])],
)
def test_a_waiver_must_name_something_in_the_rules(trait, found):
    history = [{"waive": {"code": "pyramid", "trait": trait}}]
    assert codes(verdict("fate", CAPTAIN, history=history)) == found
