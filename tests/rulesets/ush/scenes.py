"""Characters at the table, with dice that fall as a test says."""

from dataclasses import replace
from random import Random

from rulesets.core.play import Params, Scene
from rulesets.ush import RULESET
from rulesets.ush.play.in_play import InPlay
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


class Loaded(Random):
    def __init__(self, faces):
        super().__init__(0)
        self.faces = [int(face) for face in faces.replace(" ", "")]

    def randint(self, low, high):
        return self.faces.pop(0)


class Seat:
    """Plays actions as the app does, keeping the state and the last roll."""

    def __init__(self, traits=TRAINED, *, learned="", mastered="", options=None, **play):
        for name in ("active", "tapped", "spent"):
            play[name] = play.get(name, "").split()
        held = {f"schtick:{key}": 1 for key in (*play["active"], *play["spent"])}
        held |= {f"power:{key}": 1 for key in learned.split()}
        held |= {f"power:{key}": 2 for key in mastered.split()}
        rest = {"options": options or {}, "homebrew": play.pop("homebrew", [])}
        self.build = draft("ush", traits | held, play=play, **rest)
        self.roll, self.others = None, {}

    @property
    def scene(self):
        return Scene(self.build, roll=self.roll, others=self.others)

    @property
    def fighter(self):
        return InPlay.of(self.build)

    @property
    def state(self):
        return self.fighter.state

    def do(self, action, dice="", **fields):
        typed = {k: v if isinstance(v, list) else str(v) for k, v in fields.items()}
        loaded = Loaded(dice)
        outcome = RULESET.play.actions[action](self.scene, Params(typed), loaded)
        assert not loaded.faces, "fewer dice were rolled than the test expected"
        if outcome.state:
            self.build = replace(self.build, play=outcome.state.model_dump(mode="json"))
        self.roll = outcome.roll or self.roll
        return outcome

    def summary(self, action, dice="", **fields):
        return self.do(action, dice, **fields).roll.summary

    def value(self, name):
        return RULESET.values(self.build)[name].shown

    def live(self, name):
        return RULESET.play.explain(self.scene, f"derived:{name}").shown

    def panel(self, tab):
        return RULESET.play.panel(self.scene, tab)

    def offers(self):
        return [a.key for a in RULESET.play.show_roll(self.roll, self.scene)["amendments"]]

    def suffers(self, **fields):
        before = self.state.damage
        self.do("hit", **fields)
        return self.state.damage - before
