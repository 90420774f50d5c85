"""The play state. Pools are stored as what has been used, so that an advance tops them up."""

from typing import Annotated, Literal

from pydantic import Field

from rulesets.core import Build
from rulesets.core.play import State, read_state
from rulesets.core.traits import KEY_LENGTH, MAX_RANK

ACTIVE_LIMIT = 3
MAX_DAMAGE = 10 * MAX_RANK + 20  # the health of the strongest that a file can describe

Key = Annotated[str, Field(max_length=KEY_LENGTH)]
Keys = Annotated[tuple[Key, ...], Field(max_length=200)]
Small = Annotated[int, Field(ge=0, le=30)]
Used = Annotated[int, Field(ge=0, le=MAX_DAMAGE)]
Modifier = Annotated[int, Field(ge=-30, le=30)]


class Situation(State):
    """The switches. A player sets each one freely, and none is logged.

    Those about a target, a threat or an enemy ship are read only by `switched.py`.
    """

    weapon: Key = "bare-hands"
    armour_rating: Small = 0
    stunned: bool = False
    melee: bool = False

    target: Literal["named", "supermook", "mook"] = "named"
    target_defence: Small = 0
    target_cover: Small = 0
    target_parry: Small = 0
    target_armour_rating: Small = 0
    target_other_armour: Small = 0
    target_wounds: Annotated[int, Field(ge=0, le=2)] = 0
    charging: bool = True
    attack_modifier: Modifier = 0

    threat: Literal["gun", "armed", "barehanded", "missile", "force"] = "gun"
    nominated: bool = False
    cover: Small = 0

    attribute: Key = "perception"
    skill: Key = "observation"
    purpose: Literal[
        "usual", "social", "civilised", "sneaking", "acrobatics", "jump", "reaction", "resisting"
    ] = "usual"
    grade: Literal["easy", "normal", "hard"] = "normal"
    needed: Annotated[int, Field(ge=1, le=30)] = 1
    modifier: Modifier = 0

    ship: Key = ""  # empty for the character's own
    enemy: Key = ""
    enemy_rank: Literal["pilot", "superpilot", "ace", "capital"] = "pilot"
    enemy_damage: Used = 0
    turret: bool = False
    hazard: Small = 0  # the difficulty of a Thrust or Manoeuvrability check


class UshState(Situation):
    """The switches, and all that only an action changes."""

    active: Keys = ()
    tapped: Keys = ()
    spent: Keys = ()
    alternatives: Keys = ()  # schticks set to their other bonus, as Block to Armour
    cockpit: Keys | None = None  # active pilot schticks, once the player has chosen
    # The mastery effects in use, with the Force points spent on each.
    invoked: Annotated[dict[Key, Used], Field(max_length=200)] = Field(default_factory=dict)
    attacked: bool = False  # this turn
    dodged: bool = False  # whether this turn's one forced miss has been used
    nominee: Key = ""  # the enemy picked out this turn
    forgone: Literal["", "ranged", "melee"] = ""  # what this turn's attack was given up to dodge
    refreshed: Small = 0  # schticks restored this turn
    turn: Annotated[int, Field(ge=0)] = 0

    damage: Used = 0
    ship_damage: Used = 0
    borrowed_damage: Used = 0  # to a ship that is not their own
    force_used: Used = 0
    fortune_used: Used = 0
    rerolls_used: Used = 0
    premonition_used: bool = False
    treated: bool = False
    gave_treatment: bool = False
    revitalised: bool = False


def state_of(build: Build) -> UshState:
    return read_state(UshState, build.play)


def at_rest(state: UshState, *kept: str) -> UshState:
    """The state with every switch as it began, except what is worn, held, flown or `kept`."""
    lasting = {"weapon", "armour_rating", "ship", *kept}
    switches = Situation.model_fields.items()
    return state.but(**{name: one.default for name, one in switches if name not in lasting})


def without(keys: tuple[str, ...], *dropped: str) -> tuple[str, ...]:
    return tuple(key for key in keys if key not in dropped)
