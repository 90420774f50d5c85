"""Characters who can reach what the demo's cannot. A game needs an entry only if it has such."""

from dataclasses import dataclass, field, replace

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


_D6_FORCE = {
    "force-attribute:force": "9D",
    "stat:force-sensitive": 1,
}
_D6_TAFS = {"force-attribute:fortitude": "9D", "force-attribute:grace": "9D"}
_FATE_EVERYTHING = {"extra": 1, "stunt": 1}
_USH_EVERYTHING = {"power": 2, "schtick": 1, "merit": 1}
_USH_RANKS = {"force-attribute:power": 5, "skill:medicine": 3, "ship:firespray": 1}

STARTS = {
    "d6": [
        Start(
            options={"force_system": "attribute"},
            every={"power": "1D"},
            ranks=_D6_FORCE,
            presses=(
                "power-use power=control-pain keep_up=1 real=40",
                "power-use power=enhance-attribute real=27",
            ),
        ),
        Start(
            every={"classic-power": 1},
            ranks={"force-skill:control": "6D"},
            presses=("set wound=wounded", "ship-set ionised=1"),
        ),
        Start(
            options={"force_system": "tafs"},
            every={"classic-power": 1},
            ranks=_D6_TAFS,
            presses=(
                "plan-set method=meld keep_up=1",
                "plan-set power=control-pain on=1",
                "plan-set power=resist-stun on=1",
                "plan-raise",
            ),
        ),
    ],
    "ush": [
        Start(
            every=_USH_EVERYTHING,
            ranks=_USH_RANKS,
            presses=(
                "switch weapon=lightsabre",
                "ready schtick=forward-guard",
                "tap schtick=forward-guard",
                "end-turn",
                "stow schtick=forward-guard",
            ),
        ),
        Start(
            every=_USH_EVERYTHING, ranks={"attribute:strength": 9999, "force-attribute:power": 9999}
        ),
        Start(every=_USH_EVERYTHING, ranks={"attribute:strength": -4, "force-attribute:power": -4}),
    ],
    "fate": [
        Start(
            every=_FATE_EVERYTHING,
            presses=(
                "add-army name=Ours side=0 kinds=infantry fear=2",
                "add-army name=Theirs side=1 kinds=infantry",
                "attack attacker=2 target=4 real=2/0",
                "effect weapon=4",
                "force-will real=-4",
            ),
        ),
        Start(
            every=_FATE_EVERYTHING,
            presses=(
                "effect duration=2",
                "force-will real=4",
                "force-skill real=4",
                "force-finish",
                "consequence slot=extra:spies/mild text=Blown",
            ),
        ),
    ],
    "eote": [
        Start(
            every={"talent": 1},
            presses=(
                "destiny-set light=2",
                "roll kind=weapon subject=blaster-pistol real=1s",
            ),
        ),
        Start(
            every={"talent": 1},
            presses=(
                "roll kind=skill subject=cool real=2a",
                "spend buy=boost-next",
            ),
        ),
        Start(
            every={"talent": 1},
            presses=(
                "station station=pilot",
                "ship-set speed=3",
                "turn step=new",
                "crew subject=evasive-maneuvers",
            ),
        ),
    ],
}

# Made on a sheet before the GM opens the table.
BEFORE_THE_TABLE = {"eote": ("destiny-set light=2 dark=2",)}
# Moves that random presses seldom reach. The game's browser test makes them from the table.
SELDOM_REACHED = {"fate": {"fear", "deal"}}


def read_presses(presses):
    """Each as (action, fields)."""
    for action, *pairs in map(str.split, presses):
        yield action, dict(pair.split("=") for pair in pairs)
