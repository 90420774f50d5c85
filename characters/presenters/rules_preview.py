"""What a change of rules would do to each character and pending request. Nothing is written."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from characters.models import AdvanceRequest, Character
from characters.operations.approvals import moved
from characters.presenters.approval_queue import with_people
from characters.presenters.rulebook import Rulebook
from characters.queries.advances import as_asked, propose
from characters.queries.builds import Loaded, load_many
from rulesets.core import Build, Problem, Rules
from rulesets.core.amendments import Amendment, Shift
from rulesets.core.build import Amounts
from rulesets.core.review import label, opening_balances, review, values_on_demand
from rulesets.core.text import listed
from rulesets.core.traits import split

MOST_UNTRAINED = 150


@dataclass(frozen=True)
class PreviewEntry:
    """`subject` names a request. `arising` and `mended` are the messages of problems."""

    character: Character
    subject: str = ""
    shifts: Sequence[Shift] = ()
    arising: Sequence[str] = ()
    mended: Sequence[str] = ()
    remark: str = ""

    @property
    def felt(self) -> bool:
        return bool(self.shifts or self.arising or self.mended or self.remark)


@dataclass(frozen=True)
class Impact:
    characters: Sequence[PreviewEntry]
    requests: Sequence[PreviewEntry]

    @property
    def untouched(self) -> list[Character]:
        return [effect.character for effect in self.characters if not effect.felt]


def under(build: Build, rules: Rules) -> Build:
    return replace(build, rules=rules, traits={}, unknown={}).with_ranks(build.every_trait)


def impact_of(book: Rulebook, rules: Rules, amended: Iterable[Amendment]) -> Impact:
    characters, requests = list(book.characters()), list(with_people(book.requests()))
    asking = (character for r in requests for character in (r.character, r.payer))
    loaded = load_many([*characters, *asking], pace=True)
    articles = [amendment.article for amendment in amended if amendment.article]
    titles = {article.entry.id: article.title for article in articles}
    entries = [article.entry for article in articles]
    entries += filter(None, [book.rules.content.find(e.kind, e.key) for e in entries])
    keys = {entry.key for entry in entries}
    keys.update(key for entry in entries for _, key in entry.references())
    return Impact(
        [_on_character(loaded[character.pk], rules, titles, keys) for character in characters],
        [_on_request(r, loaded[r.character_id], loaded[r.payer_id], book, rules) for r in requests],
    )


def _problems(
    before: Iterable[Problem], after: Iterable[Problem]
) -> tuple[Sequence[str], Sequence[str]]:
    """Those that arise or read differently, and those that go."""
    old, new = list(before), list(after)
    left = {problem.identity for problem in new}
    return (
        [problem.message for problem in new if problem not in old],
        [problem.message for problem in old if problem.identity not in left],
    )


def _faults(build: Build) -> list[Problem]:
    found = review(build)
    return [*found.problems, *found.warnings]


def _on_character(
    loaded: Loaded, rules: Rules, titles: dict[str, str], keys: set[str]
) -> PreviewEntry:
    before, after = loaded.build, under(loaded.build, rules)
    held = [":".join(split(t)[:2]) for t in before.traits] + [item.key for item in before.gear]
    names = [titles[entry_id] for entry_id in dict.fromkeys(held) if entry_id in titles]
    return PreviewEntry(
        loaded.character,
        "",
        [*_values(before, after, keys), *_allowances(before, after)],
        *_problems(_faults(before), _faults(after)),
        remark=f"Has {listed(names)}, and keeps {'them' if names[1:] else 'it'}." if names else "",
    )


def _values(before: Build, after: Build, amended: set[str]) -> Iterator[Shift]:
    """A skill that is only newly on offer, or no longer, is no change to a character.

    Of values that neither the character nor the `amended` keys name, which are untrained skills,
    the first `MOST_UNTRAINED` stand for the rest.
    """
    old, new = values_on_demand(before), values_on_demand(after)
    named = before.named_keys | amended
    untrained = 0
    for key in dict.fromkeys([*old, *new]):
        if key not in before.traits and not key.startswith("derived:"):
            if key.partition(":")[2] not in named:
                untrained += 1
                if untrained > MOST_UNTRAINED:
                    continue
            if key not in old or key not in new:
                continue
        was, now = (values[key].shown if key in values else "None" for values in (old, new))
        if was != now:
            yield Shift((new if key in new else old)[key].label, was, now)


def _allowances(before: Build, after: Build) -> Iterator[Shift]:
    if before.in_play or before.as_is:
        return
    game = before.ruleset
    old = {budget.label: budget.total_text or budget.total for budget in game.budgets(before)}
    for budget in game.budgets(after):
        was, now = old.get(budget.label, "None"), budget.total_text or budget.total
        if was != now:
            yield Shift(budget.label, was, now)
    opening, would_open = opening_balances(before), opening_balances(after)
    for currency in game.currencies:
        if opening[currency.key] != would_open[currency.key]:
            name = f"{currency.name} on entering play"
            yield Shift(name, opening[currency.key], would_open[currency.key])


def _price(rules: Rules, paid: Amounts) -> str:
    return ", ".join(f"{n:,} {rules.ruleset.currency(c).unit}" for c, n in paid.items()) or "Free"


def _on_request(
    request: AdvanceRequest, subject: Loaded, payer: Loaded, book: Rulebook, rules: Rules
) -> PreviewEntry:
    if request.kind != AdvanceRequest.Kind.ADVANCE:
        before, after = under(subject.build, book.rules), under(subject.build, rules)
        joining = request.kind == AdvanceRequest.Kind.ARRIVAL
        what = "Joining the campaign" if joining else "Approval as a new character"
        return PreviewEntry(
            subject.character, what, (), *_problems(_faults(before), _faults(after))
        )
    build = as_asked(request, subject, payer)
    old = propose(build, request.targets, request.flags)
    new = propose(under(build, rules), request.targets, request.flags)
    figures = [
        Shift("Price", _price(rules, old.quote.paid), _price(rules, new.quote.paid)),
        Shift("Days of training", old.quote.training_days, new.quote.training_days),
    ]
    arising, mended = _problems(old.quote.problems, new.quote.problems)
    known = {problem.identity for problem in old.quote.problems}
    fresh = any(problem.identity not in known for problem in new.quote.problems)
    returns = fresh or (moved(request, new) and not moved(request, old))
    return PreviewEntry(
        subject.character,
        listed([label(build, trait) for trait in request.targets]),
        [shift for shift in figures if shift.before != shift.after and new.quote.lines],
        arising,
        mended,
        "Approving it would send it back to the player." if returns else "",
    )
