"""The Ship tab, on a character's sheet and on the ship's own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from rulesets.core import Build, Value
from rulesets.core.lists import Listing, Paging, Size
from rulesets.core.overruling import Breach
from rulesets.core.text import counted
from rulesets.eote.models.people import Skill
from rulesets.eote.models.ships import (
    CrewAction,
    Ship,
    ShipCritical,
    ShipRange,
    ShipWeapon,
    Station,
    Zone,
)
from rulesets.eote.play import conditions, crew, crew_limits, ship_damage
from rulesets.eote.play.checks import check_for
from rulesets.eote.play.damage import severity
from rulesets.eote.play.defenders import ship_defender
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.live_values import ship_figures
from rulesets.eote.play.panels.gear import HostCard
from rulesets.eote.play.panels.parts import HarmTrack, SheetPanel, shown_turn
from rulesets.eote.play.panels.tray import shown_tray
from rulesets.eote.play.state import (
    EffectKind,
    ShipEffect,
    ShipHit,
    ShipState,
    Tray,
)
from rulesets.eote.rules.dice import Pool
from rulesets.eote.rules.equipment import weapon_line
from rulesets.eote.rules.odds import success_chance
from rulesets.eote.ships.traits import armament, model_piece

_EFFECTS: dict[EffectKind, str] = {
    "evading": "Evasive Maneuvers: attacks on the ship upgrade their difficulty",
    "on-target": "Stay on Target: attacks on the ship are upgraded",
    "advantage": "The advantage over {rival}: gunners ignore evasion against it",
    "outflown": "{rival} has the advantage: it ignores evasion, and taking it back is harder",
    "eluding": "Brilliant Evasion: {rival} cannot attack the ship",
    "throttle": "Full Throttle: top speed +{amount}",
    "shields": "Shields boosted: {zone} defense +{amount}",
    "copilot": "Copilot: the pilot's next difficulty is downgraded ×{amount}",
    "fire-discipline": "Fire Discipline: a boost for the next gunner ×{amount}",
    "pummel": "Timed volleys: each hit also deals 1 system strain",
    "spoof": "Spoofing: guided weapons upgrade their difficulty ×{amount}",
    "sliced": "Enemy sliced: its defense is 1 lower",
    "weakened": "Sliced: {zone} defense is 1 lower",
    "exposed": "Exposed: no defense",
    "weapon-down": "Sliced: one {item} cannot fire",
    "jammed": "Jammed: comms need Computers at difficulty {amount} (until the encounter ends)",
    "off-course": "Knocked Off Course: the pilot has no maneuvers",
    "fired": "{item}: {amount} fired since it was loaded",
    "cooling": "Slow-Firing: one {item} cannot fire",
    "held": "In a tractor beam: no maneuvers until Piloting at difficulty {amount} breaks free",
    "tailspin": "Tailspin: shots from the ship take 2 setbacks",
}
_FITTINGS = ("hard-points", "cargo", "passengers", "hyperdrive", "backup-hyperdrive")
_ACTIONS = Size(40, 20)


@dataclass(frozen=True, kw_only=True)
class ZoneShown:
    name: Zone
    defense: Value
    shield: int  # the part of the defense that can be angled


@dataclass(frozen=True, kw_only=True)
class ShipWeaponRow:
    name: str
    count: int
    line: str


@dataclass(frozen=True, kw_only=True)
class CrewButton:
    """One way to take a crew action. With a `skill` it opens the pool builder."""

    action: CrewAction
    name: str
    obstacle: str
    breaches: Sequence[Breach]
    subject: str = ""  # the key of the critical hit that it repairs
    skill: Skill | None = None
    pool: Pool | None = None
    chance: float | None = None


@dataclass(frozen=True, kw_only=True)
class ShipHitRow:
    hit: ShipHit
    critical: ShipCritical
    severity: str


@dataclass(frozen=True, kw_only=True)
class NoShipPanel(SheetPanel):
    vessel: None = None


@dataclass(frozen=True, kw_only=True)
class ShipPanel(SheetPanel):
    vessel: Build
    ship_id: str
    fleet: list[tuple[str, str]]  # each ship's id and name
    model: Ship
    ship: ShipState
    tracks: list[HarmTrack]
    top_speed: int
    figures: list[Value]
    zones: list[ZoneShown]
    effects: list[tuple[ShipEffect, str]]
    alert: str  # that it is disabled or destroyed
    criticals: list[ShipHitRow]
    all_criticals: Iterable[ShipCritical]  # to add one by name
    bands: Sequence[ShipRange]
    fittings: list[Value]
    angles: list[tuple[Zone, Zone]]  # where shields can be angled from, and to
    seen_as: int  # the silhouette that enemy gunners aim at
    stations: list[tuple[Station, list[str]]]  # with the names of those at each
    station: Station | None
    aboard: bool  # false on the ship's own sheet
    armament: list[ShipWeaponRow]
    attachments: HostCard
    duties: list[tuple[Station, list[CrewButton]]]
    paging: Paging | None


def ship_panel(in_play: InPlay) -> ShipPanel | NoShipPanel:
    if not in_play.ships:
        return NoShipPanel(turn=shown_turn(in_play), tray=shown_tray(in_play))
    ship = in_play.ship
    figures = ship_figures(in_play)
    aboard = in_play.id in in_play.people
    actions = _open_actions(in_play) if aboard else Listing([])
    return ShipPanel(
        vessel=in_play.vessel,
        ship_id=in_play.ship_id,
        fleet=[(who, build.name) for who, build in in_play.ships.items()],
        model=in_play.model,
        ship=ship,
        tracks=_tracks(ship, figures),
        top_speed=in_play.top_speed,
        figures=[figures[key] for key in ("armor", "silhouette", "handling")],
        zones=[
            ZoneShown(name=zone, defense=figures[f"{zone}-defense"], shield=in_play.shield(zone))
            for zone in in_play.zones
        ],
        effects=[(effect, _described(in_play, effect)) for effect in ship.effects],
        alert=_alert(in_play),
        criticals=[
            ShipHitRow(hit=hit, critical=critical, severity=severity(critical))
            for hit, critical in ship_damage.unrepaired(in_play.vessel, ship)
        ],
        all_criticals=in_play.build.content.of(ShipCritical).values(),
        bands=crew.BANDS,
        fittings=[figures[key] for key in _FITTINGS],
        angles=[
            (source, target)
            for source, target in permutations(in_play.zones, 2)
            if in_play.working_shield(source)
        ],
        seen_as=ship_defender(in_play).silhouette,
        stations=[(station, _names_at(in_play, station)) for station in crew.STATIONS],
        station=in_play.state.station if aboard else None,
        aboard=aboard,
        armament=_armament(in_play),
        attachments=HostCard(in_play, in_play.vessel, model_piece(in_play.vessel), in_play.ship_id),
        duties=list(_duties(in_play, actions.items)),
        paging=actions.paging,
        turn=shown_turn(in_play) if aboard else None,
        tray=shown_tray(in_play) if aboard else None,
    )


def _tracks(ship: ShipState, figures: Mapping[str, Value]) -> list[HarmTrack]:
    hull = figures["hull-threshold"]
    strain = figures["system-strain-threshold"]
    return [
        HarmTrack(key="hull", label="Hull trauma", harm=ship.hull, threshold=hull),
        HarmTrack(key="strain", label="System strain", harm=ship.strain, threshold=strain),
    ]


def _alert(in_play: InPlay) -> str:
    if ship_damage.is_destroyed(in_play.vessel, in_play.ship):
        return "Destroyed."
    if in_play.is_disabled:
        return "Disabled: it can only be repaired."
    return ""


def _described(in_play: InPlay, effect: ShipEffect) -> str:
    weapon = in_play.build.content.of(ShipWeapon).get(effect.item)
    item = weapon.name if weapon else "weapon"
    rival = effect.rival_name or "the enemy"
    text = _EFFECTS[effect.kind].format(
        amount=effect.amount, zone=effect.zone, rival=rival, item=item
    )
    if effect.rounds:
        text += f" ({_until(effect)})"
    return text


def _until(effect: ShipEffect) -> str:
    if effect.by:
        return f"for {counted(effect.rounds, 'turn')} of whoever started it"
    return conditions.until(effect.rounds)


def _names_at(in_play: InPlay, station: Station) -> list[str]:
    return [in_play.people[who].name for who in in_play.crew(station)]


def _armament(in_play: InPlay) -> list[ShipWeaponRow]:
    content = in_play.build.content
    return [
        ShipWeaponRow(name=weapon.name, count=count, line=weapon_line(content, weapon))
        for weapon, count in armament(in_play.vessel)
    ]


def _open_actions(in_play: InPlay) -> Listing[CrewAction]:
    """The crew actions open to this character, but for those on the card of attacks."""
    actions = [action for action in crew.open_actions(in_play) if action.rule not in crew.AIMED]
    if not in_play.ship.amount("jammed"):
        actions = [action for action in actions if action.rule != "comms"]
    if not in_play.ship.amount("held"):
        actions = [action for action in actions if action.rule != "break-free"]
    return in_play.scene.window.cut("actions", actions, _ACTIONS)


def _duties(
    in_play: InPlay, actions: Sequence[CrewAction]
) -> Iterator[tuple[Station, list[CrewButton]]]:
    """The actions' buttons, grouped by the station that each belongs to."""
    for station in crew.STATIONS:
        buttons = []
        for action in actions:
            if action.station == station:
                buttons += _buttons(in_play, action)
        if buttons:
            yield station, buttons


def _buttons(in_play: InPlay, action: CrewAction) -> list[CrewButton]:
    """A button for each skill that the action may use."""
    if not action.skills:
        obstacle = crew_limits.obstacle(in_play, action.rule)
        breaches = crew_limits.breaches(in_play, action)
        return [CrewButton(action=action, name=action.name, obstacle=obstacle, breaches=breaches)]
    subjects = [""]
    if action.rule == "repair-critical":
        subjects = list(dict.fromkeys(critical.key for critical in in_play.ship_criticals))
    return [
        _check_button(in_play, action, skill, subject)
        for subject in subjects
        for skill in action.skills
    ]


def _check_button(in_play: InPlay, action: CrewAction, skill: str, subject: str) -> CrewButton:
    tray = Tray(
        kind="crew", key=action.key, skill=skill, weapon=subject, difficulty=action.skills[skill]
    )
    check = check_for(in_play, tray)
    pool = check.pool
    return CrewButton(
        action=action,
        name=check.label,
        obstacle=check.obstacle,
        breaches=check.breaches,
        subject=subject,
        skill=check.skill,
        pool=pool,
        chance=success_chance(pool),
    )
