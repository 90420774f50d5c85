"""The aspects of the scene, with each side's free invokes. The models here are stored."""

from collections.abc import Sequence
from random import Random

from rulesets.core import BadInput
from rulesets.core.encounter import Fight
from rulesets.core.play import Params, State, read_state
from rulesets.fate.play.state import MOST, MOST_ASPECTS, Count, Words


class SceneAspect(State):
    """`party` and `foes` are each side's free invokes."""

    id: int
    text: Words
    party: Count = 0
    foes: Count = 0
    boost: bool = False
    hidden: bool = False

    @property
    def kind(self) -> str:
        return "boost" if self.boost else "aspect"


class EncounterState(State):
    """What Fate keeps in `Encounter.own`. `aim` is the GM's, on the battle board."""

    aspects: tuple[SceneAspect, ...] = ()
    aim: tuple[int, int] = (0, 0)


def own_state(fight: Fight) -> EncounterState:
    return read_state(EncounterState, fight.encounter.own)


def visible(fight: Fight) -> list[SceneAspect]:
    """The scene's aspects, without the hidden ones unless a GM is looking."""
    return [aspect for aspect in _stored(fight) if fight.as_gm or not aspect.hidden]


def with_party_invoke(fight: Fight, text: str, hidden: bool) -> EncounterState:
    """The scene with a free invoke for the party on an aspect, which is added if it is new.

    An attack's result cannot draw on `Encounter.next_id`, so such aspects count down from 0.
    """
    aspects = list(_stored(fight))
    if all(aspect.text != text for aspect in aspects):
        lowest = min([0, *(aspect.id for aspect in aspects)])
        aspects.append(SceneAspect(id=lowest - 1, text=text, hidden=hidden))
    place = [aspect.text for aspect in aspects].index(text)
    aspect = aspects[place]
    aspects[place] = aspect.but(party=min(aspect.party + 1, MOST), hidden=hidden and aspect.hidden)
    return own_state(fight).but(aspects=aspects)


def without_foes_invoke(own: EncounterState, id: str) -> EncounterState:
    """The scene once the enemy has used a free invoke. A boost goes with its last."""
    aspects = []
    for aspect in own.aspects:
        if str(aspect.id) != id:
            aspects.append(aspect)
        elif not aspect.boost or aspect.party + aspect.foes > 1:
            aspects.append(aspect.but(foes=max(aspect.foes - 1, 0)))
    return own.but(aspects=aspects)


def add(fight: Fight, params: Params, dice: Random) -> None:
    """A new aspect or boost, whose free invokes go to the side that adds it."""
    text = params.text("text")
    if not text:
        raise BadInput("Write the aspect first.")
    if len(_stored(fight)) >= MOST_ASPECTS:
        raise BadInput(f"A scene has room for {MOST_ASPECTS} aspects. Remove one first.")
    aspect = SceneAspect(
        id=fight.encounter.next_id,
        text=text,
        boost=params.flag("boost"),
        hidden=fight.as_gm and params.flag("hidden"),
    )
    invokes = 1 if aspect.boost else params.number("invokes", 0, MOST, default=0)
    aspect = aspect.but(foes=invokes) if fight.as_gm else aspect.but(party=invokes)
    fight.encounter.next_id += 1
    _store(fight, [*_stored(fight), aspect])
    fight.say(f"New {aspect.kind}: “{text}”.", secret=aspect.hidden)


def change_invokes(fight: Fight, params: Params, dice: Random) -> None:
    """Give a side a free invoke, or use one. A boost goes with its last free invoke."""
    aspect = _chosen(fight, params)
    change = int(params.choice("by", ("1", "-1")))
    side = params.choice("side", ("party", "foes") if fight.as_gm else ("party",))
    left = getattr(aspect, side) + change
    if left < 0:
        raise BadInput(f"“{aspect.text}” has no free invoke left. Spend a fate point instead.")
    after = aspect.but(**{side: min(left, MOST)})
    if after.boost and after.party + after.foes == 0:
        _discard(fight, aspect)
    else:
        _update(fight, after)

    whose = "The party" if side == "party" else "The GM"
    if change > 0:
        said = f"{whose} gains"
    elif not fight.as_gm and len(fight.mine) == 1:
        _copy_to_sheet(fight, aspect)
        said = f"{fight.builds[fight.mine[0]].name} takes"
    else:
        said = f"{whose} uses"
    fight.say(f"{said} a free invoke on “{aspect.text}”.", secret=aspect.hidden)


def reveal(fight: Fight, params: Params, dice: Random) -> None:
    aspect = _chosen(fight, params)
    _update(fight, aspect.but(hidden=False))
    fight.say(f"Discovered: “{aspect.text}”.")


def remove(fight: Fight, params: Params, dice: Random) -> None:
    aspect = _chosen(fight, params)
    _discard(fight, aspect)
    fight.say(f"“{aspect.text}” is gone.", secret=aspect.hidden)


def _copy_to_sheet(fight: Fight, aspect: SceneAspect) -> None:
    """Put one free invoke on the player's sheet, where each roll offers it for +2 or a re-roll."""
    fields = Params({"text": aspect.text, "kind": "boost" if aspect.boost else "scene"})
    fight.builds = fight.on_sheets("add-aspect", fight.mine, fields)


def _chosen(fight: Fight, params: Params) -> SceneAspect:
    for aspect in visible(fight):
        if str(aspect.id) == params.text("aspect"):
            return aspect
    raise BadInput("That aspect has left the scene.")


def _stored(fight: Fight) -> tuple[SceneAspect, ...]:
    return own_state(fight).aspects


def _store(fight: Fight, aspects: Sequence[SceneAspect]) -> None:
    fight.keep(own_state(fight).but(aspects=aspects))


def _update(fight: Fight, changed: SceneAspect) -> None:
    _store(fight, [changed if aspect.id == changed.id else aspect for aspect in _stored(fight)])


def _discard(fight: Fight, gone: SceneAspect) -> None:
    _store(fight, [aspect for aspect in _stored(fight) if aspect.id != gone.id])
