"""The stress tracks and consequence slots of a character and of each extra."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rulesets.core import BadInput, Build
from rulesets.fate.models import Extra
from rulesets.fate.play.state import Consequence, PlayState
from rulesets.fate.rules import traits, values

SELF = "self"  # in place of an extra's id: the character
PHYSICAL, MENTAL = "physical", "mental"
DARK_SIDE, ORGANIZATION, BACKUP = "extra:force", "extra:spies", "extra:spies/backup"
MOST_FURTHER_MILD = 10
SEVERITIES = {"mild": 2, "moderate": 4, "severe": 6, "extreme": 8}


@dataclass(frozen=True, slots=True)
class StressTrack:
    """Box n absorbs n shifts. `value` is the id of the working behind its length."""

    id: str
    label: str
    owner: str
    value: str
    length: int
    ticked: tuple[int, ...]
    lasting: bool = False

    @property
    def free(self) -> list[int]:
        return free_boxes(self.length, self.ticked)

    @property
    def boxes(self) -> list[tuple[int, bool]]:
        return [(box, box in self.ticked) for box in range(1, self.length + 1)]


@dataclass(frozen=True, slots=True)
class ConsequenceSlot:
    """A place for a consequence. One with a `track` absorbs only that track's hits."""

    id: str
    owner: str
    label: str
    absorbs: int
    held: Consequence | None
    track: str = ""

    def takes(self, track: StressTrack) -> bool:
        return self.owner == track.owner and self.track in ("", track.id)


def free_boxes(length: int, ticked: Iterable[int]) -> list[int]:
    return sorted(set(range(1, length + 1)) - set(ticked))


def box_for(free: list[int], shifts: int) -> int | None:
    """The smallest free box that absorbs the whole hit."""
    return next((box for box in free if box >= shifts), None)


def has_backup(build: Build, state: PlayState) -> bool:
    return build.rank("stunt:backup-base") > 0 and not state.network.backup_lost


def tracks(build: Build, state: PlayState) -> dict[str, StressTrack]:
    sizes = [(kind, SELF, values.own_stress(build, kind), False) for kind in (PHYSICAL, MENTAL)]
    for extra in (extra for extra in traits.extras_in_play(build) if extra.track):
        size = values.extra_stress(build, extra)
        sizes.append((extra.id, extra.id, size, extra.lasting))
        if extra.id == ORGANIZATION and has_backup(build, state):
            sizes.append((BACKUP, extra.id, size, extra.lasting))
    found = {}
    for id, owner, size, lasting in sizes:
        label = "Backup base stress" if id == BACKUP else size.label
        ticked = state.stress.get(id, ())
        found[id] = StressTrack(id, label, owner, size.id, int(size.shown), ticked, lasting)
    return found


def slots(build: Build, state: PlayState) -> dict[str, ConsequenceSlot]:
    keys = [(SELF, key) for key in _own_keys(build)]
    for extra in traits.extras_in_play(build):
        keys += [(extra.id, key) for key in _extra_keys(build, extra)]
    # A consequence outlasts the rating that made room for it.
    keys += [(owner, key) for owner, _, key in (id.rpartition("/") for id in state.consequences)]
    found = {}
    for owner, key in keys:
        id, (severity, _, kind) = f"{owner}/{key}", key.partition("-")
        track = kind if kind in (PHYSICAL, MENTAL) else ""
        label, absorbs = f"{severity.capitalize()} {track}".strip(), SEVERITIES.get(severity, 0)
        found[id] = ConsequenceSlot(id, owner, label, absorbs, state.consequences.get(id), track)
    return dict(sorted(found.items(), key=lambda item: item[1].absorbs))


def _own_keys(build: Build) -> Iterator[str]:
    yield from SEVERITIES
    for kind, skill in ((PHYSICAL, values.PHYSIQUE), (MENTAL, values.WILL)):
        if build.rank(skill) >= 5:
            yield f"mild-{kind}"


def _extra_keys(build: Build, extra: Extra) -> Iterator[str]:
    if extra.consequences:
        yield from SEVERITIES
    if extra.key == traits.STARSHIP:
        further = min(int(values.ship_consequences(build).shown), MOST_FURTHER_MILD)
        yield from (f"mild-{n + 2}" for n in range(further))


def with_boxes(state: PlayState, track: str, ticked: Iterable[int]) -> PlayState:
    stress = {**state.stress, track: tuple(sorted(set(ticked)))}
    return state.but(stress={id: boxes for id, boxes in stress.items() if boxes})


def needs(build: Build, trait: str) -> None:
    """Refuse an action that belongs to an extra or a stunt that the character lacks."""
    if not build.rank(trait):
        raise BadInput(f"This needs {traits.name(build, trait)}.")
