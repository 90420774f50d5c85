"""Long lists, cut down to one page of what a search finds. A short list is left whole.

A game cuts its entries before it makes rows of them, so a page costs the same however many
there are.
"""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, Generic, TypeVar

from rulesets.core.text import listed

T = TypeVar("T")
MOST_NAMED = 12
MOST_PINNED = 50  # chosen items that are added to a page; any more are only named
_PROSE_A_ROW = 700  # characters of summary that take as many bytes as the rest of a row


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

    `chosen` names what is chosen but left out.
    """

    key: str
    words: str
    page: int
    first: int
    last: int
    matches: int
    total: int
    chosen: str = ""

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
    """What a viewer asks of a page's long lists: `words` and `pages`, by each list's key.

    Items whose keys are `kept` stay in view, such as one that was just given up. With no `limited`,
    every list is whole.
    """

    words: Mapping[str, str] = field(default_factory=dict)
    pages: Mapping[str, int] = field(default_factory=dict)
    kept: frozenset[str] = frozenset()
    limited: bool = True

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
    ) -> Listing[T]:
        """Items whose keys are `chosen` are on every page; a search that misses one names it.

        Pages are counted over all the items, so choosing one moves nothing.
        """
        if not self.limited or _is_short(items, size):
            return Listing(items)
        words = self.words.get(key, "")
        found = _matching(items, words, name_of)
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
        paging = Paging(key, words, page, first, last, len(found), len(items), some(missed))
        return Listing([items[place] for place in sorted(shown)], paging)


WHOLE = Window(limited=False)


def _is_short(items: Sequence[Any], size: Size) -> bool:
    if len(items) > size.short:
        return False
    wordy = sum(len(getattr(item, "summary", "")) // _PROSE_A_ROW for item in items)
    return len(items) <= size.page or len(items) + wordy <= size.short


def _matching(items: Sequence[T], words: str, name_of: Callable[[T], str]) -> Sequence[int]:
    """The places of the items whose names hold every word."""
    found: Sequence[int] = range(len(items))
    if wanted := set(folded(words).split()):
        names = [folded(name_of(item)) for item in items]
        for word in wanted:
            found = [place for place in found if word in names[place]]
    return found


def folded(text: str) -> str:
    """Without case, accents or apostrophes: `Twi'lek` is found by `twilek`."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text)
        text = "".join(c for c in parts if not unicodedata.combining(c) and c != "\u2019")
    return text.casefold().replace("'", "")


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
