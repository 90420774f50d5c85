"""The mass combat board on the GM's table. Its moves are the Battle tab's own actions."""

from dataclasses import dataclass
from functools import partial
from random import Random

from rulesets.core import Build
from rulesets.core.actions import ActionRegistry
from rulesets.core.encounter import Fight, Move
from rulesets.core.play import Action, Panel, Params, Scene
from rulesets.fate.encounter import force_defences
from rulesets.fate.encounter.scene_aspects import SceneAspect, own_state, visible
from rulesets.fate.play.actions import board, board_invokes, clashes
from rulesets.fate.play.panels.battle import BoardPanel, board_panel
from rulesets.fate.play.party_state import TABLE
from rulesets.fate.play.state import PlayState


@dataclass(frozen=True, kw_only=True)
class EncounterPanel(Panel):
    """One of the `casters` may give a Force defence to any of the `foes`. Each is (id, name)."""

    aspects: list[SceneAspect]
    board: BoardPanel
    casters: list[tuple[str, str]]
    foes: list[tuple[str, str]]


def panel(fight: Fight) -> EncounterPanel:
    """Players watch the board here, and play on it from their sheets."""
    casters = force_defences.casters(fight)
    return EncounterPanel(
        aspects=visible(fight),
        board=board_panel(_scene(fight), fight.as_gm),
        casters=[(foe.id, foe.name) for foe in casters],
        foes=[(foe.id, foe.name) for foe in fight.foes if casters],
    )


def _scene(fight: Fight) -> Scene:
    """The table as a sheet with no traits, so that it has an aim and an attack of its own."""
    nobody = Build(fight.rules, play={"gm_aim": own_state(fight).aim})
    return Scene(
        nobody, TABLE, fight.shared, fight.builds, as_gm=fight.as_gm, overruling=fight.overruling
    )


def _move(action: Action, fight: Fight, params: Params, dice: Random) -> None:
    outcome = action(_scene(fight), params, dice)
    if isinstance(outcome.state, PlayState):
        fight.keep(own_state(fight).but(aim=outcome.state.gm_aim))
    if outcome.shared:
        fight.shared = outcome.shared.model_dump(mode="json")
    if roll := outcome.roll:
        real = " (real dice)" if roll.real else ""
        fight.say(f"{roll.label}: {roll.summary}.", roll.detail + real)
    elif outcome.note:
        fight.say(outcome.note)


MOVES: dict[str, Move] = {
    name: partial(_move, action)
    for name, action in ActionRegistry(
        board.ACTIONS, clashes.ACTIONS, board_invokes.ACTIONS
    ).items()
    if name != "field-army"  # which needs a sheet
}
