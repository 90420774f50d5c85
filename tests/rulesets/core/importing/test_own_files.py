"""A history that names traits which the rules lack."""

from pathlib import Path

import pytest

from rulesets import get_ruleset
from rulesets.core.file import parse_character, read_character
from rulesets.core.importing.own_files import read_own_file
from rulesets.core.replay import replay

EDGE = get_ruleset("eote")
ORRA = read_character(
    (Path(__file__).parents[3] / "inputs" / "history-with-unknown-talent.json").read_bytes()
)
TIDE = "talent:tide-caller/r1c1"
TREE = {"key": "tide-caller", "name": "Tide Caller", "universal": True, "r1c1": "swell"}
HOMEBREW = [
    EDGE.stock.parse("talent", {"key": "swell", "name": "Swell", "wounds": 2}),
    EDGE.stock.parse("talent", {"key": "ebb", "name": "Ebb"}),
    EDGE.stock.parse("specialization", TREE),
]


def with_history(*steps):
    return parse_character(ORRA.model_dump(exclude_unset=True) | {"history": steps})


def test_an_unknown_purchase_is_kept_with_its_receipt():
    _, verdict, said = read_own_file(ORRA, EDGE.rules())
    assert verdict.legal
    assert verdict.build.unknown == {TIDE: 1}
    assert verdict.build.balances["xp"] == 30 - 5
    assert said == [
        "Tide caller/r1c1 (talent) is kept as a placeholder, and does nothing until the rules "
        "have it. Its receipt for 5 XP stands."
    ]


def test_check_refuses_the_step_as_typed_and_reads_the_converted_file_as_the_import_did():
    typed = replay(EDGE, ORRA)
    assert [(problem.code, step) for problem, step in typed.problems] == [("unknown", 0)]
    assert typed.build.balances["xp"] == 30
    file, verdict, _ = read_own_file(ORRA, EDGE.rules())
    converted = read_character(file.model_dump_json(exclude_unset=True).encode())
    assert replay(EDGE, converted).as_json() == verdict.as_json()


def test_with_no_receipt_only_what_is_known_is_charged_and_the_report_says_so():
    file = with_history({"advance": {TIDE: 1, "talent:marauder/r1c1": 1}})
    _, verdict, (said,) = read_own_file(file, EDGE.rules())
    assert verdict.build.balances["xp"] == 30 - 5  # the first row of a tree
    assert verdict.build.unknown == {TIDE: 1}
    assert "nothing was charged" in said


@pytest.mark.parametrize(
    ("steps", "held", "xp"),
    [
        ([{"grant": {TIDE: 1}}], True, 30),
        ([{"played": {"amounts": {"xp": -2}, "ranks": {TIDE: 1}}}], True, 28),
        ([{"waive": {"code": "prerequisite", "trait": TIDE}}, {"grant": {TIDE: 1}}], True, 30),
        ([{"advance": {TIDE: 1}, "paid": {"xp": 5}}, {"undo": 0}], False, 30),
        ([{"grant": {TIDE: 1}}, {"grant": {TIDE: 0}}, {"undo": 1}], True, 30),
    ],
    ids=["granted", "gained in play", "waived", "undone", "taken away and given back"],
)
def test_every_kind_of_step_may_name_a_placeholder(steps, held, xp):
    file, verdict, (said,) = read_own_file(with_history(*steps), EDGE.rules())
    assert verdict.legal
    assert (TIDE in verdict.build.unknown, verdict.build.balances["xp"]) == (held, xp)
    assert ("placeholder" in said) == held
    assert replay(EDGE, file).legal


def test_a_placeholder_does_not_excuse_the_rest_of_its_step():
    file = with_history({"advance": {TIDE: 1, "talent:marauder/r5c1": 1}})
    _, verdict, said = read_own_file(file, EDGE.rules())
    assert [problem.code for problem, _ in verdict.problems] == ["prerequisite"]
    assert (verdict.build.unknown, said) == ({}, [])


def test_the_rules_that_it_will_follow_supply_what_the_file_lacks_and_no_more():
    file, verdict, said = read_own_file(ORRA, EDGE.rules(homebrew=HOMEBREW))
    assert {one.entry["key"] for one in file.homebrew} == {"tide-caller", "swell"}
    assert (verdict.build.rank(TIDE), verdict.build.balances["xp"], said) == (1, 25, [])
