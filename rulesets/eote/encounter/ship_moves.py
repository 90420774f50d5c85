"""What an enemy ship's crew do from its menu: fly, repair, and work its systems."""

from random import Random

from rulesets.core import BadInput, Rules
from rulesets.core.encounter import Fight, Foe, Line, real_mark
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field, Form
from rulesets.core.text import counted
from rulesets.eote.encounter import lasting, stat_lines, turns
from rulesets.eote.models.people import Skill
from rulesets.eote.models.ships import CrewAction
from rulesets.eote.play import crew
from rulesets.eote.play.crew import BANDS
from rulesets.eote.play.crew_effects import Success
from rulesets.eote.play.roll_record import RollData, thrown
from rulesets.eote.play.state import MAX_COUNT, MAX_ROUNDS
from rulesets.eote.rules.dice import DIFFICULTIES, Modifier, Net, assemble

_RANGE = Field("range", "Range from the party", options=tuple(enumerate(map(str.title, BANDS))))
# Its maneuvers, by the stat that each sets: the rule, its name, and what the log says.
_MANEUVERS = {
    "evading": ("evade", "Evasive Maneuvers", "evades until the round ends."),
    "on_target": ("stay-on-target", "Stay on Target", "stays on target until the round ends."),
}
# Its repairs, by rule: the stat that each mends, that stat's threshold, and its name.
_HULL = ("wounds", "threshold", "hull trauma")
_REPAIRS = {
    "repair-hull": _HULL,
    "manual-repairs": _HULL,
    "repair-systems": ("strain", "strain_limit", "system strain"),
}


def forms(rules: Rules, foe: Foe) -> list[Form]:
    found = [Form("fly", name, fixed={"way": way}) for way, (_, name, _) in _MANEUVERS.items()]
    for key, action in _checks(rules, foe).items():
        pool = assemble(_dice(rules, foe, action)).drawn
        found.append(Form("crew", action.name, fixed={"subject": key}, pool=pool, real_dice=True))
    return [*found, Form("range", "Set the range", (_RANGE,))]


def _checks(rules: Rules, foe: Foe) -> dict[str, CrewAction]:
    wanted = ["spoof", "fire-discipline", "copilot", "boost-shields"]
    wanted += [rule for rule, (track, _, _) in _REPAIRS.items() if foe[track]]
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
    dice = _difficulty(foe, action, skill.key)
    if action.rule == "copilot":
        foe = lasting.working_copy(foe)
        lasting.end(foe, ["copilot"])  # what an earlier one left is the pilot's
    difficulty = Modifier(DIFFICULTIES[dice], "difficulty", dice)
    return [*stat_lines.skill_dice(rules.content, foe, skill.name), difficulty]


def _difficulty(foe: Foe, action: CrewAction, skill: str) -> int:
    match action.rule:
        case "comms":
            return foe["jammed"]
        case "break-free":
            return foe["held"]
        case "repair-hull" | "repair-systems":
            track, threshold, _ = _REPAIRS[action.rule]
            return crew.repair_difficulty(foe[track], stat_lines.limit(foe, threshold))
    return action.skills[skill]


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
    turns.take_action(fight, foe, piloting=action.rule == "break-free")
    if action.rule in crew.HULL_REPAIRS:
        foe.stats["hull_repaired"] = 1
    rolled = data.rolled()
    said = [f"{action.name}.", f"{rolled.summary}."]
    if data.net.succeeded:
        said.append(_carry_out(foe, action, data.net))
    return Line(" ".join(said), rolled.detail + real_mark(params))


def _carry_out(foe: Foe, action: CrewAction, net: Net) -> str:
    """Its advantage and triumphs all go on the action's own extra.

    Players read the words, so they count only what the roll itself shows.
    """
    success = Success(successes=net.successes)
    extras = 0
    if action.advantage:
        extras = max(net.advantage, 0) // action.advantage + net.triumph
    match action.rule:
        case "spoof":
            foe.stats["spoofing"] = upgrades = min(1 + extras, MAX_COUNT)
            return f"Until its next turn, guided weapons upgrade their difficulty ×{upgrades}."
        case "fire-discipline":
            return _call_shots(foe, success.halved, volleys=bool(extras))
        case "copilot":
            foe.stats["copilot"] = min(foe["copilot"] + net.successes, MAX_COUNT)
            return f"Its next Piloting check gets {counted(foe['copilot'], 'downgrade')}."
        case "boost-shields":
            lasting.prolong(foe, "boosted", min(net.successes, MAX_ROUNDS))
            stat_lines.wound(foe, 0, 1)
            return f"+1 defense for {counted(net.successes, 'round')}, for 1 system strain."
        case "repair-hull" | "repair-systems":
            return _repair(foe, action, net.successes)
        case "manual-repairs":
            return _repair(foe, action, success.halved)
        case "break-free":
            lasting.end(foe, ["held"])
            return "It is out of the beam."
    return action.success


def _call_shots(foe: Foe, shots: int, *, volleys: bool) -> str:
    foe.stats["called_shots"] = min(foe["called_shots"] + shots, MAX_COUNT)
    said = f"A boost waits for {counted(foe['called_shots'], 'shot')}"
    if not volleys:
        return f"{said}."
    foe.stats["volleys"] = 1
    return f"{said}, and until its next turn its hits deal 1 system strain."


def _repair(foe: Foe, action: CrewAction, points: int) -> str:
    track, _, name = _REPAIRS[action.rule]
    foe.stats[track] = max(foe[track] - points, 0)
    return f"It repairs up to {points} {name}."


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
