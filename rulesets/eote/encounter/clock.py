"""How the table's turns and rounds reach the sheets, the ships and the stat lines.

A slot has no owner, so a character's turn begins when they first act in a round. It is over when
the next slot opens, or at the latest when the round ends.
"""

from collections.abc import Sequence

from rulesets.core.encounter import Fight
from rulesets.core.play import Params, read_state
from rulesets.eote.encounter import foe_moves
from rulesets.eote.play import turn_costs
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import PlayState


def end_turns_taken(fight: Fight) -> None:
    encounter = fight.encounter
    finished = []
    for who in _taking_part(fight, "player", "npc"):
        has_acted = read_state(PlayState, fight.builds[who].play).turn.round == encounter.round
        if has_acted or who in encounter.done:
            finished.append(who)
    _end_turns(fight, finished, encounter.round)


def end_round(fight: Fight) -> None:
    """The encounter already counts the round that is about to open."""
    opening = fight.encounter.round
    _end_turns(fight, _taking_part(fight, "player", "npc"), opening - 1)
    _run(fight, "ship-round", _taking_part(fight, "ship"), opening)
    for foe in fight.foes:
        foe_moves.end_maneuvers(foe)


def end_for_those_who_left(fight: Fight) -> None:
    """Whoever took a turn and then left would carry it into that round of the next encounter."""
    left = [
        who
        for who, build in fight.builds.items()
        if build.kind != "ship" and read_state(PlayState, build.play).turn.round
    ]
    if left:
        fight.builds = fight.on_sheets(fight.game.closing, left, Params())


def _taking_part(fight: Fight, *kinds: str) -> list[str]:
    sheets = fight.builds.items()
    return [who for who, build in sheets if build.kind in kinds and fight.takes_part(who)]


def _end_turns(fight: Fight, ids: Sequence[str], number: int) -> None:
    """Only a sheet with something to count down is written to."""
    ageing = [who for who in ids if turn_costs.end_turn(InPlay(fight.scene(who)), number)]
    _run(fight, "end-turn", ageing, number)


def _run(fight: Fight, action: str, ids: Sequence[str], number: int) -> None:
    if ids:
        fight.builds = fight.on_sheets(action, ids, Params({"round": str(number)}))
