"""Proof that no gear or credits were copied or lost."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.db.models import Sum

from characters.models import Campaign, Character, LedgerEntry, Transfer
from characters.queries.holders import stash_of
from rulesets.core import Item
from rulesets.core.gear import CREDITS
from rulesets.core.gear.moves import OUTSIDE, STASH, Move
from rulesets.core.gear.stacks import unnumbered


def tally_faults(character: Character) -> Iterator[str]:
    """Where what a character carries is not the sum of all that it gained and lost."""
    tallied = dict(character.gear_lines.values_list("name").annotate(Sum("change")))
    carried = dict(character.gear.values_list("name").annotate(Sum("quantity")))
    for name in sorted({*tallied, *carried}):
        has = carried.get(name, 0)
        if has != tallied.get(name, 0):
            yield f"it has {has} × {name}, but its record gives {tallied.get(name, 0)}"


def transfer_faults(transfer: Transfer) -> Iterator[str]:
    """Where the characters' entries do not add up to a transfer's moves."""
    entries = list(transfer.entries.all())
    reversals = list(LedgerEntry.objects.filter(reverses__in=entries).prefetch_related("lines"))
    moves = transfer.moves
    sides = {side for move in moves for side in (move.source, move.target)} - {STASH, OUTSIDE}
    if len(entries) != len(sides):
        yield "it is missing from a character's history"
        return
    if len(reversals) != (len(entries) if transfer.undone_at else 0):
        yield "it was undone on one side only"
        return
    moved = sorted(_gained(moves, side) for side in sides)
    if moved != sorted(map(_recorded, entries)):
        yield "what the characters gained and lost is not what was moved"
    taken_back = sorted((-items, -credits) for items, credits in map(_recorded, reversals))
    if reversals and taken_back != moved:
        yield "its undo did not move back what was moved"


def _gained(moves: list[Move], holder: str) -> tuple[int, int]:
    """How many items and credits the moves bring a holder."""
    items = 0
    credits = 0
    for move in moves:
        sign = (move.target == holder) - (move.source == holder)
        credits += sign * move.credits
        if move.item:
            items += sign * move.item.quantity
    return items, credits


def _recorded(entry: LedgerEntry) -> tuple[int, int]:
    credits = sum(line.amount for line in entry.lines.all() if line.currency == CREDITS)
    return sum(entry.details.get("items", {}).values()), credits


def stash_faults(campaign: Campaign) -> Iterator[str]:
    """Where the stash is not the sum of what was put in and taken out."""
    items: dict[str, int] = defaultdict(int)
    credits = 0
    for transfer in campaign.transfers.filter(has_stash=True, undone_at=None).iterator():
        for move in transfer.moves:
            sign = (move.target == STASH) - (move.source == STASH)
            credits += sign * move.credits
            if move.item:
                items[_name(move.item)] += sign * move.item.quantity
    stash = stash_of(campaign)
    if stash.credits != credits:
        yield f"the stash has {stash.credits:,} credits, but its record gives {credits:,}"
    held: Counter[str] = Counter()
    for item in stash.gear:
        held[_name(item)] += item.quantity
    for name in sorted({*items, *held}):
        if held[name] != items[name]:
            yield f"the stash has {held[name]} × {name}, but its record gives {items[name]}"


def _name(item: Item) -> str:
    """Numbering a long name shortens it, so only its start is compared."""
    return unnumbered(item).name[:150]
