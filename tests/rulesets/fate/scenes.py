"""Characters for the Fate tests, and a seat at a table to play them from."""

from dataclasses import replace
from random import Random

from rulesets.core.play import Params, Scene
from rulesets.fate import RULESET
from rulesets.fate.play.checks import Check
from rulesets.fate.play.party_state import PartyState
from rulesets.fate.play.state import state_of
from tests.rulesets.making import verdict

CONCEPT = "aspect:high-concept:Smuggler with a conscience"
ASPECTS = {
    CONCEPT: 1,
    "aspect:trouble:Owes the wrong people": 1,
    "aspect:other:Never runs": 1,
    "aspect:other:Raised on a freighter": 1,
    "aspect:other:Knows a guy": 1,
}
_PYRAMID = ["drive", "shoot", "will", "deceive", "contacts", "notice"]
_PYRAMID += ["physique", "athletics", "rapport", "crafts"]
SKILLS = {
    f"skill:{key}": rating
    for key, rating in zip(_PYRAMID, [4, 3, 3, 2, 2, 2, 1, 1, 1, 1], strict=True)
}


def extra(key, **ratings):
    skills = {f"extra-skill:{key}/{name.replace('_', '-')}": r for name, r in ratings.items()}
    return {f"extra:{key}": 1, **skills}


PERSON = ASPECTS | SKILLS
CAPTAIN = PERSON | extra("starship", speed=2, stealth=1, shields=1, sensors=1, guns=1)
JEDI = PERSON | extra("force", alter=2, control=2, resolve=1, lightsaber=1)
GENERAL = PERSON | extra("army", generals=2, fleets=2, fear=1, numbers=1)
SPY = PERSON | extra("spies", network=2, resources=2, internal_affairs=1, slicers=1)


def milestone(name):
    return {"award": {"milestone": name}}


def after(traits, *history, **rest):
    return verdict("fate", traits, history=list(history), **rest)


class FateDriver:
    """Applies each outcome as the app would, through JSON."""

    def __init__(self, traits, **rest):
        self.scene = Scene(after(traits, as_is=True, **rest).build, id="me")
        self.rng = Random(4)

    def do(self, action, **fields):
        sent = {k: v if isinstance(v, list) else str(v) for k, v in fields.items()}
        outcome = RULESET.play.actions[action](self.scene, Params(sent), self.rng)
        scene = self.scene
        build = scene.build
        if outcome.state:
            build = replace(build, play=outcome.state.model_dump(mode="json"))
        if outcome.notes is not None:
            build = replace(build, notes=outcome.notes)
        shared = outcome.shared.model_dump(mode="json") if outcome.shared else scene.shared
        self.scene = replace(scene, build=build, shared=shared, roll=outcome.roll or scene.roll)
        return outcome

    def panel(self, tab):
        return RULESET.play.panel(self.scene, tab)

    @property
    def shown(self):
        return RULESET.play.show_roll(self.scene.roll, self.scene)

    @property
    def state(self):
        return state_of(self.scene.build)

    @property
    def check(self):
        return Check.model_validate(self.scene.roll.data)

    @property
    def battle(self):
        return self.scene.shared_state(PartyState).battle
