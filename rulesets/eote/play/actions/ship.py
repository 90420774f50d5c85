"""The ship's tracks, its stations and its enemy, all set directly."""

from random import Random
from typing import get_args

from rulesets.core.play import Params
from rulesets.eote.hardware import Station
from rulesets.eote.play.actions import turns
from rulesets.eote.play.actions.crew import BANDS, zone_param
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import MAX_COUNT, MAX_HARM, changed

STATIONS: tuple[Station, ...] = get_args(Station)
ENEMY_FIGURES = {
    "silhouette": "Silhouette",
    "speed": "Speed",
    "defense": "Defense",
    "armor": "Armour",
}
ENEMY_STANCES = {"evading": "Evading", "on_target": "On target", "advantage": "Advantage"}


def take_station(seat: InPlay, params: Params, dice: Random) -> None:
    """There is one pilot's chair, so whoever had it joins the crew."""
    station = params.choice("station", (*STATIONS, "none"), seat.state.station or "none")
    seat.change(ship=params.choice("ship", seat.ships, seat.ship_id))
    for pilot in seat.crew("pilot") if station == "pilot" else ():
        seat.change(pilot, station="crew")
    seat.change(station=None if station == "none" else station)
    where = "Left their station on" if station == "none" else f"Took the {station} station on"
    seat.say(f"{where} {seat.vessel.name}.")


def harm_ship(seat: InPlay, params: Params, dice: Random) -> None:
    """`hit` takes armour off the amount; `add`, `heal` and `set` take it as it is."""
    track = params.choice("track", ("hull", "strain"))
    way = params.choice("way", ("hit", "add", "heal", "set"))
    amount, before = params.number("amount", 0, MAX_HARM), int(getattr(seat.ship, track))
    if way == "hit":
        armor = max(seat.model.armor - params.number("pierce", 0, MAX_HARM, 0), 0)
        seat.say(f"Hit for {amount}, less armour {armor}.")
        amount = max(amount - armor, 0)
    after = min(
        max({"set": amount, "heal": before - amount}.get(way, before + amount), 0), MAX_HARM
    )
    seat.change_ship(**{track: after})
    name, limit = "hull trauma" if track == "hull" else "system strain", getattr(seat.model, track)
    seat.say(f"{seat.vessel.name}'s {name}: {before} to {after}, of {limit}.")
    if before <= limit < after:
        seat.say("The ship is disabled.")


def set_ship(seat: InPlay, params: Params, dice: Random) -> None:
    """Speed, each zone's shields and the hull repair, without spending anyone's turn."""
    params = params.only_changed()
    ship, angled = seat.ship, dict(seat.ship.angled)
    for zone in seat.zones:
        angled[zone] = params.number(zone, 0, 40, seat.shield(zone)) - getattr(seat.model, zone)
    repaired = params.flag("hull_repaired") if "hull_repaired" in params else ship.hull_repaired
    speed = params.number("speed", 0, seat.top_speed, ship.speed)
    seat.change_ship(speed=speed, angled=angled, hull_repaired=repaired)
    shields = ", ".join(f"{zone} {seat.shield(zone)}" for zone in seat.zones)
    seat.say(f"Set {seat.vessel.name} to speed {speed}, with shields {shields}.")


def set_enemy(seat: InPlay, params: Params, dice: Random) -> None:
    params = params.only_changed()
    enemy = seat.ship.enemy
    changes: dict[str, int | str] = {
        name: params.number(name, 0, 99 if name == "armor" else MAX_COUNT, 0)
        for name in ENEMY_FIGURES
        if name in params
    }
    changes |= {name: params.flag(name) for name in ENEMY_STANCES if name in params}
    changes["range"] = params.choice("range", BANDS, enemy.range)
    seat.change_ship(enemy=changed(enemy, **changes))
    if changes.get("advantage") and not enemy.advantage:
        seat.change_ship(effects=[e for e in seat.ship.effects if e.kind != "advantage"])


def next_round(seat: InPlay, params: Params, dice: Random) -> None:
    turns.counted_down(seat, "")
    enemy = changed(seat.ship.enemy, evading=False, on_target=False)
    seat.change_ship(round=min(seat.ship.round + 1, MAX_HARM), enemy=enemy)
    seat.say(f"Round {seat.ship.round} begins for {seat.vessel.name}.")


def end_effect(seat: InPlay, params: Params, dice: Random) -> None:
    effects = seat.ship.effects
    kind = params.choice("kind", [effect.kind for effect in effects])
    zone = zone_param(seat, params, "zone")
    seat.change_ship(effects=[e for e in effects if (e.kind, e.zone) != (kind, zone)])
    seat.change_ship(speed=min(seat.ship.speed, seat.top_speed))
    seat.say(f"Ended an effect on {seat.vessel.name}: {kind.replace('-', ' ')}.")
