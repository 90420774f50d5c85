"""Changing an item that someone holds, saying what changed, and changing it back."""

from dataclasses import dataclass, replace

from rulesets.core.build import Build, Item, Rules
from rulesets.core.content import Frozen
from rulesets.core.errors import BadInput
from rulesets.core.gear import stacks
from rulesets.core.gear.moves import parting
from rulesets.core.gear.own_numbers import (
    Difference,
    base_name,
    base_of,
    differences,
    has_same_numbers,
)
from rulesets.core.gear.pieces import kind_of, listed_entry, piece_of
from rulesets.core.gear.stacks import Gear
from rulesets.core.gear.writing import is_worn_unless_told
from rulesets.core.play import State

BASE = "base"  # the field of the `Difference` that says what an item is


class ItemChange(Frozen):
    """`after.quantity` of the stack `before` become `after`. A new item has no `before`.

    It is stored, so these names are permanent.
    """

    before: Item | None = None
    after: Item

    @property
    def has_numbers(self) -> bool:
        """Whether it is more than a name, a note or a keepsake."""
        return not has_same_numbers(self.before or Item(name=self.after.name), self.after)

    @property
    def name(self) -> str:
        """What the item is called until the change is made."""
        return (self.before or self.after).name

    @property
    def new_name(self) -> str:
        """Nothing, if it keeps the one that it has."""
        return "" if self.after.name == self.name else self.after.name

    def differences(self, rules: Rules) -> list[Difference]:
        before = self.before or Item(name=self.after.name)
        found = differences(rules, before, self.after)
        if base_of(before) != base_of(self.after):
            was = base_name(rules, base_of(before)) if base_of(before) else ""
            now = base_name(rules, base_of(self.after))
            is_its_name = self.before is None and now == _name(self.after) and bool(found)
            if (self.after.key or was) and not is_its_name:
                found.insert(0, Difference(BASE, "Counts as", was, now))
        if self.has_numbers and not found:  # such as where unusable numbers were cleared
            found.append(Difference(BASE, "Counts as", "", base_name(rules, base_of(self.after))))
        return found

    def told(self, rules: Rules) -> str:
        """Such as `Heavy blaster pistol: Damage 5D → 5D+1`."""
        before = self.before
        after = self.after
        subject = after.name
        if after.quantity > 1:
            subject = f"{after.quantity} × {subject}"
        is_renamed = before is not None and _name(before) != _name(after)
        if before is None:
            subject = f"Added {subject}"
        elif not self.has_numbers:
            if is_renamed:
                return f"Renamed {before.name} as {after.name}"
            if before.note != after.note:
                return f"Changed the note on {subject}"
            return f"Changed {subject}"
        elif is_renamed:
            subject += f", which was {before.name}"
        if not self.has_numbers:
            return subject
        return f"{subject}: {'; '.join(map(str, self.differences(rules)))}"


def _name(item: Item) -> str:
    return stacks.unnumbered(item).name


@dataclass(frozen=True)
class Changed:
    """A holder's gear after a change, and its play state if that had to follow.

    `change` is as it turned out: a name that was taken has been numbered.
    """

    gear: Gear
    state: State | None
    change: ItemChange


def changed(build: Build, change: ItemChange) -> Changed:
    """Carry a change out. Its `before` is one of the build's stacks.

    What is new, or becomes another kind of thing, is worn if it would be on being bought.
    """
    stack = change.before
    new = change.after
    if stack is None or kind_of(stack) != kind_of(new):
        new = new.but(equipped=is_worn_unless_told(build.rules, new, build.kind))
    elif new.quantity < stack.quantity:
        new = new.but(equipped=False)
    return _put_in_place(build, stack, new)


def _put_in_place(build: Build, stack: Item | None, new: Item) -> Changed:
    state = None
    if stack is None:
        gear, held = stacks.put(build.gear, new)
    else:
        gear, held = stacks.alter(build.gear, stack, new)
    if stack and new.quantity == stack.quantity:
        state = _carried_over(build, stack, replace(build, gear=gear), held)
    return Changed(gear, state, ItemChange(before=stack, after=held.but(quantity=new.quantity)))


def _carried_over(before: Build, stack: Item, after: Build, held: Item) -> State | None:
    """A play state knows a piece by its key, so it must follow one that gets another."""
    if (base_of(stack), stack.tag) == (base_of(held), held.tag) or not before.in_play:
        return None
    state, parted = parting(before, stack)
    piece = piece_of(after.rules, held)
    if state is None or piece is None or not parted.condition or kind_of(held) != kind_of(stack):
        return state
    after = replace(after, play={**after.play, **state.model_dump(mode="json")})
    return after.ruleset.gear.receiving(after, piece, parted.condition) or state


def name_clash(build: Build, change: ItemChange) -> str:
    """Why a name that was typed cannot be used, or nothing. Any other is numbered instead."""
    new = change.after
    listed = listed_entry(build.rules, new)
    if (change.before and change.before.name == new.name) or (listed and listed.name == new.name):
        return ""
    for held in build.gear:
        if held.name == new.name and not stacks.are_alike(held, new):
            return f"{build.name} already has something called {new.name}. Choose another name."
    return ""


def taken_back(build: Build, change: ItemChange) -> Changed:
    """Undo a change that was carried out, if the item still has the numbers that it was given."""
    left = change.after
    stack = _still_held(build.gear, left)
    was = change.before
    is_other_kind = was is None or kind_of(was) != kind_of(left)
    if stack is None or (is_other_kind and (stack.fittings or stack.mods)):
        raise BadInput(f"{build.name} no longer has {left.name}, or has changed it since.")
    if was is None:
        state = parting(build, stack)[0] if left.quantity == stack.quantity else None
        gear = stacks.take(build.gear, stack, left.quantity)
        return Changed(gear, state, ItemChange(after=stack.but(quantity=left.quantity)))
    old = stack.but(key=was.key, kind=was.kind, own=was.own, quantity=left.quantity)
    if is_other_kind:
        old = old.but(equipped=was.equipped, uses=was.uses)
    # Words that were written since then stay.
    if stack.name == left.name and _name(was) != _name(left):
        old = old.but(name=was.name)
    if stack.note == left.note:
        old = old.but(note=was.note)
    return _put_in_place(build, stack, old)


def _still_held(gear: Gear, item: Item) -> Item | None:
    """One with numbers of its own is also known by them, so that a new name does not hide it."""
    same = [one for one in gear if has_same_numbers(one, item) and one.quantity >= item.quantity]
    found = [one for one in same if one.name == item.name]
    if item.own:
        found += [one for one in same if one.tag == item.tag]
    return next(iter(found), None)
