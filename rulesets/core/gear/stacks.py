"""Adding to a list of gear and taking from it. Items that are alike share one stack.

Within a list an item is known by its name. One that would share a name with something unlike it is
numbered, as `Blaster pistol #2`, and loses the number when it changes hands.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import count

from rulesets.core.build import ITEM_NAME_LENGTH, MAX_ITEMS, Item
from rulesets.core.errors import BadInput

MAX_QUANTITY = 999

Gear = tuple[Item, ...]


def find(gear: Gear, name: str, holder: str) -> Item:
    for item in gear:
        if item.name == name:
            return item
    raise BadInput(f"{holder} no longer has that item.")


def counts(gear: Iterable[Item]) -> Counter[str]:
    """How many there are under each name."""
    found: Counter[str] = Counter()
    for item in gear:
        found[item.name] += item.quantity
    return found


def count_changes(before: Iterable[Item], after: Iterable[Item]) -> dict[str, int]:
    """How many were gained or lost under each name."""
    changes = counts(after)
    changes.subtract(counts(before))
    return {name: change for name, change in changes.items() if change}


def unnumbered(item: Item) -> Item:
    if item.tag == 1:
        return item
    return item.but(name=item.name.removesuffix(f" #{item.tag}") or item.name, tag=1)


def are_alike(one: Item, other: Item) -> bool:
    """Whether they differ only in how many there are, what was paid, and how they are used."""
    ignored = {"quantity": 1, "price": 0, "equipped": False, "uses": ""}
    return unnumbered(one).but(**ignored) == unnumbered(other).but(**ignored)


def _sort(item: Item) -> str:
    """Items of one sort are told apart by their tags."""
    return item.key or item.kind


def with_own_tags(gear: Gear) -> Gear:
    """With no two of a sort under one tag, which a file that was written by hand may have."""
    stated = {(_sort(item), item.tag) for item in gear}
    if len(stated) == len(gear):
        return gear
    seen = set()
    tagged = []
    for item in gear:
        sort = _sort(item)
        if sort and (sort, item.tag) in seen:
            item = item.but(tag=next(tag for tag in count(2) if (sort, tag) not in stated))
            stated.add((sort, item.tag))
        seen.add((sort, item.tag))
        tagged.append(item)
    return tuple(tagged)


def distinct(gear: Gear, item: Item) -> Item:
    """The item under a name and a tag that nothing in the list has."""
    names = {held.name for held in gear}
    tags = {held.tag for held in gear if _sort(held) and _sort(held) == _sort(item)}
    if item.name not in names and item.tag not in tags:
        return item
    item = unnumbered(item)
    if item.name not in names:
        return item.but(tag=next(tag for tag in count(1) if tag not in tags))
    stem = item.name[: ITEM_NAME_LENGTH - len(" #999")]
    tag = next(tag for tag in count(2) if tag not in tags and f"{stem} #{tag}" not in names)
    return item.but(name=f"{stem} #{tag}", tag=tag)


def put(gear: Gear, item: Item, position: int | None = None) -> tuple[Gear, Item]:
    """The list with the item added, at the end or at a `position`; and the stack that it is in."""
    gear = with_own_tags(gear)
    for held in gear:
        if are_alike(held, item):
            stack = _within_limit(held.but(quantity=held.quantity + item.quantity))
            return swap(gear, held, stack), stack
    if len(gear) >= MAX_ITEMS:
        raise _over_limit()
    stack = _within_limit(distinct(gear, item))
    if position is None:
        position = len(gear)
    return (*gear[:position], stack, *gear[position:]), stack


def take(gear: Gear, stack: Item, quantity: int = 1) -> Gear:
    """The list with so many fewer of one of its stacks."""
    if quantity > stack.quantity:
        raise BadInput(f"There {_are(stack.quantity)} only {stack.quantity} × {stack.name}.")
    return swap(gear, stack, stack.but(quantity=stack.quantity - quantity))


def swap(gear: Gear, old: Item, new: Item) -> Gear:
    """The list with one stack in another's place. An empty one is left out."""
    place = gear.index(old)
    tagged = with_own_tags(gear)
    if new.tag == old.tag and _sort(new) == _sort(old):
        new = new.but(tag=tagged[place].tag)
    kept = (new,) if new.quantity else ()
    return (*tagged[:place], *kept, *tagged[place + 1 :])


def alter(gear: Gear, stack: Item, new: Item) -> tuple[Gear, Item]:
    """The list with `new.quantity` of a stack made into `new`; and the stack that they are in."""
    place = gear.index(stack)
    tag = with_own_tags(gear)[place].tag
    rest = take(gear, stack, new.quantity)
    if new.quantity < stack.quantity:
        return put(rest, unnumbered(new), place + 1)
    return put(rest, new.but(tag=tag), place)


def without_change(gear: Gear, before: Gear, after: Gear) -> Gear | None:
    """The list as if `before` had not become `after`, keeping whatever else has come or gone.

    None if a stack that the change touched has been altered since, or has too few left.
    """
    if gear == after:
        return before
    was = {item.name: item for item in before}
    left = {item.name: item for item in after}
    positions = {item.name: place for place, item in enumerate(before)}
    for name in {**left, **was}:
        found = _restored(gear, was.get(name), left.get(name), positions.get(name, 0))
        if found is None:
            return None
        gear = found
    return gear if gear == with_own_tags(gear) and len(gear) <= MAX_ITEMS else None


def _restored(gear: Gear, was: Item | None, left: Item | None, position: int) -> Gear | None:
    """With one stack that a change `left` as it `was`. None stands for no such stack."""
    item = left or was
    if was == left or item is None:
        return gear
    held = next((one for one in gear if one.name == item.name), None)
    if was and left and was.but(quantity=left.quantity) != left:
        return swap(gear, left, was) if held == left else None
    gain = (was.quantity if was else 0) - (left.quantity if left else 0)
    if held is None:
        if gain < 0:
            return None
        return (*gear[:position], item.but(quantity=gain), *gear[position:])
    if not (are_alike(held, item) and 0 <= held.quantity + gain <= MAX_QUANTITY):
        return None
    return swap(gear, held, held.but(quantity=held.quantity + gain))


def _are(quantity: int) -> str:
    return "is" if quantity == 1 else "are"


def _within_limit(stack: Item) -> Item:
    if stack.quantity > MAX_QUANTITY:
        raise _over_limit()
    return stack


def _over_limit() -> BadInput:
    return BadInput(f"The limit is {MAX_ITEMS} kinds of item, and {MAX_QUANTITY} of each.")
