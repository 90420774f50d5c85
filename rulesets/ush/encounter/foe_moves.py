"""A stat line's rolls, and the GM's moves on one."""

from random import Random

from rulesets.core import BadInput, Term
from rulesets.core.encounter import Fight, Foe, Line, real_mark
from rulesets.core.play import MAX_DICE, Params
from rulesets.core.text import counted
from rulesets.ush.encounter import stat_lines
from rulesets.ush.encounter.foe_kinds import USUAL_ATTRIBUTE
from rulesets.ush.encounter.moves import after_hit_on
from rulesets.ush.encounter.weapon_kinds import weapon_kind
from rulesets.ush.play.blows import FROM_A_MOOK, Blow, Harm
from rulesets.ush.play.checks import DODGE, Threshold
from rulesets.ush.play.plans import (
    BURST_LIMIT,
    USUALLY,
    Aim,
    HitRule,
    Plan,
    hit_number,
    optional,
    plain_throw,
    pool_of,
    unjudged,
)
from rulesets.ush.play.resolver import outcome_of, settle
from rulesets.ush.rules.bonuses import Bonus, Bonuses
from rulesets.ush.rules.dice import Cup


def attack_plan(foe: Foe, name: str, aim: Aim) -> Plan:
    """An attack with the stat line's own numbers. `Foe.using` puts a weapon's in their place."""
    kind = weapon_kind(foe)
    halved_by = aim.halvings
    if foe["stunned"]:
        halved_by.append("Stunned")
    terms = [Term(name, foe["attack"]), *aim.terms]
    pool = pool_of("roll:foe", "Attack pool", terms, halved_by, BURST_LIMIT if kind.burst else 0)
    usual = HitRule("Its stat line", foe["hits_on"] or USUALLY.face)
    if kind.is_a_power:
        usual = USUALLY
    if kind.is_sabre:
        usual = HitRule("A lightsabre", 4)
    face = hit_number(usual, *aim.hit_rules)
    if foe.kind in stat_lines.SHIPS:
        blow = Blow(threats=("other" if foe.kind == "capital" else "fighter",))
    else:
        blow = aim.shaped(kind.blow(foe["damage"], melee=aim.melee))
    if foe.kind == "mooks":
        blow = blow.but(threats=(*blow.threats, FROM_A_MOOK))
    return Plan(
        title=name,
        pool=pool,
        hits_on=face,
        throw=plain_throw(pool, face),
        judge=unjudged,
        goal="to hit",
        bonuses=Bonuses(),
        blow=blow,
    )


def dodge_plan(foe: Foe, aim: Aim) -> Plan:
    """The Agility roll to get out of a blast. `aim` is what the weapon does to it."""
    agility = Term("Agility", foe["agility"])
    if not agility.amount:
        agility = Term("Agility (its stat line gives none)", USUAL_ATTRIBUTE)
    pool = pool_of("roll:foe", "Dice to roll", [agility, *aim.terms])
    face = hit_number(USUALLY, *aim.hit_rules)
    judge = Threshold(1)
    return Plan(
        title=DODGE,
        pool=pool,
        hits_on=face,
        throw=plain_throw(pool, face),
        judge=judge,
        goal=judge.goal,
        bonuses=Bonuses(),
    )


def rolled(pool: int, hits_on: int, params: Params, dice: Random) -> tuple[int, str]:
    """The successes, and the dice in words."""
    cup = Cup(dice, params.real)
    faces = sorted(cup.take(pool), reverse=True)
    cup.finish()
    fell = " ".join(map(str, faces)) or "no dice"
    successes = sum(face >= hits_on for face in faces)
    return successes, f"{pool} on {hits_on}+: {fell}{real_mark(params)}"


def skill(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    places = [str(place) for place in range(len(foe.skills))]
    rated = foe.skills[int(params.choice("skill", places))]
    successes, detail = rolled(rated.stats.get("pool", 0), USUALLY.face, params, dice)
    return Line(f"{rated.name}, {counted(successes, 'success', 'successes')}.", detail)


def attack(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    """An attack at nobody in particular, for programs. Pages aim it at a target."""
    if foe.kind == "capital":
        raise BadInput(f"{foe.name} fires only as the scenario says.")
    terms = optional("Leads", params.number("extra", 0, 30, default=0))
    terms += optional("Target's Defence", -params.number("defence", 0, 30, default=0))
    throw = attack_plan(foe, "Attack", Aim(terms=tuple(terms))).throw
    successes, detail = rolled(throw.pool, throw.hits_on, params, dice)
    if foe["stunned"]:
        foe.stats |= {"stunned": 0}
    if not successes:
        return Line("a miss.", detail)
    text = counted(successes, "success", "successes")
    if foe.kind not in stat_lines.SHIPS:
        text += f", weapon damage {foe['damage']}"
    return Line(f"{text}.", detail)


def _require_one(foe: Foe) -> None:
    if stat_lines.grouped(foe) and not stat_lines.health_left(foe):
        raise BadInput(f"{foe.name}: none is left standing.")


def drop(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    _require_one(foe)
    foe.stats |= stat_lines.harmed(foe, Harm(down=1))
    return Line(f"one down, {stat_lines.health_left(foe)} left.", secret=True)


def hit(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    """A typed hit, for programs. Pages make it an attack, which the same resolver settles."""
    _require_one(foe)
    is_ship = foe.kind in stat_lines.SHIPS
    damage = params.number("payload", 0, 20, default=0)
    if foe.kind in ("supermook", "named"):
        damage = params.number("damage", 0, 999)
    blow = Blow(
        threats=("fighter",) if is_ship else (),
        successes=params.number("successes", 1, MAX_DICE),
        damage=damage,
        star=params.flag("star"),
        qualities=(Bonus("The weapon", "ignore-armour", 1),) if params.flag("piercing") else (),
    )
    defender = stat_lines.defender_of(fight.rules, foe)
    harm = settle(blow, defender)
    foe.stats |= stat_lines.harmed(foe, harm)
    text = f"{outcome_of(harm, defender.rank)}. Now {stat_lines.condition(foe)[0].health}."
    if is_ship and (battle := after_hit_on(fight, "foes")):
        fight.keep(battle)
        text += " It counts as a hit for the round."
    return Line(text, " ".join([harm.working, *harm.lines]).strip(), secret=True)
