"""Small inputs that ask for much work, and the largest of their kinds that are accepted."""

import io
import json
import time
import uuid
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from django.urls import reverse
from PIL import Image

from benchmarks import histories
from benchmarks.fresh import Cost, Request, get, measured, rows, upload
from benchmarks.histories import GAMES, STEPS, Json, character
from benchmarks.rows import Row
from characters.forms.imports import carried
from characters.models import Character, User
from characters.operations import campaigns, tokens
from characters.operations.character_import import import_character
from rulesets import get_ruleset
from rulesets.core import BadInput
from rulesets.core.file import MAX_HISTORY, parse_character
from rulesets.core.importing.data_sets import read_data_set

PHOTO = (8160, 6144)
STAT_BLOCK = "Bob\nDEX 3D\nKNO 2D\nMEC 2D\nPER 2D\nSTR 2D\nTEC 2D\n"


def bounded_inputs() -> Iterator[Row]:
    user = User.objects.create_user(f"bounded-{uuid.uuid4().hex[:8]}")
    yield from _histories(user)
    yield from _other_files()
    yield from _portraits(user)
    yield from _data_sets(user)
    yield from _sheets(user)


def _expect(name: str, cost: Cost, happened: bool) -> Iterator[Row]:
    """A refusal is quick, so a row counts only if its input met the fate that it was made for."""
    if not happened:
        raise RuntimeError(f"{name}: answered {cost.status}, which was not what was meant")
    yield from rows(name, cost)


def _preview(name: str, data: bytes, *, refused: bool = False) -> Iterator[Row]:
    cost = measured(upload(reverse("import"), {"file": data}))
    yield from _expect(name, cost, (b"not saved yet" in cost.body) != refused)


def _import(name: str, file: Json) -> Iterator[Row]:
    """As a guest, who sends the file back from its preview."""
    fields = {"carried": carried(json.dumps(file).encode()), "do": "import"}
    cost = measured(upload(reverse("import"), fields))
    yield from _expect(name, cost, "/characters/" in cost.location)
    yield Row(f"{name}: lock held, s", cost.locked, 1)


def _histories(user: User) -> Iterator[Row]:
    changes = character("d6", 0, histories.options("d6", 500), homebrew=histories.skills(2_000))
    yield from _import("2,000 homebrew, 500 options", changes)
    most = character("d6", 0, histories.revisions("d6", 40), homebrew=histories.skills(5_000))
    yield from _import("5,000 homebrew, 20 revisions", most)
    for key in GAMES:
        heavy = character(key, 900, histories.grants(key, MAX_HISTORY))
        yield from _preview(f"{key}: 900 traits, 10,000 grants", _bytes(heavy), refused=True)
        longest = character(key, 180, histories.grants(key, MAX_HISTORY))
        yield from _import(f"{key}: 180 traits, 10,000 grants", longest)
        undos = character(key, 20, STEPS["undone grants"](key, MAX_HISTORY))
        yield from _preview(f"{key}: 5,000 undos, preview", _bytes(undos))
        yield from _import(f"{key}: 5,000 undos, import", undos)
        priced = character(key, 60, histories.advances(key, MAX_HISTORY))
        yield from _preview(f"{key}: 3,333 advances", _bytes(priced), refused=True)
    headers = {
        "HTTP_AUTHORIZATION": f"Bearer {tokens.issue(user, 'Benchmark')}",
        "CONTENT_TYPE": "application/json",
    }
    widest = _bytes(character("eote", 990, histories.receipts("eote", 2_000)))
    cost = measured(Request(reverse("api:characters"), "POST", widest, headers))
    yield from _expect("API: 990 traits, 2,000 advances", cost, cost.status == 201)
    veteran = user.characters.latest("created_at")
    cost = measured(get(reverse("undo", args=[veteran.pk, 2_000]), user))
    yield from _expect("its undo page", cost, cost.status == 200)
    yield Row("its undo page: lock held, s", cost.locked, 1)
    cost = measured(get(reverse("export-json", args=[veteran.pk]), user))
    yield from _expect("its export", cost, cost.status == 200)


def _bytes(file: Json) -> bytes:
    return json.dumps(file).encode()


def _other_files() -> Iterator[Row]:
    objects = b'{"a":[' + b"{}," * 3_000_000 + b"{}]}"
    yield from _preview("JSON of 3 million {}", objects, refused=True)
    tags = b"<Character>" + b"<a/>" * 49_000 + b"</Character>"
    yield from _preview("XML of 49,000 tags", tags, refused=True)
    names = ", ".join(f"Lore number {n % 200} 4D" for n in range(2_400))
    yield from _preview("2,400 pasted skills", (STAT_BLOCK + names).encode())


def _saved(picture: Image.Image, kind: str, **how: Any) -> bytes:
    output = io.BytesIO()
    picture.save(output, kind, **how)
    return output.getvalue()


def _photo(size: tuple[int, int], grain: int) -> Image.Image:
    """Blotches and grain, which compress about as a photo does."""
    dice = np.random.default_rng(0)
    blotches = Image.fromarray(dice.integers(0, 256 - grain, (300, 400, 3), np.uint8))
    pixels = np.array(blotches.resize(size, Image.Resampling.BILINEAR))
    pixels += dice.integers(0, grain, (size[1], size[0], 1), np.uint8)
    return Image.fromarray(pixels)


def _pictures() -> Iterator[tuple[str, bytes, bool]]:
    """Each with its name, and whether it is accepted."""
    yield "1-bit PNG of 50 Mpx", _saved(Image.new("1", (7_070, 7_070)), "PNG"), True
    yield "RGBA PNG of 50 Mpx", _saved(Image.new("RGBA", (7_070, 7_070)), "PNG"), False
    yield "colour PNG of 13 Mpx", _saved(_photo((4_160, 3_120), 2), "PNG", compress_level=3), True
    yield "WebP of 5 Mpx", _saved(_photo((2_580, 1_930), 20), "WEBP"), True
    photo = _photo(PHOTO, 20)
    yield "JPEG of 50 Mpx", _saved(photo, "JPEG", quality=92), True
    yield "the same, progressive", _saved(photo, "JPEG", quality=92, progressive=True), True
    inks = photo.resize((9_248, 6_936), Image.Resampling.NEAREST).convert("CMYK")
    yield "progressive CMYK of 64 Mpx", _saved(inks, "JPEG", quality=50, progressive=True), True


def _portraits(user: User) -> Iterator[Row]:
    sitter = import_character(user, parse_character(character("d6", 0, [])))
    stored = Character.objects.filter(pk=sitter.pk)
    for name, data, accepted in _pictures():
        stored.update(portrait_digest="")
        cost = measured(upload(reverse("set-portrait", args=[sitter.pk]), {"portrait": data}, user))
        yield from _expect(name, cost, bool(stored.get().portrait_digest) == accepted)


def _empty_tags(files: int, tags: int) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(files):
            species = f"<Species><Key>S{number}</Key>{'<a/>' * tags}</Species>"
            archive.writestr(f"Data/Species/{number}.xml", species)
    return output.getvalue()


def _data_sets(user: User) -> Iterator[Row]:
    """A job does the reading, so that is timed apart from the request, in this process."""
    rules = get_ruleset("eote").rules()
    campaign_access = campaigns.create_campaign(user, "Empty tags", rules)
    path = reverse("campaign-data-set", args=[campaign_access.campaign.pk])
    for name, files in (("data set of 6 million tags", 20), ("data set of 600,000 tags", 2)):
        data = _empty_tags(files, 299_000)
        cost = measured(upload(path, {"file": data, "background": "1"}, user))
        yield from _expect(name, cost, "/jobs/" in cost.location)
        start = time.process_time()
        with suppress(BadInput):
            list(read_data_set(io.BytesIO(data), rules))
        yield Row(f"{name}: its job's reader, s", time.process_time() - start, 1)


def _sheets(user: User) -> Iterator[Row]:
    note = "The relay station was already dark. " * 55
    for traits, notes, accepted in ((900, 900, False), (75, 75, True), (990, 20, True)):
        file = character("d6", traits, [])
        file["notes"] = {trait: f"{note}{trait[-3:]}" for trait in list(file["traits"])[-notes:]}
        sheet = import_character(user, parse_character(file))
        cost = measured(get(reverse("export-pdf", args=[sheet.pk]), user))
        name = f"PDF of {traits} traits, {notes} notes"
        yield from _expect(name, cost, cost.body.startswith(b"%PDF") == accepted)
