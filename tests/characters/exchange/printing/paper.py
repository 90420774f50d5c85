"""Printing builds, and reading the PDFs back."""

import io
import json

from PIL import Image
from pypdf import PdfReader

from characters.exchange.printing.pdf import Printable, laid_out
from tests.games import games_with_demos


def demo_files():
    """Every character and ship of the demo, as a character file."""
    return [
        {"options": plan.get("options", {})} | part["file"]
        for game in games_with_demos()
        for plan in json.loads(
            (game.content_folder.parent / "demo/campaigns.json").read_text("utf-8")
        )
        for part in plan["characters"]
    ]


def printed(build, paper="a4", marks=True, **about):
    return laid_out([Printable(build, **about)]).pdf("Sheet", paper, marks=marks)


def pages(document):
    return PdfReader(io.BytesIO(document)).pages


def words(document):
    """All of the text, with single spaces."""
    text = " ".join(page.extract_text() for page in pages(document))
    return " ".join(text.replace("\u200b", "").split())


def picture():
    output = io.BytesIO()
    Image.new("RGB", (60, 60), "teal").save(output, "PNG")
    return output.getvalue()
