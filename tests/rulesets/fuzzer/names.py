"""The action names that the app answers to, in a game."""

from rulesets.core import tracker
from rulesets.core.gear import GEAR_ACTIONS

# The views answer these two themselves.
UNDO_LAST = "undo-last"
UNDO_MOVE = "undo-move"


def sheet_actions(game):
    return {*game.play.actions, *GEAR_ACTIONS, UNDO_LAST}


def table_moves(game):
    return {*tracker._MOVES, *game.encounter.moves, *game.encounter.foe_moves, UNDO_MOVE}
