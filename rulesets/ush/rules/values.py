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
    fighter = InPlay.of(build)
    rated = [*traits.ATTRIBUTES, traits.WILLPOWER, traits.DEFENCE]
    rated += [trait for trait in traits.SET_BY_TEMPLATE if fighter.rank(trait)]
    skills = build.content.of(Skill).items()
    rated += [f"skill:{key}" for key, s in skills if not s.restricted or fighter.rank(s.id)]
    if not fighter.rank(traits.LIGHTSABRE):
        rated = [trait for trait in rated if trait != traits.LIGHTSABRE]
    has_rating = set(rated)

    def make(trait: str) -> Value:
        if trait in has_rating:
            return rating(build, trait, fighter.lasting)
        return _held(build, trait)

    return LazyValues([*rated, *build.traits, *traits.merits_of(build)], make, derived(fighter))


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


def derived(fighter: InPlay) -> list[Value]:
    """Fighting numbers here are those that hold against any opponent."""
    found = [fighter.health]
    if fighter.rank(traits.FORCE_POWER):
        power = fighter.term(traits.FORCE_POWER)
        roll = [power, *fighter.lasting.terms("force-roll")]
        found += [
            summed("derived:force-pool", "Force pool", [power], "It must last the whole story."),
            summed("derived:force-roll", "Force roll", roll),
        ]
    if medic := treatment(fighter):
        found.append(medic)
    pilot = [fighter.term("attribute:dexterity"), fighter.term("skill:pilot")]
    bonuses = attack.general(fighter)
    return [
        *found,
        summed("derived:pilot-pool", "Pilot pool", pilot),
        attack.attack_pool(fighter, bonuses),
        attack.hits_on(fighter, bonuses),
        attack.damage(fighter, bonuses),
        defence.defence(fighter, bonuses),
        defence.armour(fighter, bonuses),
        defence.parry(fighter, bonuses),
    ]
