"""What the GM does with a stat line, other than attack someone at the table."""

from random import Random

from rulesets.core import Rules
from rulesets.core.encounter import Fight, Foe, Line, real_mark
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field, Form
from rulesets.core.text import integer
from rulesets.eote.encounter import criticals, lasting, ship_moves, stat_lines, turns
from rulesets.eote.encounter.kinds import FIRED
from rulesets.eote.encounter.stat_lines import attack_dice, condition, skill_dice
from rulesets.eote.models.people import Skill
from rulesets.eote.play.conditions import ESCAPES
from rulesets.eote.play.damage import BY_D10, injury_at
from rulesets.eote.play.hits import harm_from, typed_blow
from rulesets.eote.play.roll_record import RollData, percentile, thrown
from rulesets.eote.play.ship_damage import critical_at
from rulesets.eote.rules.dice import AVERAGE, DIFFICULTIES, Modifier, assemble

DAMAGE = Field("amount", "Damage", None, high=999)
PIERCE = Field("pierce", "Pierce")
STUN = Field("stun", "As strain", tick=True)
DIFFICULTY = Field("difficulty", "Difficulty", AVERAGE, options=tuple(enumerate(DIFFICULTIES)))
_SETBACKS = Field("setbacks", "Setbacks", high=12)
_UPGRADES = Field("difficulty_upgrades", "Difficulty upgrades", high=12)
_BONUS = Field("bonus", "Added to the d100", high=200)
# The conditions that a maneuver of a person's ends: its button, and what the log says.
_RECOVERIES = {"prone": ("Stand up", "stands up."), "disarmed": ("Pick it up", "is armed again.")}


def forms(rules: Rules, foe: Foe) -> list[Form]:
    found = [
        Form(
            "skill",
            skill.name,
            (DIFFICULTY, _SETBACKS, _UPGRADES),
            fixed={"listed": skill.name},
            pool=assemble(skill_dice(rules.content, foe, skill.name)).drawn,
            real_dice=True,
        )
        for skill in foe.skills
    ]
    if foe.kind == "ship":
        found += ship_moves.forms(rules, foe)
    if foe.kind == "minions":
        found.append(Form("critical", "Critical"))
    else:
        found.append(Form("critical", "Critical", (_BONUS,), real_dice=True))
    for name, words in lasting.in_words(foe).items():
        button, _ = _recovery(foe, name) or (f"End: {words}", "")
        found.append(Form("end-effect", button, fixed={"effect": name}))
        if name in ESCAPES and foe.kind != "ship":
            fixed = {"effect": name, "check": "1"}
            pool = assemble(_escape_dice(rules, foe, name)).drawn
            found.append(
                Form("end-effect", ESCAPES[name][0], fixed=fixed, pool=pool, real_dice=True)
            )
    if foe["hobbled"]:
        found.append(Form("hit", "Move, for 1 strain", fixed={"moves": "1"}))
    for injury in criticals.unsettled(rules.content, foe):
        button = f"Roll a d10 for {injury.name}"
        found.append(Form("critical", button, fixed={"lowers": injury.key}, real_dice=True))
    mend = "Repair" if foe.kind == "ship" else "Heal"
    for critical in dict.fromkeys(criticals.suffered(rules.content, foe)):
        found.append(Form("heal", f"{mend}: {critical.name}", fixed={"subject": critical.key}))
    return found


def _recovery(foe: Foe, effect: str) -> tuple[str, str] | None:
    """The button and the log's words, if ending it takes a maneuver."""
    if effect.startswith(FIRED):
        return f"Reload: {foe.arms[int(effect.removeprefix(FIRED))].name}", "reloads."
    return None if foe.kind == "ship" else _RECOVERIES.get(effect)


def _escape_dice(rules: Rules, foe: Foe, effect: str) -> list[Modifier]:
    _, skill, difficulty = ESCAPES[effect]
    own = skill_dice(rules.content, foe, rules.content.of(Skill)[skill].name)
    return [*own, Modifier("", "difficulty", difficulty)]


def _check(own: list[Modifier], params: Params, dice: Random) -> RollData:
    against = [
        Modifier("", "difficulty", DIFFICULTY.read(params)),
        Modifier("", "setback", _SETBACKS.read(params)),
        Modifier("", "upgrade-difficulty", _UPGRADES.read(params)),
    ]
    return thrown(RollData(label=""), assemble(own + against), params, dice)


def _skill(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    name = params.choice("listed", [skill.name for skill in foe.skills])
    rolled = _check(skill_dice(fight.rules.content, foe, name), params, dice).rolled()
    turns.use_up(foe, piloting=stat_lines.is_piloting(name))
    return Line(f"{name}. {rolled.summary}.", rolled.detail + real_mark(params))


def _attack_nobody(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    content = fight.rules.content
    fight.overruling.refuse_any(turns.action_breaches(content, foe))
    data = _check(attack_dice(content, foe), params, dice)
    turns.take_action(fight, foe)
    lasting.use_one(foe, "called_shots")
    rolled = data.rolled()
    text = rolled.summary
    if data.net.succeeded:
        text += f", for {foe['damage'] + data.net.successes} damage"
    return Line(f"{text}.", rolled.detail + real_mark(params))


def _hit(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    if params.flag("moves"):
        return _move(fight, foe)
    damage = DAMAGE.read(params)
    is_ship = foe.kind == "ship"
    blow = typed_blow(damage, PIERCE.read(params), stuns=bool(STUN.read(params)), vehicle=is_ship)
    harm = harm_from(blow, stat_lines.defender(fight.rules.content, foe))
    stat_lines.wound(foe, harm.wounds, harm.strain)
    working = f"{damage} damage − {harm.soak} {'armour' if is_ship else 'soak'}."
    return Line(f"takes {harm.total}. {condition(foe).health}.", working, secret=True)


def _move(fight: Fight, foe: Foe) -> Line:
    fight.overruling.refuse_any(turns.maneuver_breaches(fight.rules.content, foe))
    lasting.take_turn(fight, foe)
    if not foe["hobbled"]:
        return Line("moves.")
    stat_lines.wound(foe, 0, 1)
    return Line("moves, and being hobbled takes 1 strain.")


def _lower(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    injuries = {one.key: one for one in criticals.unsettled(fight.rules.content, foe)}
    injury = injuries[params.choice("lowers", injuries)]
    sides = len(BY_D10)
    rolled = integer(params.real, 0, sides, "A d10") if params.real else dice.randint(1, sides)
    attribute = BY_D10[rolled - 1]  # a real die shows 10 as 0
    criticals.lower(foe, injury.key, attribute)
    return Line(
        f"{injury.name} lowers {attribute.capitalize()}.", f"d10 {rolled}{real_mark(params)}"
    )


def _escape(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    effect = params.choice("effect", [name for name in ESCAPES if foe[name]])
    fight.overruling.refuse_any(turns.action_breaches(fight.rules.content, foe))
    pool = assemble(_escape_dice(fight.rules, foe, effect))
    data = thrown(RollData(label=""), pool, params, dice)
    turns.take_action(fight, foe)
    rolled = data.rolled()
    text = f"{ESCAPES[effect][0]}. {rolled.summary}."
    if data.net.succeeded:
        lasting.end(foe, [effect])
        text += f" No longer {effect}."
    return Line(text, rolled.detail + real_mark(params))


def _critical(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    if params.text("lowers"):
        return _lower(fight, foe, params, dice)
    if foe.kind == "minions":
        stat_lines.drop_minion(foe)
        return Line(f"a critical drops one. {condition(foe).health}.", secret=True)
    rolled = percentile(params, dice)
    added = 10 * foe["criticals"] + _BONUS.read(params)
    look_up = critical_at if foe.kind == "ship" else injury_at
    critical = look_up(fight.rules.content, rolled + added)
    if party := criticals.suffer(fight, foe, critical, had_turn=lasting.has_had_turn(fight, foe)):
        fight.shared = party.model_dump(mode="json")
    working = f"d100 {rolled}{real_mark(params)} + {added}. {critical.summary}"
    return Line(f"{critical.name.rstrip('!')}.", working)


def _heal(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    suffered = {one.key: one for one in criticals.suffered(fight.rules.content, foe)}
    critical = suffered[params.choice("subject", suffered)]
    criticals.heal(fight.rules.content, foe, critical.key)
    return Line(f"is rid of {critical.name}.", secret=True)


def _end_effect(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    if params.flag("check"):
        return _escape(fight, foe, params, dice)
    borne = lasting.in_words(foe)
    effect = params.choice("effect", borne)
    line = Line(f"ended by hand: {borne[effect]}.", secret=True)
    if recovery := _recovery(foe, effect):
        fight.overruling.refuse_any(turns.maneuver_breaches(fight.rules.content, foe))
        lasting.take_turn(fight, foe)
        line = Line(recovery[1])
    lasting.end(foe, [effect])
    return line


MOVES = {
    "hit": _hit,
    "roll": _attack_nobody,
    "critical": _critical,
    "skill": _skill,
    "heal": _heal,
    "end-effect": _end_effect,
    "fly": ship_moves.fly,
    "crew": ship_moves.crew_check,
    "range": ship_moves.set_range,
}
