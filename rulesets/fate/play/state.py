"""A character's play state. These fields are stored, so their names are permanent."""

from collections.abc import Sequence
from itertools import count
from typing import Annotated, Literal, Self

from pydantic import Field

from rulesets.core import Build
from rulesets.core.play import State, read_state
from rulesets.core.text import counted

MOST = 99  # of anything counted: fate points, shifts, free invokes
MOST_ASPECTS = 40
MOST_HITS = 20  # that wait outside an attack
PAST_SCENES = 10  # whose boxes are remembered for hits that still wait
RATING = 20  # the furthest that a typed rating or modifier goes either way

Words = Annotated[str, Field(max_length=200)]
Id = Annotated[str, Field(max_length=400)]
Count = Annotated[int, Field(ge=0, le=MOST)]
Rating = Annotated[int, Field(ge=-RATING, le=RATING)]
Boxes = Annotated[tuple[Annotated[int, Field(ge=1, le=9)], ...], Field(max_length=9)]
Stress = Annotated[dict[Id, Boxes], Field(max_length=100)]
GainedKind = Literal["scene", "boost", "lasting", "campaign", "against"]


class Gained(State):
    """An aspect picked up in play. The free invokes of one `against` you are the opposition's."""

    text: Words
    kind: GainedKind = "scene"


class Earned(State):
    """A free invoke that an attack won: a boost, or one on a consequence that it dealt.

    `mark` is that of the winner's roll, and `number` tells apart several from one roll.
    """

    mark: int
    number: int = 0
    text: Words
    boost: bool = True

    @property
    def key(self) -> str:
        return f"earned:{self.mark}:{self.number}"


class Consequence(State):
    """`free` is the opposition's free invokes. With None, `PlayState.invokes` has them."""

    text: Words
    recovering: bool = False
    free: Count | None = None


class Hit(State):
    """Shifts that still need absorbing. A hit can use one box, and none once it is `boxed`.

    One that is `late` has outlasted its scene, and then `later` more.
    """

    track: Id
    shifts: Count
    boxed: bool = False
    late: bool = False
    later: Count = 0

    @property
    def scenes_ago(self) -> int:
        return self.late + self.later

    def a_scene_later(self) -> Self:
        return self.but(late=True, later=min(self.scenes_ago, MOST))


class Roller(State):
    """How the next roll is set up. `sabers` is whether Lightsaber displaces Fight."""

    skill: Id = ""
    against: Rating = 2
    opposed: bool = False
    modifier: Rating = 0
    bonuses: tuple[Id, ...] = Field(default=(), max_length=50)
    sabers: bool = False


class ForceEffect(State):
    """A Force effect. `portion` is how much of it each Will roll takes on, with Sorcery.

    Its `movement` is its target's or, in a `leap`, the Force user's own.
    """

    name: Words = ""
    skill: Id = "extra-skill:force/alter"
    weapon: int = Field(default=0, ge=0, le=RATING)
    movement: int = Field(default=0, ge=0, le=10)
    duration: int = Field(default=0, ge=0, le=RATING)
    zones: int = Field(default=0, ge=0, le=10)
    aspect: bool = False
    defence: bool = False
    block: bool = False
    prophecy: bool = False
    leap: bool = False
    portion: int = Field(default=0, ge=0, le=RATING)


class Casting(State):
    """An effect under way. `mark`, `total` and `shifts` are those of its latest roll.

    Once it is `aimed`, an attack deals its hit and its push, and only its other parts are left.
    """

    effect: ForceEffect
    stage: Literal["will", "skill"] = "will"
    progress: Count = 0
    mark: int = 0
    total: int = 0
    shifts: int = 0
    aimed: bool = False


class Lasting(State):
    """A Force effect that is running. `rounds` to come, or None if it lasts the scene.

    `moved` is the zones by which it has thrown its bearer.
    """

    name: Words
    weapon: Count = 0
    defence: Count = 0
    moved: Count = 0
    rounds: Count | None = None

    @property
    def gives(self) -> list[str]:
        found = []
        if self.weapon:
            found.append(f"Weapon:{self.weapon}")
        if self.defence:
            found.append(f"+{self.defence} to defend")
        if self.moved:
            found.append(f"Moved {counted(self.moved, 'zone')}")
        return found

    @property
    def kind(self) -> tuple[bool, bool, bool]:
        """What it does, whatever the amounts."""
        return (self.weapon > 0, self.defence > 0, self.moved > 0)

    @property
    def summary(self) -> str:
        if not self.gives:
            return self.name
        return f"{', '.join(self.gives)} ({self.name})"


class Ship(State):
    scale: Words = ""
    lightspeed: bool = True
    distance: int = Field(default=0, ge=0, le=1_000_000)


class Network(State):
    """`backup_mark` is the roll, if any, that is trying to found a new backup base."""

    backup_lost: bool = False
    backup_mark: int = 0
    purge: Literal["", "Ongoing Purge", "Demoralized", "Depopulated"] = ""


class PlayState(State):
    """All that play changes about a character.

    `fate_points` is None until first changed, which counts as refresh.
    `stress` has each track's ticked boxes, and `invokes` each aspect's free invokes, by its text.
    `aim` is the attacking token and its target on the battle board, and `gm_aim` is a GM's own.
    An attack's result writes `earned` and an invoke writes `earned_spent`, so that the result can
    be taken back after the invoke.
    `scenes` counts those that have ended, and `past_stress` has the boxes as the last left them.
    `older_stress` has those of the scenes before it, the latest first.
    `fired` has the exchange in which each of the ship's Guns skills last fired.
    """

    fate_points: Count | None = None
    stress: dict[Id, Boxes] = Field(default_factory=dict, max_length=100)
    consequences: dict[Id, Consequence] = Field(default_factory=dict, max_length=200)
    hit: Hit | None = None
    later_hits: tuple[Hit, ...] = Field(default=(), max_length=MOST_HITS)
    taken_out: tuple[Id, ...] = Field(default=(), max_length=100)
    aspects: tuple[Gained, ...] = Field(default=(), max_length=MOST_ASPECTS)
    invokes: dict[Words, Count] = Field(default_factory=dict, max_length=400)
    earned: tuple[Earned, ...] = Field(default=(), max_length=MOST_ASPECTS)
    earned_spent: tuple[Id, ...] = Field(default=(), max_length=MOST)
    roller: Roller = Roller()
    fallen: bool = False
    effect: ForceEffect = ForceEffect()
    casting: Casting | None = None
    lasting: tuple[Lasting, ...] = Field(default=(), max_length=MOST_ASPECTS)
    ship: Ship = Ship()
    network: Network = Network()
    aim: tuple[int, int] = (0, 0)
    gm_aim: tuple[int, int] = (0, 0)
    scenes: int = Field(default=0, ge=0)
    past_stress: dict[Id, Boxes] = Field(default_factory=dict, max_length=100)
    older_stress: tuple[Stress, ...] = Field(default=(), max_length=PAST_SCENES)
    fired: dict[Id, int] = Field(default_factory=dict, max_length=100)

    @property
    def hits(self) -> tuple[Hit, ...]:
        """All that wait outside an attack, the oldest first."""
        return (self.hit, *self.later_hits) if self.hit else self.later_hits

    def with_hits(self, hits: Sequence[Hit]) -> Self:
        return self.but(hit=next(iter(hits), None), later_hits=hits[1:])

    @property
    def ended_scenes(self) -> list[Stress]:
        """The boxes as each scene left them, the latest first."""
        return [self.past_stress, *self.older_stress]

    def with_ended_scenes(self, ended: Sequence[Stress]) -> Self:
        return self.but(past_stress=ended[0], older_stress=ended[1:PAST_SCENES])

    @property
    def force_defence(self) -> Lasting | None:
        """The strongest that is running, which alone counts."""
        defences = [effect for effect in self.lasting if effect.defence]
        return max(defences, key=lambda effect: effect.defence, default=None)

    @property
    def in_effect(self) -> list[Lasting]:
        """What is running, less any defence that does not count."""
        best = self.force_defence
        found = [one if one == best else one.but(defence=0) for one in self.lasting]
        return [
            one for one, was in zip(found, self.lasting, strict=True) if one.gives or one == was
        ]

    def with_lasting(self, running: Lasting) -> Self:
        """It renews one of the same name and kind, and is numbered if another kind has its name.

        In a full list, the oldest makes room.
        """
        taken = {other.name for other in self.lasting if other.kind != running.kind}
        name = running.name
        numbers = count(2)
        while name in taken:
            name = f"{running.name[:190]} {next(numbers)}"
        others = [other for other in self.lasting if other.name != name]
        return self.but(lasting=[*others, running.but(name=name)][-MOST_ASPECTS:])

    def free_invokes_on(self, consequence: Consequence) -> int:
        if consequence.free is None:
            return self.invokes.get(consequence.text, 0)
        return consequence.free


def state_of(build: Build) -> PlayState:
    return read_state(PlayState, build.play)
