"""`holosheet check` on files as people save them, and on files that are wrong."""

import json
import os
import subprocess
import sys

import pytest

from config.cli import main
from rulesets.core.traits import slug
from tests.rulesets.making import codes, verdict
from tests.world import SMUGGLER

TESSA = {"format": 1, "ruleset": "d6", "name": "Tessá", "traits": SMUGGLER}


@pytest.fixture
def check(tmp_path, capsys):
    def run(content):
        path = tmp_path / "character.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return main(["check", "--json", str(path)]), json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_any_usual_encoding_reads_the_same(check, encoding):
    text = json.dumps(TESSA, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    status, found = check(text.encode(encoding))
    assert (status, found["values"]["skill:blaster"]) == (0, "5D+1")


@pytest.mark.parametrize(
    ("written", "total"), [("1d+1", "4D+2"), ("1D + 1", "4D+2"), ("1D+0", "4D+1")]
)
def test_die_codes_are_read_as_typed(check, written, total):
    _, found = check(TESSA | {"traits": [*map(list, SMUGGLER.items()), [" Skill:Dodge ", written]]})
    assert found["values"]["skill:dodge"] == total


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (json.dumps(TESSA).encode()[:60], "cut off"),
        (b"\x89PNG\x00\x00\x81", "not a text file"),
        (b"[" * 100_000, "nests"),
        (b'{"a":' * 40 + b"1" + b"}" * 40, "nests"),
        (b" " * (10 * 2**20 + 1), "10 MB"),
        (b'{"format": 1, "format": 1}', "twice"),
        (b'{"format": NaN}', "not a JSON number"),
        (b'{"format": ' + b"9" * 5000 + b"}", "too many digits"),
        (b'{"format": 1,}', "a comma"),
        (b'// Tessa\n{"format": 1}', "a comment"),
        (b'```json\n{"format": 1}\n```', "fence"),
        (TESSA | {"traits": {"species:human": 1.5}}, "rank of species:human"),
        ([], 'no "format"'),
        (TESSA | {"format": 2}, "newer Holosheet"),
        (TESSA | {"ruleset": "gurps"}, "no ruleset"),
        (TESSA | {"name": "a\x00b"}, "NUL"),
        (TESSA | {"histroy": []}, "histroy"),
        (TESSA | {"options": {"skill_dice": -1}}, "options.skill_dice"),
        (TESSA | {"traits": {"skill:dodge": "lots"}}, "lots"),
        (TESSA | {"traits": {"dodge": "1D"}}, "kind:key"),
        (TESSA | {"history": [{"award": {"gold": 1}}]}, "no currency"),
        (TESSA | {"history": [{"award": {"cp": 1}, "undo": 0}]}, "exactly one"),
        (TESSA | {"history": [{"spend": {"cp": -1}}]}, "history.0.spend.cp"),
        (TESSA | {"history": [{"undo": 0}] * 10_001}, "10000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_its_cause(check, content, cause):
    status, found = check(content)
    assert status == 2 and cause in found["error"]


def test_a_missing_file_does_not_stop_the_others(tmp_path, capsys):
    (tmp_path / "tessa.json").write_text(json.dumps(TESSA))
    assert main(["check", str(tmp_path / "gone.json"), str(tmp_path / "tessa.json")]) == 2
    out = capsys.readouterr().out
    assert "cannot be opened" in out and "Tessá is legal" in out


def test_a_veteran_stands_as_given_with_its_opening_points():
    traits = SMUGGLER | {"skill:blaster": "5D", "skill:knitting": "1D"}
    found = verdict("d6", traits, as_is=True, balances={"cp": 40})
    assert found.legal and found.build.balances["cp"] == 40
    assert {problem.code for problem, _ in found.warnings} >= {"out-of-range", "unknown"}
    assert found.as_json()["values"]["skill:knitting"] == "1D"


def test_a_waiver_turns_its_problem_into_a_warning():
    waiver = {"waive": {"code": "out-of-range", "trait": "skill:blaster"}}
    found = verdict("d6", SMUGGLER | {"skill:blaster": "2D+1"}, history=[waiver])
    assert found.legal and "out-of-range" in {problem.code for problem, _ in found.warnings}


def test_a_rule_broken_by_a_grant_is_a_warning_and_blocks_nothing_else():
    history = [{"grant": {"attribute:strength": "5D"}}, {"advance": {"skill:dodge": "0D+1"}}]
    found = verdict("d6", SMUGGLER, history=history)
    assert found.legal and found.build.balances["cp"] == 2


@pytest.mark.parametrize(
    ("history", "code"),
    [
        ([{"undo": 3}], "not-allowed"),
        ([{"award": {"cp": 1}}, {"undo": 0}, {"undo": 0}], "not-allowed"),
        ([{"award": {"cp": 1}}, {"undo": 0}, {"undo": 1}], "not-allowed"),
        ([{"award": {"cp": 1}}, {"spend": {"cp": 6}}, {"undo": 0}], "prerequisite"),
        ([{"advance": {"skill:blaster": "1D"}}], "not-allowed"),
        ([{"grant": {"skill:knitting": "1D"}}], "unknown"),
        ([{"spend": {"cp": 6}}], "cannot-afford"),
    ],
)
def test_a_step_is_refused_with_the_right_code(history, code):
    found = verdict("d6", SMUGGLER, history=history)
    assert codes(found) == [code] and found.as_json()["steps"][-1] == {}


def test_keys_are_made_from_names():
    names = ["Twi'lek", "Climbing/Jumping", "Ka-Boom!"]
    assert [slug(name) for name in names] == ["twilek", "climbing-jumping", "ka-boom"]


def test_a_reader_that_has_gone_away_causes_no_traceback(tmp_path):
    (tmp_path / "tessa.json").write_text(json.dumps(TESSA))
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "config", "check", str(tmp_path / "tessa.json")]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
