"""Whether a weapon is ready: its shots, reloading, setting it up, and the wait between shots."""

from collections.abc import Iterator

from rulesets.core.gear import stacks
from rulesets.core.overruling import Breach
from rulesets.eote.models.equipment import Weapon
from rulesets.eote.models.ships import ShipWeapon
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import MAX_ROUNDS, EffectKind, ShipEffect
from rulesets.eote.ships.traits import armament

EMPTY = "Out of ammunition"
SLOW = Breach("Slow-Firing", "It is not ready again yet.")


def breaches(in_play: InPlay, weapon: Weapon) -> Iterator[Breach]:
    if weapon.key in in_play.state.dry:
        yield Breach(EMPTY, "Reload, or draw another, under Your turn.")
    if weapon.key in in_play.state.cooling:
        yield SLOW
    if unprepared(in_play, weapon):
        yield Breach("Prepare", "Set it up first, under Your turn.")


def unprepared(in_play: InPlay, weapon: Weapon) -> int:
    """The maneuvers that it still needs before it can attack."""
    return max(weapon.qualities.get("prepare", 0) - in_play.state.prepared.get(weapon.key, 0), 0)


def prepare(in_play: InPlay, weapon: Weapon) -> None:
    prepared = in_play.state.prepared
    in_play.change(prepared={**prepared, weapon.key: prepared.get(weapon.key, 0) + 1})


def fire(in_play: InPlay, weapon: Weapon) -> None:
    if wait := weapon.qualities.get("slow-firing"):
        in_play.change(cooling={**in_play.state.cooling, weapon.key: wait + 1})
    if limit := weapon.qualities.get("limited-ammo"):
        shots = min(in_play.state.fired.get(weapon.key, 0) + 1, limit)
        in_play.change(fired={**in_play.state.fired, weapon.key: shots})
        if shots == limit:
            empty(in_play, weapon.key)
    if weapon.is_used_up:
        _use_up(in_play, weapon)


def _use_up(in_play: InPlay, weapon: Weapon) -> None:
    gear = in_play.build.gear
    stack = stacks.find(gear, weapon.name, in_play.build.name)
    in_play.change_gear(stacks.take(gear, stack))
    in_play.say(f"Used 1 × {stack.name}, which leaves {stack.quantity - 1 or 'none'}.")


def empty(in_play: InPlay, key: str) -> None:
    in_play.change(dry=list(dict.fromkeys([*in_play.state.dry, key])))


def reload(in_play: InPlay, key: str) -> None:
    state = in_play.state
    in_play.change(
        dry=[one for one in state.dry if one != key],
        fired={one: shots for one, shots in state.fired.items() if one != key},
    )


# A ship's guns, of which those of one kind share their count


def _amount(in_play: InPlay, kind: EffectKind, key: str) -> int:
    return sum(one.amount for one in in_play.ship.effects if (one.kind, one.item) == (kind, key))


def gun_breaches(in_play: InPlay, weapon: ShipWeapon) -> Iterator[Breach]:
    limit = weapon.qualities.get("limited-ammo", 0)
    if not (limit or weapon.qualities.get("slow-firing")):
        return
    fitted = sum(count for one, count in armament(in_play.vessel) if one.key == weapon.key)
    if limit and _amount(in_play, "fired", weapon.key) >= limit * fitted:
        yield Breach(EMPTY, "End its count on the Ship tab, once it is reloaded.")
    if _amount(in_play, "cooling", weapon.key) >= fitted:
        yield SLOW


def fire_gun(in_play: InPlay, weapon: ShipWeapon) -> None:
    key = weapon.key
    if weapon.qualities.get("limited-ammo"):
        shots = ShipEffect(
            kind="fired", item=key, amount=min(_amount(in_play, "fired", key) + 1, 999)
        )
        kept = [one for one in in_play.ship.effects if (one.kind, one.item) != ("fired", key)]
        in_play.change_ship(effects=[*kept, shots])
    if wait := weapon.qualities.get("slow-firing"):
        in_play.add_effect(ShipEffect(kind="cooling", item=key, rounds=min(wait + 1, MAX_ROUNDS)))
