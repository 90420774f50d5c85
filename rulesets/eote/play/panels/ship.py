"""What the Ship tab shows, on a character's sheet and on the ship's own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any

from rulesets.core import Value
from rulesets.core.lists import Listing, Size
from rulesets.core.play import MAX_DICE
from rulesets.core.text import counted
from rulesets.eote import ships
from rulesets.eote.hardware import CrewAction, ShipWeapon
from rulesets.eote.play.actions import crew
from rulesets.eote.play.actions.ship import ENEMY_FIGURES, ENEMY_STANCES, STATIONS
from rulesets.eote.play.checks import check_for
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import EffectKind, ShipEffect, Tray
from rulesets.eote.rules.dice import DIFFICULTIES
from rulesets.eote.rules.equipment import offered, weapon_line
from rulesets.eote.rules.odds import odds
from rulesets.eote.rules.stats import CharacterStats

_EFFECTS: dict[EffectKind, str] = {
    "evading": "Evasive Maneuvers: attacks on the ship upgrade their difficulty",
    "on-target": "Stay on Target: attacks on the ship are upgraded",
    "advantage": "The advantage: gunners ignore evasion, and taking it back is one step harder",
    "throttle": "Full Throttle: top speed +{amount}",
    "shields": "Shields boosted: {zone} defense +{amount}",
    "copilot": "Copilot: the pilot's next difficulty is downgraded ×{amount}",
    "fire-discipline": "Fire Discipline: a boost for the next gunner ×{amount}",
    "pummel": "Timed volleys: each hit also deals 1 system strain",
    "spoof": "Spoofing: guided weapons upgrade their difficulty ×{amount}",
    "sliced": "Enemy sliced: its defense is 1 lower",
}
_FITTINGS = ("hard-points", "cargo", "passengers", "hyperdrive", "backup-hyperdrive")
_MOST_PIPS = 40
_ACTIONS = Size(40, 20)
_PREFIX = "ship-"


def track(key: str, label: str, harm: int, threshold: Value) -> dict[str, Any]:
    """A bar that fills with harm. A long one has several points to a pip."""
    limit = int(threshold.shown)
    pips = max(min(limit, _MOST_PIPS), 0)
    return {
        "key": key,
        "label": label,
        "harm": harm,
        "threshold": threshold,
        "pips": pips,
        "filled": min(-(-harm * pips // max(limit, 1)), pips),
        "over": harm > limit,
    }


def ship_values(in_play: InPlay) -> dict[str, Value]:
    """By key. Their ids are `ship-derived:<key>`, apart from those of the character aboard."""
    found = [*ships.values(in_play.vessel).values(), *map(in_play.zone_defense, in_play.zones)]
    return {v.id.removeprefix("derived:"): replace(v, id=_PREFIX + v.id) for v in found}


def ship_value(in_play: InPlay, value: str) -> Value | None:
    if not value.startswith(_PREFIX + "derived:"):
        return None
    return ship_values(in_play).get(value.partition(":")[2])


def ship_panel(in_play: InPlay) -> dict[str, Any]:
    if not in_play.ships:
        return {}
    ship, figures, aboard = in_play.ship, ship_values(in_play), in_play.id in in_play.people
    actions = _open_actions(in_play) if aboard else Listing([])
    content = in_play.build.content
    return {
        "vessel": in_play.vessel,
        "ship_id": in_play.ship_id,
        "fleet": [(who, build.name) for who, build in in_play.ships.items()],
        "model": in_play.model,
        "ship": ship,
        "tracks": [
            track("hull", "Hull trauma", ship.hull, figures["hull-threshold"]),
            track("strain", "System strain", ship.strain, figures["system-strain-threshold"]),
        ],
        "top_speed": in_play.top_speed,
        "figures": [figures[key] for key in ("armor", "silhouette", "handling")],
        "zones": [
            (zone, figures[f"{zone}-defense"], in_play.shield(zone)) for zone in in_play.zones
        ],
        "effects": [(effect, _described(effect)) for effect in ship.effects],
        "bands": crew.BANDS,
        "fittings": [figures[key] for key in _FITTINGS],
        "angles": [(a, b) for a, b in permutations(in_play.zones, 2) if in_play.shield(a)],
        "enemy_difficulty": _incoming(in_play),
        "enemy_figures": [(n, text, getattr(ship.enemy, n)) for n, text in ENEMY_FIGURES.items()],
        "enemy_stances": [(n, text, getattr(ship.enemy, n)) for n, text in ENEMY_STANCES.items()],
        "stations": [(s, [in_play.people[who].name for who in in_play.crew(s)]) for s in STATIONS],
        "station": in_play.state.station if aboard else None,
        "aboard": aboard,
        "armament": [(w, n, weapon_line(content, w)) for w, n in ships.armament(in_play.vessel)],
        "duties": list(_duties(in_play, actions.items)),
        "paging": actions.paging,
    }


def _incoming(in_play: InPlay) -> str:
    """How hard the enemy's gunners find this ship."""
    pilots = [CharacterStats.of(in_play.people[who]) for who in in_play.crew("pilot")]
    tricky = any("tricky-target" in pilot.talents for pilot in pilots)
    size = in_play.model.silhouette - tricky
    return DIFFICULTIES[crew.gunnery_difficulty(in_play.ship.enemy.silhouette, size)]


def _described(effect: ShipEffect) -> str:
    lasts = f" ({counted(effect.rounds, 'round')})" if effect.rounds else ""
    return _EFFECTS[effect.kind].format(amount=effect.amount, zone=effect.zone) + lasts


def _open_actions(in_play: InPlay) -> Listing[CrewAction]:
    """The crew actions open to this character."""
    own, talents = in_play.state.station, in_play.stats.talents
    actions = [
        action
        for action in offered(in_play.build, CrewAction)
        if crew.may_take(own, action) and (not action.talent or action.talent in talents)
    ]
    return in_play.scene.window.cut("actions", actions, _ACTIONS)


def _duties(
    in_play: InPlay, actions: Sequence[CrewAction]
) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    for station in STATIONS:
        buttons = [b for a in actions if a.station == station for b in _buttons(in_play, a)]
        if buttons:
            yield station, buttons


def _buttons(in_play: InPlay, action: CrewAction) -> Iterator[dict[str, Any]]:
    if not action.skills:
        obstacle = crew.obstacle(in_play, action)
        yield {"action": action, "name": action.name, "obstacle": obstacle, "skill": None}
    fitted: list[ShipWeapon | None] = [weapon for weapon, _ in ships.armament(in_play.vessel)]
    for weapon in fitted if action.rule == "attack" else [None]:
        for skill, dice in action.skills.items():
            key = weapon.key if weapon else ""
            tray = Tray(kind="crew", key=action.key, skill=skill, weapon=key, difficulty=dice)
            check = check_for(in_play, tray)
            pool = check.pool
            yield {
                "action": action,
                "name": check.label,
                "obstacle": check.obstacle,
                "skill": check.skill,
                "weapon": key,
                "pool": pool,
                "chance": odds(pool).success if pool.size <= MAX_DICE else None,
            }
