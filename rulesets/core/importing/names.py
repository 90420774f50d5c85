"""Finding the entry that a written name means."""

import re
from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

from rapidfuzz import process
from rapidfuzz.distance import OSA, LCSseq

from rulesets.core.content import Content, Entry
from rulesets.core.traits import slug

_SPELLINGS = (
    ("sabre", "saber"),
    ("armour", "armor"),
    ("defence", "defense"),
    ("isation", "ization"),
    ("manoeuvre", "maneuver"),
)

# Weak, so that an index does not keep a campaign's homebrew in memory.
_INDEXES: WeakKeyDictionary[Content, dict[tuple[str, ...], dict[str, Entry]]] = WeakKeyDictionary()


def words(name: str) -> list[str]:
    key = slug(name[:200])
    for one, other in _SPELLINGS:
        key = key.replace(one, other)
    return [word for word in key.split("-") if word]


def squashed(name: str) -> str:
    """A name without its case, accents, spaces or punctuation: `Street Wise` is `streetwise`."""
    return "".join(words(name))


def names_of(entry: Entry) -> list[str]:
    """Its name, and any other that it goes by."""
    other = getattr(entry, "dark_name", "")
    return [entry.name, other, f"{entry.name}/{other}"] if other else [entry.name]


def index(content: Content, kinds: tuple[str, ...]) -> dict[str, Entry]:
    """Entries by squashed name. Of two alike, the earlier kind wins."""
    known = _INDEXES.setdefault(content, {})
    if kinds not in known:
        known[kinds] = _index(content, kinds)
    return known[kinds]


def _index(content: Content, kinds: tuple[str, ...]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for kind in kinds:
        for entry in content.of(content.kinds[kind]).values():
            for name in names_of(entry):
                found.setdefault(squashed(name) or name, entry)
    return found


def guess(written: str, entries: dict[str, Entry]) -> Entry | None:
    """The one entry that a name abbreviates or misspells."""
    short = words(written)
    whole = squashed(written)
    if len(whole) < 4:
        return None
    names = list(entries)
    allowed = _typing_errors_allowed(whole)
    close = process.extract(whole, names, scorer=OSA.distance, score_cutoff=allowed, limit=None)
    if nearest := _only(entries[name] for name, distance, _ in close if distance == close[0][1]):
        return nearest
    # An abbreviation keeps its letters in order, but for an s at the end of each word.
    letters = len(whole) - sum(word.endswith("s") for word in short)
    wider = process.extract(
        whole, names, scorer=LCSseq.similarity, score_cutoff=letters, limit=None
    )
    alike = (entries[name] for name, _, _ in wider if name[0] == whole[0])
    return _only(entry for entry in alike if _abbreviates(short, words(entry.name)))


def _abbreviates(short: Sequence[str], full: Sequence[str]) -> bool:
    """Whether words shorten a name, as `Repulsorlift Ops` and `Spc Trnsprts` do."""
    return len(short) == len(full) and all(map(_shortens, short, full))


def _shortens(short: str, word: str) -> bool:
    if word.startswith(short.removesuffix("s") or short):
        return True
    consonants = re.sub("(?<=.)[aeiou]", "", word)
    return len(short) > 2 and consonants.startswith(short)


def _only(entries: Iterable[Entry]) -> Entry | None:
    found = None
    for entry in entries:
        if found and found.id != entry.id:
            return None
        found = entry
    return found


def _typing_errors_allowed(name: str) -> int:
    if len(name) < 5:
        return 0
    return 1 if len(name) < 9 else 2
