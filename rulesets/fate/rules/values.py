"""Every number on the sheet, with its working."""

from collections.abc import Iterator

from rulesets.core import Build, Term, Value
from rulesets.core.build import Rules, once_per_rules
from rulesets.core.lazy_values import LazyValues
from rulesets.core.text import counted
from rulesets.core.values import derived_sum
from rulesets.fate.models import Extra, ExtraSkill
from rulesets.fate.rules import armour, traits
from rulesets.fate.rules.ladder import rated
from rulesets.fate.rules.traits import ARMY, FORCE, SPIES, STARSHIP

FREE_STUNTS = 3
STARTING_REFRESH = 3
STARTING_CAP = 4
PHYSIQUE = "skill:physique"
WILL = "skill:will"
STRESS_SKILLS = {"physical": PHYSIQUE, "mental": WILL}
FURTHER_MILD_AT = 5  # Physique or Will gives a mild consequence of its kind
_PAST_FOUR_BOXES = 5  # here and at every second rating after, a consequence or a token
_STRESS_IDS = {STARSHIP: "ship", ARMY: "token", FORCE: "dark-side", SPIES: "organization"}


def values(build: Build) -> LazyValues:
    def make(trait: str) -> Value:
        if traits.is_skill(trait):
            return skill(build, trait)
        return Value(trait, traits.name(build, trait), build.rank(trait))

    return LazyValues([*build.traits, *traits.skills_in_play(build)], make, derived(build))


def skill(build: Build, trait: str) -> Value:
    rating = build.rank(trait)
    first = build.created.get(trait, 0)
    terms = [Term("Starting rating" if first else "Untrained", first)]
    if rating != first:
        terms.append(Term("Since play began", rating - first))
    notes = [f"{rated(rating)} on the ladder."]
    if summary := traits.skill_entry(build, trait).summary:
        notes.append(summary)
    return Value(trait, traits.name(build, trait), rating, tuple(terms), tuple(notes))


def derived(build: Build) -> Iterator[Value]:
    yield refresh(build)
    for kind, trait in STRESS_SKILLS.items():
        yield own_stress(build, kind)
        if build.rank(trait) >= FURTHER_MILD_AT:
            label = f"Further mild {kind} consequences"
            terms = [Term(f"{traits.short_name(build, trait)} reaches {rated(FURTHER_MILD_AT)}", 1)]
            yield derived_sum(f"{kind}-extra-consequences", label, terms)
    if armor := armour.value(build):
        yield armor
    for extra in traits.extras_in_play(build):
        if extra.track:
            yield extra_stress(build, extra)
    if traits.has_extra(build, STARSHIP):
        yield ship_consequences(build)
    if traits.has_extra(build, ARMY):
        yield tokens(build)


def majors(build: Build) -> int:
    """How many major milestones the character has reached."""
    return build.past.awards.get("major", 0) + build.rank(traits.EARLIER_MAJORS)


def cap(build: Build) -> int:
    """The highest rating that a skill may have."""
    return STARTING_CAP + majors(build)


def stunt_count(build: Build) -> int:
    return sum(rank for _, rank in build.of_kind("stunt"))


def refresh(build: Build) -> Value:
    terms = [Term("Starting refresh", STARTING_REFRESH)]
    if majors(build):
        terms.append(Term(counted(majors(build), "major milestone"), majors(build)))
    bought = stunt_count(build) - FREE_STUNTS
    if bought > 0:
        terms.append(Term(f"{counted(bought, 'stunt')} past the free three", -bought))
    return derived_sum(
        "refresh", "Refresh", terms, "Fate points rise to this as each session starts."
    )


def own_stress(build: Build, kind: str) -> Value:
    terms = _box_terms(build, STRESS_SKILLS[kind])
    return derived_sum(f"{kind}-stress", f"{kind.capitalize()} stress", terms)


@once_per_rules
def _stress_skills(rules: Rules, extra: str) -> list[str]:
    skills = rules.content.of(ExtraSkill).values()
    return [entry.id for entry in skills if entry.extra == extra and entry.sets_stress]


def extra_stress(build: Build, extra: Extra) -> Value:
    setters = _stress_skills(build.rules, extra.key)
    terms = _box_terms(build, max(setters, key=build.rank, default=""))
    notes = ["It stays when a scene ends."] if extra.lasting else []
    return derived_sum(
        f"{_STRESS_IDS.get(extra.key, extra.key)}-stress", extra.track, terms, *notes
    )


def ship_consequences(build: Build) -> Value:
    terms = [
        Term("A ship starts with", 0),
        *_past_four_terms(build, "extra-skill:starship/shields"),
        *_stunt_terms(build, "stunt:shell-hold-together"),
    ]
    return derived_sum("ship-extra-consequences", "Ship's further mild consequences", terms)


def tokens(build: Build) -> Value:
    terms = [
        Term("One of each kind", 4),
        *_stunt_terms(build, "stunt:additional-forces"),
        *_past_four_terms(build, "extra-skill:army/numbers"),
    ]
    return derived_sum("tokens", "Tokens", terms)


def past_four_boxes(rating: int) -> int:
    """The mild consequences that this rating in Shields adds, or the tokens that Numbers does."""
    return len(range(_PAST_FOUR_BOXES, rating + 1, 2))


def boxes_for(rating: int) -> int:
    """The length of a stress track whose skill has this rating."""
    if rating >= 3:
        return 4
    if rating >= 1:
        return 3
    return 2


def _box_terms(build: Build, trait: str) -> list[Term]:
    terms = [Term("Every track has", boxes_for(0))]
    if more := boxes_for(build.rank(trait)) - boxes_for(0):
        terms.append(Term(f"{traits.short_name(build, trait)} at {rated(build.rank(trait))}", more))
    return terms


def _past_four_terms(build: Build, trait: str) -> list[Term]:
    rating = build.rank(trait)
    if not past_four_boxes(rating):
        return []
    label = f"{traits.short_name(build, trait)} at {rated(rating)}"
    return [Term(label, past_four_boxes(rating), "One at +5, and one for every 2 after")]


def _stunt_terms(build: Build, trait: str) -> list[Term]:
    if not build.rank(trait):
        return []
    return [Term(traits.name(build, trait), build.rank(trait))]
