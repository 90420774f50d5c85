"""Builds for tests, and characters in play with dice that fall as a test says."""

from random import Random

from rulesets.core import Build
from rulesets.core.choices import Bench
from rulesets.ush import RULESET
from rulesets.ush.play import attack, defence, switched
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import RollRequest
from rulesets.ush.play.rolls import plan_for
from tests.rulesets.driver import Driver, params_of
from tests.rulesets.making import draft

BODY = {
    "attribute:strength": 3,
    "attribute:agility": 4,
    "attribute:dexterity": 3,
    "attribute:intelligence": 3,
    "attribute:charisma": 4,
    "attribute:perception": 3,
}
SWORDSMAN = {"template:swordsman": 1, "side:jedi": 1, **BODY}
SCOUNDREL = {"template:scoundrel": 1, **BODY}
# Combat 6, Guns 6, Heavy Weapons 4, Lightsabre 10 and Pilot 5 dice, with Defence 2.
TRAINED = SWORDSMAN | {
    "skill:combat": 2,
    "skill:guns": 3,
    "skill:heavy-weapons": 1,
    "skill:pilot": 2,
}


def blank():
    return RULESET.blank(Build(RULESET.rules()))


def edited(build, *fields, base=None):
    for field, value in fields:
        build = RULESET.edit(Bench(build, base), field, value)
    return build


def brewed(kind, key, **fields):
    return {"kind": kind, "entry": {"key": key, "name": key.title(), **fields}}


class Loaded(Random):
    def __init__(self, faces):
        super().__init__(0)
        self.faces = [int(face) for face in faces.replace(" ", "")]

    def randint(self, low, high):
        return self.faces.pop(0)


class Player(Driver):
    """A character with the schticks and powers named, whose actions take the faces to roll."""

    def __init__(self, traits=TRAINED, *, learned="", mastered="", options=None, **play):
        for name in ("active", "tapped", "spent"):
            play[name] = play.get(name, "").split()
        held = {f"schtick:{key}": 1 for key in (*play["active"], *play["spent"])}
        held |= {f"power:{key}": 1 for key in learned.split()}
        held |= {f"power:{key}": 2 for key in mastered.split()}
        homebrew = play.pop("homebrew", [])
        rest = {"homebrew": homebrew, "gear": play.pop("gear", [])}
        build = draft("ush", traits | held, play=play, options=options or {}, **rest)
        super().__init__(build)

    @property
    def character(self):
        return InPlay.of(self.build)

    @property
    def state(self):
        return self.character.state

    def do(self, action, dice="", /, **fields):
        loaded = Loaded(dice)
        outcome = self.act(action, params_of(fields), loaded)
        assert not loaded.faces, "fewer dice were rolled than the test expected"
        return outcome

    def summary(self, action, dice="", /, **fields):
        return self.do(action, dice, **fields).roll.summary

    def value(self, name):
        return RULESET.values(self.build)[name].shown

    def live(self, name):
        """A number against the target, or the threat, that the switches describe."""
        character = self.character
        state = self.state
        plan = self.plan("attack")
        bonuses = defence.threatened(character, switched.threats(state), nominated=state.nominated)
        damage = attack.damage(character, plan.bonuses)
        values = (plan.pool, plan.hits_on, damage, *defence.guards(character, bonuses))
        return next(value.shown for value in values if value.id == f"derived:{name}")

    def plan(self, kind):
        return plan_for(self.character, RollRequest(kind=kind))

    def offers(self):
        return [amendment.key for amendment in self.shown.amendments]

    def suffers(self, **fields):
        before = self.state.damage
        self.do("hit", **fields)
        return self.state.damage - before
