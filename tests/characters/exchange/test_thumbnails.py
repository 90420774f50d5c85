import io
import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageFile, ImageOps

from characters.exchange import thumbnails
from characters.exchange.jpeg import Jpeg
from characters.exchange.thumbnails import SIDE, thumbnail
from rulesets.core import BadInput


def saved(picture, kind, **how):
    output = io.BytesIO()
    picture.save(output, kind, **how)
    return output.getvalue()


def scene(width=403, height=307):
    """Soft blotches of colour, alike in no two places."""
    blotches = np.random.default_rng(1).integers(30, 226, (4, 5, 3), np.uint8)
    return Image.fromarray(blotches).resize((width, height), Image.Resampling.BICUBIC)


def distance(one, other):
    return np.abs(np.asarray(one.convert("RGB"), int) - np.asarray(other.convert("RGB"))).mean()


def shown(data):
    return Image.open(io.BytesIO(thumbnail(data)))


def fitted(picture):
    return ImageOps.fit(picture.convert("RGB"), (SIDE, SIDE), centering=(0.5, 0.3))


@pytest.fixture
def nothing_is_decoded(monkeypatch):
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("It was decoded."))


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("subsampling", [0, 1, 2])
@pytest.mark.parametrize("restarts", [0, 7])
def test_the_first_scans_give_what_libjpeg_draws_at_an_eighth(mode, subsampling, restarts):
    how = {"subsampling": subsampling, "restart_marker_blocks": restarts, "quality": 95}
    data = saved(scene(1603, 1207).convert(mode), "JPEG", progressive=True, **how)
    theirs = Image.open(io.BytesIO(data))
    theirs.draft(mode, (200, 150))
    assert distance(Jpeg(data).eighth(), theirs) < 2


def test_a_first_scan_longer_than_a_window_is_read_whole():
    blocks = np.random.default_rng(2).integers(0, 256, (300, 300), np.uint8)
    picture = Image.fromarray(blocks).resize((2400, 2400), Image.Resampling.NEAREST)
    data = saved(picture, "JPEG", progressive=True, quality=100)
    assert distance(Jpeg(data).eighth(), Image.fromarray(blocks)) < 1


def test_a_damaged_progressive_photo_is_drawn_or_refused(monkeypatch):
    monkeypatch.setattr(thumbnails, "_MOST_BUFFER_BYTES", 0)
    data = saved(scene(64, 48), "JPEG", progressive=True, restart_marker_blocks=5)
    dice = random.Random(3)
    for _ in range(150):
        damaged = bytearray(data)
        damaged[dice.randrange(2, 340)] = dice.choice([0, 1, 0x44, 255])
        try:
            assert shown(bytes(damaged)).size == (SIDE, SIDE)
        except BadInput:
            continue


@pytest.mark.parametrize("progressive", [False, True])
def test_a_photo_of_fifty_megapixels_is_accepted(progressive):
    data = saved(Image.new("L", (8160, 6144), 90), "JPEG", progressive=progressive)
    assert distance(shown(data), Image.new("L", (SIDE, SIDE), 90)) < 2


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_is_turned_as_its_exif_says_and_cropped_near_its_top(orientation, kind):
    exif = Image.Exif()
    exif[0x0112] = orientation
    for size in ((403, 207), (207, 403)):
        data = saved(scene(*size), kind, exif=exif)
        upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
        assert distance(shown(data), fitted(upright)) < 2


def test_a_photo_with_a_second_picture_in_it_shows_the_first():
    data = saved(scene(), "MPO", save_all=True, append_images=[Image.new("RGB", (99, 99))])
    assert distance(shown(data), fitted(scene())) < 3


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("CMYK", "JPEG"), ("L", "JPEG"), ("P", "GIF"), ("P", "PNG"), ("LA", "PNG"), ("RGBA", "PNG")],
)
def test_each_mode_keeps_its_colours(mode, kind):
    picture = scene().convert(mode, palette=Image.Palette.ADAPTIVE)
    assert distance(shown(saved(picture, kind)), fitted(picture)) < 8


def test_sixteen_bits_of_grey_come_out_grey():
    picture = Image.fromarray(np.full((50, 50), 0x8000, np.uint16))
    assert shown(saved(picture, "PNG")).getpixel((9, 9)) == (128, 128, 128)
    clear = shown(saved(picture, "PNG", transparency=0x8000))
    assert distance(clear, Image.new("RGB", clear.size, "#1c242d")) < 2


def test_a_portrait_is_kept_to_the_byte_but_not_with_anything_added():
    ours = thumbnail(saved(scene(), "PNG"))
    assert thumbnail(ours) == ours
    assert b"a secret" not in thumbnail(ours + b"a secret")


def chunk(name, body=b""):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def png_header(width, height, colour, more=b""):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, colour, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + more + chunk(b"IDAT") + chunk(b"IEND")


@pytest.mark.parametrize(
    ("width", "height", "colour", "chunks", "message"),
    [
        (7_000, 7_000, 6, 0, "13 megapixels"),
        (9_000, 9_000, 0, 0, "65 megapixels"),
        (1, 50_000_000, 0, 0, "30,000 pixels a side"),
        (9, 9, 0, 60_000, "too many pieces"),
    ],
)
def test_a_picture_that_would_cost_too_much_is_refused_unread(
    nothing_is_decoded, width, height, colour, chunks, message
):
    with pytest.raises(BadInput, match=message):
        thumbnail(png_header(width, height, colour, chunk(b"noNe") * chunks))


def test_a_photo_that_is_cut_off_is_refused():
    with pytest.raises(BadInput, match="damaged"):
        thumbnail(saved(scene(), "JPEG")[:-900])
