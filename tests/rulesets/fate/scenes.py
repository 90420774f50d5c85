"""Characters for the Fate tests, and a driver to play them with."""

from rulesets.fate.play.armies import battle_of
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import state_of
from tests.rulesets.driver import Driver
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


class FateDriver(Driver):
    """Plays a character with these traits, typed in as they are."""

    def __init__(self, traits, **rest):
        super().__init__(after(traits, as_is=True, **rest).build, seed=4)

    @property
    def state(self):
        return state_of(self.build)

    @property
    def check(self):
        return Check.model_validate(self.roll.data)

    @property
    def battle(self):
        return battle_of(self.scene)
