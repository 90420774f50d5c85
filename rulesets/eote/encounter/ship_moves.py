"""What an enemy ship's crew do from its menu: fly, spoof, call the shots and use comms."""

from random import Random

from rulesets.core import BadInput, Rules
from rulesets.core.encounter import Fight, Foe, Line, real_mark
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field, Form
from rulesets.eote.encounter import lasting, stat_lines, turns
from rulesets.eote.models.people import Skill
from rulesets.eote.models.ships import CrewAction
from rulesets.eote.play.crew import BANDS
from rulesets.eote.play.roll_record import RollData, thrown
from rulesets.eote.play.state import MAX_COUNT
from rulesets.eote.rules.dice import DIFFICULTIES, Modifier, Net, assemble

_RANGE = Field("range", "Range from the party", options=tuple(enumerate(map(str.title, BANDS))))
# Its maneuvers, by the stat that each sets: the rule, its name, and what the log says.
_MANEUVERS = {
    "evading": ("evade", "Evasive Maneuvers", "evades until the round ends."),
    "on_target": ("stay-on-target", "Stay on Target", "stays on target until the round ends."),
}


def forms(rules: Rules, foe: Foe) -> list[Form]:
    found = [Form("fly", name, fixed={"way": way}) for way, (_, name, _) in _MANEUVERS.items()]
    for key, action in _checks(rules, foe).items():
        pool = assemble(_dice(rules, foe, action)).drawn
        found.append(Form("crew", action.name, fixed={"subject": key}, pool=pool, real_dice=True))
    return [*found, Form("range", "Set the range", (_RANGE,))]


def _checks(rules: Rules, foe: Foe) -> dict[str, CrewAction]:
    wanted = ["spoof", "fire-discipline"]
    if foe["jammed"]:
        wanted.append("comms")
    if foe["held"]:
        wanted.append("break-free")
    return {
        key: action
        for key, action in rules.content.of(CrewAction).items()
        if action.rule in wanted and action.skills and action.id not in rules.banned
    }


def _dice(rules: Rules, foe: Foe, action: CrewAction) -> list[Modifier]:
    """With the first of the action's skills that the ship lists, or else with the first of all."""
    skills = [rules.content.of(Skill)[key] for key in action.skills]
    listed = {one.name.casefold() for one in foe.skills}
    skill = next((one for one in skills if one.name.casefold() in listed), skills[0])
    dice = {"comms": foe["jammed"], "break-free": foe["held"]}.get(
        action.rule, action.skills[skill.key]
    )
    difficulty = Modifier(DIFFICULTIES[dice], "difficulty", dice)
    return [*stat_lines.skill_dice(rules.content, foe, skill.name), difficulty]


def fly(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    way = params.choice("way", _MANEUVERS)
    rule, _, said = _MANEUVERS[way]
    content = fight.rules.content
    for action in [one for one in content.of(CrewAction).values() if one.rule == rule][:1]:
        fight.overruling.refuse_any(turns.crew_breaches(content, foe, action))
    lasting.take_turn(fight, foe)
    foe.stats[way] = 1
    return Line(said)


def crew_check(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    checks = _checks(fight.rules, foe)
    action = checks[params.choice("subject", checks)]
    fight.overruling.refuse_any(turns.crew_breaches(fight.rules.content, foe, action))
    data = thrown(RollData(label=""), assemble(_dice(fight.rules, foe, action)), params, dice)
    turns.take_action(fight, foe)
    rolled = data.rolled()
    said = [f"{action.name}.", f"{rolled.summary}."]
    if data.net.succeeded:
        said.append(_carry_out(foe, action, data.net))
    return Line(" ".join(said), rolled.detail + real_mark(params))


def _carry_out(foe: Foe, action: CrewAction, net: Net) -> str:
    """Its advantage and triumphs all go on the action's own extra."""
    extras = 0
    if action.advantage:
        extras = max(net.advantage, 0) // action.advantage + net.triumph
    if action.rule == "spoof":
        foe.stats["spoofing"] = min(1 + extras, MAX_COUNT)
        return f"Until its next turn, guided weapons upgrade their difficulty ×{foe['spoofing']}."
    if action.rule == "break-free":
        lasting.end(foe, ["held"])
        return "It is out of the beam."
    if action.rule == "comms":
        return action.success
    lasting.leave_die(foe, "boost")
    if not extras:
        return "A boost waits on its next check."
    foe.stats["volleys"] = 1
    return "A boost waits on its next check, and until its next turn its hits deal 1 system strain."


def set_range(fight: Fight, foe: Foe, params: Params, dice: Random) -> Line:
    band = BANDS[_RANGE.read(params)]
    ships = [who for who in fight.party if fight.builds[who].kind == "ship"]
    if foe.hidden:
        raise BadInput(f"Reveal {foe.name} first, since the party’s ship will list it.")
    if not ships:
        raise BadInput("The party has no ship to measure the range from.")
    fields = Params({"rival": foe.id, "name": foe.name, "range": band})
    fight.builds = fight.on_sheets("ship-range", ships, fields)
    return Line(f"is at {band} range.")
