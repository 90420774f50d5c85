import json

import pytest

from benchmarks import histories
from benchmarks.histories import GAMES, STEPS, character
from rulesets import get_ruleset
from rulesets.core import BadInput, effort, ledger
from rulesets.core.file import parse_character, read_json
from rulesets.core.paths import MOST_OFFERED
from rulesets.core.replay import replay
from rulesets.core.text import line


def replayed(file):
    return replay(get_ruleset(file["ruleset"]), parse_character(file))


@pytest.fixture
def reviews(monkeypatch):
    """Gains an item each time that a step has the whole character judged."""
    made = []
    monkeypatch.setattr(
        effort, "standing_problems", lambda b: made.append(b) or ledger.standing_problems(b)
    )
    return made


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("kind", ["grants", "undone grants", "unwound receipts", "undone awards"])
def test_a_long_history_is_not_judged_at_every_step(reviews, key, kind):
    verdict = replayed(character(key, 5, STEPS[kind](key, 400)))
    assert all(verdict.steps)
    assert len(reviews) <= 3


@pytest.mark.parametrize("key", GAMES)
def test_many_steps_on_many_traits_are_refused(key):
    with pytest.raises(BadInput, match="over the limit of 2,000,000"):
        replayed(character(key, 990, histories.grants(key, 2_100)))


def undone_grants(**more):
    steps = []
    for number in range(80):
        steps += [{"grant": {f"specialization:dodge:{number}": "1D"}}]
        steps += [{"grant": {"skill:dodge": "1D"}}, {"undo": len(steps), **more}]
    return character("d6", 900, steps)


def test_too_much_judging_is_refused():
    with pytest.raises(BadInput, match="limit of 50,000 checks"):
        replayed(undone_grants())


def test_the_undos_of_an_export_are_never_too_many():
    verdict = replayed(undone_grants(record={"by": "The GM"}))
    assert verdict.legal
    assert not verdict.build.rank("skill:dodge")


def test_a_warning_names_the_grant_that_caused_it():
    steps = [*histories.grants("d6", 400), {"grant": {"attribute:strength": "9D"}}]
    verdict = replayed(character("d6", 0, steps + histories.grants("d6", 50)))
    assert [step for p, step in verdict.warnings if p.trait == "attribute:strength"] == [400]


def test_a_refused_undo_leaves_its_step_standing():
    steps = [{"award": {"cp": 5}}, {"spend": {"cp": 5}}, {"undo": 0}, {"undo": 1}, {"undo": 0}]
    verdict = replayed(character("d6", 0, steps))
    assert [bool(done) for done in verdict.steps] == [True, True, False, True, True]
    assert verdict.build.balances["cp"] == 0


def test_a_review_offers_only_so_many_paths():
    chain = [{"key": f"p{n}", "name": f"P{n}", "needs": [f"p{n - 1}"][:n]} for n in range(600)]
    file = character("d6", 0, [], homebrew=[{"kind": "power", "entry": one} for one in chain])
    file["traits"] |= {f"power:p{n}": "0D+1" for n in range(500, 600)}
    offers = [p.fix.value for p, _ in replayed(file).warnings if p.code == "prerequisite"]
    assert len(offers) == 100
    assert sum(len(json.loads(offer)) for offer in offers) < 2 * MOST_OFFERED


def test_a_history_may_set_only_so_many_ranks():
    wide = {"grant": {f"specialization:dodge:{n}": "1D" for n in range(1_000)}}
    with pytest.raises(BadInput, match="at most 15,000 ranks"):
        parse_character(character("d6", 0, [wide] * 16))


def test_values_are_counted_but_not_the_commas_in_a_text():
    assert read_json(json.dumps(['\\"' + "," * 400_000]).encode())
    with pytest.raises(BadInput, match="over 300,000 values"):
        read_json(json.dumps(["\\", *[0] * 300_001]).encode())
    with pytest.raises(BadInput, match="over 5,000 names"):
        read_json(json.dumps(dict.fromkeys(range(5_001))).encode())


def test_a_heap_of_accents_is_refused_but_a_row_of_signs_is_not():
    assert line("═" * 500, 500)
    with pytest.raises(BadInput, match="200 accents"):
        line("a" + "\u0301\u0316" * 101, 500)
