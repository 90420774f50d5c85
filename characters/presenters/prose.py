"""Users' Markdown as HTML that is safe to put in a page."""

from functools import cache
from itertools import pairwise

import nh3
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from markdown_it import MarkdownIt
from markdown_it.token import Token

_PAGE_HEADINGS = 2
_MOST_CELLS = 8_000
_MOST_IN_ADDRESSES = 200_000


@cache
def _parser(*disabled: str) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    # Pages load no outside images, so an image is left as a link.
    return parser.enable(["table", "strikethrough"]).disable(["image", *disabled])


def _tokens(text: str) -> list[Token]:
    """Tables and references can make a short text into megabytes. Then they stay as typed."""
    disabled = ["table"] if _most_cells(text) > _MOST_CELLS else []
    tokens = _parser(*disabled).parse(text)
    inline = (child for token in tokens for child in token.children or ())
    addresses = sum(len(str(value)) for child in inline for value in child.attrs.values())
    if addresses > _MOST_IN_ADDRESSES:
        return _parser(*disabled, "reference").parse(text)
    return tokens


def _most_cells(text: str) -> int:
    """A row is filled out to the width of its table, and an empty line ends the table."""
    cells = 0
    width = 0
    for row in text.split("\n"):
        width = max(width, row.count("|") + 1) if row.strip(" \t\r") else 0
        cells += width
    return cells


def markdown(text: str) -> SafeString:
    tokens = _tokens(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + _PAGE_HEADINGS, 6)}"
    html = _parser().renderer.render(tokens, _parser().options, {})
    schemes = {"http", "https", "mailto"}
    return mark_safe(nh3.clean(html, url_schemes=schemes, link_rel="nofollow noopener noreferrer"))


def opening(text: str, words: int = 26) -> str:
    """The start of the first paragraph, as plain text."""
    tokens = _parser().parse(text[:600])
    inside = (token for before, token in pairwise(tokens) if before.type == "paragraph_open")
    parts = next((token.children for token in inside if token.children), [])
    plain = "".join(" " if part.type.endswith("break") else part.content for part in parts)
    return Truncator(plain).words(words)
