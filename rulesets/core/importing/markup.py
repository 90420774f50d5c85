"""Typed text without its BBCode or Markdown, and the lists and quotations in it."""

import html
import re
import unicodedata

from rulesets.core.forum import WIDE_BRACKETS
from rulesets.core.text import line

BULLET = "• "

# A hidden character is moved to a private plane, where no pattern matches it.
_PLANE = 0xF0000
_HIDE = {code: _PLANE + code for code in range(0x2100)}
_REVEAL = {hidden: code for code, hidden in _HIDE.items()}
_QUOTE = chr(_PLANE + 0x2100)
_QUOTATION = re.compile(r'(?<![^\s(])"((?:[^"\n]|""){1,4000})"(?![^\s,;:.)])')

_TAGS = "b|i|u|s|color|colour|size|font|center|left|right|list|quote|code|spoiler|url|h\\d|indent"
_BBCODE = re.compile(rf"\[/?(?:{_TAGS}|table|ul|ol)(?:=[^\]\n]{{0,200}})?\]", re.IGNORECASE)
_BBCODE_ITEM = re.compile(r"\[(?:\*|li)\]", re.IGNORECASE)
_BBCODE_BREAK = re.compile(r"\[/?(?:tr|hr|br)\]|\[/li\]", re.IGNORECASE)
_BBCODE_CELL = re.compile(r"\[/?t[dh]\]", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_UNDERSCORED = re.compile(r"(?<![\w])(__?)(?=[^\W_])([^_\n]{1,200}?)(?<!\s)\1(?![\w])")
_LEADER = re.compile(r"(?:>+ ?)*(?:#{1,6} )?")
_BULLET = re.compile(r"(?:[-*+–] |[•·▪◦●] ?)")
_RULE = re.compile(r"[-=_*~|:#` ]+")
_HTML_BREAK = re.compile(r"<(?:br|/p|/div|/li)\b[^<>]{0,200}>", re.IGNORECASE)
_HTML_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,500}>")
_LIKENESSES = str.maketrans({"’": "'", "‘": "'", "＋": "+", "−": "-", "\u200b": "", "\xad": ""})


def plain_lines(text: str, style: str = "") -> list[str]:
    """The lines that say something. Our own text names its `style`, and only that is removed."""
    if style in ("", "bbcode"):
        text = _BBCODE_BREAK.sub("\n", _BBCODE_ITEM.sub("\n" + BULLET, text))
        text = _BBCODE.sub("", _BBCODE_CELL.sub(" ", text))
    if not style:
        text = text.translate(_LIKENESSES)
    lines = (line(typed, len(typed) * 4) for typed in text.split("\n"))
    if style in ("", "markdown"):
        lines = (_without_markdown(typed) for typed in lines)
    if style != "markdown":
        lines = (typed.translate(str.maketrans(WIDE_BRACKETS, "[]")) for typed in lines)
    return [typed for typed in lines if typed]


def _without_markdown(typed: str) -> str:
    if _RULE.fullmatch(typed):
        return ""
    heading = typed.startswith("#")
    typed = _LEADER.sub("", _ESCAPE.sub(lambda found: hidden(found[1]), typed), count=1)
    bullet = None if heading else _BULLET.match(typed)
    typed = _UNDERSCORED.sub(r"\2", typed[bullet.end() :] if bullet else typed)
    typed = " ".join(re.sub("[*`]", "", typed).replace("|", " ").split())
    return (BULLET if bullet and typed else "") + typed.translate(_REVEAL)


def without_html(text: str) -> str:
    """What a rich text field says."""
    text = html.unescape(_HTML_TAG.sub("", _HTML_BREAK.sub("\n", text)))
    return "\n".join(filter(None, (line(typed, len(typed) * 4) for typed in text.split("\n"))))


def hidden(text: str) -> str:
    return text.translate(_HIDE)


def masked(text: str) -> str:
    """With each quotation hidden, so that its commas and numbers are not read as a list's."""
    return _QUOTATION.sub(lambda q: _QUOTE + hidden(q[1].replace('""', '"')) + _QUOTE, text)


def is_quotation(text: str) -> bool:
    return text.startswith(_QUOTE) and text.endswith(_QUOTE) and text.count(_QUOTE) == 2


def unmasked(text: str) -> str:
    """The words themselves. Quotes around the whole are dropped, and any others kept."""
    text = text.strip()
    return (text[1:-1] if is_quotation(text) else text).replace(_QUOTE, '"').translate(_REVEAL)


def items(text: str, separators: str = ",;•") -> list[str]:
    """A list's items. A separator inside brackets or a number is part of its item."""
    found = []
    depth = 0
    start = 0
    marks = rf"(?!(?<=\d),\d{{3}}\b)[()\[\]{re.escape(separators)}]"
    for mark in re.finditer(marks, text):
        if mark[0] in separators and not depth:
            found.append(text[start : mark.start()])
            start = mark.end()
        elif mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(depth - 1, 0)
    return [item.strip() for item in (*found, text[start:]) if item.strip()]


def bracketed(text: str) -> tuple[str, str]:
    """`Contact (the Hutts)` as its name, and what the brackets after it hold."""
    name, mark, rest = text.replace("[", "(").replace("]", ")").partition("(")
    if not mark or not name.strip() or ")" not in rest:
        return text.strip(), ""
    inside, _, after = rest.rpartition(")")
    return name.strip(), f"{inside} {after.strip(' .')}".strip()


def labelled(text: str) -> tuple[str, str]:
    """`Side: Jedi` as its label and its text."""
    label, _, rest = text.partition(":")
    return label.strip(), rest.strip()


def counted_off(name: str) -> tuple[str, int]:
    """`Medpac x2`, with a letter or a times sign, as its name and its number."""
    found = re.search(r" [×x] ?([1-9]\d{0,3})$", name, re.IGNORECASE)
    return (name[: found.start()], int(found[1])) if found else (name, 1)


def first_number(text: str) -> int | None:
    """The first whole number, which may be written `1,200` or `1 200`."""
    text = unicodedata.normalize("NFKC", text[:200]).replace("−", "-")
    found = re.search(r"((?<!\w)-)?(\d{1,3}(?:[,. ']\d{3}(?!\d))+|\d+)", text, re.ASCII)
    return int((found[1] or "") + re.sub(r"\D", "", found[2])) if found else None
