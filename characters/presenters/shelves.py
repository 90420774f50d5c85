"""A game's content sorted onto shelves, one for each kind, for the page of homebrew and bans."""

from collections import Counter
from dataclasses import dataclass

from characters.presenters.rulebook import Rulebook
from rulesets.core import Rules
from rulesets.core.articles import EntryArticle, search


@dataclass(frozen=True, kw_only=True)
class Shelf:
    """One kind of content. `changed` counts its entries that differ from the book."""

    kind: str
    name: str
    plural: str
    new_url: str  # empty for a kind that cannot be added to
    changed: int


def shelves_of(book: Rulebook) -> dict[str, Shelf]:
    """The shelves, by kind."""
    guide = book.rules.ruleset.homebrew
    counts = Counter(article.entry.kind for article in _changed(book.rules))
    return {
        kind: Shelf(
            kind=kind,
            name=guide.name(kind),
            plural=guide.plural(kind),
            new_url=book.url("homebrew-entry", kind) if model.brewable else "",
            changed=counts[kind],
        )
        for kind, model in book.rules.content.kinds.items()
        if guide.bannable(kind)
    }


def shelved(rules: Rules, kind: str, query: str) -> list[EntryArticle]:
    """What a search finds, or else a shelf with homebrew first, or else all that is changed."""
    if query:
        found = [article for article in search(rules, query) if isinstance(article, EntryArticle)]
        return [article for article in found if kind in ("", article.entry.kind)]
    if not kind:
        return _changed(rules)
    entries = rules.content.of(rules.content.kinds[kind]).values()
    every = [EntryArticle(rules, entry) for entry in entries]
    return sorted(every, key=lambda article: (article.origin == "book", article.title.casefold()))


def _changed(rules: Rules) -> list[EntryArticle]:
    every = (EntryArticle(rules, entry) for entry in rules.content)
    return [article for article in every if article.banned or article.origin != "book"]
