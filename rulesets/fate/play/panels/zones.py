"""The zones of the battle board, with their aspects, barriers and tokens."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.fate.play.party_state import Army, Barrier, Battle, BattleAspect, Token, Zone
from rulesets.fate.rules import dice, ladder

NO_ZONE = 0  # of a token in reserve, and of an aspect of the whole battle


@dataclass(frozen=True, slots=True, kw_only=True)
class AspectRow:
    """`ignored_by` has the names of the armies whose plans ignore it. A boost is `held_by` one."""

    aspect: BattleAspect
    ignored_by: Sequence[str]
    held_by: str


@dataclass(frozen=True, slots=True, kw_only=True)
class BarrierRow:
    """A barrier as one of its zones shows it. `beyond` names the zone on its far side, if any."""

    barrier: Barrier
    beyond: str
    rated: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Route:
    """A token's way to another zone, and its chance to cross any `barrier` on it."""

    zone: Zone
    barrier: Barrier | None = None
    chance: float = 1.0


@dataclass(frozen=True, slots=True, kw_only=True)
class TokenRow:
    token: Token
    army: Army
    title: str
    boxes: Sequence[tuple[int, bool]]  # each stress box, and whether it is ticked
    routes: Sequence[Route]


@dataclass(frozen=True, slots=True, kw_only=True)
class ZoneCard:
    id: int
    name: str
    aspects: Sequence[AspectRow]
    tokens: Sequence[TokenRow]
    barriers: Sequence[BarrierRow] = ()


def zone_cards(battle: Battle) -> list[ZoneCard]:
    """A card for each zone, and one more if any token is in none."""
    cards = [
        ZoneCard(
            id=zone.id,
            name=zone.name,
            aspects=aspect_rows(battle, zone.id),
            tokens=_token_rows(battle, zone.id),
            barriers=_barrier_rows(battle, zone.id),
        )
        for zone in battle.zones
    ]
    if reserve := _token_rows(battle, NO_ZONE):
        name = "In reserve" if battle.zones else "The field"
        cards.append(ZoneCard(id=NO_ZONE, name=name, aspects=[], tokens=reserve))
    return cards


def aspect_rows(battle: Battle, zone: int) -> list[AspectRow]:
    rows = []
    for aspect in battle.aspects:
        if aspect.zone == zone:
            names = [army.name for army in battle.armies if army.id in aspect.ignored_by]
            holder = next((army.name for army in battle.armies if army.id == aspect.held_by), "")
            rows.append(AspectRow(aspect=aspect, ignored_by=names, held_by=holder))
    return rows


def _barrier_rows(battle: Battle, zone: int) -> list[BarrierRow]:
    rows = []
    for barrier in battle.barriers:
        if zone in (barrier.zone, barrier.other):
            far_side = barrier.other if zone == barrier.zone else barrier.zone
            beyond = battle.zone_name(far_side) if far_side else ""
            rated = ladder.rated(barrier.rating)
            rows.append(BarrierRow(barrier=barrier, beyond=beyond, rated=rated))
    return rows


def _routes(battle: Battle, token: Token) -> list[Route]:
    routes = []
    for zone in battle.zones:
        if barrier := battle.barrier_between(token.zone, zone.id):
            odds = dice.odds(battle.army_of(token).generals - barrier.rating)
            routes.append(Route(zone=zone, barrier=barrier, chance=odds.meets))
        elif zone.id != token.zone:
            routes.append(Route(zone=zone))
    return routes


def _token_rows(battle: Battle, zone: int) -> list[TokenRow]:
    """A zone's tokens, the allies' first."""
    rows = []
    for token in battle.tokens:
        if token.zone == zone:
            army = battle.army_of(token)
            boxes = [(box, box in token.stress) for box in range(1, army.boxes + 1)]
            title = battle.title(token)
            routes = _routes(battle, token)
            rows.append(TokenRow(token=token, army=army, title=title, boxes=boxes, routes=routes))
    return sorted(rows, key=lambda row: row.army.side)
