"""Taking things from fallen enemies, and keeping those within reach once they leave the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.db import transaction

from characters.access import CampaignAccess
from characters.models import Transfer
from characters.operations.giving import Loot, hand_out, moves_between
from characters.operations.ledger import client_key
from characters.operations.locks import lock_as_gm
from characters.operations.transfers import carry_out
from characters.queries.advances import digest
from characters.queries.fallen import THIS_FIGHT, Body, Departed, bodies, departed_in, origin_of
from characters.queries.fights import LoadedFight, Venue, venue_of
from characters.queries.holders import stash_of
from rulesets.core import BadInput
from rulesets.core.encounter import Encounter, Foe
from rulesets.core.enemies import MAX_FOES
from rulesets.core.gear.moves import Holder, Move, told

FIGHTS_KEPT = 3
MOST_KEPT = 4 * MAX_FOES


@dataclass(frozen=True)
class Haul:
    """What is taken from one enemy: so many of each item by name, and credits."""

    foe_id: str
    items: Mapping[str, int] = field(default_factory=dict)
    credits: int = 0


@transaction.atomic
def loot(
    campaign_access: CampaignAccess, hauls: Sequence[Haul], target: str, *, key: str = ""
) -> list[Transfer]:
    """Take it all, or none of it. Each enemy's is a transfer, and can be undone by itself."""
    campaign = lock_as_gm(campaign_access)
    venue = venue_of(campaign_access)
    key = client_key(key)
    if not hauls:
        raise BadInput("Tick something to take, or enter some credits.")
    keys = {digest(key, haul.foe_id): haul for haul in hauls}
    if done := list(campaign.transfers.filter(actor=venue.user, key__in=keys)):
        return done
    fallen = {body.foe.id: body for body in bodies(campaign, stash_of(campaign))}
    made = []
    for own_key, haul in keys.items():
        body = fallen.get(haul.foe_id)
        if body is None:
            raise BadInput("One of those is no longer among the fallen, so nothing was taken.")
        take = _from_stat_line if body.foe.kind else _from_sheet
        made.append(take(venue, body, haul, target, own_key))
    return made


def _from_stat_line(venue: Venue, body: Body, haul: Haul, target: str, key: str) -> Transfer:
    left = {item.name: item for item in body.items}
    items = []
    for name, quantity in haul.items.items():
        if name not in left:
            raise BadInput(f"{body.name} has no {name} left, so nothing was taken.")
        if quantity > left[name].quantity:
            has = f"{left[name].quantity} × {name}"
            raise BadInput(f"{body.name} has only {has} left, so nothing was taken.")
        items.append(left[name].but(quantity=quantity))
    reason = f"Taken from {body.name}."
    haul_of_one = [Loot(target, items, haul.credits)]
    return hand_out(venue, haul_of_one, key=key, reason=reason, origin=origin_of(body.foe.id))


def _from_sheet(venue: Venue, body: Body, haul: Haul, target: str, key: str) -> Transfer:
    npc = body.foe.id

    def tell(moves: Sequence[Move], holders: dict[str, Holder]) -> str:
        """The fallen give nothing: things are taken from them, as from a place."""
        return told(moves, holders | {npc: _Remains(npc, body.name)})

    return carry_out(
        venue,
        [npc, target],
        lambda sides: moves_between(sides, npc, target, dict(haul.items), haul.credits),
        key=key,
        origin=origin_of(npc),
        tell=tell,
    )


class _Remains(Holder):
    @property
    def is_person(self) -> bool:
        return False


def keep_fallen(at: LoadedFight, before: Encounter) -> None:
    """Keep those who were down as a move took them off the table, or all whom End took.

    The caller holds the campaign's lock.
    """
    campaign = at.venue.campaign
    assert campaign is not None
    after = at.stored.encounter
    staying = {foe.id for foe in after.foes}
    has_ended = bool(before.round and not after.round)
    left = [foe for foe in before.foes if foe.id not in staying and not foe.hidden]
    departed = [Departed(foe=foe, down=_was_down(at, foe)) for foe in left]
    departed = [one for one in departed if one.down or has_ended]
    if not (departed or has_ended) or not campaign.game.has_gear:
        return
    stash = stash_of(campaign)
    earlier = departed_in(stash)
    ids = {one.foe.id for one in departed}
    kept = [one for one in earlier if one.foe.id not in ids] + departed
    if has_ended:
        ending = {"fight": at.stored.moves + 1, "title": before.name}
        kept = [one.model_copy(update=ending) if one.fight == THIS_FIGHT else one for one in kept]
    latest = sorted({one.fight for one in kept} - {THIS_FIGHT})[-FIGHTS_KEPT:]
    kept = [one for one in kept if one.fight in (THIS_FIGHT, *latest)][-MOST_KEPT:]
    if kept != earlier:
        stash.fallen = [one.model_dump(mode="json") for one in kept]
        stash.save()


def _was_down(at: LoadedFight, foe: Foe) -> bool:
    """An NPC's sheet is read as it was before the move, since the end of a fight may heal."""
    if foe.kind:
        return at.fight.glance(foe).tone == "down"
    sheet = at.everyone.get(foe.id)
    return sheet is None or at.fight.glance(sheet.build).tone == "down"
