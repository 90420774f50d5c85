import json

from config.cli import main
from tests.rulesets.core.importing.samples import STAT_BLOCK


def run(tmp_path, capsys, text, *flags):
    path = tmp_path / "sheet"
    path.write_text(text, encoding="utf-8")
    return main(["convert", str(path), *flags]), *capsys.readouterr()


def test_the_command_can_say_what_each_part_was_taken_for(tmp_path, capsys):
    text = STAT_BLOCK.replace("dodge", "doge") + "Luck: 3\n"
    _, _, report = run(tmp_path, capsys, text, "--parts")
    assert "Line 4, read: “DEXTERITY 3D+1”" in report
    assert "Line 5, guessed: “doge 4D+2” → Skill: Dodge 4D+2" in report
    assert "Line 20, left over: “Luck: 3”" in report


def test_the_command_lists_a_page_and_converts_the_one_that_is_chosen(tmp_path, capsys):
    page = STAT_BLOCK + "\n" + STAT_BLOCK.replace("Rhée Calloway", "Bram Osk") + "Luck: 3\n"
    status, printed, report = run(tmp_path, capsys, page)
    assert (status, printed, "2. Bram Osk (1 question)" in report) == (2, "", True)
    assert json.loads(run(tmp_path, capsys, page, "--only", "2")[1])["name"] == "Bram Osk"
    status, _, report = run(tmp_path, capsys, page, "--only", "3")
    assert (status, "a number from 1 to 2" in report) == (2, True)
