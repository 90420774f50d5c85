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


def take_station(in_play: InPlay, params: Params, dice: Random) -> None:
    """There is one pilot's chair, so whoever had it joins the crew."""
    station = params.choice("station", (*STATIONS, "none"), in_play.state.station or "none")
    in_play.change(ship=params.choice("ship", in_play.ships, in_play.ship_id))
    for pilot in in_play.crew("pilot") if station == "pilot" else ():
        in_play.change(pilot, station="crew")
    in_play.change(station=None if station == "none" else station)
    where = "Left their station on" if station == "none" else f"Took the {station} station on"
    in_play.say(f"{where} {in_play.vessel.name}.")


def harm_ship(in_play: InPlay, params: Params, dice: Random) -> None:
    """`hit` takes armour off the amount; `add`, `heal` and `set` take it as it is."""
    track = params.choice("track", ("hull", "strain"))
    way = params.choice("way", ("hit", "add", "heal", "set"))
    amount, before = params.number("amount", 0, MAX_HARM), int(getattr(in_play.ship, track))
    if way == "hit":
        armor = max(in_play.model.armor - params.number("pierce", 0, MAX_HARM, 0), 0)
        in_play.say(f"Hit for {amount}, less armour {armor}.")
        amount = max(amount - armor, 0)
    after = min(
        max({"set": amount, "heal": before - amount}.get(way, before + amount), 0), MAX_HARM
    )
    in_play.change_ship(**{track: after})
    name, limit = (
        "hull trauma" if track == "hull" else "system strain",
        getattr(in_play.model, track),
    )
    in_play.say(f"{in_play.vessel.name}'s {name}: {before} to {after}, of {limit}.")
    if before <= limit < after:
        in_play.say("The ship is disabled.")


def set_ship(in_play: InPlay, params: Params, dice: Random) -> None:
    """Speed, each zone's shields and the hull repair, without spending anyone's turn."""
    params = params.only_changed()
    ship, angled = in_play.ship, dict(in_play.ship.angled)
    for zone in in_play.zones:
        angled[zone] = params.number(zone, 0, 40, in_play.shield(zone)) - getattr(
            in_play.model, zone
        )
    repaired = params.flag("hull_repaired") if "hull_repaired" in params else ship.hull_repaired
    speed = params.number("speed", 0, in_play.top_speed, ship.speed)
    in_play.change_ship(speed=speed, angled=angled, hull_repaired=repaired)
    shields = ", ".join(f"{zone} {in_play.shield(zone)}" for zone in in_play.zones)
    in_play.say(f"Set {in_play.vessel.name} to speed {speed}, with shields {shields}.")


def set_enemy(in_play: InPlay, params: Params, dice: Random) -> None:
    params = params.only_changed()
    enemy = in_play.ship.enemy
    changes: dict[str, int | str] = {
        name: params.number(name, 0, 99 if name == "armor" else MAX_COUNT, 0)
        for name in ENEMY_FIGURES
        if name in params
    }
    changes |= {name: params.flag(name) for name in ENEMY_STANCES if name in params}
    changes["range"] = params.choice("range", BANDS, enemy.range)
    in_play.change_ship(enemy=changed(enemy, **changes))
    if changes.get("advantage") and not enemy.advantage:
        in_play.change_ship(effects=[e for e in in_play.ship.effects if e.kind != "advantage"])


def next_round(in_play: InPlay, params: Params, dice: Random) -> None:
    turns.count_down_effects(in_play, "")
    enemy = changed(in_play.ship.enemy, evading=False, on_target=False)
    in_play.change_ship(round=min(in_play.ship.round + 1, MAX_HARM), enemy=enemy)
    in_play.say(f"Round {in_play.ship.round} begins for {in_play.vessel.name}.")


def end_effect(in_play: InPlay, params: Params, dice: Random) -> None:
    effects = in_play.ship.effects
    kind = params.choice("kind", [effect.kind for effect in effects])
    zone = zone_param(in_play, params, "zone")
    in_play.change_ship(effects=[e for e in effects if (e.kind, e.zone) != (kind, zone)])
    in_play.change_ship(speed=min(in_play.ship.speed, in_play.top_speed))
    in_play.say(f"Ended an effect on {in_play.vessel.name}: {kind.replace('-', ' ')}.")
