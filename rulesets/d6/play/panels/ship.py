"""What the Ship tab shows, on a character's sheet and on the ship's own."""

from typing import Any

from rulesets.core.play import Scene
from rulesets.d6.play.actions import ships
from rulesets.d6.play.actions.ships import Vessel
from rulesets.d6.play.actions.weapons import scale_name
from rulesets.d6.play.checks import SELF, pool_chance
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.panels.tabs import SCALE_CHOICES, Line, line, strip, trait_line
from rulesets.d6.play.state import SHIP_DAMAGE
from rulesets.d6.rules.codes import show_code
from rulesets.d6.ships.stats import parts_of

_STATIONS = ("skill:astrogation", "skill:sensors", "skill:communications")


def ship(scene: Scene) -> dict[str, Any]:
    vessel = ships.aboard(scene)
    if vessel is None:
        return {}
    if vessel.who == SELF:
        return _own(vessel) | {"crew": _crew(scene, vessel)}
    sheet = InPlay.at(scene)
    reach = [(who, build.name) for who, build in ships.ships_in_reach(scene).items()]
    return strip(sheet) | _own(vessel) | _stations(sheet, vessel) | {"reach": reach}


def _own(vessel: Vessel) -> dict[str, Any]:
    stats, place = vessel.stats, SHIP_DAMAGE.index(vessel.state.damage)
    cargo, spare = stats.cargo_kg, stats.model.backup_hyperdrive
    backup = [f"Backup hyperdrive ×{spare}"] if spare else []
    return {
        "vessel": vessel,
        "damage_name": ships.DAMAGE_NAMES[vessel.state.damage],
        "track": [
            {"key": key, "label": key.capitalize(), "name": name, "reached": 0 < n <= place}
            for n, (key, name) in enumerate(ships.DAMAGE_NAMES.items())
        ],
        "systems": ships.systems(vessel),
        "cargo": f"{cargo:,} kg" if cargo % 1000 else f"{cargo // 1000:,} t",
        "parts": [*(part.name for part in parts_of(vessel.build)), *backup],
        "hull": ships.hull_pool(vessel),
        "mounts": [
            {
                "mount": mount,
                "hint": f"Fire control: {show_code(mount.fire_control)}",
                "damage": ships.damage_pool(vessel, mount),
            }
            for mount in stats.weapons
        ],
        "losses": [(key, name, getattr(vessel.state, key)) for key, name in ships.LOSSES.items()],
        "lost": sum(getattr(vessel.state, key) for key in ships.LOSSES),
        "scale": scale_name(stats.model.scale),
        "scales": SCALE_CHOICES,
    }


def _stations(sheet: InPlay, vessel: Vessel) -> dict[str, Any]:
    shields = ships.shield_pool(sheet, vessel)
    arcs = [(n, ships.shield_difficulty(n)) for n in range(1, ships.FIRE_ARCS + 1)]
    return {
        "pilot": line(sheet, ships.pilot_pool(sheet, vessel), name="Pilot"),
        "evade": Line(ships.evade_pool(sheet, vessel), 0, None, name="Evade"),
        "stations": [trait_line(sheet, skill) for skill in _STATIONS],
        "shields": shields,
        "arcs": [(n, needed, pool_chance(sheet.build, shields, needed)) for n, needed in arcs],
        "mounts": [
            shown
            | {"attack": line(sheet, ships.gunnery_pool(sheet, vessel, mount), name=mount.name)}
            for mount, shown in zip(vessel.stats.weapons, _own(vessel)["mounts"], strict=True)
        ],
    }


def _crew(scene: Scene, vessel: Vessel) -> list[dict[str, Any]]:
    """What each of the party would roll at each station."""
    people = [InPlay.of(build) for build in scene.others.values() if build.kind != "ship"]
    return [
        {
            "name": sheet.build.name,
            "pilot": ships.pilot_pool(sheet, vessel).code,
            "shields": ships.shield_pool(sheet, vessel).code,
            "guns": [ships.gunnery_pool(sheet, vessel, m).code for m in vessel.stats.weapons],
        }
        for sheet in people
    ]
