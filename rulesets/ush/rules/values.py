"""Every number on the sheet, with its working."""

from rulesets.core import Build, Term, Value
from rulesets.core.lazy_values import LazyValues
from rulesets.ush.models import Skill
from rulesets.ush.play import attack, defence
from rulesets.ush.play.actions.recovery import treatment
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.rules import traits
from rulesets.ush.rules.advancement import POWER_RANKS
from rulesets.ush.rules.bonuses import rating, summed

_FREE_DOTS_RANKED = 12


def values(build: Build) -> LazyValues:
    character = InPlay.of(build)
    rated = [*traits.ATTRIBUTES, traits.WILLPOWER, traits.DEFENCE]
    rated += [trait for trait in traits.SET_BY_TEMPLATE if character.rank(trait)]
    skills = build.content.of(Skill).items()
    rated += [f"skill:{key}" for key, s in skills if not s.restricted or character.rank(s.id)]
    if not character.rank(traits.LIGHTSABRE):
        rated = [trait for trait in rated if trait != traits.LIGHTSABRE]
    has_rating = set(rated)

    def make(trait: str) -> Value:
        if trait in has_rating:
            return rating(build, trait, character.lasting)
        return _held(build, trait)

    return LazyValues([*rated, *build.traits, *traits.merits_of(build)], make, derived(character))


def likely_best(build: Build) -> list[str]:
    """The skills that can be a character's best: those bought, and the first with a free dot."""
    bought = set(build.keys("skill"))
    skills = build.content.of(Skill).items()
    free = [key for key, skill in skills if skill.force_dot and key not in bought]
    wanted = bought.union(free[:_FREE_DOTS_RANKED])
    rated = (f"skill:{key}" for key, _ in skills if key in wanted)
    return list(dict.fromkeys([traits.LIGHTSABRE, *rated]))


def _held(build: Build, trait: str) -> Value:
    rank, entry = traits.rank_of(build, trait), traits.entry_of(build.rules, trait)
    power = trait.startswith("power:") and 0 < rank < len(POWER_RANKS)
    terms = (Term(POWER_RANKS[rank] if power else "Held", rank),)
    notes = (entry.summary,) if entry and entry.summary else ()
    return Value(trait, traits.name_of(build, trait), rank, terms, notes)


def derived(character: InPlay) -> list[Value]:
    """Fighting numbers here are those that hold against any opponent."""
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
