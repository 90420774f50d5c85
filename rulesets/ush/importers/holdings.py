"""Merits, schticks and powers as they are listed, with what is said after each."""

import re
from dataclasses import replace

from rulesets.core.content import Content
from rulesets.core.importing import markup
from rulesets.core.importing.amounts import amount_of
from rulesets.ush.importers.meanings import Held
from rulesets.ush.importers.vocabulary import HELD_KINDS, trait_named

PRICE = re.compile(r"(\d|one|two|three) merits?(?: (?:to|in|on|for)|\s?[:–—-])\s", re.IGNORECASE)
RANK_WORD = re.compile(r"(?:not |un)?mastered|learned|learnt", re.IGNORECASE)
_MARK = re.compile(
    rf"\s?[:=\t]\s?|\s?[–—]\s?|\s?-\s|\s-|[\s-](?=(?:{RANK_WORD.pattern}|[x×]? ?\d)$)", re.I
)
_RANK_FIRST = re.compile(rf"({RANK_WORD.pattern}) (.+)", re.IGNORECASE)


def held_in(text: str, kind: str, content: Content, *, own: bool = False) -> Held:
    """Split `Contact (Jabba)`, `Sense - Mastered` or `1 Merit to Ally: Jex`."""
    picks = None
    if price := PRICE.match(text):
        kind = "merit"
        picks = amount_of(price[1])
        text = text[price.end() :]
    text = text.rstrip(".")
    name, aside = markup.bracketed(text)
    held = Held(markup.unmasked(name), kind, aside, text.endswith((")", "]")), picks)
    if known_id(held, content):
        return held
    if ranked := _RANK_FIRST.fullmatch(name):
        return replace(held, name=markup.unmasked(ranked[2]), aside=f"{ranked[1]}, {aside}")
    mark = _MARK.search(name)
    if mark is None or not mark.start():
        return held
    first = markup.unmasked(name[: mark.start()])
    cut = replace(held, name=first, aside=text[mark.end() :].strip(), enclosed=False)
    # Our own text writes a dash in a name as it is.
    return held if own and not known_id(cut, content) else cut


def known_id(held: Held, content: Content, *, guessing: bool = False) -> str:
    """The id of the entry that it names. Only one of the expected kind is guessed at."""
    expected = (held.kind,) if held.kind in HELD_KINDS else ()
    found = trait_named(content, held.name, (*expected, *HELD_KINDS), guessing=False)
    if found or not guessing:
        return found
    return trait_named(content, held.name, expected or HELD_KINDS, guessing=True)
