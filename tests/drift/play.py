"""The sheet in play: roll two dice and a knack against 8. A miss costs a point of Grit."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from random import Random

from pydantic import Field

from rulesets.core import Build, Value
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import (
    Glance,
    Outcome,
    Panel,
    Params,
    PlayRules,
    Rolled,
    Scene,
    State,
    Tab,
    read_state,
)
from rulesets.core.text import integer

TARGET = 8
ACTIONS = ActionRegistry()


class DriftState(State):
    strain: int = Field(default=0, ge=0, le=99)


def chance(rating: int, target: int = TARGET) -> float:
    throws = product(range(1, 7), repeat=2)
    return sum(sum(faces) + rating >= target for faces in throws) / 36


def grit_left(build: Build) -> int:
    strain = read_state(DriftState, build.play).strain
    return max(int(build.values["derived:grit"].shown) - strain, 0)


def knacks(build: Build) -> dict[str, Value]:
    return {key: value for key, value in build.values.items() if key.startswith("knack:")}


@ACTIONS.action("roll")
def roll(scene: Scene, params: Params, dice: Random) -> Outcome:
    offered = knacks(scene.build)
    knack = offered[params.choice("knack", offered)]
    if params.real:
        thrown = integer(params.real, 2, 12, "The total of two dice")
    else:
        thrown = dice.randint(1, 6) + dice.randint(1, 6)
    rating = int(knack.shown)
    hit = thrown + rating >= TARGET
    summary = f"{thrown + rating}, a {'hit' if hit else 'miss'}"
    data = {"thrown": thrown, "rating": rating}
    rolled = Rolled(knack.label, summary, f"{thrown} + {rating}", data, real=bool(params.real))
    if hit or not grit_left(scene.build):
        return Outcome(roll=rolled)
    state = scene.state(DriftState)
    return Outcome(roll=rolled, state=state.but(strain=state.strain + 1))


@ACTIONS.action("rest")
def rest(scene: Scene, params: Params, dice: Random) -> Outcome:
    return Outcome("Rests, and recovers all Grit.", state=DriftState())


@dataclass(frozen=True, kw_only=True)
class PlayPanel(Panel):
    grit_left: int
    grit: Value
    knacks: list[tuple[Value, float]]


@dataclass(frozen=True, kw_only=True)
class RollPanel(Panel):
    thrown: int
    rating: int
    chance: float


class DriftPlay(PlayRules):
    actions = ACTIONS
    group_actions = (("rest", "Rest"),)
    real_dice_hint = "The total of the two dice, such as 7."

    def validate(self, build: Build) -> None:
        read_state(DriftState, build.play)

    def tabs(self, build: Build) -> list[Tab]:
        return [Tab("play", "Play", "shield")]

    def panel(self, scene: Scene, tab: str) -> PlayPanel:
        build = scene.build
        rated = [(knack, chance(int(knack.shown))) for knack in knacks(build).values()]
        return PlayPanel(
            grit_left=grit_left(build), grit=build.values["derived:grit"], knacks=rated
        )

    def show_roll(self, roll: Rolled, scene: Scene | None) -> RollPanel:
        return RollPanel(**roll.data, chance=chance(roll.data["rating"]))

    def glance(self, build: Build) -> Glance:
        left = grit_left(build)
        return Glance(f"Grit {left}", "ok" if left else "down")

    def odds(
        self, pool: str, difficulty: int | None, options: Mapping[str, str]
    ) -> dict[str, float]:
        return {"success": chance(integer(pool, 0, 99, "A rating"), difficulty or TARGET)}
