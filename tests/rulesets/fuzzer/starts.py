"""Where the fuzzers start from, beyond a game's demo."""

from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path

from rulesets.core import Item
from tests.rulesets import chaos
from tests.rulesets.making import draft


@dataclass(frozen=True, kw_only=True)
class Start:
    """The demo's first character under these house rules, with all the gear and many points.

    `every` is the rank held in every entry of a kind, and `ranks` are other traits. `presses` are
    made first, each written as an action and its fields. They do not count as successes.
    """

    options: dict = field(default_factory=dict)
    every: dict = field(default_factory=dict)
    ranks: dict = field(default_factory=dict)
    presses: tuple = ()

    def build(self, game):
        traits = chaos.demo_plans(game)[0]["characters"][0]["file"]["traits"]
        traits = {trait: rank for trait, rank in traits.items() if not game.is_force(trait)}
        for entry in game.stock:
            if entry.kind in self.every:
                traits[entry.id] = self.every[entry.kind]
        build = draft(game.key, traits | self.ranks, options=self.options, as_is=True)
        wares = game.catalogue(build.rules)
        return replace(
            build,
            in_play=True,
            gear=tuple(Item(key=ware.key, name=ware.name, equipped=True) for ware in wares),
            balances={currency.key: 50 for currency in game.currencies},
        )


@dataclass(frozen=True, kw_only=True)
class Fuzzing:
    """A game's `FUZZING`, in `tests/rulesets/<key>/fuzzing.py`.

    `starts` can reach what the demo's characters cannot. `no_longer_offered` are released actions
    that no page offers any more, each with a test of its own. The presses `before_the_table` are
    made on a sheet before the GM opens it, and those `at_the_table` are the GM's first moves.
    `seldom_reached` are moves that random presses seldom reach, which the game's browser test
    makes from the table.
    """

    starts: list = field(default_factory=list)
    no_longer_offered: set = field(default_factory=set)
    before_the_table: tuple = ()
    at_the_table: tuple = ()
    seldom_reached: set = field(default_factory=set)


def fuzzing_of(game):
    if not (Path(__file__).parent.parent / game.key / "fuzzing.py").exists():
        return Fuzzing()
    return import_module(f"tests.rulesets.{game.key}.fuzzing").FUZZING


def read_presses(presses):
    """Each as (action, fields)."""
    for action, *pairs in map(str.split, presses):
        yield action, dict(pair.split("=") for pair in pairs)
