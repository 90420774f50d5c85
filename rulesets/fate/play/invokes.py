"""The aspects that a character can invoke, and their free invokes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulesets.core import BadInput, Build
from rulesets.core.overruling import Overruling
from rulesets.core.play import Scene
from rulesets.fate.play import fate_points, tracks
from rulesets.fate.play.state import (
    MOST,
    MOST_ASPECTS,
    Earned,
    Gained,
    GainedKind,
    PlayState,
    state_of,
)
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
    """Anything that can be invoked. The `free` invokes of a `hostile` one are the opposition's.

    A consequence has a `slot`, and one that an attack won is `earned`.
    """

    text: str
    label: str
    owner: str = tracks.SELF
    free: int
    hostile: bool = False
    gained: bool = False
    slot: str = ""
    earned: Earned | None = None

    @property
    def key(self) -> str:
        """What forms call it. The same words are the same aspect, but for those two kinds."""
        if self.slot:
            return f"consequence:{self.slot}"
        return self.earned.key if self.earned else self.text

    @property
    def free_to_use(self) -> bool:
        return self.free > 0 and not self.hostile

    def came_from(self, mark: int) -> bool:
        """Whether the roll with this mark won it, so that it cannot be spent on that roll."""
        return self.earned is not None and self.earned.mark == mark


def every_aspect(build: Build, state: PlayState) -> dict[str, Aspect]:
    """All of a character's aspects, by key."""
    found: dict[str, Aspect] = {}
    for aspect in _aspects(build, state):
        found.setdefault(aspect.key, aspect)
    return found


def _aspects(build: Build, state: PlayState) -> Iterator[Aspect]:
    def aspect(
        text: str, label: str, owner: str = tracks.SELF, hostile: bool = False, gained: bool = False
    ) -> Aspect:
        free = state.invokes.get(text, 0)
        return Aspect(
            text=text, label=label, owner=owner, free=free, hostile=hostile, gained=gained
        )

    for slot, name in traits.ASPECT_NAMES.items():
        for text in traits.aspects(build, slot):
            yield aspect(text, "" if slot == traits.OTHER else name)
    for extra in traits.extras(build):
        for text in traits.aspects(build, f"extra-aspect:{extra.key}"):
            yield aspect(text, "", extra.id)
    for gained in state.aspects:
        yield aspect(gained.text, KINDS[gained.kind], gained=True, hostile=gained.kind == "against")
    for earned in state.earned:
        if earned.key not in state.earned_spent:
            label = "Boost" if earned.boost else "A consequence that you dealt"
            yield Aspect(text=earned.text, label=label, free=1, earned=earned)
    if state.network.purge:
        yield aspect(state.network.purge, "Police State", tracks.ORGANIZATION, hostile=True)
    for place in tracks.slots(build, state).values():
        if place.held:
            yield Aspect(
                text=place.held.text,
                label=f"{place.label} consequence",
                owner=place.owner,
                free=state.free_invokes_on(place.held),
                hostile=True,
                slot=place.id,
            )


def named(build: Build, state: PlayState, name: str) -> list[Aspect]:
    """The aspects with this key or these words."""
    return [one for one in every_aspect(build, state).values() if name in (one.key, one.text)]


def with_free(state: PlayState, aspect: Aspect, count: int) -> PlayState:
    """The state with an aspect's free invokes set."""
    if aspect.slot:
        held = state.consequences[aspect.slot].but(free=count)
        return state.but(consequences=state.consequences | {aspect.slot: held})
    if aspect.earned is None:
        return _with_invokes(state, aspect.text, count)
    if count:
        raise BadInput(f"“{aspect.text}” has one free invoke, and goes when that is used.")
    still_listed = {earned.key for earned in state.earned}
    spent = [key for key in state.earned_spent if key in still_listed]
    return state.but(earned_spent=[*spent, aspect.key])


def _with_invokes(state: PlayState, text: str, count: int) -> PlayState:
    """A boost goes with its last free invoke."""
    counts = {**state.invokes, text: min(count, MOST)}
    aspects = list(state.aspects)
    if not count:
        aspects = [gained for gained in aspects if gained.text != text or gained.kind != "boost"]
    return state.but(invokes={words: n for words, n in counts.items() if n}, aspects=aspects)


def pruned(build: Build, state: PlayState) -> PlayState:
    """The state without the free invokes of aspects that are gone."""
    held = set(every_aspect(build, state))
    held |= {one.text for one in state.consequences.values() if one.free is None}
    return state.but(invokes={text: n for text, n in state.invokes.items() if text in held})


def gain(build: Build, state: PlayState, gained: Gained, free: int) -> PlayState:
    """Add an aspect with `free` invokes. One that is already there only gains the invokes."""
    state = pruned(build, state)
    if gained.text not in every_aspect(build, state):
        if len(state.aspects) >= MOST_ASPECTS:
            raise BadInput(f"There is room for {MOST_ASPECTS} aspects. Remove one first.")
        state = state.but(aspects=(*state.aspects, gained))
    return _with_invokes(state, gained.text, state.invokes.get(gained.text, 0) + free)


def earn(state: PlayState, won: Sequence[Earned]) -> PlayState:
    """Add what an attack won. When the list is full, the spent and then the oldest make room."""
    earned = [*state.earned, *won]
    if len(earned) > MOST_ASPECTS:
        earned = [one for one in earned if one.key not in state.earned_spent]
    return state.but(earned=earned[-MOST_ASPECTS:])


def usable(build: Build, state: PlayState, mark: int, invoked: Sequence[str]) -> list[Aspect]:
    """What can be invoked on the roll with this mark: the free first, then those for a point."""
    aspects = [one for one in every_aspect(build, state).values() if not one.came_from(mark)]
    free = [aspect for aspect in aspects if aspect.free_to_use]
    if not fate_points.held(build, state):
        return free
    by_words = {aspect.text: aspect for aspect in aspects if not aspect.free_to_use}
    return free + [aspect for aspect in by_words.values() if aspect.text not in invoked]


def refuse_paying_twice(scene: Scene, text: str, invoked: Sequence[str]) -> None:
    if text.casefold() in map(str.casefold, invoked):
        why = f"A fate point has bought “{text}” on this roll. Choose another aspect."
        scene.refuse("One paid invoke of an aspect", why)


def pay(scene: Scene, text: str, free: bool, mark: int) -> tuple[PlayState, str]:
    """Pay for an invoke on the roll with this mark. Returns the state, and what was paid."""
    build = scene.build
    if free:
        return spend_free(build, state_of(build), text, mark, scene.overruling)
    return fate_points.spend(build, state_of(build), scene.overruling)


def spend_free(
    build: Build, state: PlayState, text: str, mark: int, overruling: Overruling
) -> tuple[PlayState, str]:
    """Use a free invoke on the roll that has this mark. Returns the state, and what was paid."""
    for aspect in named(build, state, text):
        if aspect.free_to_use and not aspect.came_from(mark):
            return with_free(state, aspect, aspect.free - 1), "a free invoke"
    why = f"You have no free invoke on “{text}”. Spend a fate point instead."
    overruling.refuse("Free invokes", why)
    return state, "nothing"
