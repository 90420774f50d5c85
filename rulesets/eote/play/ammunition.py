"""Counting a hand weapon's shots, running dry, and reloading."""

from collections.abc import Iterator

from rulesets.core.overruling import Breach
from rulesets.eote.models.equipment import Weapon
from rulesets.eote.play.in_play import InPlay


def breaches(in_play: InPlay, weapon: Weapon) -> Iterator[Breach]:
    if weapon.key in in_play.state.dry:
        yield Breach("Out of ammunition", "Reload, or draw another, under Your turn.")


def fire(in_play: InPlay, weapon: Weapon) -> None:
    if limit := weapon.qualities.get("limited-ammo"):
        shots = min(in_play.state.fired.get(weapon.key, 0) + 1, limit)
        in_play.change(fired={**in_play.state.fired, weapon.key: shots})
        if shots == limit:
            empty(in_play, weapon.key)


def empty(in_play: InPlay, key: str) -> None:
    in_play.change(dry=list(dict.fromkeys([*in_play.state.dry, key])))


def reload(in_play: InPlay, key: str) -> None:
    state = in_play.state
    in_play.change(
        dry=[one for one in state.dry if one != key],
        fired={one: shots for one, shots in state.fired.items() if one != key},
    )
