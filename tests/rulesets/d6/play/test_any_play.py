"""Whatever is pressed, in whatever order, is done or refused, and every tab still opens."""

from contextlib import suppress
from random import Random

import pytest

from rulesets.core import BadInput
from rulesets.d6.play import PLAY
from rulesets.d6.play.power_tables import stock_uses
from tests.rulesets.d6.scenes import Table, jedi, person, starship

CLASSIC = ("control-pain", "resist-stun", "force-lightning")
POWERS = {f"classic-power:{key}": 1 for key in CLASSIC}
TAFS = {"force-attribute:fortitude": "4D", "force-attribute:grace": "4D"}
GEAR = ["weapon:lightsaber", "weapon:frag-grenade", "gear:medpac"]
BUILDS = {
    "attribute": lambda: jedi(powers=stock_uses(), gear=GEAR, cp=99).build,
    "classic": lambda: person({"force-skill:control": "4D"} | POWERS, cp=99),
    "tafs": lambda: person(TAFS | POWERS, cp=99, options={"force_system": "tafs"}),
    "ship": lambda: starship("y-wing"),
}
FIELDS = {
    "pool": ["skill:dodge", "damage:frag-grenade:9", "attack:", "skill:", "power:x", "x"],
    "power": [*stock_uses(), *CLASSIC * 7],
    "effect": ["concentration", *CLASSIC],
    "weapon": ["lightsaber", "unarmed", "Lasers"],
    "method": ["activate", "hurry", "snap", "meld", "snap-meld"],
    "wound": ["healthy", "healthy", "wounded", "dead"],
    "damage": ["0", "12", "light"],
    "name": ["Mist", "Telekinesis"],
    "dice": ["+1D", "-30D"],
    "keep_up": ["1"],
    "on": ["1"],
    "real": ["", "", "1", "30", "9999"],
}


@pytest.mark.parametrize("kind", BUILDS)
def test_random_play_breaks_nothing(kind):
    table, source = Table(BUILDS[kind](), ship=starship("x-wing")), Random(7)
    actions = [*PLAY.actions, *["power-use", "plan-set", "plan-roll", "spend-cp"] * 5]
    for turn in range(600):
        fields = {name: source.choice(v) for name, v in FIELDS.items() if source.random() < 0.7}
        with suppress(BadInput):
            if table.do(source.choice(actions), **fields).roll:
                bars = PLAY.show_roll(table.roll, table.scene)["bars"]
                assert not bars or sum(bar.chance for bar in bars) == pytest.approx(1)
        if turn % 20 == 0:
            assert all(table.panel(tab.key) for tab in PLAY.tabs(table.build))
