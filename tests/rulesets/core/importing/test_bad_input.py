import json
import random
import re

import pytest

from config.cli import main
from rulesets.core import BadInput
from rulesets.core.file import read_character
from rulesets.core.forum import sheet_text
from tests.rulesets.core.importing.samples import (
    STAT_BLOCK,
    USH_SHEET,
    fari,
    foundry,
    oggdude,
    read,
    totals,
    zipped,
)

SOURCES = {
    "stat block": STAT_BLOCK,
    "ush": USH_SHEET,
    "oggdude": oggdude(),
    "foundry": json.dumps(foundry(), indent=1, ensure_ascii=False),
    "fari": json.dumps(fari(), indent=1, ensure_ascii=False),
}
SOURCES |= {
    f"our {name} text": sheet_text(read(SOURCES[name]).verdict.build, "text")
    for name in ("oggdude", "fari")
}
SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "colour codes": lambda text: text.replace("\n", "\x1b[0m\n").encode(),
    "a code block": lambda text: f"```text\n{text}\n```\n".encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
}
ENTITIES = '<!DOCTYPE Character [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><Character>&b;</Character>'


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", SOURCES)
def test_however_a_file_is_saved_it_gives_the_same_character(name, saved):
    assert read(SAVED[saved](SOURCES[name])).file == read(SOURCES[name]).file


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("name", SOURCES)
def test_letter_case_changes_no_total(name, case):
    text = SOURCES[name]
    if text.startswith("{"):  # the values, since JSON's keys are fixed
        changed = re.sub(r'(?<=: ")[^"]*', lambda found: case(found[0]), text)
    else:
        changed = case(text)

    def folded(source):
        return {key.lower(): total for key, total in totals(read(source)).items()}

    assert folded(changed) == folded(text)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("***", "does not hold a character"),
        ("Dear diary, today I flew.", "No attributes"),
        ('{"name": "A spreadsheet"}', "does not hold a character"),
        ('// mine\n{"a": 1}', "not valid JSON"),
        ("[1, 2]", "a list"),
        ("<html><body/></html>", "<html>"),
        ("<Character/>", "has no Brawn"),
        (b"%PDF-1.7", "PDF"),
        (b"\x00\x01\x02\xff\x00\x00\x81", "not a text file"),
        (zipped({"a": "b"}), "zip"),
        (oggdude()[:900], "cut off"),
        (SOURCES["fari"][:300], "cut off"),
        (STAT_BLOCK[:140], "cut off"),
        (USH_SHEET[:70], "cut off"),
        (oggdude(Credits="lots"), "Credits must be a whole number"),
        (ENTITIES, "entities"),
        ("<a>" * 40, "32 levels"),
        ("<a>" + "<b/>" * 50_000, "50,000 XML tags"),
        ("<a " + " ".join(f"b{n}=''" for n in range(50_000)) + "/>", "50,000 XML tags"),
        ("DEXTERITY 3D\n" + "a_" * 5_001, "5,000 lines and listed items"),
        ('{"a":' * 40 + "1" + "}" * 40, "32 levels"),
        ("x" * (10 * 2**20 + 1), "10 MB"),
        (STAT_BLOCK + "x" * 100_000, "100,000 characters"),
        (STAT_BLOCK.replace("Con 4D", ", ".join(f"Knack{n}x 4D" for n in range(201))), "200 names"),
        ('{"format": 9, "ruleset": "d6"}', "newer Holosheet"),
        ('{"fariType": "scene"}', "not one character"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(BadInput, match=re.escape(cause)):
        read(data)


def damaged(text, dice):
    junk = [
        "",
        "(",
        ")",
        '"',
        ":",
        "\n",
        "-1",
        "99999999999",
        "null",
        "[]",
        "{}",
        "3D",
        "²",
        "\x07",
        "𝔛",
    ]
    pieces = r"(?<=>)[^<\n]+" if text.startswith("<") else r'"[^"\n]*"|\w+|\W'
    for _ in range(dice.randint(1, 4)):
        found = dice.choice(list(re.finditer(pieces, text)))
        other = text[dice.randrange(len(text)) :][: dice.randrange(40)]
        text = text[: found.start()] + dice.choice([*junk, other]) + text[found.end() :]
    return text[: dice.choice([None, None, None, dice.randrange(len(text))])]


@pytest.mark.parametrize("name", SOURCES)
def test_damage_gives_a_clean_refusal_or_a_file_that_opens(name):
    dice = random.Random(name)
    opened = 0
    for _ in range(100):
        try:
            file = read(damaged(SOURCES[name], dice)).file
        except BadInput:
            continue
        assert read_character(file.model_dump_json().encode()) == file
        opened += 1
    assert opened


def test_the_command_prints_the_file_and_reports_on_standard_error(tmp_path, capsys):
    path = tmp_path / "sheet.xml"  # the extension counts for nothing
    path.write_text(STAT_BLOCK.replace("Streetwise", "Bureacracy"), encoding="utf-16")
    assert main(["convert", str(path)]) == 0
    out, err = capsys.readouterr()
    assert dict(read_character(out.encode()).traits)["skill:bureaucracy"] == "1D+2"
    assert "“Bureacracy” was taken for Bureaucracy." in err


def test_the_command_prints_no_file_for_a_refusal(tmp_path, capsys):
    (tmp_path / "empty").touch()
    assert main(["convert", str(tmp_path / "empty")]) == 2
    assert capsys.readouterr() == ("", "holosheet convert: The file is empty.\n")
