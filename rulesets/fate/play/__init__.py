"""Fate in play: the stored state, the rules of play, the sheet's actions and its panels.

`actions` and `panels` use the modules beside them, and not each other.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from rulesets.core import BadInput, Build, Value
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Glance, Panel, PlayRules, Rolled, Scene, Tab
from rulesets.core.text import integer
from rulesets.fate.play import checks, condition, damage, fate_points, tracks
from rulesets.fate.play.actions import (
    aspects,
    board,
    board_invokes,
    clashes,
    extras,
    force,
    harm,
    network,
    rolls,
    time,
)
from rulesets.fate.play.panels.battle import battle_panel
from rulesets.fate.play.panels.extras import extras_panel
from rulesets.fate.play.panels.force import force_panel
from rulesets.fate.play.panels.play import play_panel
from rulesets.fate.play.panels.roll import roll_panel
from rulesets.fate.play.panels.skills import skills_panel
from rulesets.fate.play.panels.tabs import tabs_of
from rulesets.fate.play.state import MOST, state_of
from rulesets.fate.rules import dice, values

_PANELS: dict[str, Callable[[Scene], Panel]] = {
    "play": play_panel,
    "skills": skills_panel,
    "extras": extras_panel,
    "force": force_panel,
    "battle": battle_panel,
}


class FatePlay(PlayRules):
    actions = ActionRegistry(
        aspects.ACTIONS,
        harm.ACTIONS,
        time.ACTIONS,
        rolls.ACTIONS,
        force.ACTIONS,
        extras.ACTIONS,
        network.ACTIONS,
        board.ACTIONS,
        clashes.ACTIONS,
        board_invokes.ACTIONS,
    )
    party_actions = actions.needing_party
    group_actions = (("end-scene", "End the scene"), ("new-session", "Refresh fate points"))
    real_dice_hint = dice.REAL_HINT

    def validate(self, build: Build) -> None:
        state_of(build)

    def tabs(self, build: Build) -> Sequence[Tab]:
        return tabs_of(build)

    def panel(self, scene: Scene, tab: str) -> Panel:
        return _PANELS[tab](scene)

    def show_roll(self, roll: Rolled, scene: Scene | None) -> Panel:
        return roll_panel(roll, scene)

    def explain(self, scene: Scene, value: str) -> Value | None:
        if value == checks.LIGHTSABER:  # anyone may be made to roll it
            return values.skill(scene.build, value)
        return super().explain(scene, value)

    def unanswered(self, build: Build) -> str:
        waiting = damage.open_hits(build, state_of(build))
        return ", ".join(one.summary for one in waiting)

    def glance(self, build: Build) -> Glance:
        figures = (("FP", fate_points.held(build, state_of(build))),)
        return replace(condition.glance(build, tracks.SELF), figures=figures)

    def odds(
        self, pool: str, difficulty: int | None, options: Mapping[str, str]
    ) -> Mapping[str, float]:
        opposed = options.get("opposed", "false")
        if options.keys() - {"opposed"} or opposed not in ("true", "false"):
            raise BadInput(
                "Fate's odds take one option: opposed=true, if the opposition rolls too."
            )
        lead = integer(pool, -MOST, MOST, "A Fate rating") - (difficulty or 0)
        return dice.odds(lead, opposed == "true")._asdict()
