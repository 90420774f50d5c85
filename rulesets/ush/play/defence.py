"""A character as a target: Defence, armour and Parry, and the state that a blow leaves."""

from collections.abc import Iterable
from dataclasses import replace

from rulesets.core import Term, Value
from rulesets.core.values import added
from rulesets.ush.play import force, health, turns
from rulesets.ush.play.blows import Blow, Defender, Harm, Mind
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Aim, optional
from rulesets.ush.play.state import MAX_DAMAGE, UshState
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonus, Bonuses, summed

_DEFENSIVE = ("defence", "armour", "parry")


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
    notes = [
        f"{name} gives attackers {dice} dice."
        for name, dice in exposures(character, bonuses).items()
    ]
    return summed("derived:defence", "Defence", terms, "Comes off an attacker's pool.", *notes)


def armour(character: InPlay, bonuses: Bonuses) -> Value:
    terms = [*character.rating_terms, *bonuses.terms("armour")]
    return summed("derived:armour", "Armour", terms, "Comes off damage, but leaves at least 1.")


def parry(character: InPlay, bonuses: Bonuses) -> Value:
    terms = bonuses.terms("parry") or [Term("None in use", 0)]
    return summed("derived:parry", "Parry", terms, "Comes off an attacker's successes.")


def guards(character: InPlay, bonuses: Bonuses) -> list[Value]:
    return [defence(character, bonuses), armour(character, bonuses), parry(character, bonuses)]


def dice_lost(
    blow: Blow, usual: int, against_the_force: int, lent: Bonus | None = None
) -> list[Term]:
    """What comes off an attacker's pool, given the target's Defence and Force Defence.

    A bodyguard's Defence is `lent`, and counts if it is the higher.
    """
    if blow.quality("undefended"):
        return []
    label = "Target's Defence"
    if lent and lent.amount > usual:
        label = lent.source
        usual = lent.amount
    dodges = blow.quality("either-defence") and usual > against_the_force
    if "force" in blow.threats and not dodges:
        return optional("Target's Force Defence", -against_the_force)
    return optional(label, -usual)


def exposures(character: InPlay, bonuses: Bonuses) -> dict[str, int]:
    """The dice that attackers gain, by source. After an attack they hold for the turn."""
    return character.state.exposed | {one.name: one.amount for one in bonuses.on("exposed")}


def guarded(character: InPlay, blow: Blow, enemy: str = "", lent: Bonus | None = None) -> Aim:
    """What the character does to the dice of the attacker whose id is `enemy`."""
    bonuses = threatened(character, blow.threats)
    usual = int(defence(character, bonuses).shown)
    terms = dice_lost(blow, usual, int(character.term(traits.FORCE_DEFENCE).amount), lent)
    terms += [Term(f"Target's {n}", dice) for n, dice in exposures(character, bonuses).items()]
    if blow.quality("undefended"):
        return Aim(terms=tuple(terms))
    halving = bonuses.best("halve-attacker")
    return Aim(
        terms=tuple(terms),
        halved_by=character.state.evaded.get(enemy) or (halving.source if halving else ""),
        sixes_by=_needs_sixes(character.state, bonuses),
    )


def _needs_sixes(state: UshState, bonuses: Bonuses) -> str:
    if sixes := bonuses.best("sixes-only"):
        return sixes.source
    forgo = bonuses.best("forgo")
    if forgo and state.forgone in (forgo.when, "both"):
        return forgo.source
    return state.covered if "ranged" in bonuses.tags else ""


def defender_of(
    character: InPlay, blow: Blow, *, cover: int = 0, nominated: bool = False
) -> Defender:
    state = character.state
    bonuses = threatened(character, blow.threats, nominated=nominated)
    if state.dodged:
        unused = tuple(bonus for bonus in bonuses.every if bonus.area != "miss-gun")
        bonuses = replace(bonuses, every=unused)
    return Defender(
        cover=cover,
        rating=character.armour_rating,
        has_sabre=character.weapon.type == "lightsabre" and not character.lapsed_by,
        sabre_damage=character.weapon.damage,
        bonuses=bonuses,
        shield=state.shield,
        grips=state.grips,
        reflected=state.reflected,
    )


def mind_of(character: InPlay) -> Mind:
    resisting = character.without_schticks.under("resisting")
    return Mind(
        willpower=added([character.term(traits.WILLPOWER), *resisting.terms("dice")]),
        force_defence=int(character.term(traits.FORCE_DEFENCE).amount),
        has_force=bool(character.rank(traits.FORCE_POWER)),
        shrouded=character.state.shrouded,
        obscured=resisting.best("obscured"),
    )


def after_evading(character: InPlay, enemy: str) -> UshState:
    """What halved an attacker's pool now holds against that one alone, if it has an id."""
    state = character.state
    used = [one for one in character.invoked if "halve-attacker" in one.effects]
    if enemy in state.evaded or not used:
        return state
    if enemy:
        state = state.but(evaded={**state.evaded, enemy: used[0].name})
    return force.without_invoked(state, [one.key for one in used])


def after_defending(character: InPlay, blow: Blow) -> UshState:
    """Meeting an attack with a schtick is using its type for the turn."""
    bonuses = threatened(character, blow.threats)
    helped = any(one.schtick for area in _DEFENSIVE for one in bonuses.on(area))
    if helped and not (blow.quality("undefended") or blow.is_on_the_mind):
        return turns.with_style(character)
    return character.state


def harmed(character: InPlay, harm: Harm) -> UshState:
    """What is good for one hit, as Sidestep is, is used up only by a hit that it acts on."""
    if harm.used:
        character = character.with_state(force.used_up(character, "hit", harm.used))
    if harm.riposte or "reflect" in harm.used:
        character = character.with_state(turns.with_style(character))
    state = health.hurt(character, harm.damage)
    return state.but(
        dodged=state.dodged or "miss-gun" in harm.used,
        stunned=state.stunned or harm.stuns,
        more_stuns=max(state.more_stuns, harm.more_stuns),
        disrupted=max(state.disrupted, harm.disrupts),
        knocked=state.knocked or harm.knocks,
        shield=state.shield - harm.ignored,
        grips=min(state.grips + harm.gripped, MAX_DAMAGE),
        reflected=min(state.reflected + ("reflect" in harm.used), MAX_DAMAGE),
    )
