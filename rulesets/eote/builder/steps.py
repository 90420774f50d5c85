"""The builder's steps, for a new character, a veteran and an advance."""

from rulesets.core import Build, Value
from rulesets.core.choices import Bench, Budget, Step
from rulesets.core.text import counted
from rulesets.eote.rules import obligation, values
from rulesets.eote.rules.creation import allowances
from rulesets.eote.rules.dice import assemble
from rulesets.eote.rules.prices import xp_spent
from rulesets.eote.rules.stats import NO_SPECIES, CharacterStats


def steps(bench: Bench) -> list[Step]:
    stats = CharacterStats.of(bench.build)
    if bench.advancing:
        return _growth(stats)
    if bench.build.kind == "npc":
        return [_origins(stats)[0], _characteristics(stats), *_growth(stats)]
    named = len(bench.build.keys("motivation"))
    motivation = Step(
        "motivation",
        "Motivation",
        "Obligation is what pulls you back. This is what drives you on.",
        "Chosen" if named else "",
        bool(named),
        ("motivation",),
    )
    return [*_origins(stats), _characteristics(stats), *_growth(stats), motivation]


def _origins(stats: CharacterStats) -> list[Step]:
    species, career, first = stats.species, stats.career, stats.first
    entries = obligation.entries(stats)
    taken, given = _free_ranks(stats)
    return [
        Step(
            "species",
            "Species",
            "Your species sets your starting characteristics, thresholds and XP.",
            "" if species is NO_SPECIES else species.name,
            species is not NO_SPECIES,
            ("species", "species-option"),
        ),
        Step(
            "career",
            "Career",
            "A career is for life. Its first specialization is free, and opens a talent tree.",
            ", ".join(entry.name for entry in (career, first) if entry),
            bool(career and first),
            ("career", "first-specialization"),
        ),
        Step(
            "free-ranks",
            "Free ranks",
            "These cost no XP. Ranks from different lists add up.",
            f"{taken} of {given}" if given else "",
            0 < given == taken,
            ("career-rank", "specialization-rank", "species-rank"),
        ),
        Step(
            "obligation",
            "Obligation",
            "Everyone out here owes somebody. The bigger it is, the more often it comes calling.",
            str(sum(entries.values())),
            bool(entries) and obligation.UNNAMED not in entries,
            ("obligation", "trade"),
        ),
    ]


def _characteristics(stats: CharacterStats) -> Step:
    intro = "Each step costs 10 × the new rating. XP can raise these only now, so spend here first."
    return Step(
        "characteristics",
        "Characteristics",
        "Set each rating as it is before Dedication." if stats.build.as_is else intro,
        " ".join(map(str, stats.ratings.values())),
        bool(stats.build.keys("attribute")),
        ("attribute", "base"),
    )


def _growth(stats: CharacterStats) -> list[Step]:
    build = stats.build
    ranks = sum(stats.rank(skill.key) for skill in stats.trained)
    talents, powers = len(build.keys("talent")), len(build.keys("power"))
    typing = build.as_is and not build.in_play
    intro = "A rank costs 5 × the new rank, and 5 more outside your career skills."
    found = [
        Step(
            "skills",
            "Skills",
            "Set each skill's whole rank." if typing else intro,
            counted(ranks, "rank"),
            ranks > 0,
            ("skill",),
            chances=True,
        ),
        Step(
            "talents",
            "Talents",
            "Start in the top row and follow the links. Choose any cell to see the way to it.",
            counted(talents, "talent"),
            talents > 0,
            ("talent", "specialization"),
        ),
    ]
    if stats.force_rating or powers:
        intro = "Take a basic power, then follow its links."
        status = counted(len(stats.powers), "power")
        found.append(Step("force", "Force powers", intro, status, powers > 0, ("power",)))
    return found


def budgets(build: Build) -> list[Budget]:
    stats = CharacterStats.of(build)
    taken, given = _free_ranks(stats)
    xp = Budget("XP", xp_spent(build), stats.starting_xp)
    return [xp, Budget("Free ranks", taken, given)] if given else [xp]


def _free_ranks(stats: CharacterStats) -> tuple[int, int]:
    """(taken, given), over all the lists."""
    free = allowances(stats)
    return sum(len(stats.build.keys(one.kind)) for one in free), sum(one.count for one in free)


def highlights(build: Build) -> tuple[list[Value], list[Value]]:
    stats = CharacterStats.of(build)
    trained = list(stats.trained)
    pools = {s.key: assemble(values.skill_modifiers(stats, s)) for s in trained}
    trained.sort(key=lambda s: (-pools[s.key].proficiency - pools[s.key].ability, -pools[s.key][0]))
    figures = (values.wound_threshold, values.strain_threshold, values.soak)
    best = [values.pool_value(stats, skill) for skill in trained[:5]]
    return best, [figure(stats) for figure in figures]
