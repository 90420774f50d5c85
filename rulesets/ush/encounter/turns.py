"""The table's clock: who has had this turn's action, and what ends when it goes by."""

from collections.abc import Iterable

from rulesets.core.encounter import Fight, Foe, Side
from rulesets.core.overruling import Breach
from rulesets.core.play import Params
from rulesets.ush.encounter import holds, stat_lines
from rulesets.ush.play import turns
from rulesets.ush.play.state import state_of

_UNTIL_ACTION = ("stunned", "knocked")
_FOR_A_TURN = ("covered", "opening")
_COUNTED_DOWN = ("disrupted", "holding")
_FOR_A_FIGHT = (
    *_UNTIL_ACTION,
    *_FOR_A_TURN,
    *_COUNTED_DOWN,
    *holds.FREED,
    "more_stuns",
    "grips",
    "acted_in",
    "to_act",
)


def side_has_acted(fight: Fight, side: Side, *, other_is_acting: bool = False) -> bool:
    """`other_is_acting` says so of the other side, in case the GM has not moved the turn on."""
    encounter = fight.encounter
    if not (encounter.round and encounter.order) or encounter.order[0].side != side:
        return False
    return other_is_acting or encounter.turn != encounter.order[0].who


def breaches(fight: Fight, foe: Foe) -> list[Breach]:
    """The rules that forbid a stat line's main attack. Only a running encounter has turns."""
    found = []
    if foe["knocked"]:
        found.append(Breach(turns.KNOCKBACK, f"{foe.name} loses an action to getting up."))
    if 0 < fight.encounter.round == foe["acted_in"] and not foe["to_act"]:
        who = f"Each of {foe.name}" if stat_lines.grouped(foe) else foe.name
        found.append(Breach(turns.ONE_ATTACK, f"{who} has had this turn's action."))
    return found


def after_action(foe: Foe, round: int) -> dict[str, int]:
    """The numbers that change when a stat line, or one of a group, acts in this round."""
    changed = {name: 0 for name in _UNTIL_ACTION if foe[name]}
    if foe["holding"] and not stat_lines.grouped(foe):
        changed["holding"] = 0
    if not round:  # with no turns to count, each action is one
        return changed | _next_stun(foe)
    if stat_lines.grouped(foe):
        waiting = foe["to_act"] if foe["acted_in"] == round else stat_lines.health_left(foe)
        changed["to_act"] = max(waiting - 1, 0)
    return changed | {"acted_in": round}


def _next_stun(foe: Foe) -> dict[str, int]:
    return {"stunned": 1, "more_stuns": foe["more_stuns"] - 1} if foe["more_stuns"] else {}


def passed(foe: Foe, round: int) -> dict[str, int]:
    """The numbers that change when its chance to act in this round has gone by."""
    return {} if foe["acted_in"] == round else after_action(foe, round)


def _pass_stat_lines(fight: Fight, round: int) -> None:
    for foe in fight.foes:
        if not foe.hidden and any(foe[name] for name in _UNTIL_ACTION):
            foe.stats |= passed(foe, round)


def pass_sheets(fight: Fight, ids: Iterable[str]) -> None:
    """Only those for whom it ends something are troubled."""
    waiting = [who for who in ids if turns.waits_for_action(state_of(fight.builds[who]))]
    if waiting:
        fight.builds = fight.on_sheets("pass-action", waiting, Params())


def _sheets(fight: Fight, side: Side | None = None) -> list[str]:
    found = [one for one in fight.combatants if one.id in fight.builds]
    return [one.id for one in found if side in (None, one.side)]


def begin_fight(fight: Fight) -> None:
    """Whoever attacked before the encounter began starts it with a turn of their own."""
    early = [who for who in _sheets(fight) if state_of(fight.builds[who]).acted]
    if early:
        fight.builds = fight.on_sheets("end-turn", early, Params())


def begin_side(fight: Fight) -> None:
    """As the second side starts, the first has had its actions."""
    holds.release(fight)
    first = fight.encounter.order[0].side
    if not side_has_acted(fight, first):
        return
    pass_sheets(fight, _sheets(fight, first))
    if first == "foes":
        _pass_stat_lines(fight, fight.encounter.round)


def end_round(fight: Fight) -> None:
    """The encounter's `round` is already the next."""
    if not side_has_acted(fight, "foes"):
        _pass_stat_lines(fight, fight.encounter.round - 1)
    for foe in fight.foes:
        foe.stats |= {name: 0 for name in _FOR_A_TURN if foe[name]}
        foe.stats |= {name: foe[name] - 1 for name in _COUNTED_DOWN if foe[name]}
        if not foe["stunned"]:
            foe.stats |= _next_stun(foe)


def end_fight(fight: Fight) -> None:
    """For the stat lines that stay at the table."""
    for foe in fight.foes:
        foe.stats = {name: n for name, n in foe.stats.items() if name not in _FOR_A_FIGHT}
