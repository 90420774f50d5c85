"""The stress tracks and consequence slots of a character and of each extra."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rulesets.core import Build, Value
from rulesets.fate.models import Extra
from rulesets.fate.play.state import Consequence, PlayState
from rulesets.fate.rules import traits, values

SELF = "self"  # in place of an extra's id: the character
PHYSICAL = "physical"
MENTAL = "mental"
DARK_SIDE = "extra:force"
ORGANIZATION = "extra:spies"
BACKUP = "extra:spies/backup"
MOST_FURTHER_MILD = 10
SEVERITIES = {"mild": 2, "moderate": 4, "severe": 6, "extreme": 8}  # the shifts each absorbs


@dataclass(frozen=True, slots=True, kw_only=True)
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

    def shares_hits_with(self, other: "StressTrack") -> bool:
        """A backup base's boxes can take a hit on the organization."""
        return self.id == other.id or (self.owner == other.owner and self.owner != SELF)


@dataclass(frozen=True, slots=True, kw_only=True)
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


def fighting_extras(build: Build) -> list[Extra]:
    """The extras that can be attacked as themselves. The Dark Side's stress is its bearer's."""
    return [extra for extra in traits.extras(build) if extra.track and extra.id != DARK_SIDE]


def tracks(build: Build, state: PlayState) -> dict[str, StressTrack]:
    """The stress tracks of the character and of each extra, by id."""
    found = {}
    for kind in (PHYSICAL, MENTAL):
        found[kind] = _track(state, kind, values.own_stress(build, kind), owner=SELF)
    for extra in traits.extras_in_play(build):
        if not extra.track:
            continue
        size = values.extra_stress(build, extra)
        track = _track(state, extra.id, size, owner=extra.id, lasting=extra.lasting)
        found[extra.id] = track
        if extra.id == ORGANIZATION and has_backup(build, state):
            ticked = state.stress.get(BACKUP, ())
            found[BACKUP] = replace(track, id=BACKUP, label="Backup base stress", ticked=ticked)
    return found


def _track(
    state: PlayState, id: str, size: Value, *, owner: str, lasting: bool = False
) -> StressTrack:
    return StressTrack(
        id=id,
        label=size.label,
        owner=owner,
        value=size.id,
        length=int(size.shown),
        ticked=state.stress.get(id, ()),
        lasting=lasting,
    )


def slots(build: Build, state: PlayState) -> dict[str, ConsequenceSlot]:
    """The consequence slots of the character and of each extra by id, mildest first."""
    keys = [(SELF, key) for key in _own_keys(build)]
    for extra in traits.extras_in_play(build):
        keys += [(extra.id, key) for key in _extra_keys(build, extra)]
    # A consequence outlasts the rating that made room for it.
    for id in state.consequences:
        owner, _, key = id.rpartition("/")
        keys.append((owner, key))
    found = [_slot(state, owner, key) for owner, key in keys]
    found.sort(key=lambda slot: slot.absorbs)
    return {slot.id: slot for slot in found}


def _slot(state: PlayState, owner: str, key: str) -> ConsequenceSlot:
    """`key` is a severity, with a track or a number if it is a further one, as in `mild-2`."""
    id = f"{owner}/{key}"
    severity, _, kind = key.partition("-")
    track = kind if kind in (PHYSICAL, MENTAL) else ""
    return ConsequenceSlot(
        id=id,
        owner=owner,
        label=f"{severity.capitalize()} {track}".strip(),
        absorbs=SEVERITIES.get(severity, 0),
        held=state.consequences.get(id),
        track=track,
    )


def _own_keys(build: Build) -> Iterator[str]:
    yield from SEVERITIES
    for kind, skill in values.STRESS_SKILLS.items():
        if build.rank(skill) >= values.FURTHER_MILD_AT:
            yield f"mild-{kind}"


def _extra_keys(build: Build, extra: Extra) -> Iterator[str]:
    if extra.consequences:
        yield from SEVERITIES
    if extra.key == traits.STARSHIP:
        further = min(int(values.ship_consequences(build).shown), MOST_FURTHER_MILD)
        yield from (f"mild-{n + 2}" for n in range(further))


def with_boxes(state: PlayState, track: str, ticked: Iterable[int]) -> PlayState:
    """The state with exactly these boxes of a track ticked."""
    stress = {**state.stress, track: tuple(sorted(set(ticked)))}
    return state.but(stress={id: boxes for id, boxes in stress.items() if boxes})


def with_box_ticked(state: PlayState, track: StressTrack, box: int) -> PlayState:
    return with_boxes(state, track.id, (*track.ticked, box))
