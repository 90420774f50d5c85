"""What the Ship tab shows, on a character's sheet and on the ship's own."""

from typing import Any

from rulesets.core.play import Scene
from rulesets.d6.play.checks import SELF, pool_chance
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.panels.lines import SCALE_CHOICES, PoolLine, pool_line, trait_line
from rulesets.d6.play.panels.strip import strip
from rulesets.d6.play.state import SHIP_DAMAGE
from rulesets.d6.play.vessels import (
    DAMAGE_NAMES,
    FIRE_ARCS,
    LOSSES,
    Vessel,
    aboard,
    evade_pool,
    gunnery_pool,
    hull_pool,
    mount_damage_pool,
    pilot_pool,
    shield_difficulty,
    shield_pool,
    ships_in_reach,
    systems,
)
from rulesets.d6.rules.codes import show_code
from rulesets.d6.ships.stats import parts_of, scale_name

_STATIONS = ("skill:astrogation", "skill:sensors", "skill:communications")


def ship(scene: Scene) -> dict[str, Any]:
    vessel = aboard(scene)
    if vessel is None:
        return {}
    if vessel.who == SELF:
        return _own(vessel) | {"crew": _crew(scene, vessel)}
    in_play = InPlay.at(scene)
    reach = [(who, build.name) for who, build in ships_in_reach(scene).items()]
    return strip(in_play) | _own(vessel) | _stations(in_play, vessel) | {"reach": reach}


def _own(vessel: Vessel) -> dict[str, Any]:
    stats, place = vessel.stats, SHIP_DAMAGE.index(vessel.state.damage)
    cargo, spare = stats.cargo_kg, stats.model.backup_hyperdrive
    backup = [f"Backup hyperdrive ×{spare}"] if spare else []
    return {
        "vessel": vessel,
        "damage_name": DAMAGE_NAMES[vessel.state.damage],
        "track": [
            {"key": key, "label": key.capitalize(), "name": name, "reached": 0 < n <= place}
            for n, (key, name) in enumerate(DAMAGE_NAMES.items())
        ],
        "systems": systems(vessel),
        "cargo": f"{cargo:,} kg" if cargo % 1000 else f"{cargo // 1000:,} t",
        "parts": [*(part.name for part in parts_of(vessel.build)), *backup],
        "hull": hull_pool(vessel),
        "mounts": [
            {
                "mount": mount,
                "hint": f"Fire control: {show_code(mount.fire_control)}",
                "damage": mount_damage_pool(vessel, mount),
            }
            for mount in stats.weapons
        ],
        "losses": [(key, name, getattr(vessel.state, key)) for key, name in LOSSES.items()],
        "lost": sum(getattr(vessel.state, key) for key in LOSSES),
        "scale": scale_name(stats.model.scale),
        "scales": SCALE_CHOICES,
    }


def _stations(in_play: InPlay, vessel: Vessel) -> dict[str, Any]:
    shields = shield_pool(in_play, vessel)
    arcs = [(n, shield_difficulty(n)) for n in range(1, FIRE_ARCS + 1)]
    return {
        "pilot": pool_line(in_play, pilot_pool(in_play, vessel), name="Pilot"),
        "evade": PoolLine(evade_pool(in_play, vessel), 0, None, name="Evade"),
        "stations": [trait_line(in_play, skill) for skill in _STATIONS],
        "shields": shields,
        "arcs": [(n, needed, pool_chance(in_play.build, shields, needed)) for n, needed in arcs],
        "mounts": [
            shown
            | {"attack": pool_line(in_play, gunnery_pool(in_play, vessel, mount), name=mount.name)}
            for mount, shown in zip(vessel.stats.weapons, _own(vessel)["mounts"], strict=True)
        ],
    }


def _crew(scene: Scene, vessel: Vessel) -> list[dict[str, Any]]:
    """What each of the party would roll at each station."""
    people = [InPlay.of(build) for build in scene.others.values() if build.kind != "ship"]
    return [
        {
            "name": in_play.build.name,
            "pilot": pilot_pool(in_play, vessel).code,
            "shields": shield_pool(in_play, vessel).code,
            "guns": [gunnery_pool(in_play, vessel, m).code for m in vessel.stats.weapons],
        }
        for in_play in people
    ]
