"""Files that belong on another page, and a data set given to `holosheet convert`."""

import gzip
import json
import random

import pytest

from config.cli import main
from rulesets import get_ruleset
from rulesets.core import BadInput, rules_file
from rulesets.core.importing.data_sets import DataSet
from rulesets.core.importing.misplaced import Misplaced, refuse_misplaced
from rulesets.core.rules_file import DataSetPart, loaded_into, read_rules, write_data_set
from tests.rulesets.core.importing.samples import DATA_SET, STAT_BLOCK, zipped

EDGE = get_ruleset("eote")
ARCHIVE = json.dumps({"campaign": {"name": "Ashes"}, "holosheet_campaign": 2}, indent=2)


@pytest.mark.parametrize(
    ("data", "page"),
    [
        (zipped(DATA_SET), "data-sets"),
        (zipped(DATA_SET)[:200], "data-sets"),
        (zipped({"DataCustom\\Gear.xml": "<Gears/>"}), "data-sets"),
        (ARCHIVE.encode(), "import-campaign"),
        (ARCHIVE.encode("utf-8-sig"), "import-campaign"),
        (ARCHIVE.encode("utf-16"), "import-campaign"),
        (gzip.compress(ARCHIVE.encode()), "import-campaign"),
    ],
    ids=["zip", "its start", "backslashes", "unpacked", "with a BOM", "UTF-16", "gzipped"],
)
def test_a_file_for_another_page_names_that_page(data, page):
    with pytest.raises(Misplaced) as refusal:
        refuse_misplaced(data)
    assert refusal.value.page == page


@pytest.mark.parametrize(
    ("data", "way"),
    [
        (rules_file.write_rules(EDGE.rules()), "House rules page"),
        (gzip.compress(b'{"holosheet_backup": 1}\n'), "holosheet restore"),
        (zipped({"account.json": "{}"}), "Unpack it"),
    ],
    ids=["rules", "backup", "account"],
)
def test_our_other_files_say_where_they_are_read(data, way):
    with pytest.raises(BadInput, match=way):
        refuse_misplaced(data)


@pytest.mark.parametrize(
    "data",
    [
        STAT_BLOCK.encode(),
        json.dumps({"format": 1, "story": ARCHIVE}).encode(),
        zipped({"word/metadata/sheet.xml": "<a/>"}),
        b"\x1f\x8b not gzip after all",
    ],
    ids=["a sheet", "a story that quotes an archive", "another zip", "damaged"],
)
def test_other_files_are_left_to_their_readers(data):
    assert refuse_misplaced(data) is None


def test_a_data_set_converts_to_a_rules_file_that_leaves_house_rules_alone(tmp_path, capsys):
    (tmp_path / "Marsh books.zip").write_bytes(zipped(DATA_SET))
    assert main(["convert", str(tmp_path / "Marsh books.zip")]) == 0
    out, err = capsys.readouterr()
    file = read_rules(out.encode())
    assert file.data_set == DataSetPart(
        name="Marsh books", matches={"talent:oddkey": "talent:dodge"}
    )
    theirs = EDGE.rules(banned=["species:droid"])
    loaded = loaded_into(theirs, file)
    assert loaded.content.find("weapon", "oggdude-zapper").damage == 6
    assert (loaded.options is theirs.options, loaded.banned) == (True, {"species:droid"})
    assert "Left out:" in err
    assert "Broken gun (weapon)" in err


def test_a_damaged_data_set_prints_no_file(tmp_path, capsys):
    (tmp_path / "set.zip").write_bytes(zipped(DATA_SET)[:900])
    assert main(["convert", str(tmp_path / "set.zip")]) == 2
    out, err = capsys.readouterr()
    assert (out, "cut off" in err) == ("", True)


def test_descriptions_are_cut_only_as_far_as_loading_needs_and_that_is_said(monkeypatch):
    noise = random.Random(1)
    fields = [
        {"key": f"t{n}", "name": "T", "summary": noise.randbytes(900).hex()} for n in range(9)
    ]
    entries = [EDGE.stock.parse("talent", one) for one in fields]
    assert write_data_set(EDGE, entries, DataSetPart())[1] == ""
    monkeypatch.setattr(rules_file, "MAX_PACKED", 9 * 500)  # hex packs to a little over half
    content, loss = write_data_set(EDGE, entries, DataSetPart())
    assert "cut to 500 characters" in loss
    assert read_rules(content).homebrew[0].entry["summary"] == entries[0].summary[:500] + "…"
    monkeypatch.setattr(rules_file, "MAX_PACKED", 10)
    with pytest.raises(BadInput, match="too large for a rules file"):
        write_data_set(EDGE, entries, DataSetPart())


def test_what_was_left_out_is_gathered_by_its_reason():
    skipped = [
        "Zab (species): no options.",
        "Mk: II (gear): bad: very.",
        "Anx (species): no options.",
    ]
    shared, single = DataSet(skipped=[*skipped, "Plain words"]).left_out()
    assert shared == [("Species: no options.", ["Anx", "Zab"])]
    assert single == ["Mk: II (gear): bad: very.", "Plain words"]
