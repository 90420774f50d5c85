"""Any usual picture in, a small square JPEG out. This needs no database."""

import base64
import io
import warnings

from PIL import Image, ImageOps

from rulesets.core import BadInput
from rulesets.core.file import CharacterFile

MAX_BYTES = 10 * 1024 * 1024
MAX_PIXELS = 50_000_000
SIDE = 480
FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def thumbnail(data: bytes) -> bytes:
    """Drawn afresh, which also drops a photo's location and other metadata."""
    if len(data) > MAX_BYTES:
        raise BadInput("The picture is over the limit of 10 MB.")
    too_large = BadInput("The picture is over the limit of 50 megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"):
            source = Image.open(io.BytesIO(data), formats=FORMATS)
        if source.width * source.height > MAX_PIXELS:
            raise too_large
        source.draft("RGB", (SIDE * 2, SIDE * 2))
        upright = ImageOps.exif_transpose(source).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except BadInput:
        raise
    except (OSError, ValueError, SyntaxError):
        raise BadInput("That is not a JPEG, PNG, WebP or GIF picture, or it is damaged.") from None
    if source.format == "JPEG" and source.size == (SIDE, SIDE) and _is_bare(source, data):
        return data  # one of ours, back from an export
    square = ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.3))
    flat = Image.alpha_composite(Image.new("RGBA", square.size, "#1c242d"), square)
    output = io.BytesIO()
    flat.convert("RGB").save(output, "JPEG", quality=85)
    return output.getvalue()


def portrait_of(file: CharacterFile) -> bytes | None:
    if not file.portrait:
        return None
    try:
        data = base64.b64decode(file.portrait)
    except ValueError:
        raise BadInput("The portrait in this file is damaged: it is not base64.") from None
    return thumbnail(data)


def _is_bare(picture: Image.Image, data: bytes) -> bool:
    return len(data) < SIDE * SIDE and all(str(name).startswith("jfif") for name in picture.info)
