"""Who may move what: a gift, a thing put away or taken out, a sale from the stash, and loot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied

from characters.access import Need
from characters.models import Character, Transfer
from characters.operations.locks import require_active
from characters.operations.transfers import GONE, Sides, carry_out
from characters.queries.fights import Venue
from rulesets.core import BadInput, Item
from rulesets.core.gear import CREDITS
from rulesets.core.gear.moves import (
    OUTSIDE,
    STASH,
    Move,
    move_credits,
    move_found,
    move_item,
    shares,
)


@dataclass(frozen=True)
class Loot:
    """What the GM gives one holder."""

    target: str
    items: Sequence[Item] = ()
    credits: int = 0


def give(
    venue: Venue,
    source: str,
    target: str,
    *,
    item: str = "",
    quantity: int = 1,
    credits: int = 0,
    key: str = "",
    reason: str = "",
    sheet: UUID | None = None,
) -> Transfer:
    """Move an item, credits or both. Each holder is a character's id, or `STASH`."""

    def make_moves(sides: Sides) -> list[Move]:
        _require_source(sides, source)
        _require_target(sides, target)
        giver = sides.holders[source]
        receiver = sides.holders[target]
        moves = []
        if item:
            moves.append(move_item(giver, receiver, item, quantity))
        if credits:
            _require_credits(sides)
            moves.append(move_credits(giver, receiver, credits))
        return moves

    return carry_out(venue, [source, target], make_moves, key=key, reason=reason, sheet=sheet)


def sell_from_stash(
    venue: Venue, item: str, quantity: int, price: int, *, key: str = ""
) -> Transfer:
    """Sell for a `price` each, which the stash gets. With no price, it is thrown away."""

    def make_moves(sides: Sides) -> list[Move]:
        _require_source(sides, STASH)
        stash = sides.holders[STASH]
        outside = sides.holders[OUTSIDE]
        moves = [move_item(stash, outside, item, quantity)]
        if price:
            _require_credits(sides)
            moves.append(move_credits(outside, stash, price * quantity))
        return moves

    return carry_out(venue, [STASH], make_moves, key=key)


def hand_out(
    venue: Venue, loot: Sequence[Loot], *, key: str = "", reason: str = "", origin: str = ""
) -> Transfer:
    """A GM gives what nobody had."""

    def make_moves(sides: Sides) -> list[Move]:
        _require_source(sides, OUTSIDE)
        moves = []
        for one in loot:
            _require_target(sides, one.target)
            receiver = sides.holders[one.target]
            moves += [move_found(receiver, item) for item in one.items]
            if one.credits:
                _require_credits(sides)
                moves.append(move_credits(sides.holders[OUTSIDE], receiver, one.credits))
        return moves

    targets = [one.target for one in loot]
    return carry_out(venue, targets, make_moves, key=key, reason=reason, origin=origin)


def split(
    venue: Venue, source: str, total: int, among: Iterable[str], *, key: str = "", reason: str = ""
) -> Transfer:
    """Share a sum to the last credit. It comes from `OUTSIDE`, the stash or a character."""
    targets = list(dict.fromkeys(among))
    if not targets:
        raise BadInput("Choose who shares it.")

    def make_moves(sides: Sides) -> list[Move]:
        _require_source(sides, source)
        _require_credits(sides)
        giver = sides.holders[source]
        moves = []
        for target, share in zip(targets, shares(total, len(targets)), strict=True):
            _require_target(sides, target)
            if share and target != source:  # who keeps their own share
                moves.append(move_credits(giver, sides.holders[target], share))
        return moves

    return carry_out(venue, [source, *targets], make_moves, key=key, reason=reason)


def _require_source(sides: Sides, source: str) -> None:
    """Any member may take from the stash. A character need not be in play, or even alive."""
    venue = sides.venue
    if source == OUTSIDE and not venue.is_gm:
        raise PermissionDenied
    if venue.campaign and venue.role is None:
        raise PermissionDenied
    if source not in (OUTSIDE, STASH):
        sides.access_to(source).require(Need.EDIT)


def _require_target(sides: Sides, target: str) -> None:
    if target == OUTSIDE:
        raise BadInput("Choose who it is for.")
    if target == STASH:
        return
    character = sides.everyone[target].character
    is_the_gms = (character.parent or character).kind == Character.Kind.NPC
    if is_the_gms and not sides.venue.is_gm:
        raise BadInput(GONE)
    require_active(character)


def _require_credits(sides: Sides) -> None:
    sides.venue.holder.game.currency(CREDITS)
