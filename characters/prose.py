"""Users' Markdown as HTML that is safe to put in a page."""

from itertools import pairwise

import nh3
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from markdown_it import MarkdownIt

# Pages load no outside images, so an image is left as a link.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True})
_MARKDOWN.enable(["table", "strikethrough"]).disable("image")
_PAGE_HEADINGS = 2


def markdown(text: str) -> SafeString:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + _PAGE_HEADINGS, 6)}"
    html = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    schemes = {"http", "https", "mailto"}
    return mark_safe(nh3.clean(html, url_schemes=schemes, link_rel="nofollow noopener noreferrer"))


def opening(text: str, words: int = 26) -> str:
    """The start of the first paragraph, as plain text."""
    tokens = _MARKDOWN.parse(text[:600])
    inside = (token for before, token in pairwise(tokens) if before.type == "paragraph_open")
    parts = next((token.children for token in inside if token.children), [])
    plain = "".join(" " if part.type.endswith("break") else part.content for part in parts)
    return Truncator(plain).words(words)
