"""Gear and credits changing hands. What one holder loses, the other gains."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pydantic import Field

from rulesets.core.build import MAX_AMOUNT, Build, Item
from rulesets.core.content import Frozen
from rulesets.core.errors import BadInput
from rulesets.core.gear import stacks
from rulesets.core.gear.pieces import piece_of
from rulesets.core.gear.stacks import Gear
from rulesets.core.play import State, read_state
from rulesets.core.text import counted, listed

STASH = "stash"  # the party's
OUTSIDE = "outside"  # where loot comes from, and where what is sold or thrown away goes
# In a game's `Condition` of a weapon, this stays with its holder: only an undo brings it back.
IN_HAND = "in_hand"


class Move(Frozen):
    """An item or credits, from one holder to another. It is stored, so these names are permanent.

    A holder is a character's id, `STASH` or `OUTSIDE`. `item` is as it was before it left, in the
    quantity that moved. `position` is where it stood in its list, and `in_hand` whether it left
    its holder's hand empty.
    """

    source: str = Field(max_length=40)
    target: str = Field(max_length=40)
    item: Item | None = None
    position: int = Field(default=0, ge=0, le=1000)
    in_hand: bool = False
    credits: int = Field(default=0, ge=0, le=MAX_AMOUNT)

    @property
    def goods(self) -> str:
        if self.item is None:
            return counted(self.credits, "credit")
        return f"{self.item.quantity} × {stacks.unnumbered(self.item).name}"


@dataclass
class Holder:
    """Whoever has things, while they are being moved. `credits` are those that are free to spend.

    Only a character has a `build`, whose play state follows its gear.
    """

    id: str
    name: str
    gear: Gear = ()
    credits: int = 0
    build: Build | None = None
    is_hold: bool = False

    @property
    def is_person(self) -> bool:
        return self.id not in (STASH, OUTSIDE) and not self.is_hold

    @property
    def place(self) -> str:
        """What a sentence calls it."""
        return f"the hold of {self.name}" if self.is_hold else self.name

    def lose(self, stack: Item, quantity: int) -> Item:
        """Take some of a stack away. The last of it goes with what the play state knew of it."""
        item = stack.but(quantity=quantity)
        if self.build and self.is_person and quantity == stack.quantity:
            state, item = parting(replace(self.build, gear=self.gear), stack)
            self._keep(state)
        self.gear = stacks.take(self.gear, stack, quantity)
        return item

    def gain(self, item: Item, position: int | None = None, *, in_hand: bool = False) -> None:
        if self.id == OUTSIDE:
            return
        self.gear, stack = stacks.put(self.gear, item, position)
        is_new = stack.quantity == item.quantity
        if not (self.build and self.is_person and (is_new or in_hand or item.condition)):
            return
        condition = dict(item.condition)
        if in_hand:
            condition[IN_HAND] = 1
        settled = self.as_carried(stack)
        self.gear = stacks.swap(self.gear, stack, settled)
        build = replace(self.build, gear=self.gear)
        if piece := piece_of(build.rules, settled):
            self._keep(build.ruleset.gear.receiving(build, piece, condition))

    def as_carried(self, item: Item) -> Item:
        """Without the part of its condition that a character's play state takes over."""
        if not (self.build and self.is_person):
            return item
        lasting = self.build.ruleset.gear.lasting
        kept = {name: number for name, number in item.condition.items() if name in lasting}
        return item.but(condition=kept)

    def pay(self, credits: int) -> None:
        if self.id != OUTSIDE and credits > self.credits:
            raise BadInput(f"{capitalised(self.place)} has {only(self.credits)} to spare.")
        self.credits -= credits

    def _keep(self, state: State | None) -> None:
        if self.build and state is not None and state != read_state(type(state), self.build.play):
            play = {**self.build.play, **state.model_dump(mode="json")}
            self.build = replace(self.build, play=play)


def parting(build: Build, stack: Item) -> tuple[State | None, Item]:
    """The play state without a stack, and the stack with what that state knew of it."""
    tagged = stacks.with_own_tags(build.gear)[build.gear.index(stack)]
    piece = piece_of(build.rules, tagged)
    if piece is None or build.kind == "ship":
        return None, stack
    state, condition = build.ruleset.gear.parting(build, piece)
    return state, stack.but(condition=dict(condition))


def move_item(source: Holder, target: Holder, name: str, quantity: int) -> Move:
    _require_two(source, target)
    stack = stacks.find(source.gear, name, capitalised(source.place))
    position = source.gear.index(stack)
    item = source.lose(stack, quantity)
    in_hand = IN_HAND in item.condition
    item = _let_go(item)
    target.gain(_handed_over(item))
    return Move(source=source.id, target=target.id, item=item, position=position, in_hand=in_hand)


def move_found(target: Holder, item: Item) -> Move:
    """Loot, which nobody had before."""
    target.gain(_handed_over(item))
    return Move(source=OUTSIDE, target=target.id, item=item)


def move_credits(source: Holder, target: Holder, credits: int) -> Move:
    _require_two(source, target)
    if not 1 <= credits <= MAX_AMOUNT:
        raise BadInput(f"Credits must be from 1 to {MAX_AMOUNT:,}.")
    source.pay(credits)
    target.credits += credits
    return Move(source=source.id, target=target.id, credits=credits)


def move_back(move: Move, source: Holder, target: Holder) -> None:
    """Undo a move, if the `target` still has the thing as it came.

    A refusal does not say how much it has, since whoever undoes may not be allowed to know.
    """
    if target.id != OUTSIDE and move.credits > max(target.credits, 0):
        raise BadInput(f"{capitalised(target.place)} no longer has {move.goods} to spare.")
    target.credits -= move.credits
    source.credits += move.credits
    item = move.item
    if item is None:
        return
    if target.id != OUTSIDE:
        stack = _still_held(target, item)
        if stack is None:
            holder = capitalised(target.place)
            raise BadInput(f"{holder} no longer has {move.goods}, or has changed it.")
        item = item.but(condition=_let_go(target.lose(stack, item.quantity)).condition)
    source.gain(item, move.position, in_hand=move.in_hand)


def _still_held(holder: Holder, item: Item) -> Item | None:
    item = holder.as_carried(item)
    enough = (held for held in holder.gear if held.quantity >= item.quantity)
    return next((held for held in enough if stacks.are_alike(held, item)), None)


def _require_two(source: Holder, target: Holder) -> None:
    if source.id == target.id:
        raise BadInput(f"That is with {source.place} already. Choose where it goes.")


def _let_go(item: Item) -> Item:
    return item.but(condition={name: n for name, n in item.condition.items() if name != IN_HAND})


def _handed_over(item: Item) -> Item:
    """Without its last holder's choices."""
    return stacks.unnumbered(item).but(equipped=False, uses="")


def shares(total: int, parts: int) -> list[int]:
    """A sum split to the last credit. The first few get one more."""
    each, odd = divmod(total, parts)
    return [each + 1] * odd + [each] * (parts - odd)


def goods_of(moves: Iterable[Move]) -> list[str]:
    """All that some moves carry, with those of one name counted together."""
    moves = list(moves)
    items = stacks.counts(stacks.unnumbered(move.item) for move in moves if move.item)
    goods = [f"{quantity} × {name}" for name, quantity in items.items()]
    if credits := sum(move.credits for move in moves):
        goods.append(counted(credits, "credit"))
    return goods


def only(credits: int) -> str:
    """Words for a sum that is too small."""
    if credits <= 0:
        return "no credits"
    return f"only {counted(credits, 'credit')}"


def told(moves: Iterable[Move], holders: dict[str, Holder]) -> str:
    """Sentences that say who got what."""
    goods: dict[tuple[str, str], list[str]] = {}
    for move in moves:
        goods.setdefault((move.source, move.target), []).append(move.goods)
    sentences = []
    for (source, target), things in goods.items():
        sentences.append(_told(holders[source], holders[target], listed(things)))
    return " ".join(sentences)


def _told(source: Holder, target: Holder, goods: str) -> str:
    if source.id == OUTSIDE:
        return f"{capitalised(target.place)} gained {goods}."
    if target.id == OUTSIDE:
        return f"{capitalised(source.place)} gave up {goods}."
    if source.is_person and target.is_person:
        return f"{source.name} gave {goods} to {target.name}."
    if source.is_person:
        return f"{source.name} put {goods} in {target.place}."
    if target.is_person:
        return f"{target.name} took {goods} from {source.place}."
    return f"{goods} went from {source.place} to {target.place}."


def capitalised(place: str) -> str:
    """For the start of a sentence. A character's own name is left as it is written."""
    if place.startswith("the "):
        return f"T{place[1:]}"
    return place
