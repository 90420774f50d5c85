"""Makes a move at the table: one that every game shares, or one of the game's own."""

from random import Random

from rulesets.core.encounter import Fight, Foe, Move
from rulesets.core.enemies import (
    MAX_FOES,
    NAME_LENGTH,
    NOTE_LENGTH,
    add_foe,
    add_npc,
    copy_foe,
    edit_foe,
    hide_foe,
    remove_foe,
)
from rulesets.core.errors import BadInput
from rulesets.core.play import Params
from rulesets.core.turn_order import (
    chosen_place,
    done,
    group,
    insert,
    move_up,
    next_round,
    next_turn,
    place_newcomers,
    redo_initiative,
    sit_out,
    start,
)

# Programs know these by this module's name.
__all__ = [
    "MAX_FOES",
    "NAME_LENGTH",
    "NOTE_LENGTH",
    "PLAYERS_MOVES",
    "add_foe",
    "add_npc",
    "chosen_place",
    "copy_foe",
    "edit_foe",
    "group",
    "hide_foe",
    "insert",
    "move_up",
    "next_round",
    "next_turn",
    "perform",
    "redo_initiative",
    "remove_foe",
    "set_up",
    "sit_out",
    "start",
]

PLAYERS_MOVES = frozenset({"done"})


def perform(fight: Fight, name: str, params: Params, dice: Random) -> None:
    """Make one move, and then give a place to anyone who has joined."""
    game = fight.game
    if name in game.foe_moves:
        foe = fight.foe(params)
        if not foe.kind or name not in _moves_of(fight, foe):
            raise BadInput(f"{foe.name} cannot do that. Reload the page.")
        line = game.foe_moves[name](fight, foe, params, dice)
        secret = line.secret or foe.hidden or params.flag("gm_only")
        fight.say(f"{foe.name}: {line.text}", line.detail, secret)
    elif move := {**_MOVES, **game.moves}.get(name):
        move(fight, params, dice)
    else:
        raise BadInput("The table has no such action. Reload the page.")
    place_newcomers(fight, dice)


def _moves_of(fight: Fight, foe: Foe) -> set[str]:
    offered = {form.action for form in fight.game.forms(fight.rules, foe)}
    return offered | fight.game.unlisted_foe_moves


def set_up(fight: Fight, params: Params, dice: Random) -> None:
    """The GM's choices of how attacks run, which outlast the encounter."""
    encounter = fight.encounter
    params = params.only_changed()
    for name in ("nod", "numbers_shown", "real_dice"):
        if name in params or params.flag("whole"):  # a plain form leaves out an unticked box
            setattr(encounter, name, params.flag(name))


_MOVES: dict[str, Move] = {
    "add-foe": add_foe,
    "add-npc": add_npc,
    "copy-foe": copy_foe,
    "edit-foe": edit_foe,
    "hide-foe": hide_foe,
    "remove-foe": remove_foe,
    "sit-out": sit_out,
    "start": start,
    "initiative": redo_initiative,
    "next-turn": next_turn,
    "next-round": next_round,
    "done": done,
    "set-up": set_up,
    "move-up": move_up,
    "group": group,
}
