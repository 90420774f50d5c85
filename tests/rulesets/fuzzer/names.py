"""The action names that the app answers to, in a game."""

from characters.operations.appeals import ACTIONS as APPEAL_ACTIONS
from characters.operations.attacks import ACTIONS as FIGHT_ACTIONS
from characters.operations.prepared_moves import MOVES as PREPARED_MOVES
from characters.operations.roll_calls import ACTIONS as CALL_ACTIONS
from characters.views.sheet import HANDING_OVER
from rulesets.core import tracker
from rulesets.core.gear import GEAR_ACTIONS

# The views answer these two themselves.
UNDO_LAST = "undo-last"
UNDO_MOVE = "undo-move"
END_TURN = "done"  # the one move of the table's that a sheet sends


def sheet_actions(game):
    return {
        *game.play.actions,
        *GEAR_ACTIONS,
        *HANDING_OVER,
        *FIGHT_ACTIONS,
        *CALL_ACTIONS,
        *APPEAL_ACTIONS,
        UNDO_LAST,
        END_TURN,
    }


def table_moves(game):
    own = {*game.encounter.moves, *game.encounter.foe_moves}
    return {*tracker._MOVES, *PREPARED_MOVES, *own, UNDO_MOVE}
