"""Long lists, cut down to one page of what a search finds. A short list is left whole.

A game cuts its entries before it makes rows of them, so a page costs the same however many
there are.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, Generic, TypeVar

from rulesets.core.text import listed

T = TypeVar("T")
MOST_NAMED = 12
MOST_PINNED = 50  # chosen items that are added to a page; any more are only named
_PROSE_A_ROW = 700  # characters of summary that take as many bytes as the rest of a row
COMMON = "common"
HELD = "held"
ALL = "all"
_MARKS = re.compile(r"[\W_]+")
# Letters that Unicode does not take apart into a plain one and an accent, and apostrophes.
_PLAIN = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "ł": "l", "þ": "th", "'": "", "\u2019": ""}
)


@dataclass(frozen=True, slots=True)
class Size:
    """A list of up to `short` items is shown whole, and a longer one `page` items at a time."""

    short: int
    page: int


ROWS = Size(60, 20)
CARDS = Size(36, 12)
SKILLS = Size(120, 48)


@dataclass(frozen=True, slots=True)
class Paging:
    """Where a long list stands. It shows the matches from `first` to `last`, counted from 1.

    `chosen` names what is chosen but left out. `scope` is the one in use, of the `scopes` on offer.
    """

    key: str
    words: str
    page: int
    first: int
    last: int
    matches: int
    total: int
    chosen: str = ""
    scope: str = ALL
    scopes: tuple[str, ...] = ()

    @property
    def has_more(self) -> bool:
        return self.last < self.matches


@dataclass(frozen=True)
class Listing(Generic[T]):
    """The items to show, in the list's own order. A short list has no `paging`."""

    items: Sequence[T]
    paging: Paging | None = None


@dataclass(frozen=True)
class Window:
    """What a viewer asks of a page's long lists: `words`, `pages` and `scopes`, by list key.

    Items whose keys are `kept` stay in view, such as one that was just given up. With no `limited`,
    every list is whole.
    """

    words: Mapping[str, str] = field(default_factory=dict)
    pages: Mapping[str, int] = field(default_factory=dict)
    kept: frozenset[str] = frozenset()
    limited: bool = True
    scopes: Mapping[str, str] = field(default_factory=dict)

    def keeping(self, keys: Iterable[str]) -> "Window":
        return replace(self, kept=self.kept.union(keys))

    def cut(
        self,
        key: str,
        items: Sequence[T],
        size: Size = ROWS,
        chosen: Collection[str] = (),
        *,
        key_of: Callable[[T], str] = attrgetter("key"),
        name_of: Callable[[T], str] = attrgetter("name"),
        group_of: Callable[[T], str] | None = None,
        scoped: bool = False,
        is_common: Callable[[T], bool] | None = None,
        always_searched: bool = False,
    ) -> Listing[T]:
        """Items whose keys are `chosen` are on every page; a search that misses one names it.

        Pages are counted over all the items, so choosing one moves nothing. A search reads
        names, and the headings that `group_of` gives. A `scoped` list can be narrowed to what is
        chosen, and starts with what `is_common`. A search looks through it all. A short list
        that is `always_searched` is one page, under a search box.
        """
        if not self.limited:
            return Listing(items)
        if _is_short(items, size):
            if not (always_searched and items):
                return Listing(items)
            size = Size(0, len(items))
        words = self.words.get(key, "")
        common = [n for n, item in enumerate(items) if is_common(item)] if is_common else []
        scopes: tuple[str, ...] = (HELD, ALL) if scoped else ()
        if 0 < len(common) < len(items):
            scopes = (COMMON, *scopes)
        scope = self.scopes.get(key, "")
        if scope not in scopes:
            scope = COMMON if COMMON in scopes else ALL
        found: Sequence[int] = common
        if words or scope == ALL:
            found = _matching(items, words, name_of, group_of)
        elif scope == HELD:
            found = [place for place, item in enumerate(items) if key_of(item) in chosen]
            chosen = ()
        last_page = max(len(found) - 1, 0) // size.page + 1
        page = min(self.pages.get(key, 1), last_page)
        start = (page - 1) * size.page
        shown = set(found[start : start + size.page])
        first = start + 1
        last = start + len(shown)
        pinned = self.kept.union(chosen)
        missed = []
        keys = map(key_of, items) if pinned else ()
        for place in [place for place, one in enumerate(keys) if one in pinned]:
            has_room = not words and len(shown) < size.page + MOST_PINNED
            if has_room or key_of(items[place]) in self.kept:
                shown.add(place)
            elif place not in shown:
                missed.append(name_of(items[place]))
        paging = Paging(
            key=key,
            words=words,
            page=page,
            first=first,
            last=last,
            matches=len(found),
            total=len(items),
            chosen=some(missed),
            scope=scope,
            scopes=scopes,
        )
        return Listing([items[place] for place in sorted(shown)], paging)


WHOLE = Window(limited=False)


def _is_short(items: Sequence[Any], size: Size) -> bool:
    if len(items) > size.short:
        return False
    wordy = sum(len(getattr(item, "summary", "")) // _PROSE_A_ROW for item in items)
    return len(items) <= size.page or len(items) + wordy <= size.short


def _matching(
    items: Sequence[T],
    words: str,
    name_of: Callable[[T], str],
    group_of: Callable[[T], str] | None,
) -> Sequence[int]:
    """The places of the items that hold every word in their name or their group's heading."""
    found: Sequence[int] = range(len(items))
    wanted = {_plain(word).replace(" ", "") or word for word in words.split()}
    if not wanted:
        return found
    texts = [_plain(name_of(item)) for item in items]
    if group_of:
        headings = (_plain(group_of(item)) for item in items)
        texts = [f"{name}|{heading}" for name, heading in zip(texts, headings, strict=True)]
    for word in wanted:
        # A word may run over spaces only from the start of one: `odd` is not in `Good Day`.
        spread = re.compile(r"\b" + " ?".join(map(re.escape, word)))
        found = [place for place in found if word in texts[place] or spread.search(texts[place])]
    return found


@lru_cache(maxsize=16384)
def _plain(text: str) -> str:
    """Text without case or accents, and with one space for each run of punctuation."""
    return _MARKS.sub(" ", folded(text))


def folded(text: str) -> str:
    """Without case, accents or apostrophes: `Twi'lek` is found by `twilek`."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text)
        text = "".join(c for c in parts if not unicodedata.combining(c))
    return text.casefold().translate(_PLAIN)


def some(names: Sequence[str], most: int = MOST_NAMED) -> str:
    """Names for a sentence. Those past the first few are only counted."""
    if len(names) > most:
        return f"{', '.join(names[:most])} and {len(names) - most:,} more"
    return listed(list(names)) if names else ""


def keys_in(ids: Iterable[str]) -> set[str]:
    """The keys of the entries that traits, gear or fields name.

    A tree's cell, `power:move/r1c1`, names its tree.
    """
    keys = {part for one in ids for part in one.split(":")[1:]}
    return keys | {key.rpartition("/")[0] for key in keys if "/" in key}
