"""What is chosen for one attack: its range, extra dice, and a typed target's numbers."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from rulesets.core.play import Params
from rulesets.core.stat_lines import Field
from rulesets.eote.models.equipment import Range
from rulesets.eote.models.ships import Zone
from rulesets.eote.play.checks import COUNTERS
from rulesets.eote.play.hits import Defender
from rulesets.eote.play.state import MAX_COUNT
from rulesets.eote.play.switches import Switch
from rulesets.eote.rules.dice import Modifier

BANDS: tuple[Range, ...] = get_args(Range)
ZONES: tuple[Zone, ...] = get_args(Zone)

RANGE = Field("range", "Range", 1, options=tuple(enumerate(map(str.capitalize, BANDS))))
ZONE = Field(
    "zone", "Target’s zone", options=tuple(enumerate(("Its best", *map(str.title, ZONES))))
)
EXTRA_DICE = tuple(
    Field(name, COUNTERS[name][0], high=MAX_COUNT, once=True)
    for name in ("boosts", "setbacks", "upgrades", "difficulty_upgrades")
)

DEFENSE = Field("defense", "Target’s defense", high=MAX_COUNT)
SOAK = Field("soak", "Target’s soak", None)
ARMOR = Field("armor", "Enemy ship’s armour", None)
SILHOUETTE = Field("silhouette", "Enemy ship’s silhouette", 3, high=20)
SPEED = Field("speed", "Enemy ship’s speed", 4, high=20)
PILOT = (
    Field("pilot_agility", "Enemy pilot’s Agility", 2, low=1, high=7),
    Field("pilot_skill", "Enemy pilot’s Piloting", high=5),
)
EVADING = Field("evading", "Enemy ship evades", tick=True)
ON_TARGET = Field("on_target", "Enemy ship stays on target", tick=True)
TYPED_PERSON = (DEFENSE, SOAK)
TYPED_SHIP = (DEFENSE, ARMOR, SILHOUETTE, EVADING, ON_TARGET)


def band(params: Params) -> Range:
    return BANDS[RANGE.read(params)]


def zone(params: Params) -> Zone | None:
    place = ZONE.read(params)
    return ZONES[place - 1] if place else None


def extra_dice(params: Params) -> dict[str, int]:
    """By the name of the pool builder's counter."""
    return {one.name: one.read(params) for one in EXTRA_DICE}


def extra_modifiers(params: Params) -> list[Modifier]:
    return [Modifier(*COUNTERS[name], amount) for name, amount in extra_dice(params).items()]


def switch_field(switch: Switch) -> Field:
    name = "use-" + switch.key.replace(":", "-")
    label = f"{switch.label} ({switch.note[:1].lower()}{switch.note[1:]})"
    is_a_setting = switch.key in ("stun", "auto-fire")  # of the weapon, which stays as it is left
    return Field(name, label, high=switch.most, tick=switch.most == 1, once=not is_a_setting)


def switched_on(switches: Iterable[Switch], params: Params) -> dict[str, int]:
    """How many times each is used, by key, leaving out those that are off."""
    chosen = {switch.key: switch_field(switch).read(params) for switch in switches}
    return {key: times for key, times in chosen.items() if times}


def typed_soak(params: Params, *, vehicle: bool) -> int | None:
    """The typed target's soak or armour, or None if it was left blank."""
    field = ARMOR if vehicle else SOAK
    return field.read(params) if field.given(params) else None


def typed_defender(params: Params, *, vehicle: bool) -> Defender:
    """A ship's weapon meets a typed ship, and any other a typed person."""
    defense = DEFENSE.read(params)
    soak = typed_soak(params, vehicle=vehicle) or 0
    defender = Defender(soak=soak, melee_defense=defense, ranged_defense=defense)
    if not vehicle:
        return defender
    pilot = [one.read(params) for one in PILOT]
    return replace(
        defender,
        vehicle=True,
        silhouette=SILHOUETTE.read(params),
        speed=SPEED.read(params),
        piloting=(max(pilot), min(pilot)),
        evading=bool(EVADING.read(params)),
        on_target=bool(ON_TARGET.read(params)),
    )
