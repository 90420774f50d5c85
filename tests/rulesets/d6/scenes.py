"""A character at the table, with actions applied as the app applies them."""

import json
from dataclasses import replace
from random import Random

from rulesets.core import Item
from rulesets.core.ledger import posted, transfer
from rulesets.core.play import Params, Scene
from rulesets.d6.play import PLAY
from rulesets.d6.play.checks import Check
from rulesets.d6.play.state import state_of
from tests.rulesets.making import draft

ATTRIBUTES = ("dexterity", "knowledge", "mechanical", "perception", "strength", "technical")


def stored(state):
    return json.loads(state.model_dump_json())


def person(traits=(), gear=(), cp=5, species="human", play=None, **rest):
    """3D in every attribute, unless the traits say otherwise."""
    plain = {f"species:{species}": 1} | {f"attribute:{key}": "3D" for key in ATTRIBUTES}
    build = draft("d6", plain | dict(traits), as_is=True, **rest)
    items = tuple(Item(key=key, name=key, equipped=True) for key in gear)
    return replace(build, gear=items, balances={"cp": cp}, play=play or {})


def starship(model, traits=(), **rest):
    return draft("d6", {f"ship:{model}": 1} | dict(traits), kind="ship", name="Kestrel", **rest)


class Table:
    def __init__(self, build, **others):
        self.build, self.others, self.roll, self.dice = build, others, None, Random(2)

    @property
    def scene(self):
        return Scene(self.build, others=self.others, roll=self.roll)

    @property
    def state(self):
        return state_of(self.build)

    @property
    def check(self):
        return Check.model_validate(self.roll.data)

    @property
    def cp(self):
        return self.build.balances["cp"]

    @property
    def at_work(self):
        return [effect.name for effect in self.state.effects]

    def do(self, action, **fields):
        params = Params({name: str(value) for name, value in fields.items()})
        scene = self.scene if action in PLAY.party_actions else replace(self.scene, others={})
        outcome = PLAY.actions[action](scene, params, self.dice)
        build = posted(self.build, transfer(self.build, outcome.amounts))
        if outcome.state is not None:
            build = replace(build, play=stored(outcome.state))
        self.build = build if outcome.gear is None else replace(build, gear=outcome.gear)
        for who, state in outcome.others.items():
            self.others[who] = replace(self.others[who], play=stored(state))
        if outcome.roll:
            self.roll = replace(outcome.roll, data=json.loads(json.dumps(outcome.roll.data)))
        PLAY.validate(self.build)
        return outcome

    def code(self, pool):
        return PLAY.explain(self.scene, pool).shown

    def working(self, pool):
        return {t.label: t.amount for t in PLAY.explain(self.scene, pool).terms if t.counted}

    def reminders(self, pool):
        return " ".join(PLAY.explain(self.scene, pool).notes)

    def panel(self, tab):
        return PLAY.panel(self.scene, tab)


def jedi(force="3D", powers=(), **rest):
    """Each power named has 1D bought in it."""
    traits = {"force-attribute:force": force} | {f"power:{key}": "1D" for key in powers}
    return Table(person(traits | rest.pop("traits", {}), **rest))
