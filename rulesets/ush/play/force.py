"""Force rolls, and what mastery effects cost, when they may be used and how long they last."""

from collections.abc import Container
from dataclasses import replace

from rulesets.core import BadInput, Term, Value
from rulesets.core.overruling import Breach
from rulesets.core.play import Rolled
from rulesets.core.text import counted
from rulesets.ush.models import Mastery, Power
from rulesets.ush.play import turns
from rulesets.ush.play.attack import has_star, melee_breaches, target_terms
from rulesets.ush.play.blows import MIND, SWAYS, Blow, qualities_of
from rulesets.ush.play.checks import Threshold
from rulesets.ush.play.in_play import InPlay, reminder
from rulesets.ush.play.plans import (
    USUALLY,
    Aim,
    Plan,
    hit_number,
    optional,
    plain_throw,
    pool_of,
    unjudged,
)
from rulesets.ush.play.state import MAX_DAMAGE, UshState
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonus, Bonuses, bonuses_from
from rulesets.ush.rules.dice import Cup

ROLLED_USES = ("force-roll", "force-attack", "force-defence")


def is_on_the_mind(mastery: Mastery) -> bool:
    """Whether it is a Force roll that can be aimed at someone."""
    return mastery.use == "force-roll" and not mastery.effects.keys().isdisjoint(SWAYS)


def spread_of(character: InPlay, mastery: Mastery) -> int:
    """Among how many a Force attack may be shared out, or 0."""
    if any("twirl" in one.effects for one in character.masteries):
        return mastery.effects.get("spread") or mastery.effects.get("spread-with-twirl", 0)
    return mastery.effects.get("spread", 0)


def disruption_breaches(character: InPlay, power: str) -> list[Breach]:
    if not character.has_lost(power):
        return []
    return [Breach("Disruption", f"{character.build.name} has only the powers that need no other.")]


def cost_of(mastery: Mastery, rank: str) -> int:
    """The Force points that it takes against a target of this rank."""
    if mastery.free_on_mooks and rank == "mook":
        return 0
    return mastery.cost


def paid(character: InPlay, points: int) -> UshState:
    """The state after spending Force points, or as many of them as are left."""
    spent = min(points, character.force_left)
    return character.state.but(force_used=character.state.force_used + spent)


def too_dear(character: InPlay, name: str, points: int) -> list[Breach]:
    if points <= character.force_left:
        return []
    price = counted(points, "Force point")
    return [Breach("Force pool", f"{name} costs {price}, which is more than is left.")]


def unavailable(character: InPlay, mastery: Mastery) -> str:
    """Why using a mastery effect could do nothing, or nothing if it could."""
    if mastery.use == "guide":
        return "Offered on a roll, once the dice have fallen"
    if mastery.use == "heal" and not character.state.damage:
        return "You have no damage to heal"
    if "shroud" in mastery.effects and character.state.shrouded:
        return "In use"
    if mastery.key in character.state.invoked and not mastery.variable:
        return "In use"
    return ""


def breaches(
    character: InPlay, mastery: Mastery, points: int, *, gun_is_close: bool = False
) -> list[Breach]:
    """The rules that forbid spending these points on a mastery effect just now."""
    state = character.state
    found = too_dear(character, mastery.name, points)
    found += disruption_breaches(character, mastery.power)
    if mastery.use == "force-roll":
        found += turns.held_breaches(character)
    if mastery.use == "premonition" and state.premonition_used:
        found.append(Breach("One Premonition a story", "You have had this story's."))
    elif mastery.use == "premonition" and state.story_begun:
        found.append(Breach("A Premonition comes first", "You have acted in this story."))
    if mastery.use == "heal" and state.revitalised:
        found.append(Breach("Once a scene", f"{mastery.name} has been used already."))
    if "no-attack" in mastery.effects and (state.attacked or state.made):
        found.append(Breach(turns.IN_PLACE_OF_ATTACK, "You have attacked this turn."))
    if "thrown" in mastery.effects and character.weapon.type != "lightsabre":
        found.append(Breach("Lightsabre only", f"{mastery.name} needs a lightsabre in hand."))
    if not mastery.effects.keys().isdisjoint({"ones-hit", "twirl", "thrown"}):
        using = character.with_state(with_invoked(state, mastery, points))
        found += melee_breaches(using, gun_is_close=gun_is_close)
    return found


def with_invoked(state: UshState, mastery: Mastery, points: int) -> UshState:
    """The state with a mastery effect in use, and `points` more spent on it."""
    total = min(state.invoked.get(mastery.key, 0) + points, MAX_DAMAGE)  # the most that is stored
    return state.but(invoked={**state.invoked, mastery.key: total})


def used_up(character: InPlay, occasion: str, areas: Container[str] | None = None) -> UshState:
    """The state without the mastery effects that last for only one such occasion.

    Given the `areas` that mattered, one that has effects but none of them is left waiting.
    """
    ended = set()
    for mastery in character.invoked:
        given = bonuses_from(character.build, mastery.name, mastery.effects)
        mattered = areas is None or not mastery.effects or any(b.area in areas for b in given)
        if mastery.lasts == occasion and mattered:
            ended.add(mastery.key)
    return without_invoked(character.state, ended)


def used_up_by(character: InPlay, occasion: str, bonuses: Bonuses) -> UshState:
    """As `used_up`, after a roll with these bonuses. One that did not hold for it waits."""
    names = {mastery.name for mastery in character.invoked}
    held = [one for one in bonuses.every if not one.when or one.when in bonuses.tags]
    return used_up(character, occasion, {one.area for one in held if one.source in names})


def without_invoked(state: UshState, keys: Container[str]) -> UshState:
    kept = {key: points for key, points in state.invoked.items() if key not in keys}
    return state if kept == state.invoked else state.but(invoked=kept)


def _reminders(mastery: Mastery | None) -> tuple[str, ...]:
    """None for a mastery effect that is wholly applied."""
    if mastery is None:
        return ()
    is_applied = mastery.effects or mastery.use == "force-defence"
    if is_applied and not mastery.left and mastery.remind == "never":
        return ()
    return (reminder(mastery.name, mastery.left, mastery.summary),)


def own_bonuses(character: InPlay, mastery: Mastery) -> Bonuses:
    """A mastery effect's own numbers, with whatever always helps it."""
    return character.lasting.plus(bonuses_from(character.build, mastery.name, mastery.effects))


def _for_power(bonuses: Bonuses, power: Power | None, mastery: Mastery | None) -> Bonuses:
    """The bonuses that hold when using this power, and perhaps one of its mastery effects."""
    tags = []
    if power and power.telekinetic:
        tags.append("telekinetic")
    if power and power.group in ("living", "cosmic"):
        tags.append("mystic")
    if mastery and mastery.resisted:
        tags.append("resisted")
    return bonuses.under(*tags)


def _plan(
    title: str, pool: Value, judge: Threshold, bonuses: Bonuses, mastery: Mastery | None
) -> Plan:
    face = hit_number(USUALLY)
    return Plan(
        title=title,
        pool=pool,
        hits_on=face,
        throw=plain_throw(pool, face),
        judge=judge,
        goal=judge.goal,
        bonuses=bonuses,
        reminders=_reminders(mastery),
    )


def with_odds_of(character: InPlay, *, needed: int = 1, modifier: int = 0) -> InPlay:
    """The character, set for one Force roll. What the Skills tab was set to has no part in it."""
    state = character.state
    if (state.needed, state.modifier) == (needed, modifier):
        return character
    return character.with_state(state.but(needed=needed, modifier=modifier))


def force_plan(
    character: InPlay, power: Power | None, mastery: Mastery | None = None, aim: Aim | None = None
) -> Plan:
    """A roll of Force Power: a plain one, or for a power or a mastery effect."""
    bonuses = _for_power(character.without_schticks, power, mastery)
    terms = [character.term(traits.FORCE_POWER)]
    terms += bonuses.terms("force-roll")
    terms += bonuses.terms("force-dice")
    terms += aim.terms if aim else optional("Other dice", character.state.modifier)
    pool = pool_of("derived:force-roll", "Force roll", terms, halved_by=character.halved_by)
    title = "Force roll"
    if mastery:
        title += f": {mastery.name}"
    elif power:
        title += f": {traits.name_of(character.build, power.id)}"
    return _plan(title, pool, Threshold(character.state.needed), bonuses, mastery)


def mastery_plan(character: InPlay, mastery: Mastery, points: int) -> Plan:
    """The roll that a mastery effect calls for, with `points` spent on it. It is no attack."""
    power = character.build.content.of(Power)[mastery.power]
    if mastery.use == "force-roll":
        return force_plan(character, power, mastery)
    bonuses = _for_power(own_bonuses(character, mastery), power, mastery)
    if mastery.use != "force-defence":
        raise BadInput(f"{mastery.name} is not rolled.")
    terms = [character.term(traits.FORCE_DEFENCE)]
    judge = Threshold(character.state.needed, Term("Spending Force", points - mastery.cost))
    pool = pool_of("roll:mastery", mastery.name, terms)
    return _plan(mastery.name, pool, judge, bonuses, mastery)


def sway_plan(character: InPlay, mastery: Mastery, aim: Aim) -> Plan:
    """A Force roll at someone's mind, which the resolver settles as it does a blow."""
    plan = force_plan(character, character.build.content.of(Power)[mastery.power], mastery, aim)
    qualities = qualities_of(own_bonuses(character, mastery))
    blow = Blow(threats=(MIND,), damage=None, qualities=tuple(qualities))
    return replace(plan, judge=unjudged, goal="to work", blow=blow)


def force_attack_plan(character: InPlay, mastery: Mastery, aim: Aim) -> Plan:
    power = character.build.content.of(Power)[mastery.power]
    bonuses = _for_power(own_bonuses(character, mastery), power, mastery)
    star = has_star(None, bonuses)
    terms = [character.term(traits.FORCE_ATTACK), *bonuses.terms("force-dice")]
    terms += target_terms(character, aim, star=star)
    halved_by = [*character.halved_by, *aim.halvings]
    qualities = qualities_of(bonuses)
    if aim.spread and (most := spread_of(character, mastery)):
        halved_by.append("Spreading it")
        qualities.append(Bonus(mastery.name, "twirl", most))
    pool = pool_of("roll:mastery", mastery.name, terms, halved_by)
    face = hit_number(USUALLY, *aim.hit_rules)
    blow = Blow(
        threats=("force", "ranged"),
        damage=bonuses.total("damage") if "damage" in mastery.effects else None,
        star=star,
        qualities=tuple(qualities),
        cost=cost_of(mastery, aim.rank),
    )
    return Plan(
        title=mastery.name,
        pool=pool,
        hits_on=face,
        throw=plain_throw(pool, face),
        judge=unjudged,
        goal="to hit",
        bonuses=bonuses,
        reminders=_reminders(mastery),
        blow=aim.shaped(blow),
    )


def premonition(character: InPlay, mastery: Mastery, cup: Cup) -> Rolled:
    """Roll the one die of a Premonition."""
    bonuses = own_bonuses(character, mastery)
    [face] = cup.take(1)
    cup.finish()
    total = face + bonuses.total("premonition")
    came = total >= bonuses.most("vision-from")
    if 0 < bonuses.most("major-from") <= total:
        summary = "A major revelation"
    elif came:
        summary = "A vision comes"
    else:
        summary = "Nothing comes"
    helped = "".join(f" {term.amount:+} for {term.label}" for term in bonuses.terms("premonition"))
    detail = f"Rolled {face}{helped}. {mastery.summary}"
    return Rolled(mastery.name, summary, detail, {"face": face, "success": came}, real=cup.real)
