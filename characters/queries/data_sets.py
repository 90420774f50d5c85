"""A user's data sets as rules, and how much of one some rules have."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from characters.access import Visitor
from characters.models import KeptDataSet, User
from characters.queries.rules_revisions import rules_of
from rulesets.core import Entry, Rules, Ruleset
from rulesets.core.homebrew import MAX_HOMEBREW
from rulesets.core.importing.data_sets import DataSet, data_set_name


def sets_of(visitor: Visitor, game: Ruleset | None = None) -> QuerySet[KeptDataSet]:
    """The newest first."""
    if not isinstance(visitor, User) or (game and not data_set_name(game)):
        return KeptDataSet.objects.none()
    found = KeptDataSet.objects.filter(owner=visitor.pk).defer("stock", "skipped")
    if game:
        found = found.filter(ruleset=game.key)
    return found.order_by("-loaded_at")


def own_entries(kept: KeptDataSet) -> list[Entry]:
    borrowed = set(kept.borrowed)
    return [entry for entry in rules_of(kept.rules_id).homebrew if entry.id not in borrowed]


def as_read(kept: KeptDataSet) -> DataSet:
    return DataSet(own_entries(kept), kept.stock, kept.matches, kept.skipped)


def default_sets(visitor: Visitor, game: Ruleset) -> list[KeptDataSet]:
    """Those that a new character or campaign starts with: the newest, for as long as they fit."""
    wanted = list(sets_of(visitor, game).filter(is_default=True))
    if len(wanted) < 2:
        return wanted
    chosen = []
    ids: set[str] = set()
    for kept in wanted:
        with_it = ids | {entry.id for entry in rules_of(kept.rules_id).homebrew}
        if len(with_it) <= MAX_HOMEBREW:
            chosen.append(kept)
            ids = with_it
    return chosen


def combined(game: Ruleset, sets: Sequence[KeptDataSet]) -> Rules:
    """The book with these sets. Of two versions of an entry, the earlier in the list stands."""
    book = game.rules()
    if len(sets) == 1 and (alone := rules_of(sets[0].rules_id)).options == book.options:
        return alone
    entries = {entry.id: entry for kept in sets for entry in rules_of(kept.rules_id).homebrew}
    for kept in reversed(sets):
        entries.update((entry.id, entry) for entry in own_entries(kept))
    return game.rules(homebrew=entries.values())


def matches_of(sets: Sequence[KeptDataSet]) -> dict[str, str]:
    return {key: match for kept in reversed(sets) for key, match in kept.matches.items()}


def solo_rules(visitor: Visitor, game: Ruleset) -> tuple[Rules, Mapping[str, str]]:
    """The rules and the matches that a sheet is read by, where it goes to no campaign."""
    sets = default_sets(visitor, game)
    return combined(game, sets), matches_of(sets)


@dataclass(frozen=True)
class Shortfall:
    """A set's entries that some rules lack, and those that they have in another version."""

    missing: list[Entry]
    differing: list[Entry]

    def __bool__(self) -> bool:
        return bool(self.missing or self.differing)


def shortfall(rules: Rules, entries: Iterable[Entry], borrowed: Iterable[str] = ()) -> Shortfall:
    """Any version of a `borrowed` entry will do."""
    lent = set(borrowed)
    found = Shortfall([], [])
    for entry in entries:
        held = rules.content.find(entry.kind, entry.key)
        if held is None:
            found.missing.append(entry)
        elif held is not entry and entry.id not in lent and held != entry:
            found.differing.append(entry)
    return found


def shortfall_of(kept: KeptDataSet, rules: Rules) -> Shortfall:
    return shortfall(rules, rules_of(kept.rules_id).homebrew, kept.borrowed)
