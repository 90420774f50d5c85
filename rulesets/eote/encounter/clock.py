"""How the table's turns and rounds reach the sheets, the ships and the stat lines.

A slot has no owner, so a character's turn begins when they first act in a round. It is over when
they are done, when the next slot opens, or at the latest when the round ends.
"""

from collections.abc import Mapping, Sequence

from rulesets.core.encounter import Fight, Foe
from rulesets.core.play import Params, read_state
from rulesets.eote.encounter import lasting, stat_lines
from rulesets.eote.encounter.kinds import COOLING, FIRED
from rulesets.eote.models.people import Injury
from rulesets.eote.play import turn_costs
from rulesets.eote.play.hits import Blow, harm_from
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import PlayState, ShipState


def end_turns_taken(fight: Fight) -> None:
    encounter = fight.encounter
    finished = []
    for who in _taking_part(fight, "player", "npc"):
        has_acted = read_state(PlayState, fight.builds[who].play).turn.round == encounter.round
        if has_acted or who in encounter.done:
            finished.append(who)
    _end_turns(fight, finished, encounter.round)


def end_turn(fight: Fight, who: str) -> None:
    _end_turns(fight, [who], fight.encounter.round)


def end_round(fight: Fight) -> None:
    """The encounter already counts the round that is about to open."""
    opening = fight.encounter.round
    _end_turns(fight, _taking_part(fight, "player", "npc"), opening - 1, ends_round=True)
    _run(fight, "ship-round", _taking_part(fight, "ship"), {"round": str(opening)})
    for foe in fight.foes:
        if foe.kind and not foe.hidden and stat_lines.still_standing(foe):
            _suffer(fight, foe)
        _count_down(foe, opening - 1)


def _suffer(fight: Fight, foe: Foe) -> None:
    """What a stat line takes as a round ends. Only the GMs are told the numbers."""
    content = fight.rules.content
    if foe["burning"]:
        harm = harm_from(Blow(hits=[foe["burn_damage"]]), stat_lines.defender(content, foe))
        stat_lines.wound(foe, harm.wounds)
        working = f"{foe.name}: {foe['burn_damage']} damage − {harm.soak} soak."
        fight.say(f"{foe.name} burns.", working)
    for injury in lasting.criticals(content, foe, Injury):
        if injury.bleeds:
            stat_lines.wound(foe, injury.bleeds, injury.bleeds)
            fight.say(f"{foe.name}: {injury.name}.", injury.summary)
    if foe["doomed"] == 1:
        stat_lines.take_out(foe)
    if not stat_lines.still_standing(foe):
        fight.say(f"{foe.name} is out of the fight.")


def _count_down(foe: Foe, number: int) -> None:
    """One that did nothing in the round has still had its turn."""
    lasting.end(foe, lasting.THIS_ROUND)
    if foe["acted_in"] != number:
        lasting.begin_turn(foe)
    for name in [*lasting.TIMED, *(name for name in foe.stats if name.startswith(COOLING))]:
        if foe[name] > 1:
            foe.stats[name] -= 1
        elif foe[name]:
            lasting.end(foe, [name])


def end_for_stat_lines(fight: Fight) -> None:
    """Those that wait unseen outlast the encounter, but what they bore in it does not."""
    for foe in fight.foes:
        passing = [name for name in lasting.SHOWN if name != "doomed"]
        passing += [name for name in foe.stats if name.startswith((FIRED, COOLING))]
        lasting.end(foe, [*passing, "acted_in", "flown", "hull_repaired"])


def end_for_those_who_left(fight: Fight) -> None:
    """Whoever took a turn and then left would carry it into that round of the next encounter."""
    left = [
        who
        for who, build in fight.builds.items()
        if build.kind != "ship" and read_state(PlayState, build.play).turn.round
    ]
    if left:
        fight.builds = fight.on_sheets(fight.game.closing, left, Params())


def forget_ships_that_left(fight: Fight) -> None:
    """A ship lists its range only to those that are still at the table."""
    present = {*fight.builds, *(foe.id for foe in fight.foes)}
    for who in [who for who, build in fight.builds.items() if build.kind == "ship"]:
        for rival in read_state(ShipState, fight.builds[who].play).distances:
            if rival not in present:
                _run(fight, "ship-range", [who], {"rival": rival, "gone": "1"})


def _taking_part(fight: Fight, *kinds: str) -> list[str]:
    sheets = fight.builds.items()
    return [who for who, build in sheets if build.kind in kinds and fight.takes_part(who)]


def _end_turns(fight: Fight, ids: Sequence[str], number: int, *, ends_round: bool = False) -> None:
    """Only a sheet with something to count down is written to."""
    ageing = [
        who
        for who in ids
        if turn_costs.end_turn(InPlay(fight.scene(who)), number, ends_round=ends_round)
    ]
    _run(fight, "end-turn", ageing, {"round": str(number), "ends_round": str(ends_round)})


def _run(fight: Fight, action: str, ids: Sequence[str], fields: Mapping[str, str]) -> None:
    if ids:
        fight.builds = fight.on_sheets(action, ids, Params(fields))
