"""An archive is read a record at a time, and one made to swamp the reader is stopped early."""

import base64
import gzip
import io
import json

import pytest
from PIL import Image

from characters.exchange.archive import file, records, scanning, spool
from characters.models import Homebrew
from rulesets.core import BadInput
from rulesets.core.homebrew import with_entries
from tests.characters.exchange.archive.moving import crowd, exported, imported, revise, without_ids

START = b'{"holosheet_campaign":%d,"rolls":['


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [
        (b"{},", 10_000_000, "unpacks to far more"),
        (b" ", 40_000_000, "unpacks to far more"),
        (b"{},", 300_000, "rolls.0.id: Field required"),
        (b"[", 900_000, "nests"),
        (b"[" + b"0," * 400_000, 1, "limit of 300,000 values"),
        (b'"' + b"x" * 9_000_000, 1, "limit of 8 MB"),
        (b"9" * 5_000 + b"]}", 1, "too many digits"),
    ],
    ids=["objects", "spaces", "fewer objects", "deep", "wide", "string", "number"],
)
def test_a_small_file_that_unpacks_to_a_great_deal_is_refused(version, piece, times, cause):
    with pytest.raises(BadInput, match=cause):
        file.read_archive(gzip.compress(START % version + piece * times, 6))


def test_what_follows_the_first_gzip_member_is_not_read(world):
    packed = file.pack(exported(world.campaign)) + gzip.compress(b"junk") * 1000
    assert file.read_archive(packed).campaign.name == world.campaign.name


def test_a_list_is_refused_at_the_first_record_too_many(world, monkeypatch):
    crowd(world)
    text = json.dumps(exported(world.campaign)).encode()
    monkeypatch.setitem(file.LISTS, "ledger", (records.Entry, 3))
    with pytest.raises(BadInput, match="ledger: there are more than the limit of 3"):
        file.read_archive(text)


def test_a_huge_portrait_is_refused_by_its_header(world):
    world.active()
    document = exported(world.campaign)
    picture = io.BytesIO()
    Image.new("1", (7000, 7000)).save(picture, "PNG")
    document["characters"][0]["sheet"]["portrait"] = base64.b64encode(picture.getvalue()).decode()
    with pytest.raises(BadInput, match="2,000 pixels a side"):
        imported(world.outsider, document)


def test_a_file_reads_the_same_however_it_is_laid_out_and_wherever_its_pieces_end(
    world, monkeypatch
):
    crowd(world)
    document = exported(world.campaign)
    document["campaign"]["about"] = 'Café "}], \\ –'
    whole = file.Archive.model_validate(document)
    monkeypatch.setattr(scanning, "PIECE", 37)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        text = json.dumps(document, indent=2, sort_keys=True, ensure_ascii=encoding == "utf-8")
        read = file.read_archive(text.encode(encoding, "replace"))
        assert read.campaign.about == whole.campaign.about
        assert [list(getattr(read, name)) for name in ("rolls", "journal", "revisions")] == [
            whole.rolls,
            whole.journal,
            whole.revisions,
        ]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-1], "cut off"),
        (lambda text: text[: len(text) // 2], "cut off"),
        (lambda text: text + "{}", "more after its end"),
        (lambda text: text[:-1] + ', "rolls": []}', "appears twice"),
        (lambda text: text[:-1] + ', "rols": []}', "check its spelling"),
        (lambda text: text.replace('"rolls": [], ', ""), "rolls: Field required"),
        (lambda text: text.replace('"rolls": []', '"rolls": {}'), "not valid JSON"),
        (lambda text: text.replace('"about": ""', '"about": "\\u0000"'), "NUL"),
    ],
)
def test_spoilt_json_is_refused_with_its_cause(world, spoil, cause):
    with pytest.raises(BadInput, match=cause):
        file.read_archive(spoil(json.dumps(exported(world.campaign))).encode())


def test_references_hold_across_batches(world, monkeypatch):
    crowd(world)
    monkeypatch.setattr(spool, "BATCH_BYTES", 1)
    before = exported(world.campaign)
    assert without_ids(exported(imported(world.outsider, before))) == without_ids(before)


def test_each_distinct_homebrew_entry_is_written_once(world):
    for name in ("Podracing", "Swoop racing", "Podracing"):
        skill = {"key": "house-racing", "name": name, "attribute": "mechanical"}
        entry = world.game.stock.parse("skill", skill)
        revise(world, lambda now, entry=entry: with_entries(now, [entry]))
    document = exported(world.campaign)
    names = [brewed["entry"]["name"] for brewed in document["homebrew"]]
    assert Homebrew.objects.count() == 3 and names == ["Swoop racing", "Podracing"]
    assert [revision["homebrew"] for revision in document["revisions"]] == [[], [1], [0], [1]]
