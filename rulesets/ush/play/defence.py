"""A character as a target: Defence, armour and Parry, and the state that a blow leaves."""

from collections.abc import Iterable
from dataclasses import replace

from rulesets.core import Term, Value
from rulesets.ush.play import force, health
from rulesets.ush.play.blows import Blow, Defender, Harm
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Aim, optional
from rulesets.ush.play.state import UshState
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonuses, summed


def threatened(character: InPlay, threats: Iterable[str], *, nominated: bool = False) -> Bonuses:
    """The bonuses that hold against an attack of this kind."""
    bonuses = character.bonuses.under("defence", *threats)
    if nominated:
        return bonuses.under("nominated")
    return bonuses


def defence(character: InPlay, bonuses: Bonuses) -> Value:
    terms = [character.term(traits.DEFENCE), *bonuses.terms("defence")]
    if deflect := bonuses.best("deflect"):
        terms.append(replace(character.term(traits.FORCE_DEFENCE), note=deflect.source))
    notes = [f"{b.source} gives attackers {b.amount} dice." for b in bonuses.on("exposed")]
    return summed("derived:defence", "Defence", terms, "Comes off an attacker's pool.", *notes)


def armour(character: InPlay, bonuses: Bonuses) -> Value:
    terms = [Term("Armour rating", character.state.armour_rating), *bonuses.terms("armour")]
    return summed("derived:armour", "Armour", terms, "Comes off damage, but leaves at least 1.")


def parry(character: InPlay, bonuses: Bonuses) -> Value:
    terms = bonuses.terms("parry") or [Term("None in use", 0)]
    return summed("derived:parry", "Parry", terms, "Comes off an attacker's successes.")


def guards(character: InPlay, bonuses: Bonuses) -> list[Value]:
    return [defence(character, bonuses), armour(character, bonuses), parry(character, bonuses)]


def dice_lost(blow: Blow, usual: int, against_the_force: int) -> list[Term]:
    """What comes off an attacker's pool, given the target's Defence and Force Defence."""
    dodges = blow.quality("either-defence") and usual > against_the_force
    if "force" in blow.threats and not dodges:
        return optional("Target's Force Defence", -against_the_force)
    return optional("Target's Defence", -usual)


def guarded(character: InPlay, blow: Blow) -> Aim:
    """What the character does to an attacker's dice."""
    bonuses = threatened(character, blow.threats)
    usual = int(defence(character, bonuses).shown)
    terms = dice_lost(blow, usual, int(character.term(traits.FORCE_DEFENCE).amount))
    terms += [Term(f"Target's {one.source}", one.amount) for one in bonuses.on("exposed")]
    sixes = bonuses.best("sixes-only")
    if character.state.forgone in blow.threats:
        sixes = sixes or bonuses.best("forgo")
    halving = bonuses.best("halve-attacker")
    return Aim(
        terms=tuple(terms),
        halved_by=halving.source if halving else "",
        sixes_by=sixes.source if sixes else "",
    )


def defender_of(
    character: InPlay, blow: Blow, *, cover: int = 0, nominated: bool = False
) -> Defender:
    bonuses = threatened(character, blow.threats, nominated=nominated)
    if character.state.dodged:
        unused = tuple(bonus for bonus in bonuses.every if bonus.area != "miss-gun")
        bonuses = replace(bonuses, every=unused)
    return Defender(
        cover=cover,
        rating=character.state.armour_rating,
        has_sabre=character.weapon.type == "lightsabre",
        bonuses=bonuses,
    )


def harmed(character: InPlay, harm: Harm) -> UshState:
    """What is good for one hit, as Sidestep is, is used up only by a hit that it lessens."""
    if "soak" in harm.used:
        character = character.with_state(force.used_up(character, "hit"))
    state = health.hurt(character, harm.damage)
    if "miss-gun" in harm.used:
        state = state.but(dodged=True)
    if harm.stuns:
        state = state.but(stunned=True)
    return state
