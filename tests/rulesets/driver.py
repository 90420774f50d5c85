"""Plays any game's actions as the app does, with no database."""

import json
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from rulesets.core import BadInput, ledger
from rulesets.core.gear import GEAR_ACTIONS
from rulesets.core.overruling import Overruling
from rulesets.core.play import Params, Scene

ME = "me"


def _stored(state):
    return json.loads(state.model_dump_json())


def params_of(fields):
    """Fields as a form sends them: text, or a list of texts."""
    sent = {name: v if isinstance(v, list) else str(v) for name, v in fields.items()}
    return Params(sent)


class Driver:
    """A party by id, the state that it shares, and the last roll. `who` is the one acting.

    All that an action changes goes through JSON, and must then be a valid state of the game.
    """

    def __init__(self, build, *, who=ME, seed=0, **others):
        self.builds = {who: build, **others}
        self.who = who
        self.shared = {}
        self.roll = None
        self.dice = Random(seed)
        self.play = build.ruleset.play
        self._overruling = Overruling()

    @property
    def build(self):
        return self.builds[self.who]

    @build.setter
    def build(self, build):
        self.builds[self.who] = build

    @property
    def others(self):
        return {who: build for who, build in self.builds.items() if who != self.who}

    @property
    def scene(self):
        scene = Scene(self.build, self.who, self.shared, self.others, self.roll)
        return replace(scene, overruling=self._overruling)

    @contextmanager
    def overruling(self, *rules):
        """The GM sets these rules aside for the actions within."""
        self._overruling = Overruling(frozenset(rules))
        yield
        assert set(self._overruling.broken) == set(rules), "a rule was not in the way"
        self._overruling = Overruling()

    def as_(self, who):
        """Pass the turn to another of the party."""
        self.who = who
        return self

    def do(self, action, /, **fields):
        return self.act(action, params_of(fields), self.dice)

    def act(self, action, params, dice):
        scene = self.scene
        if action not in self.play.party_actions:
            scene = replace(scene, others={})
        outcome = (self.play.actions.get(action) or GEAR_ACTIONS[action])(scene, params, dice)
        self._apply(outcome)
        return outcome

    def panel(self, tab):
        return self.play.panel(self.scene, tab)

    @property
    def shown(self):
        """The last roll, as the drawer gets it."""
        return self.play.show_roll(self.roll, self.scene)

    def _validate(self, build):
        """A state that cannot be read back is a fault, and must not pass for a refusal."""
        try:
            self.play.validate(build)
        except BadInput as error:
            raise AssertionError(f"The action stored a bad state: {error}") from None

    def _apply(self, outcome):
        build = ledger.posted(self.build, ledger.transfer(self.build, outcome.amounts))
        build = ledger.posted(build, ledger.receipt_for(build, outcome.ranks, {}))
        if outcome.gear is not None:
            build = replace(build, gear=outcome.gear)
        if outcome.notes is not None:
            build = replace(build, notes=outcome.notes)
        self.build = build
        for who, gear in outcome.others_gear.items():
            self.builds[who] = replace(self.builds[who], gear=gear)
        for who, state in {**outcome.others, self.who: outcome.state}.items():
            if state is not None:
                self.builds[who] = replace(self.builds[who], play=_stored(state))
                self._validate(self.builds[who])
        if outcome.shared is not None:
            self.shared = _stored(outcome.shared)
        if outcome.roll is not None:
            self.roll = replace(outcome.roll, data=json.loads(json.dumps(outcome.roll.data)))
