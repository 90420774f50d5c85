"""Who may move what: a gift, a thing put away or taken out, a sale from the stash, and loot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.core.exceptions import PermissionDenied

from characters.access import Need
from characters.models import GameSession, Transfer
from characters.operations import notices
from characters.operations.locks import require_active
from characters.operations.transfers import GONE, Sides, carry_out
from characters.queries.fights import Venue
from characters.queries.holders import STASH_NAME, is_in_reach
from characters.queries.transfer_log import last_taking
from rulesets.core import BadInput, Item
from rulesets.core.build import MAX_AMOUNT
from rulesets.core.gear import MAX_QUANTITY, stacks
from rulesets.core.gear.moves import (
    OUTSIDE,
    STASH,
    Holder,
    Move,
    capitalised,
    goods_of,
    move_credits,
    move_found,
    move_item,
    only,
    shares,
    told,
)
from rulesets.core.text import counted, listed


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
        wanted = {item: quantity} if item else {}
        return moves_between(sides, source, target, wanted, credits)

    return carry_out(venue, [source, target], make_moves, key=key, reason=reason, sheet=sheet)


def moves_between(
    sides: Sides, source: str, target: str, wanted: dict[str, int], credits: int
) -> list[Move]:
    """Move so many of each item that is `wanted`, and credits, if the user may."""
    require_source(sides, source)
    require_target(sides, target)
    giver = sides.holders[source]
    receiver = sides.holders[target]
    moves = []
    for name, quantity in wanted.items():
        _require_item(sides, giver, name, quantity)
        moves.append(move_item(giver, receiver, name, quantity))
    if credits:
        _require_credits(sides, giver, credits)
        moves.append(move_credits(giver, receiver, credits))
    _tell_loser(sides, source, moves)
    return moves


def sell_from_stash(
    venue: Venue, item: str, quantity: int, price: int, *, key: str = ""
) -> Transfer:
    """Sell for a `price` each, which the stash gets. With no price, it is thrown away."""

    def make_moves(sides: Sides) -> list[Move]:
        require_source(sides, STASH)
        stash = sides.holders[STASH]
        outside = sides.holders[OUTSIDE]
        _require_item(sides, stash, item, quantity)
        moves = [move_item(stash, outside, item, quantity)]
        if price:
            _require_credits(sides, outside, price * quantity)
            moves.append(move_credits(outside, stash, price * quantity))
        return moves

    def tell(moves: Sequence[Move], holders: dict[str, Holder]) -> str:
        if price:
            return f"Sold {moves[0].goods} from {STASH_NAME} for {moves[1].goods}."
        return f"Threw away {moves[0].goods} from {STASH_NAME}."

    return carry_out(venue, [STASH], make_moves, key=key, tell=tell)


def hand_out(
    venue: Venue,
    loot: Sequence[Loot],
    *,
    key: str = "",
    reason: str = "",
    origin: str = "",
    game_session: GameSession | None = None,
) -> Transfer:
    """A GM gives what nobody had."""
    return carry_out(
        venue,
        [one.target for one in loot],
        lambda sides: [move for one in loot for move in moves_of_loot(sides, one)],
        key=key,
        reason=reason,
        origin=origin,
        game_session=game_session,
    )


def moves_of_loot(sides: Sides, loot: Loot) -> list[Move]:
    require_source(sides, OUTSIDE)
    require_target(sides, loot.target)
    outside = sides.holders[OUTSIDE]
    receiver = sides.holders[loot.target]
    moves = []
    for item in loot.items:
        if not sides.venue.holder.game.has_gear:
            raise BadInput(f"{sides.venue.holder.game.name} has no gear.")
        _require_quantity(item.quantity)
        moves.append(move_found(receiver, item))
    if loot.credits:
        _require_credits(sides, outside, loot.credits)
        moves.append(move_credits(outside, receiver, loot.credits))
    return moves


def split(
    venue: Venue,
    source: str,
    total: int,
    among: Iterable[str],
    *,
    odd_to_stash: bool = False,
    key: str = "",
    reason: str = "",
) -> Transfer:
    """Share a sum to the last credit. It comes from `OUTSIDE`, the stash or a character.

    The odd credits go to the first few, or else all to the stash.
    """
    targets = list(dict.fromkeys(among))
    if not targets:
        raise BadInput("Choose who shares it.")
    odd = total % len(targets)
    parts = dict(zip(targets, shares(total, len(targets)), strict=True))
    if odd_to_stash:
        parts = dict.fromkeys(targets, total // len(targets))
        parts[STASH] = parts.get(STASH, 0) + odd

    def make_moves(sides: Sides) -> list[Move]:
        require_source(sides, source)
        giver = sides.holders[source]
        _require_credits(sides, giver, total)
        moves = []
        for target, share in parts.items():
            require_target(sides, target)
            if share and target != source:  # who keeps their own share
                moves.append(move_credits(giver, sides.holders[target], share))
        if not moves:
            raise BadInput("Split in that way, nothing would change hands.")
        _tell_loser(sides, source, moves)
        return moves

    def tell(moves: Sequence[Move], holders: dict[str, Holder]) -> str:
        if len(targets) == 1:
            return told(moves, holders)
        sum_told = f"{counted(total, 'credit')} split {len(targets)} ways"
        if odd:
            luckiest = [STASH] if odd_to_stash else targets[:odd]
            whom = listed([holders[one].place for one in luckiest])
            sum_told += f", with the odd {'one' if odd == 1 else odd} to {whom}"
        return f"{told(moves, holders)} {sum_told}."

    return carry_out(venue, [source, *parts], make_moves, key=key, reason=reason, tell=tell)


def require_source(sides: Sides, source: str) -> None:
    """Any member may take from the stash. A character need not be in play, or even alive."""
    venue = sides.venue
    if venue.campaign and venue.role is None:
        raise PermissionDenied
    if source == OUTSIDE:
        # Outside a campaign, a character's owner does what a GM would.
        if not (venue.is_gm or _all_approved(sides)):
            raise PermissionDenied
    elif source != STASH:
        sides.access_to(source).require(Need.EDIT)


def _all_approved(sides: Sides) -> bool:
    return bool(sides.everyone) and all(sides.access_to(one).approves for one in sides.everyone)


def require_target(sides: Sides, target: str) -> None:
    if target == OUTSIDE:
        raise BadInput("Choose who it is for.")
    if target == STASH:
        return
    if not is_in_reach(sides.access_to(target)):
        raise BadInput(GONE)
    require_active(sides.everyone[target].character)


def _require_quantity(quantity: int) -> None:
    if not 1 <= quantity <= MAX_QUANTITY:
        raise BadInput(f"How many must be from 1 to {MAX_QUANTITY}.")


def _require_item(sides: Sides, giver: Holder, name: str, quantity: int) -> None:
    held = stacks.counts(giver.gear)[name]
    if quantity < 1:
        _require_quantity(quantity)
    if giver.id == STASH and held < quantity:
        has = f"only {held} × {name}" if held else f"no {name} left"
        raise _too_late(sides, has, name)


def _require_credits(sides: Sides, giver: Holder, credits: int) -> None:
    game = sides.venue.holder.game
    if not game.has_credits:
        raise BadInput(f"{game.name} has no credits.")
    if not 1 <= credits <= MAX_AMOUNT:
        raise BadInput(f"Credits must be from 1 to {MAX_AMOUNT:,}.")
    if giver.id == OUTSIDE or credits <= giver.credits:
        return
    if giver.id == STASH:
        raise _too_late(sides, only(giver.credits), "")
    raise BadInput(f"{capitalised(giver.place)} has {only(giver.credits)} to spare.")


def _too_late(sides: Sides, has: str, name: str) -> BadInput:
    """Whoever loses a race to the stash is told who won it."""
    assert sides.venue.campaign is not None
    latest = last_taking(sides.venue.campaign, name)
    return BadInput(f"{capitalised(STASH_NAME)} has {has}. {latest}".strip())


def _tell_loser(sides: Sides, source: str, moves: Sequence[Move]) -> None:
    """A player is told when a GM takes something of theirs."""
    if not (moves and source in sides.everyone):
        return
    places = listed(list(dict.fromkeys(sides.holders[move.target].place for move in moves)))
    moved = f"{listed(goods_of(moves))} from {sides.holders[source].place} to {places}"
    notices.tell_owner(sides.access_to(source), f"{sides.venue.user} moved {moved}.")
