"""What an attack's steps store, and those whom it reaches."""

from dataclasses import dataclass, replace
from zlib import crc32

from rulesets.core import Build
from rulesets.core.attacks import DECLARED, Attack, Bout, Participant, Step
from rulesets.core.bystanders import bouts_with_others
from rulesets.core.play import State, read_state
from rulesets.fate.attacks import threats
from rulesets.fate.attacks.threats import Threat
from rulesets.fate.play import spies
from rulesets.fate.play.absorbing import Blow
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import PlayState, state_of
from rulesets.fate.play.tracks import PHYSICAL
from rulesets.fate.rules import armour

# The keys of the questions, and of their steps. Two of them are asked of each target.
SHAPE = "shape"
DEFEND = "defend"
INVOKE = "invoke"
STYLE = "style"
ABSORB = "absorb"


class Weakness(State):
    """Free invokes that an attack spends on one of its target's aspects."""

    key: str
    text: str
    count: int

    @property
    def bonus(self) -> int:
        return 2 * self.count


class FreeInvokes(State):
    """Those that `side` held as an attack was made, and may spend on it after a roll.

    They are on an aspect of the participant whose key is `on`, or else of the scene.
    """

    side: str
    on: str = ""
    key: str
    text: str
    count: int

    @property
    def id(self) -> str:
        return str(crc32(f"{self.on} {self.key}".encode()))


class Worn(State):
    """The armour that the target at this `place` had on as an attack was made."""

    place: int
    name: str
    value: int


class Declared(State):
    """What an attack's first step stores. One typed by hand has a `total`, or else `shifts`.

    A Force effect `moves` its targets by some zones, and may cover a `whole_zone`. If a stat line
    makes it, the first step is its Will roll, and the Force roll is `prepared`.
    `scenes` has each target's count of scenes ended, which tells a hit that lands late.
    """

    threat: int = 0
    weapon: int = 0
    total: int | None = None
    shifts: int | None = None
    has_defence: bool = False  # a typed target's, which the attack's roll holds
    moves: int = 0
    whole_zone: bool = False
    prepared: Check | None = None
    scenes: tuple[int, ...] = ()
    weaknesses: tuple[Weakness, ...] = ()
    free: tuple[FreeInvokes, ...] = ()
    worn: tuple[Worn, ...] = ()

    @classmethod
    def of(cls, attack: Attack) -> "Declared":
        return read_state(cls, attack.declared.data)

    @property
    def kind(self) -> Threat:
        return threats.BY_NUMBER[self.threat]

    @property
    def harms(self) -> bool:
        """A push with no Weapon value only moves its target."""
        return self.weapon > 0 or not self.moves

    @property
    def strike(self) -> str:
        """The key of the step that holds the attack's own roll."""
        return SHAPE if self.prepared else DECLARED

    def armour_of(self, place: int) -> Worn | None:
        """What lessens this attack's harm to one of its targets, if anything does."""
        if not self.harms:
            return None
        return next((one for one in self.worn if one.place == place), None)

    def blow(self, margin: int, place: int = 0) -> Blow:
        worn = self.armour_of(place)
        return Blow(margin, self.weapon, worn.value if worn else 0)


def worn_by(threat: Threat, *targets: Participant) -> tuple[Worn, ...]:
    """Armour helps only against a physical attack on its wearer in person."""
    found = []
    for place, one in enumerate(targets):
        if threat.track == PHYSICAL and isinstance(one.body, Build) and not one.part:
            for suit in armour.worn(one.body)[:1]:
                found.append(Worn(place=place, name=suit.item.name, value=suit.entry.value))
    return tuple(found)


def scenes_of(*targets: Participant) -> list[int]:
    return [state_of(one.body).scenes if isinstance(one.body, Build) else 0 for one in targets]


def check_of(step: Step | None) -> Check | None:
    if step is None or step.roll is None:
        return None
    return read_state(Check, step.roll.data)


def with_state(one: Participant, state: PlayState) -> Participant:
    assert isinstance(one.body, Build)
    return replace(one, body=replace(one.body, play=state.model_dump(mode="json")))


@dataclass(frozen=True, slots=True)
class Victim:
    """One whom an attack reaches, once they have `paid` any boxes for their defence.

    Its target has `place` 0. A hit that has waited may have been made `scenes_ago`.
    """

    who: Participant
    place: int
    among_others: bool
    scenes_ago: int = 0
    paid: bool = False

    def key(self, question: str) -> str:
        return f"{question}:{self.place}" if self.place else question

    def titled(self, title: str) -> str:
        return f"{self.who.name}: {title}" if self.among_others else title


def victims(bout: Bout, attack: Attack) -> list[Victim]:
    """The target, and then the others who are still in the fight."""
    found = [Victim(bout.target, 0, bool(attack.others))]
    if attack.others:
        for other in bouts_with_others(bout, attack):
            found.append(Victim(other.target, attack.others.index(other.target.key) + 1, True))
    return [_as_it_stands(victim, attack) for victim in found]


def _as_it_stands(victim: Victim, attack: Attack) -> Victim:
    build = victim.who.body
    if not isinstance(build, Build):
        return victim
    state = state_of(build)
    scenes = Declared.of(attack).scenes
    if victim.place < len(scenes):
        victim = replace(victim, scenes_ago=max(state.scenes - scenes[victim.place], 0))
    defended = check_of(attack.step(victim.key(DEFEND)))
    if defended and defended.owes:
        return replace(victim, who=with_state(victim.who, spies.paid(state, defended)), paid=True)
    return victim
