"""Lists of gear: what stacks, what is told apart, and that a move copies and loses nothing."""

from collections import Counter
from random import Random

import pytest

from rulesets.core import BadInput, Item
from rulesets.core.build import MAX_ITEMS
from rulesets.core.gear import stacks
from rulesets.core.gear.moves import Holder, move_back, move_credits, move_item, shares

PISTOL = Item(key="weapon:blaster-pistol", name="Blaster pistol")
TUNED = PISTOL.but(own={"damage": "5D"})
THINGS = (
    PISTOL,
    TUNED,
    PISTOL.but(name="Old Faithful"),
    PISTOL.but(note="Stolen"),
    Item(name="Blaster pistol"),
    Item(name="Spear", kind="weapon"),
    Item(name="Club", kind="weapon"),
    Item(name="Rope", quantity=3),
)


def gear_of(*items):
    gear = ()
    for item in items:
        gear, _ = stacks.put(gear, item)
    return gear


def test_items_that_are_alike_share_a_stack_whatever_was_paid():
    assert gear_of(PISTOL, PISTOL.but(price=5, quantity=2)) == (PISTOL.but(quantity=3),)


def test_an_unlike_item_of_the_same_name_is_numbered():
    gear = gear_of(PISTOL, TUNED, PISTOL.but(note="Stolen"), TUNED)
    assert [(item.name, item.quantity) for item in gear] == [
        ("Blaster pistol", 1),
        ("Blaster pistol #2", 2),
        ("Blaster pistol #3", 1),
    ]


def test_an_item_keeps_its_tag_when_the_one_before_it_goes():
    written_by_hand = (PISTOL, PISTOL.but(name="Spare"))
    (spare,) = stacks.take(written_by_hand, PISTOL)
    assert (spare.name, spare.tag) == ("Spare", 2)


def test_altering_one_of_a_stack_splits_it_and_altering_it_back_joins_it():
    three = PISTOL.but(quantity=3)
    gear, tuned = stacks.alter((three,), three, TUNED)
    assert [(item.name, item.quantity) for item in gear] == [
        ("Blaster pistol", 2),
        ("Blaster pistol #2", 1),
    ]
    assert stacks.alter(gear, tuned, tuned.but(own={}))[0] == (three,)


def test_the_limits_refuse():
    with pytest.raises(BadInput, match="999 of each"):
        gear_of(PISTOL.but(quantity=999), PISTOL)
    full = tuple(Item(name=f"Pebble {number}") for number in range(MAX_ITEMS))
    with pytest.raises(BadInput, match="300 kinds"):
        stacks.put(full, PISTOL)


@pytest.mark.parametrize(
    ("total", "parts", "expected"),
    [(1000, 3, [334, 333, 333]), (2, 3, [1, 1, 0]), (12, 4, [3, 3, 3, 3])],
)
def test_a_sum_is_split_to_the_last_credit(total, parts, expected):
    assert shares(total, parts) == expected


def holdings(*holders):
    found = Counter()
    for holder in holders:
        found["credits"] += holder.credits
        for item in holder.gear:
            found[stacks.unnumbered(item).but(quantity=1).model_dump_json()] += item.quantity
    return found


@pytest.mark.parametrize("seed", range(20))
def test_moves_copy_and_lose_nothing_and_undoing_them_all_restores_everyone(seed):
    dice = Random(seed)
    holders = [Holder(name, name, gear_of(*dice.choices(THINGS, k=6)), 100) for name in "ABC"]
    start = [(holder.gear, holder.credits) for holder in holders]
    whole = holdings(*holders)
    done = []
    for _ in range(30):
        source, target = dice.sample(holders, 2)
        if source.gear and dice.random() < 0.8:
            stack = dice.choice(source.gear)
            move = move_item(source, target, stack.name, dice.randint(1, stack.quantity))
        elif source.credits:
            move = move_credits(source, target, dice.randint(1, source.credits))
        else:
            continue
        done.append((move, source, target))
        assert holdings(*holders) == whole
        assert len({item.name for item in target.gear}) == len(target.gear)
        assert stacks.with_own_tags(target.gear) == target.gear
    for step in reversed(done):
        move_back(*step)
    assert [(holder.gear, holder.credits) for holder in holders] == start


ROPE = Item(name="Rope", quantity=3)


@pytest.mark.parametrize(
    ("before", "after", "gift", "expected"),
    [
        ([ROPE], [ROPE.but(quantity=2)], PISTOL, [ROPE, PISTOL]),
        ([ROPE], [ROPE.but(quantity=2)], ROPE, [ROPE.but(quantity=6)]),
        ([PISTOL], [], ROPE, [PISTOL, ROPE]),
        ([PISTOL], [], PISTOL, [PISTOL.but(quantity=2)]),
        ([], [PISTOL], ROPE, [ROPE]),
        ([PISTOL], [PISTOL.but(name="Bo")], ROPE, [PISTOL, ROPE]),
        ([PISTOL], [TUNED], ROPE, [PISTOL, ROPE]),
    ],
)
def test_a_change_is_taken_back_around_a_gift_that_came_since(before, after, gift, expected):
    now = gear_of(*after, gift)
    assert stacks.without_change(now, tuple(before), tuple(after)) == tuple(expected)


@pytest.mark.parametrize(
    ("before", "after", "now"),
    [
        ([], [PISTOL], []),
        ([], [PISTOL], [TUNED]),
        ([], [ROPE], [ROPE.but(quantity=2)]),
        ([PISTOL], [TUNED], [TUNED.but(quantity=2)]),
        ([PISTOL], [], [PISTOL.but(name="Bo")]),
    ],
)
def test_a_change_stands_if_its_own_stack_has_been_altered_or_its_place_taken(before, after, now):
    assert stacks.without_change(tuple(now), tuple(before), tuple(after)) is None
