"""The builder's steps, for a new character, a veteran, an NPC and an advance."""

from dataclasses import replace

from rulesets.core.choices import Bench, Budget, Step
from rulesets.core.steps import StepRow
from rulesets.core.text import counted
from rulesets.eote.builder.sections import origins, ratings, story, talents
from rulesets.eote.rules import obligation
from rulesets.eote.rules.creation import allowances
from rulesets.eote.rules.prices import xp_spent
from rulesets.eote.rules.species import open_choices
from rulesets.eote.rules.stats import NO_SPECIES, CharacterStats


def _has_background(bench: Bench) -> bool:
    """Whether to ask for a career and Obligation, which an advance or an NPC skips."""
    return not bench.advancing and bench.build.kind != "npc"


def _describe_species(bench: Bench, step: Step) -> Step | None:
    if bench.advancing:
        return None
    species = CharacterStats.of(bench.build).species
    if species is NO_SPECIES:
        return step
    return replace(step, status=species.name, done=not open_choices(bench.build, species))


def _describe_career(bench: Bench, step: Step) -> Step | None:
    if not _has_background(bench):
        return None
    stats = CharacterStats.of(bench.build)
    names = [entry.name for entry in (stats.career, stats.first) if entry]
    return replace(step, status=", ".join(names), done=bool(stats.career and stats.first))


def _describe_free_ranks(bench: Bench, step: Step) -> Step | None:
    if not _has_background(bench):
        return None
    free = _free_ranks_budget(CharacterStats.of(bench.build))
    if not free.total:
        return step
    return replace(step, status=f"{free.spent} of {free.total}", done=free.left == 0)


def _describe_obligation(bench: Bench, step: Step) -> Step | None:
    if not _has_background(bench):
        return None
    entries = obligation.entries(CharacterStats.of(bench.build))
    named = bool(entries) and obligation.UNNAMED not in entries
    return replace(step, status=str(sum(entries.values())), done=named)


def _describe_characteristics(bench: Bench, step: Step) -> Step | None:
    if bench.advancing:
        return None
    build = bench.build
    if build.as_is:
        step = replace(step, intro="Set each rating as it is before Dedication.")
    status = " ".join(map(str, CharacterStats.of(build).ratings.values()))
    return replace(step, status=status, done=bool(build.keys("attribute")))


def _describe_skills(bench: Bench, step: Step) -> Step:
    build = bench.build
    if build.as_is and not build.in_play:
        step = replace(step, intro="Set each skill's whole rank.")
    stats = CharacterStats.of(build)
    ranks = sum(stats.rank(skill.key) for skill in stats.trained)
    return replace(step, status=counted(ranks, "rank"), done=ranks > 0)


def _describe_talents(bench: Bench, step: Step) -> Step:
    held = len(bench.build.keys("talent"))
    return replace(step, status=counted(held, "talent"), done=held > 0)


def _describe_force(bench: Bench, step: Step) -> Step | None:
    stats = CharacterStats.of(bench.build)
    has_powers = bool(bench.build.keys("power"))
    if not (stats.force_rating or has_powers):
        return None
    return replace(step, status=counted(len(stats.powers), "power"), done=has_powers)


def _describe_motivation(bench: Bench, step: Step) -> Step | None:
    if not _has_background(bench):
        return None
    if not bench.build.keys("motivation"):
        return step
    return replace(step, status="Chosen", done=True)


STEPS = (
    StepRow(
        Step(
            "species",
            "Species",
            intro="Your species sets your starting characteristics, thresholds and XP.",
            kinds=("species", "species-option"),
        ),
        sections=origins.species_sections,
        describe=_describe_species,
    ),
    StepRow(
        Step(
            "career",
            "Career",
            intro="A career is for life. "
            "Its first specialization is free, and opens a talent tree.",
            kinds=("career", "first-specialization"),
        ),
        sections=origins.career_sections,
        describe=_describe_career,
    ),
    StepRow(
        Step(
            "free-ranks",
            "Free ranks",
            intro="These cost no XP. Ranks from different lists add up.",
            kinds=("career-rank", "specialization-rank", "species-rank"),
        ),
        sections=origins.free_rank_sections,
        describe=_describe_free_ranks,
    ),
    StepRow(
        Step(
            "obligation",
            "Obligation",
            intro="Everyone out here owes somebody. "
            "The bigger it is, the more often it comes calling.",
            kinds=("obligation", "trade"),
        ),
        sections=story.obligation_sections,
        describe=_describe_obligation,
    ),
    StepRow(
        Step(
            "characteristics",
            "Characteristics",
            intro="Each step costs 10 × the new rating. "
            "XP can raise these only now, so spend here first.",
            kinds=("attribute", "base"),
        ),
        sections=ratings.characteristic_sections,
        describe=_describe_characteristics,
    ),
    StepRow(
        Step(
            "skills",
            "Skills",
            intro="A rank costs 5 × the new rank, and 5 more outside your career skills.",
            kinds=("skill",),
            chances=True,
        ),
        sections=ratings.skill_sections,
        describe=_describe_skills,
    ),
    StepRow(
        Step(
            "talents",
            "Talents",
            intro="Start in the top row and follow the links. "
            "Choose any cell to see the way to it.",
            kinds=("talent", "specialization"),
        ),
        sections=talents.talent_sections,
        describe=_describe_talents,
    ),
    StepRow(
        Step(
            "force",
            "Force powers",
            intro="Take a basic power, then follow its links.",
            kinds=("power",),
        ),
        sections=talents.power_sections,
        describe=_describe_force,
    ),
    StepRow(
        Step(
            "motivation",
            "Motivation",
            intro="Obligation is what pulls you back. This is what drives you on.",
            kinds=("motivation",),
        ),
        sections=story.motivation_sections,
        describe=_describe_motivation,
    ),
)


def budgets(stats: CharacterStats) -> list[Budget]:
    found = [Budget("XP", xp_spent(stats.build), stats.starting_xp)]
    free = _free_ranks_budget(stats)
    if free.total:
        found.append(free)
    return found


def _free_ranks_budget(stats: CharacterStats) -> Budget:
    """The free ranks of career, specialization and species together."""
    free = allowances(stats)
    taken = sum(len(stats.build.keys(allowance.kind)) for allowance in free)
    return Budget("Free ranks", taken, sum(allowance.count for allowance in free))
