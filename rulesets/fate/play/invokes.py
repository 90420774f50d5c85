"""The aspects that a character can invoke, and their free invokes."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.core import BadInput, Build
from rulesets.fate.play import tracks
from rulesets.fate.play.state import MOST, MOST_ASPECTS, Gained, GainedKind, PlayState
from rulesets.fate.rules import traits

KINDS: dict[GainedKind, str] = {
    "scene": "This scene",
    "boost": "Boost",
    "lasting": "Lasting",
    "campaign": "Campaign",
    "against": "Against you",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Aspect:
    """Anything that can be invoked. The `free` invokes of a `hostile` one are the opposition's."""

    text: str
    label: str
    owner: str
    free: int
    hostile: bool = False
    gained: bool = False
    consequence: bool = False

    @property
    def free_to_use(self) -> bool:
        return self.free > 0 and not self.hostile


def every_aspect(build: Build, state: PlayState) -> dict[str, Aspect]:
    """All of a character's aspects by their text, since the same words are the same aspect."""
    found: dict[str, Aspect] = {}
    for aspect in _aspects(build, state):
        found.setdefault(aspect.text, aspect)
    return found


def _aspects(build: Build, state: PlayState) -> Iterator[Aspect]:
    def aspect(text: str, label: str, owner: str = tracks.SELF, **flags: bool) -> Aspect:
        return Aspect(text=text, label=label, owner=owner, free=state.invokes.get(text, 0), **flags)

    for slot, name in traits.ASPECT_NAMES.items():
        for text in traits.aspects(build, slot):
            yield aspect(text, "" if slot == traits.OTHER else name)
    for extra in traits.extras(build):
        for text in traits.aspects(build, f"extra-aspect:{extra.key}"):
            yield aspect(text, "", extra.id)
    for gained in state.aspects:
        yield aspect(gained.text, KINDS[gained.kind], gained=True, hostile=gained.kind == "against")
    if state.network.purge:
        yield aspect(state.network.purge, "Police State", tracks.ORGANIZATION, hostile=True)
    for place in tracks.slots(build, state).values():
        if place.held:
            label = f"{place.label} consequence"
            yield aspect(place.held.text, label, place.owner, hostile=True, consequence=True)


def with_invokes(state: PlayState, text: str, count: int) -> PlayState:
    """The state with an aspect's free invokes set. A boost goes with its last one."""
    counts = {**state.invokes, text: min(count, MOST)}
    aspects = list(state.aspects)
    if not count:
        aspects = [gained for gained in aspects if gained.text != text or gained.kind != "boost"]
    return state.but(invokes={words: n for words, n in counts.items() if n}, aspects=aspects)


def pruned(build: Build, state: PlayState) -> PlayState:
    """The state without the free invokes of aspects that are gone."""
    held = every_aspect(build, state)
    return state.but(invokes={text: n for text, n in state.invokes.items() if text in held})


def gain(build: Build, state: PlayState, gained: Gained, free: int) -> PlayState:
    """Add an aspect with `free` invokes. One that is already there only gains the invokes."""
    state = pruned(build, state)
    if gained.text not in every_aspect(build, state):
        if len(state.aspects) >= MOST_ASPECTS:
            raise BadInput(f"There is room for {MOST_ASPECTS} aspects. Remove one first.")
        state = state.but(aspects=(*state.aspects, gained))
    return with_invokes(state, gained.text, state.invokes.get(gained.text, 0) + free)


def spend_free(build: Build, state: PlayState, text: str) -> PlayState:
    aspect = every_aspect(build, state).get(text)
    if aspect is None or not aspect.free_to_use:
        raise BadInput(f"You have no free invoke on “{text}”. Spend a fate point instead.")
    return with_invokes(state, text, aspect.free - 1)
