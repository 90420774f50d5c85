"""The acceptance cases in tests/cases, whose answers are model-worked from the rules."""

import json
from pathlib import Path

import pytest

from config.cli import main

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parents[1] / "cases").glob("*.json"))
    for case in json.loads(path.read_text(encoding="utf-8"))
]


def charged(amounts):
    return {currency: amount for currency, amount in amounts.items() if amount}


@pytest.mark.parametrize("case", [case for case in CASES if "character" in case.values[0]])
def test_a_character_gets_its_verdict(case, tmp_path, capsys):
    path = tmp_path / "character.json"
    expect = case["expect"]
    path.write_text(json.dumps(case["character"]))
    status = main(["check", "--json", str(path)])
    verdict = json.loads(capsys.readouterr().out)

    assert sorted({problem["code"] for problem in verdict["problems"]}) == expect["problems"]
    assert status == (1 if expect["problems"] else 0)
    for part in ("values", "balances"):
        assert {key: verdict[part].get(key) for key in expect.get(part, {})} == expect.get(part, {})
    assert not verdict["values"].keys() & set(expect.get("absent", []))
    for number, paid in expect.get("paid", {}).items():
        assert verdict["steps"][int(number)].get("paid", {}) == charged(paid)
    for number, days in expect.get("training_days", {}).items():
        assert verdict["steps"][int(number)]["training_days"] == days


@pytest.mark.parametrize("case", [case for case in CASES if "odds" in case.values[0]])
def test_a_pool_gets_its_odds(case, capsys):
    assert main(["odds", *case["odds"], "--json"]) == 0
    odds = json.loads(capsys.readouterr().out)
    assert {key: odds[key] for key in case["expect"]} == pytest.approx(case["expect"], abs=1e-9)
