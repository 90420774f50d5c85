"""Gathering effects from all that a character has, and deciding which of them count."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from rulesets.core import Build, Term, Value
from rulesets.core.build import once_per_build
from rulesets.core.traits import split
from rulesets.core.values import added
from rulesets.ush.models import EffectType, Merit
from rulesets.ush.rules import traits


@dataclass(frozen=True, slots=True)
class Bonus:
    """`source` adds `amount` to an `area`, such as `attack`, in the circumstance `when`."""

    source: str
    area: str
    amount: int
    when: str = ""
    schtick: bool = False

    @property
    def name(self) -> str:
        """Its source, without the mark of a tap."""
        return self.source.removesuffix(" (tapped)")


def bonuses_from(
    build: Build, source: str, effects: Mapping[str, int], *, schtick: bool = False, times: int = 1
) -> Iterator[Bonus]:
    for key, amount in effects.items():
        effect = build.content.of(EffectType)[key]
        if amount:
            area = effect.changes or key
            yield Bonus(source, area, amount * times, when=effect.when, schtick=schtick)


@dataclass(frozen=True)
class Bonuses:
    """Bonuses in one situation. Those that need a circumstance not in `tags` are ignored."""

    every: tuple[Bonus, ...] = ()
    tags: frozenset[str] = frozenset()

    def plus(self, more: Iterable[Bonus]) -> "Bonuses":
        return replace(self, every=(*self.every, *more))

    def under(self, *tags: str) -> "Bonuses":
        """The same bonuses, with these circumstances holding too."""
        return replace(self, tags=self.tags.union(tags))

    def needs(self, tag: str) -> bool:
        """Whether that circumstance would change anything."""
        return any(bonus.when == tag for bonus in self.every)

    def on(self, area: str) -> list[Bonus]:
        """The bonuses to an area, one for each source.

        A tap's bonus is added to its schtick's standing one.
        """
        found: dict[str, Bonus] = {}
        for bonus in self.every:
            if bonus.area == area and (not bonus.when or bonus.when in self.tags):
                earlier = found[bonus.source].amount if bonus.source in found else 0
                found[bonus.source] = replace(bonus, amount=earlier + bonus.amount)
        return list(found.values())

    def best(self, area: str) -> Bonus | None:
        return max(self.on(area), key=lambda bonus: bonus.amount, default=None)

    def most(self, area: str) -> int:
        """The amount of the best bonus to an area, or 0."""
        best = self.best(area)
        return best.amount if best else 0

    def terms(self, area: str) -> list[Term]:
        """Of schticks' bonuses only the highest counts. Penalties and other sources all do."""
        found = self.on(area)
        rivals = [bonus for bonus in found if bonus.schtick and bonus.amount > 0]
        winner = max(rivals, key=lambda bonus: bonus.amount, default=None)
        terms = []
        for bonus in sorted(found, key=lambda bonus: -bonus.amount):
            if bonus in rivals and bonus is not winner:
                note = "Not added: only the best schtick bonus counts"
                terms.append(Term(bonus.source, bonus.amount, note, counted=False))
            elif bonus is winner and len(rivals) > 1:
                terms.append(Term(bonus.source, bonus.amount, "Your best schtick bonus"))
            else:
                terms.append(Term(bonus.source, bonus.amount))
        return terms

    def total(self, area: str) -> int:
        return added(self.terms(area))


def summed(value: str, label: str, terms: Iterable[Term], *notes: str) -> Value:
    """A value that is the total of its terms, but never below 0."""
    terms = list(terms)
    if (total := added(terms)) < 0:
        terms.append(Term("Never below 0", -total))
    return Value(value, label, max(total, 0), tuple(terms), notes)


@once_per_build
def lasting(build: Build) -> Bonuses:
    """What the template, merits and learned powers always give."""
    found: list[Bonus] = []
    if template := traits.template_of(build):
        found += bonuses_from(build, template.name, template.effects)
    for trait in traits.merits_of(build):
        merit = build.content.of(Merit)[split(trait).key]
        found += bonuses_from(build, traits.name_of(build, trait), merit.effects)
    for power in traits.powers_of(build):
        found += bonuses_from(build, traits.name_of(build, power.id), power.effects)
    return Bonuses(tuple(found))


_RAISED_BY = {traits.WILLPOWER: "willpower", traits.FORCE_DEFENCE: "force-defence"}


def rating(build: Build, trait: str, bonuses: Bonuses) -> Value:
    """A rated trait's total: what came free, what was bought, and any bonus."""
    rank = traits.rank_of(build, trait)
    free = min(traits.given(build, trait), rank)
    start = min(max(build.created.get(trait, 0), free), rank)
    parts = (
        ("From your template", free),
        ("As written" if build.as_is else "Chosen at creation", start - free),
        ("Gained in play", rank - start),
    )
    terms = [Term(label, amount) for label, amount in parts if amount] or [Term("No dots", 0)]
    if trait in _RAISED_BY:
        terms += bonuses.terms(_RAISED_BY[trait])
    return summed(trait, traits.name_of(build, trait), terms)


def rated(build: Build, trait: str, bonuses: Bonuses) -> Term:
    """A trait's total as one line of another value's working."""
    value = rating(build, trait, bonuses)
    return Term(value.label, value.shown)
