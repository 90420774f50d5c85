"""Rules that bind only a new character."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.core import Code, Problem
from rulesets.core.choices import offer, removal
from rulesets.core.problems import Offer
from rulesets.core.review import label
from rulesets.core.text import counted
from rulesets.core.traits import split
from rulesets.eote.models import Attribute
from rulesets.eote.rules import obligation
from rulesets.eote.rules.legality import ONE_EACH
from rulesets.eote.rules.prices import xp_spent
from rulesets.eote.rules.stats import NO_SPECIES, CharacterStats

MAX_STARTING_RATING = 5
MAX_STARTING_RANK = 2


@dataclass(frozen=True, slots=True)
class Allowance:
    """Up to `count` free ranks, each in one of `skills`."""

    kind: str
    source: str
    count: int
    skills: tuple[str, ...]
    rule: str


def allowances(stats: CharacterStats) -> list[Allowance]:
    species, career, first = stats.species, stats.career, stats.first
    trained = {*(career.skills if career else ()), *(first.skills if first else ())}
    if species.chosen_from:
        choice = species.chosen_from, f"a skill that a {species.name} may choose"
    else:
        skills = stats.skills if species.chosen_ranks else ()
        others = tuple(skill.key for skill in skills if skill.key not in trained)
        choice = others, "a skill outside your career and first specialization"
    found = []
    if career:
        rule = f"a {career.name} career skill"
        found.append(
            Allowance("career-rank", career.name, species.career_ranks, career.skills, rule)
        )
    if first:
        count, rule = species.specialization_ranks, f"one of the {first.name}'s skills"
        found.append(Allowance("specialization-rank", first.name, count, first.skills, rule))
    if species.chosen_ranks:
        found.append(Allowance("species-rank", species.name, species.chosen_ranks, *choice))
    return found


def creation_problems(stats: CharacterStats) -> Iterator[Problem]:
    build = stats.build
    if build.kind == "npc":
        return
    for kind, noun in ONE_EACH.items():
        if not build.keys(kind):
            yield Problem(Code.INCOMPLETE, kind, f"Choose a {noun}.")
    career, first = stats.career, stats.first
    if career and first and not first.belongs_to(career):
        trait = f"first-specialization:{first.key}"
        message = f"A first specialization comes from your career; {first.name} is not one of "
        yield Problem(Code.NOT_ALLOWED, trait, f"{message}the {career.name}'s. Choose another.")
    for check in (_free_ranks, _caps, _gifts, _obligation, _budget):
        yield from check(stats)


def _free_ranks(stats: CharacterStats) -> Iterator[Problem]:
    build, found = stats.build, allowances(stats)
    if stats.species is not NO_SPECIES and not stats.species.chosen_ranks:
        for held, _ in build.of_kind("species-rank"):
            message = f"A {stats.species.name} has no free rank to choose."
            yield Problem(Code.NOT_ALLOWED, str(held), message, fix=removal(str(held)))
    for allowance in found:
        keys = build.keys(allowance.kind)
        for key in keys:
            if key not in allowance.skills:
                trait, name = f"{allowance.kind}:{key}", label(build, f"skill:{key}")
                message = f"This free rank must go to {allowance.rule}, which {name} is not."
                yield Problem(Code.NOT_ALLOWED, trait, message, fix=removal(trait))
        taken = sum(key in allowance.skills for key in keys)
        if taken > allowance.count:
            given = counted(allowance.count, "free rank")
            message = f"{allowance.source} gives {given}; you have taken {taken}. Untick some."
            yield Problem(Code.OVER_BUDGET, allowance.kind, message)
        elif (left := min(allowance.count, len(allowance.skills)) - taken) > 0:
            message = f"You have {counted(left, 'free rank')} from {allowance.source} to choose."
            yield Problem(Code.UNSPENT, allowance.kind, message)


def _caps(stats: CharacterStats) -> Iterator[Problem]:
    for key, attribute in stats.content.of(Attribute).items():
        cap = max(MAX_STARTING_RATING, stats.species_rating(key))
        if stats.bought_rating(key) > cap:
            message = f"{attribute.name} can start at {cap} at most. Only Dedication goes higher."
            fix = Offer(f"Make it {cap}", f"rank:{attribute.id}", str(cap))
            yield Problem(Code.OUT_OF_RANGE, attribute.id, message, fix=fix)
    # A free rank in the wrong skill has that fault alone.
    build = stats.build
    misplaced = [
        key for a in allowances(stats) for key in build.keys(a.kind) if key not in a.skills
    ]
    for skill in stats.trained:
        if (rank := stats.rank(skill.key)) - misplaced.count(skill.key) > MAX_STARTING_RANK:
            message = f"No skill starts above rank {MAX_STARTING_RANK}; {skill.name} is {rank}."
            if stats.free_ranks(skill.key) > MAX_STARTING_RANK:
                yield Problem(Code.OUT_OF_RANGE, skill.id, f"{message} Move a free rank.")
            else:
                fix = Offer("Make it 2", f"rank:{skill.id}", str(MAX_STARTING_RANK))
                yield Problem(Code.OUT_OF_RANGE, skill.id, message, fix=fix)


def _gifts(stats: CharacterStats) -> Iterator[Problem]:
    for trait in stats.build.traits:
        if split(trait).kind in ("talent", "base") and trait not in stats.places:
            message = f"{label(stats.build, trait)} is not for sale. Only the GM can give it."
            yield Problem(Code.NOT_ALLOWED, trait, message, fix=removal(trait))


def _obligation(stats: CharacterStats) -> Iterator[Problem]:
    start, traded = (
        obligation.starting_size(stats.options.party_size),
        obligation.traded(stats),
    )
    if traded > start:
        message = f"Trades may add at most your starting Obligation, {start}; these add {traded}."
        yield Problem(Code.OVER_BUDGET, "trade", f"{message} Drop one.")
    entries, due = obligation.entries(stats), obligation.due(stats)
    if (size := sum(entries.values())) != due and not stats.build.as_is:
        message = f"Your Obligation must add up to {due}; these entries make {size}."
        fix = offer(f"Share out {due}", obligation.shared_out(due, list(entries)))
        yield Problem(Code.OUT_OF_RANGE, obligation.KIND, message, fix=fix)
    elif obligation.UNNAMED in entries:
        yield Problem(Code.UNSPENT, obligation.KIND, "Choose what your Obligation is.")


def _budget(stats: CharacterStats) -> Iterator[Problem]:
    spent, allowed = xp_spent(stats.build), stats.starting_xp
    if stats.species is NO_SPECIES:
        return
    if spent > allowed:
        message = f"You have spent {spent} XP of {allowed}. Give back {spent - allowed}"
        more = "." if stats.trades else ", or take on Obligation for more."
        yield Problem(Code.OVER_BUDGET, "attribute", message + more)
    elif spent < allowed:
        message = f"{allowed - spent} XP is unspent. You keep it, but not for characteristics."
        yield Problem(Code.UNSPENT, "attribute", message)
