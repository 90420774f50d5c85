"""How one set of rules differs from another, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rulesets.core.articles import EntryArticle, field_text, option_articles
from rulesets.core.build import Rules
from rulesets.core.content import Entry
from rulesets.core.homebrew import same
from rulesets.core.shapes import shapes_of


@dataclass(frozen=True)
class Shift:
    label: str
    before: int | str
    after: int | str


@dataclass(frozen=True)
class Amendment:
    """One option, or one thing done to an entry. `article` is the entry as it then stands."""

    verb: Literal["Set", "Added", "Changed", "Restored", "Banned", "Removed", "Allowed"]
    title: str
    shifts: tuple[Shift, ...] = ()
    article: EntryArticle | None = None


def amendments(before: Rules, after: Rules) -> list[Amendment]:
    return [*_options(before, after), *_entries(before, after)]


def _options(before: Rules, after: Rules) -> Iterator[Amendment]:
    for old, new in zip(option_articles(before), option_articles(after), strict=True):
        if old.value != new.value:
            yield Amendment("Set", new.title, (Shift("", old.value, new.value),))


def _touched(before: Rules, after: Rules) -> Iterator[Entry]:
    """The entries that may differ. Revisions share the very entries that they have in common."""
    turned = before.banned ^ after.banned
    if before.content is after.content and not turned:
        return
    for kind, model in after.content.kinds.items():
        old = before.content.of(model)
        for key, entry in after.content.of(model).items():
            if old.get(key) is not entry or (turned and f"{kind}:{key}" in turned):
                yield entry


def _entries(before: Rules, after: Rules) -> Iterator[Amendment]:
    for entry in _touched(before, after):
        article = EntryArticle(after, entry)
        old = before.content.find(entry.kind, entry.key)
        if old is None:
            if not article.banned:
                yield Amendment("Added", article.title, article=article)
        elif not same(old, entry):
            shifts = tuple(_shifts(before, old, after, entry))
            back = article.origin == "book"
            yield Amendment("Restored" if back else "Changed", article.title, shifts, article)
        if article.banned and entry.id not in before.banned:
            own = article.origin == "homebrew"
            yield Amendment("Removed" if own else "Banned", article.title, article=article)
        elif entry.id in before.banned and not article.banned:
            yield Amendment("Allowed", article.title, article=article)


def _shifts(before: Rules, old: Entry, after: Rules, new: Entry) -> Iterator[Shift]:
    for shape in shapes_of(after.ruleset, new.kind):
        was = field_text(before, old, shape)
        now = field_text(after, new, shape)
        if shape.rows(getattr(old, shape.name)) == shape.rows(getattr(new, shape.name)):
            continue
        if shape.form == "records":  # long, so only the rows that differ are told
            rows = was.split("; "), now.split("; ")
            was, now = ("; ".join(r for r in a if r not in b) for a, b in (rows, rows[::-1]))
        yield Shift(shape.title, was or "None", now or "None")
