"""Whatever is pressed, in whatever order, the sheet refuses clearly or stays lawful."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from rulesets.core import BadInput
from rulesets.core.play import Params
from rulesets.ush import RULESET
from rulesets.ush.play.actions.recovery import pools
from tests.rulesets.ush.scenes import TRAINED, Seat

EVERYTHING = {"skill:medicine": 1, "merit:lucky": 1, "merit:starship": 1, "ship:firespray": 1} | {
    entry.id: 2 if entry.kind == "power" else 1
    for entry in RULESET.stock
    if entry.kind in ("power", "schtick")
}
ACTIONS = [*RULESET.play.actions, *["switch", "ready", "tap", "attack", "amend", "mastery"] * 4]


def fields(seat, random):
    def any_key(kind):
        return random.choice([entry.key for entry in RULESET.stock if entry.kind == kind])

    active = random.choice(seat.state.active or ("",))
    typed = {
        "schtick": random.choice([active, any_key("schtick")]),
        "instead": random.choice([active, ""]),
        "how": random.choice((seat.roll and seat.offers()) or [""]),
        "target": random.choice(["named", "supermook", "mook"]),
        "enemy_rank": random.choice(["pilot", "ace", "capital"]),
        "pool": random.choice(["force", "rerolls"]),
        "rating": random.choice(["thrust", "4"]),
        "facilities": "medkit",
    }
    typed |= {kind: any_key(kind) for kind in ("weapon", "mastery", "skill", "power")}
    numbers = ("successes", "damage", "amount", "points", "target_defence", "health")
    return Params(typed | {name: str(random.randint(0, 6)) for name in numbers})


@pytest.mark.parametrize("rank", [3, 9_999, -4])
def test_no_run_of_actions_breaks_the_sheet(rank):
    random = Random(rank)
    seat = Seat(TRAINED | EVERYTHING | {"attribute:strength": rank, "force-attribute:power": rank})
    for _ in range(250):
        action = RULESET.play.actions[random.choice(ACTIONS)]
        with suppress(BadInput):
            outcome = action(seat.scene, fields(seat, random), random)
            state = outcome.state or seat.state
            seat.build = replace(seat.build, play=state.model_dump(mode="json"))
            seat.roll = outcome.roll or seat.roll
        assert list(RULESET.play.problems(seat.build)) == []
        for _, used, size in pools(seat.fighter).values():
            assert 0 <= getattr(seat.state, used) <= size
    for tab in RULESET.play.tabs(seat.build):
        assert 0 <= seat.panel(tab.key)["plan"].chance <= 1
