"""Taking a station, crew actions that need no check, and setting the ship and its enemy."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Params
from rulesets.eote.models.ships import Zone
from rulesets.eote.play import crew, crew_effects, crew_limits, damage, rounds, turn_costs
from rulesets.eote.play.crew_effects import Success, carry_out
from rulesets.eote.play.defenders import damage_ship, ship_defender
from rulesets.eote.play.hits import harm_from, typed_blow
from rulesets.eote.play.in_play import InPlay, with_in_play
from rulesets.eote.play.state import ENEMY_FIGURES, ENEMY_STANCES, MAX_COUNT, MAX_HARM, SHIP_TRACKS

ACTIONS = ActionRegistry()


def _zone(in_play: InPlay, params: Params, name: str) -> Zone:
    typed = params.choice(name, in_play.zones, "fore")
    return next(zone for zone in in_play.zones if zone == typed)


@ACTIONS.action("station", party=True)
@with_in_play
def take_station(in_play: InPlay, params: Params, dice: Random) -> None:
    station = params.choice("station", (*crew.STATIONS, "none"), in_play.state.station or "none")
    in_play.change(ship=params.choice("ship", in_play.ships, in_play.ship_id))
    if station == "none":
        in_play.change(station=None)
        in_play.say(f"Left their station on {in_play.vessel.name}.")
        return
    if station == "pilot":
        # There is one pilot's chair, so whoever had it joins the crew.
        for pilot in in_play.crew("pilot"):
            in_play.change(pilot, station="crew")
    in_play.change(station=station)
    in_play.say(f"Took the {station} station on {in_play.vessel.name}.")


@ACTIONS.action("crew", party=True)
@with_in_play
def take_crew_action(in_play: InPlay, params: Params, dice: Random) -> None:
    """A crew action that needs no check."""
    action = crew.crew_action(in_play, params.text("subject"))
    if obstacle := crew_limits.obstacle(in_play, action.rule):
        raise BadInput(f"{action.name}: {obstacle}")
    if action.skills:
        raise BadInput(f"{action.name}: It needs a check.")
    in_play.scene.overruling.refuse_any(crew_limits.breaches(in_play, action))
    in_play.say(f"{action.name}.")
    turn_costs.pay_for_crew_action(in_play, action)
    success = Success(
        zone=_zone(in_play, params, "target"), source=_zone(in_play, params, "source")
    )
    if said := carry_out(in_play, action.rule, success):
        in_play.say(said)
    if action.success:
        in_play.say(action.success)


@ACTIONS.action("ship-harm", party=True)
@with_in_play
def harm_ship(in_play: InPlay, params: Params, dice: Random) -> None:
    """`hit` takes armour off the amount; `add`, `heal` and `set` take it as it is."""
    track = params.choice("track", SHIP_TRACKS)
    way = params.choice("way", damage.WAYS)
    amount = params.number("amount", 0, MAX_HARM)
    before = int(getattr(in_play.ship, track))
    if way == "hit":
        breach = params.number("pierce", 0, MAX_HARM, 0)
        blow = typed_blow(amount, breach, stuns=track == "strain", vehicle=True)
        taken = harm_from(blow, ship_defender(in_play))
        damage_ship(in_play, taken)
        in_play.say(f"Hit for {amount}, less armour {taken.soak}.")
    else:
        in_play.change_ship(**{track: damage.track_after(before, way, amount)})
    after = int(getattr(in_play.ship, track))
    limit = in_play.ship_limit(track)
    in_play.say(f"{in_play.vessel.name}'s {SHIP_TRACKS[track]}: {before} to {after}, of {limit}.")
    if before <= limit < after:
        in_play.say("The ship is disabled.")


@ACTIONS.action("ship-set", party=True)
@with_in_play
def set_ship(in_play: InPlay, params: Params, dice: Random) -> None:
    """Set speed, each zone's shields and the hull repair, without spending anyone's turn."""
    params = params.only_changed()
    ship = in_play.ship
    angled = dict(ship.angled)
    for zone in in_play.zones:
        shield = params.number(zone, 0, 40, in_play.shield(zone))
        angled[zone] = shield - getattr(in_play.model, zone)
    repaired = ship.hull_repaired
    if "hull_repaired" in params:
        repaired = params.flag("hull_repaired")
    speed = params.number("speed", 0, 99, ship.speed)
    if speed > max(in_play.top_speed, ship.speed):
        in_play.scene.refuse(crew_limits.TOP_SPEED, f"The ship's is {in_play.top_speed}.")
    in_play.change_ship(speed=speed, angled=angled, hull_repaired=repaired)
    shields = ", ".join(f"{zone} {in_play.shield(zone)}" for zone in in_play.zones)
    in_play.say(f"Set {in_play.vessel.name} to speed {speed}, with shields {shields}.")


@ACTIONS.action("ship-enemy", party=True)
@with_in_play
def set_enemy(in_play: InPlay, params: Params, dice: Random) -> None:
    params = params.only_changed()
    enemy = in_play.ship.enemy
    changes: dict[str, int | str] = {}
    for name in ENEMY_FIGURES:
        if name in params:
            changes[name] = params.number(name, 0, 99 if name == "armor" else MAX_COUNT, 0)
    for name in ENEMY_STANCES:
        if name in params:
            changes[name] = params.flag(name)
    changes["range"] = params.choice("range", crew.BANDS, enemy.range)
    in_play.change_ship(enemy=enemy.but(**changes))
    if changes.get("advantage") and not enemy.advantage:
        in_play.end_effects("advantage")
        crew_effects.lose_advantage(in_play, rival="", name="")
    elif enemy.advantage and not in_play.ship.enemy.advantage:
        effects = in_play.ship.effects
        in_play.keep_effects([one for one in effects if one.kind != "outflown" or one.rival])


@ACTIONS.action("ship-range", party=True)
@with_in_play
def set_range(in_play: InPlay, params: Params, dice: Random) -> None:
    """Set the `range` to the enemy ship whose id is `rival`. A new one needs its `name`.

    With `gone`, that ship is taken off the list.
    """
    rival = params.text("rival")
    if params.flag("gone") and rival in in_play.ship.distances:
        distances = dict(in_play.ship.distances)
        in_play.say(f"{distances.pop(rival).name} has gone.")
        in_play.change_ship(distances=distances)
        return
    known = in_play.ship.distances.get(rival)
    name = known.name if known else params.text("name")
    if not (rival and name):
        raise BadInput("That ship has left the fight.")
    typed = params.choice("range", crew.BANDS)
    band = next(band for band in crew.BANDS if band == typed)
    crew_effects.set_range(in_play, rival, name, band)
    in_play.say(f"{name} is at {band} range.")


@ACTIONS.action("ship-round", party=True)
@with_in_play
def next_round(in_play: InPlay, params: Params, dice: Random) -> None:
    """The GM's table names the `round` that begins."""
    number = params.number("round", 1, 10**6, in_play.ship.round + 1)
    turn_costs.count_down_effects(in_play, by="")
    in_play.keep_effects(in_play.ship.effects)  # an advantage that was stored with no time ends now
    rounds.end_ships_round(in_play)
    enemy = in_play.ship.enemy.but(evading=False, on_target=False)
    in_play.change_ship(round=min(number, MAX_HARM), enemy=enemy)
    in_play.say(f"Round {in_play.ship.round} begins for {in_play.vessel.name}.")


@ACTIONS.action("ship-end-effect", party=True)
@with_in_play
def end_effect(in_play: InPlay, params: Params, dice: Random) -> None:
    effects = in_play.ship.effects
    kind = params.choice("kind", [effect.kind for effect in effects])
    zone = _zone(in_play, params, "zone")
    ended = [one for one in effects if (one.kind, one.zone) == (kind, zone)]
    if "rival" in params:
        ended = [one for one in ended if one.rival == params.text("rival")]
    if "item" in params:
        ended = [one for one in ended if one.item == params.text("item")]
    in_play.keep_effects([one for one in effects if one not in ended])
    in_play.say(f"Ended an effect on {in_play.vessel.name}: {kind.replace('-', ' ')}.")
