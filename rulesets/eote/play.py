"""The game at the table."""

from collections.abc import Mapping, Sequence
from typing import Any

from rulesets.core import Build
from rulesets.core.play import Glance, PlayRules, Rolled, Scene, Tab
from rulesets.eote.dice import REAL_DICE_HINT, Pool
from rulesets.eote.odds import odds


class Play(PlayRules):
    actions = {}
    real_dice_hint = REAL_DICE_HINT

    def validate(self, build: Build) -> None:
        return None

    def tabs(self, build: Build) -> Sequence[Tab]:
        return ()

    def panel(self, scene: Scene, tab: str) -> Mapping[str, Any]:
        return {}

    def show_roll(self, roll: Rolled, scene: Scene | None) -> Mapping[str, Any]:
        return roll.data

    def glance(self, build: Build) -> Glance:
        return Glance("Unhurt")

    def odds(
        self, pool: str, difficulty: int | None, options: Mapping[str, str]
    ) -> Mapping[str, float]:
        return odds(Pool.parse(pool)).chances
