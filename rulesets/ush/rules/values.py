"""Every number on the sheet, with its working."""

from rulesets.core import Build, Term, Value
from rulesets.core.lazy_values import LazyValues
from rulesets.ush.models import Skill
from rulesets.ush.play import attack, defence
from rulesets.ush.play.health import treatment
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import rating, summed

_BEST_SKILLS = 4
_FREE_DOTS_RANKED = 12  # homebrew may add thousands, and each would have to be worked out


def values(build: Build) -> LazyValues:
    character = InPlay.of(build)
    rated = _rated_traits(character)
    has_rating = set(rated)

    def make(trait: str) -> Value:
        if trait in has_rating:
            return rating(build, trait, character.lasting)
        return _held(build, trait)

    return LazyValues([*rated, *build.traits, *traits.merits_of(build)], make, derived(character))


def _rated_traits(character: InPlay) -> list[str]:
    """The traits that have a number on this sheet, even if it is 0."""
    rated = [*traits.ATTRIBUTES, traits.WILLPOWER, traits.DEFENCE]
    rated += [trait for trait in traits.SET_BY_TEMPLATE if character.rank(trait)]
    for key, skill in character.build.content.of(Skill).items():
        if not skill.restricted or character.rank(skill.id):
            rated.append(f"skill:{key}")
    if not character.rank(traits.LIGHTSABRE):
        rated = [trait for trait in rated if trait != traits.LIGHTSABRE]
    return rated


def best_skills(build: Build) -> list[Value]:
    """The few trained skills with the highest totals, best first."""
    found = build.values
    trained = []
    for skill in _likely_best(build):
        if skill in found and traits.rank_of(build, skill) and found[skill].shown:
            trained.append(found[skill])
    trained.sort(key=lambda value: -int(value.shown))
    return trained[:_BEST_SKILLS]


def key_numbers(build: Build) -> list[Value]:
    """Health, Defence, and the Force pool or else Fortune."""
    found = build.values
    pool = "derived:force-pool" if "derived:force-pool" in found else traits.FORTUNE
    return [found[value] for value in ("derived:health", traits.DEFENCE, pool) if value in found]


def _likely_best(build: Build) -> list[str]:
    """The skills that can be a character's best: those bought, and the first with a free dot."""
    bought = set(build.keys("skill"))
    skills = build.content.of(Skill).items()
    free = [key for key, skill in skills if skill.force_dot and key not in bought]
    wanted = bought.union(free[:_FREE_DOTS_RANKED])
    rated = (f"skill:{key}" for key, _ in skills if key in wanted)
    return list(dict.fromkeys([traits.LIGHTSABRE, *rated]))


def _held(build: Build, trait: str) -> Value:
    """The value of a trait that has no rating, such as a schtick or a power."""
    rank = traits.rank_of(build, trait)
    entry = traits.entry_of(build.rules, trait)
    label = "Held"
    if trait.startswith("power:") and rank in (traits.LEARNED, traits.MASTERED):
        label = traits.POWER_RANKS[rank]
    notes = (entry.summary,) if entry and entry.summary else ()
    return Value(trait, traits.name_of(build, trait), rank, (Term(label, rank),), notes)


def derived(character: InPlay) -> list[Value]:
    """The `derived:` values. Its fighting numbers are those that hold against any opponent."""
    found = [character.health]
    if character.rank(traits.FORCE_POWER):
        power = character.term(traits.FORCE_POWER)
        roll = [power, *character.lasting.terms("force-roll")]
        found += [
            summed("derived:force-pool", "Force pool", [power], "It must last the whole story."),
            summed("derived:force-roll", "Force roll", roll),
        ]
    if medic := treatment(character):
        found.append(medic)
    pilot = [character.term("attribute:dexterity"), character.term("skill:pilot")]
    bonuses = attack.general(character)
    return [
        *found,
        summed("derived:pilot-pool", "Pilot pool", pilot),
        attack.attack_pool(character, bonuses),
        attack.hits_on(character, bonuses),
        attack.damage(character, bonuses),
        defence.defence(character, bonuses),
        defence.armour(character, bonuses),
        defence.parry(character, bonuses),
    ]
