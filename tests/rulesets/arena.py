"""Plays any game's fights as the app does, with no database."""

import json
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from rulesets.core import ledger, tracker
from rulesets.core.attacks import Attack, Question
from rulesets.core.encounter import Encounter, Fight
from rulesets.core.fight_changes import state_changes, take_back, write
from rulesets.core.overruling import Overruling
from rulesets.core.participants import attack_rules, bout_between, bout_of, offers_in
from rulesets.core.referee import Referee
from tests.rulesets.driver import params_of


class Arena:
    """Sheets by id, and a table. `last` is the latest attack, which has been through JSON."""

    def __init__(self, *, seed=0, pilots=None, **builds):
        rules = next(iter(builds.values())).rules
        self.dice = Random(seed)
        self.fight = Fight(rules, Encounter(), builds, as_gm=True, pilots=pilots or {})
        self.fight.on_sheets = self._on_sheets
        self.last = None
        self.changes = []

    @property
    def builds(self):
        return self.fight.builds

    def foe(self, who):
        return next(foe for foe in self.fight.foes if foe.id == who)

    @contextmanager
    def overruling(self, *rules):
        """The GM sets these rules aside for the presses within."""
        self.fight.overruling = Overruling(frozenset(rules))
        yield
        assert set(self.fight.overruling.broken) == set(rules), "a rule was not in the way"
        self.fight.overruling = Overruling()

    def move(self, name, /, **fields):
        tracker.perform(self.fight, name, params_of(fields), self.dice)

    def add(self, kind, **fields):
        """Add a stat line, and return its id."""
        self.move("add-foe", kind=kind, **fields)
        return self.fight.foes[-1].id

    def offers(self, attacker, target="", **options):
        bout = bout_between(self.fight, attacker, target)
        bout = replace(bout, weapon=options.get("weapon", ""))
        return {offer.key: offer for offer in offers_in(bout, params_of(options))}

    def attack(self, attacker, target="", /, **fields):
        self.changes = []
        return self._press(Referee.declare, attacker, params_of({"target": target, **fields}))

    def hit(self, target, /, **fields):
        self.changes = []
        return self._press(Referee.by_hand, params_of({"target": target, **fields}))

    @property
    def question(self):
        found = attack_rules(self.fight).resolve(bout_of(self.fight, self.last), self.last)
        assert self.last.stage == "answer" and isinstance(found, Question)
        return found

    def answer(self, choice="", /, **fields):
        return self._press(Referee.answer, self.last, params_of({"choice": choice, **fields}))

    def finish(self):
        """Take the first choice of every question that is left."""
        while self.last.stage == "answer":
            self.answer(words="Some words")
        return self.last

    def nod(self):
        return self._press(Referee.nod, self.last)

    def amend(self, step, action, /, **fields):
        """Run a play action that amends the roll of one of the last attack's steps."""
        taken = self.last.step(step)
        outcome = self.do(taken.who, action, roll=taken.roll, **fields)
        return self._press(Referee.amend, self.last, step, outcome.roll)

    def undo(self):
        """Take back what the last attack did to play states and stat lines."""
        take_back(self.fight, self.changes)

    def do(self, who, action, /, roll=None, **fields):
        return self._act(replace(self.fight.scene(who), roll=roll), action, params_of(fields))

    def _on_sheets(self, action, ids, params):
        for who in ids:
            self._act(replace(self.fight.scene(who), by_table=True), action, params)
        return self.fight.builds

    def _act(self, scene, action, params):
        play = scene.build.ruleset.play
        if action not in play.party_actions:
            scene = replace(scene, others={})
        outcome = play.actions[action](scene, params, self.dice)
        changes = state_changes(self.fight, "shared", "", outcome.shared)
        for who, state in {**outcome.others, scene.id: outcome.state}.items():
            changes += state_changes(self.fight, "sheet", who, state)
        for change in changes:
            write(self.fight, change)
        self.changes += changes
        self._pay(scene.id, outcome)
        return outcome

    def _pay(self, who, outcome):
        build = self.builds[who]
        build = ledger.posted(build, ledger.transfer(build, outcome.amounts))
        if outcome.gear is not None:
            build = replace(build, gear=outcome.gear)
        self.fight.builds = {**self.builds, who: build}

    def _press(self, method, *arguments):
        referee = Referee(self.fight, self.dice)
        attack = method(referee, *arguments)
        self.last = Attack.model_validate(json.loads(attack.model_dump_json()))
        self.changes += referee.changes
        for deed in referee.deeds:
            self._pay(deed.who, deed.outcome)
        for build in self.builds.values():
            build.ruleset.play.validate(build)
        return self.last


class _Unexplored(Exception):
    """The script ran out at a die with this many sides."""


class _Scripted(Random):
    def __init__(self, script):
        super().__init__(0)
        self.script = iter(script)

    def _pick(self, sides):
        for place in self.script:
            return place
        raise _Unexplored(sides)

    def randint(self, low, high):
        return low + self._pick(high - low + 1)

    def choice(self, faces):
        return faces[self._pick(len(faces))]


def every_fall(play, smallest=0.0):
    """Brute force: the chance of each value of `play(dice)`, over every way that its dice can fall.

    Falls rarer than `smallest`, as exploding dice have, are counted under None.
    """
    chances = Counter()
    scripts = [((), 1.0)]
    while scripts:
        script, chance = scripts.pop()
        try:
            value = play(_Scripted(script)) if chance >= smallest else None
        except _Unexplored as unexplored:
            (sides,) = unexplored.args
            scripts += [((*script, place), chance / sides) for place in range(sides)]
        else:
            chances[value] += chance
    return chances
