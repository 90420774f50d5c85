"""The D6 game at the table."""

from collections.abc import Mapping, Sequence
from typing import Any

from rulesets.core import BadInput, Build
from rulesets.core.play import Glance, PlayRules, Rolled, Scene, Tab
from rulesets.d6.play.dice import chance

__all__ = ["PLAY"]


class D6Play(PlayRules):
    actions = {}
    real_dice_hint = "Type the total, or each die with the wild die and its re-rolls first."

    def validate(self, build: Build) -> None:
        return

    def tabs(self, build: Build) -> Sequence[Tab]:
        return ()

    def panel(self, scene: Scene, tab: str) -> Mapping[str, Any]:
        return {}

    def show_roll(self, roll: Rolled, scene: Scene | None) -> Mapping[str, Any]:
        return roll.data

    def glance(self, build: Build) -> Glance:
        return Glance("Healthy")

    def odds(
        self, pool: str, difficulty: int | None, options: Mapping[str, str]
    ) -> Mapping[str, float]:
        from rulesets.d6.codes import parse_code

        if difficulty is None:
            raise BadInput("Give the total to reach, as in --difficulty 15.")
        return {"success": chance(parse_code(pool), difficulty, options.get("wild_one", "count"))}


PLAY = D6Play()
