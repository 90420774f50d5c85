"""The play state. Pools are stored as what has been used, so that an advance tops them up."""

from typing import Annotated, Literal

from pydantic import Field

from rulesets.core import Build
from rulesets.core.play import State, read_state
from rulesets.core.traits import KEY_LENGTH, MAX_RANK

ACTIVE_LIMIT = 3
BARE_HANDS = "bare-hands"
MOST_LISTED = 120  # of a turn's attacks, which a pool of 100 dice can make a long chain of
MAX_DAMAGE = 10 * MAX_RANK + 20  # the health of the strongest that a file can describe

Key = Annotated[str, Field(max_length=KEY_LENGTH)]
Keys = Annotated[tuple[Key, ...], Field(max_length=200)]
Small = Annotated[int, Field(ge=0, le=30)]
Used = Annotated[int, Field(ge=0, le=MAX_DAMAGE)]
Modifier = Annotated[int, Field(ge=-30, le=30)]
Name = Annotated[str, Field(max_length=400)]
Names = Annotated[tuple[Name, ...], Field(max_length=MOST_LISTED)]
Dice = Annotated[int, Field(ge=-MAX_DAMAGE, le=MAX_DAMAGE)]
Turn = Annotated[int, Field(ge=0)]


class Made(State):
    """An attack that was made this turn. A `target` is an id, which typed numbers lack."""

    target: Key = ""
    target_name: Name = ""
    weapon: Key = ""  # empty for a Force attack
    on_mook: bool = False  # or on a supermook
    bonus: Key = ""  # which bonus attack it was, if it was one
    stunned: bool = False


class BonusAttack(State):
    """A further attack that may be made, with `dice` more. With no `target`, anyone will do.

    One that is `in_action` is part of the turn's own action, and so shares its stun.
    """

    key: Key = ""
    source: Name = ""
    dice: Dice = 0
    target: Key | None = None
    target_name: Name = ""
    on_another_mook: bool = False
    in_action: bool = True
    waits: Small = 0  # the ends of turns that it outlasts
    by_the_force: bool = False  # it is any Force attack, and `discount` points cheaper
    discount: Small = 0


class Hold(State):
    """Someone whom `source` has by the throat, and last choked in this `turn`."""

    source: Name = ""
    target: Key = ""
    target_name: Name = ""
    turn: Turn = 0
    damage: Used | None = None  # for each further turn, or None for a mook, who dies


class Held(State):
    """Being choked by whoever has the id `by`, which a typed attacker lacks."""

    source: Name = ""
    by: Key = ""
    by_name: Name = ""
    successes: Used = 0  # that an escape must beat


class Situation(State):
    """The switches. A player sets each one freely, and none is logged.

    Those about a target, a threat or an enemy ship are read only by `switched.py`.
    """

    weapon: Key = BARE_HANDS  # that of a carried piece, or else of a listed weapon
    armour_rating: Small = 0
    stunned: bool = False
    knocked: bool = False  # back, so that the next action is lost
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
    listener: Name = ""  # whom a social roll is made on, if they have been tempted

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
    overruled: bool = False  # a GM has let the loadout break its limits
    alternatives: Keys = ()  # schticks set to their other bonus, as Block to Armour
    cockpit: Keys | None = None  # active pilot schticks, once the player has chosen
    # The mastery effects in use, with the Force points spent on each.
    invoked: Annotated[dict[Key, Used], Field(max_length=200)] = Field(default_factory=dict)

    acted: bool = False  # this turn's action has been taken, or has gone by
    attacked: bool = False  # this turn's main attack has been made
    gave_up: Name = ""  # what this turn's action went on, if that leaves no attack
    made: Annotated[tuple[Made, ...], Field(max_length=MOST_LISTED)] = ()
    hits: Used = 0  # in a row from this turn's main attack, counted for schticks that ask
    cleaved: Used = 0  # the successes of this turn's blow that dropped two mooks
    earned: Annotated[tuple[BonusAttack, ...], Field(max_length=MOST_LISTED)] = ()
    last_targets: Keys = ()  # of the turn before
    hold: Hold | None = None
    held: Held | None = None
    more_stuns: Used = 0  # the turns of stun that follow the present one
    disrupted: Used = 0  # turns, this one included, with only the powers that need no other
    deflecting: Name = ""  # what this turn's action went on, to turn slow missiles
    shrouded: Name = ""  # what hides the character's mind for the scene
    lapsed: Name = ""  # what has put the blade schticks out of use
    # The type of schtick that was used in `style_turn`. Nothing clears it, so that the end of a
    # turn does not stand in the way of undoing a hit.
    style: Key = ""
    style_turn: Turn = 0
    exposed: Annotated[dict[Name, Dice], Field(max_length=200)] = Field(default_factory=dict)

    dodged: bool = False  # whether this turn's one forced miss has been used
    nominee: Key = ""  # the enemy picked out this turn
    forgone: Literal["", "ranged", "melee", "both"] = ""  # what the attack was given up to dodge
    # The enemies whose pools are halved this turn, each with what does it.
    evaded: Annotated[dict[Key, Name], Field(max_length=200)] = Field(default_factory=dict)
    reflected: Used = 0  # shots, this turn
    covering: Name = ""  # what covers friends this turn
    covered: Name = ""  # what makes ranged attackers need 6s this turn, from a friend
    protects: Keys = ()  # those who share the character's defences this turn
    guard: Key = ""  # whose defences the character shares this turn
    guard_name: Name = ""
    waived: Keys = ()  # the questions that a group's attacks no longer ask this turn
    open_to: Keys = ()  # the stat lines that have earned a bonus attack on the character this turn
    shield: Used = 0  # the mooks' successes that are still to be ignored in this fight
    grips: Used = 0  # how often the character has been gripped in this fight
    refreshed: Small = 0  # schticks restored this turn
    turn: Turn = 0

    damage: Used = 0
    ship_damage: Used = 0
    borrowed_damage: Used = 0  # to a ship that is not their own
    force_used: Used = 0
    fortune_used: Used = 0
    rerolls_used: Used = 0
    premonition_used: bool = False
    story_begun: bool = False  # they have acted in this story; noted only for those who foresee
    # How often each person has been tempted, which outlasts a story.
    tempted: Annotated[dict[Name, Used], Field(max_length=200)] = Field(default_factory=dict)
    newly_tempted: Names = ()  # since the last story
    dominated: Names = ()
    domination: Used = 0  # the Force points spent on it in this story
    treated: bool = False
    gave_treatment: bool = False
    revitalised: bool = False


class PartyState(State):
    """What the table tells every sheet: the encounter's turn in which the Ace was last drawn."""

    refresh_turn: Turn = 0


def state_of(build: Build) -> UshState:
    return read_state(UshState, build.play)


def at_rest(state: UshState, *kept: str) -> UshState:
    """The state with every switch as it began, except what is worn, held, flown or `kept`."""
    lasting = {"weapon", "armour_rating", "ship", *kept}
    switches = Situation.model_fields.items()
    return state.but(**{name: one.default for name, one in switches if name not in lasting})


def cleared(state: UshState, *names: str) -> UshState:
    """The state with these fields as they began."""
    fields = UshState.model_fields
    return state.but(**{n: fields[n].get_default(call_default_factory=True) for n in names})


def without(keys: tuple[str, ...], *dropped: str) -> tuple[str, ...]:
    return tuple(key for key in keys if key not in dropped)
