"""What the GM does with a stat line, other than attack someone at the table."""

from collections.abc import Iterable
from random import Random

from rulesets.core.encounter import Fight, Foe, Line, real_mark
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field, Form
from rulesets.eote.encounter import stat_lines
from rulesets.eote.encounter.stat_lines import condition, own_dice
from rulesets.eote.play.damage import injury_at
from rulesets.eote.play.hits import harm_from, typed_blow
from rulesets.eote.play.roll_record import RollData, percentile, thrown
from rulesets.eote.rules.dice import AVERAGE, DIFFICULTIES, Modifier, assemble

DAMAGE = Field("amount", "Damage", None, high=999)
PIERCE = Field("pierce", "Pierce")
STUN = Field("stun", "As strain", tick=True)
DIFFICULTY = Field("difficulty", "Difficulty", AVERAGE, options=tuple(enumerate(DIFFICULTIES)))
_SETBACKS = Field("setbacks", "Setbacks", high=12)
_BONUS = Field("bonus", "Added to the d100", high=200)
# An enemy ship's maneuvers: the stat that each sets, its name, and what the log says.
_MANEUVERS = {
    "evading": ("Evasive Maneuvers", "evades until the round ends."),
    "on_target": ("Stay on Target", "stays on target until the round ends."),
}


def forms(foe: Foe) -> list[Form]:
    found = [
        Form(
            "skill",
            skill.name,
            (DIFFICULTY, _SETBACKS),
            fixed={"listed": skill.name},
            pool=assemble(own_dice(foe.using(skill))).drawn,
            real_dice=True,
        )
        for skill in foe.skills
    ]
    if foe.kind == "minions":
        found.append(Form("critical", "Critical"))
    elif foe.kind == "ship":
        found += [Form("fly", name, fixed={"way": way}) for way, (name, _) in _MANEUVERS.items()]
    else:
        found.append(Form("critical", "Critical", (_BONUS,), real_dice=True))
    return found


def end_maneuvers(foe: Foe) -> None:
    _clear(foe, _MANEUVERS)


def _clear(foe: Foe, names: Iterable[str]) -> None:
    foe.stats |= {name: 0 for name in names if foe[name]}


def _check(foe: Foe, params: Params, dice: Random) -> RollData:
    against = [
        Modifier("", "difficulty", DIFFICULTY.read(params)),
        Modifier("", "setback", _SETBACKS.read(params)),
    ]
    return thrown(RollData(label=""), assemble(own_dice(foe) + against), params, dice)


def _skill(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    listed = {skill.name: skill for skill in foe.skills}
    skill = listed[params.choice("listed", listed)]
    rolled = _check(foe.using(skill), params, dice).rolled()
    _clear(foe, stat_lines.WAITING_DICE)
    return Line(f"{skill.name}. {rolled.summary}.", rolled.detail + real_mark(params))


def _attack_nobody(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    data = _check(foe, params, dice)
    _clear(foe, stat_lines.WAITING_DICE)
    rolled = data.rolled()
    text = rolled.summary
    if data.net.succeeded:
        text += f", for {foe['damage'] + data.net.successes} damage"
    return Line(f"{text}.", rolled.detail + real_mark(params))


def _hit(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    damage = DAMAGE.read(params)
    is_ship = foe.kind == "ship"
    blow = typed_blow(damage, PIERCE.read(params), stuns=bool(STUN.read(params)), vehicle=is_ship)
    harm = harm_from(blow, stat_lines.defender(foe))
    stat_lines.wound(foe, harm)
    working = f"{damage} damage − {harm.soak} {'armour' if is_ship else 'soak'}."
    return Line(f"takes {harm.total}. {condition(foe).health}.", working, secret=True)


def _critical(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    if foe.kind == "minions":
        stat_lines.drop_minion(foe)
        return Line(f"a critical drops one. {condition(foe).health}.", secret=True)
    rolled = percentile(params, dice)
    added = 10 * foe["criticals"] + _BONUS.read(params)
    injury = injury_at(fight.rules.content, rolled + added)
    stat_lines.suffer(foe, injury)
    return Line(f"{injury.name}.", f"d100 {rolled}{real_mark(params)} + {added}. {injury.summary}")


def _fly(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    way = params.choice("way", _MANEUVERS)
    foe.stats[way] = 1
    return Line(_MANEUVERS[way][1])


MOVES = {"hit": _hit, "roll": _attack_nobody, "critical": _critical, "skill": _skill, "fly": _fly}
