"""Finding the entry that a written name means."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from weakref import WeakKeyDictionary

from rapidfuzz import process
from rapidfuzz.distance import OSA, Indel, LCSseq

from rulesets.core.content import Content, Entry
from rulesets.core.traits import slug

_SPELLINGS = (
    ("sabre", "saber"),
    ("armour", "armor"),
    ("defence", "defense"),
    ("isation", "ization"),
    ("manoeuvre", "maneuver"),
)

# What sets one form of a word apart from another: gamble, gambler, gambling.
_ENDING = re.compile(
    r"(?<=...)(?:(?:at)?(?:ions?|ing|ors?|e)|[sd]ion|de|ery|ers?|ed|al|ent|y|e?s)$"
)
# Spellings of one sound. Vowels go last, since they are what people get wrong most.
_SOUNDS = (
    (r"ph|(?<=u)gh", "f"),
    (r"^kn", "n"),
    (r"^wr", "r"),
    (r"(?<=.)(?:[st]ion|sh[aeiou]n)", "Sn"),
    (r"sh|t?ch", "S"),
    (r"d?g(?=[eiy])", "j"),
    (r"s?c(?=[eiy])|z", "s"),
    (r"x", "ks"),
    (r"ck|c|q", "k"),
    (r"(?<=.)(?:gh|[aeiouyhw])", ""),
    (r"^[aeiouy]", "a"),
    (r"(.)\1+", r"\1"),
)
_HALF_ALIKE = 0.5
_LONGEST_NAME = 4  # words

# Weak, so that an index does not keep a campaign's homebrew in memory.
_INDEXES: WeakKeyDictionary[Content, dict[tuple[str, ...], dict[str, Entry]]] = WeakKeyDictionary()


def words(name: str) -> list[str]:
    key = slug(name[:200])
    for one, other in _SPELLINGS:
        key = key.replace(one, other)
    return [word for word in key.split("-") if word]


def squashed(name: str) -> str:
    """A name without its case, accents, spaces or punctuation: `Street Wise` is `streetwise`."""
    return _squashed(name[:200])


@lru_cache(maxsize=4096)
def _squashed(name: str) -> str:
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
    """The one entry that a name misspells, abbreviates, inflects or spells by ear."""
    short = words(written)
    whole = squashed(written)
    if len(whole) < 4:
        return None
    names = list(entries)
    if nearest := _only(entries[name] for name in misspelt(whole, names)):
        return nearest
    # An abbreviation keeps its letters in order, but for an s at the end of each word.
    letters = len(whole) - sum(word.endswith("s") for word in short)
    wider = process.extract(
        whole, names, scorer=LCSseq.similarity, score_cutoff=letters, limit=None
    )
    alike = [entries[name] for name, _, _ in wider if name[0] == whole[0]]
    # Of a long name, the last words may be left off too, as in `Computer Prog`.
    for kept in (None, max(len(short), 2)):
        if found := _only(one for one in alike if _abbreviates(short, words(one.name)[:kept])):
            return found
    near = process.extract(
        whole, names, scorer=Indel.normalized_similarity, score_cutoff=_HALF_ALIKE, limit=20
    )
    nearby = [entries[name] for name, _, _ in near]
    for form in (_stems, _sound, _sound_of_stems):
        if entry := _only(one for one in nearby if form(one.name) == form(written[:200])):
            return entry
    return None


def misspelt(whole: str, names: Sequence[str]) -> list[str]:
    """The squashed names that are the fewest typing errors from this one, if any is near."""
    allowed = _typing_errors_allowed(whole)
    close = process.extract(whole, names, scorer=OSA.distance, score_cutoff=allowed, limit=None)
    return [name for name, distance, _ in close if distance == close[0][1]]


def named_within(text: str, entries: dict[str, Entry]) -> Entry | None:
    """The first entry whose name is some of these words, as in `Wookiee First Mate`."""
    held = words(text)
    for start in range(len(held)):
        for end in range(min(start + _LONGEST_NAME, len(held)), start, -1):
            if entry := entries.get("".join(held[start:end])):
                return entry
    return None


def _stems(name: str) -> str:
    """`Swimmer` and `Swimming` are both `swim`."""
    return re.sub(r"(.)\1", r"\1", "".join(_ENDING.sub("", word) for word in words(name)))


@lru_cache(maxsize=2048)
def _sound(name: str) -> str:
    """`Sirvyvle` and `Survival` are both `srvl`."""
    sound = squashed(name)
    for spelling, said in _SOUNDS:
        sound = re.sub(spelling, said, sound)
    return sound


def _sound_of_stems(name: str) -> str:
    stems = _stems(name)
    sound = _sound(stems)
    # Too many short words share a stem of two or three consonants.
    return sound if len(sound) > 3 or len(stems) > 5 else name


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
