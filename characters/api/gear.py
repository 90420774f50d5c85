"""A character's gear: listing it, and adding, editing and removing an item."""

from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from characters import access
from characters.access import CharacterAccess, Need
from characters.api.keys import once
from characters.api.schemas import KeyedBody, Note
from characters.models import KeyedCall
from characters.operations import items
from characters.queries.builds import load
from characters.queries.item_requests import Waiting, waiting_changes
from rulesets.core import BadInput, Build, Item, Rules
from rulesets.core.build import ITEM_NAME_LENGTH, MAX_AMOUNT
from rulesets.core.gear import MAX_QUANTITY, stacks
from rulesets.core.gear.catalogue import listed_item, named_item
from rulesets.core.gear.changes import ItemChange
from rulesets.core.gear.own_numbers import base_of, marks, with_numbers
from rulesets.core.gear.pieces import Piece, fault_of, kind_of, pieces
from rulesets.core.text import line, paragraphs

router = Router(tags=["Gear"])

BASE = "A key of the catalogue, a bare kind such as `weapon`, or empty for a keepsake."


class Mark(BaseModel):
    field: str
    label: str
    before: str = Field(description="Empty where there was no such number.")
    after: str


class ShownFigure(BaseModel):
    label: str
    shown: int | str
    terms: list[dict[str, Any]]


class Carried(BaseModel):
    name: str = Field(description="No other item of this character has it.")
    base: str = Field(description=BASE)
    kind: str
    quantity: int
    price: int = Field(description="What was paid for each.")
    equipped: bool
    note: str
    own: dict[str, Any] = Field(description="The numbers that were typed for it.")
    numbers: dict[str, Any] = Field(description="Those that count, with its attachments.")
    figures: list[ShownFigure] = Field(description="As the sheet shows them, in these hands.")
    marks: list[Mark] = Field(description="How it differs from the catalogue.")
    attachments: list[str]
    fault: str = Field(description="Why its own numbers are not used, if they are not.")


class WaitingChange(BaseModel):
    request: UUID
    name: str
    new: bool = Field(description="Whether it is not among the items until it is approved.")
    quantity: int
    changes: list[Mark]


class GearList(BaseModel):
    items: list[Carried]
    waiting: list[WaitingChange] = Field(description="Only for those who may edit the character.")


def _carried(build: Build, item: Item, piece: Piece[Any] | None) -> Carried:
    outfitter = build.ruleset.gear
    kind = outfitter.kinds.get(kind_of(item))
    numbers = {}
    if piece and kind:
        numbers = piece.entry.model_dump(mode="json", include=set(kind.fields))
    figures = [
        ShownFigure(label=one.label, shown=one.shown, terms=[*map(asdict, one.terms)])
        for one in (outfitter.figures(build, piece) if piece else ())
    ]
    return Carried(
        name=item.name,
        base=base_of(item),
        kind=kind_of(item),
        quantity=item.quantity,
        price=item.price,
        equipped=item.equipped,
        note=item.note,
        own=item.own,
        numbers=numbers,
        figures=figures,
        marks=[Mark(**asdict(one)) for one in marks(build.rules, item)],
        attachments=[fitting.name for fitting in item.fittings],
        fault=fault_of(build.rules, item),
    )


def _waiting(one: Waiting) -> WaitingChange:
    return WaitingChange(
        request=one.request.pk,
        name=one.name,
        new=one.is_new,
        quantity=one.change.after.quantity,
        changes=[Mark(**asdict(change)) for change in one.differences],
    )


@router.get("/characters/{uuid:id}/gear", response=GearList, url_name="gear")
def read_gear(request: HttpRequest, id: UUID) -> GearList:
    """Each item with its effective numbers and marks, and the changes that wait for the GM."""
    character_access = access.to_character(request.user, id)
    character = character_access.character
    build = load(character).build
    by_name = {piece.item.name: piece for piece in pieces(build)}
    waiting = waiting_changes(character) if character_access.edits else []
    return GearList(
        items=[_carried(build, item, by_name.get(item.name)) for item in build.gear],
        waiting=[*map(_waiting, waiting)],
    )


class GearSaved(GearList):
    name: str = Field(description="The item's name now, which is numbered if it was taken.")
    request: UUID | None = Field(description="Set if its numbers wait for the GM.")


def _save(
    request: HttpRequest, character_access: CharacterAccess, change: ItemChange, key: str, note: str
) -> GearSaved:
    saved = items.save_item(character_access, change, key=key, note=note)
    gear = read_gear(request, character_access.character.pk)
    request_id = saved.request.pk if saved.request else None
    return GearSaved(**dict(gear), name=saved.name, request=request_id)


def _worded(item: Item, name: str | None, note: str | None) -> Item:
    if name is not None:
        item = item.but(name=named_item(name).name)
    if note is not None:
        item = item.but(note=paragraphs(note, 2000, "The note"))
    return item


def _priced(build: Build, item: Item, price: int | None) -> Item:
    if price is None:
        return item
    if build.in_play or item.key:
        raise BadInput("Only a draft's item that the catalogue lacks takes a price here.")
    return item.but(price=price)


class ItemBody(KeyedBody):
    name: str | None = Field(default=None, max_length=ITEM_NAME_LENGTH)
    note: str | None = Field(default=None, max_length=2000)
    price: int | None = Field(
        default=None, ge=0, le=MAX_AMOUNT, description="In a draft, for an item of its own."
    )
    message: Note = Field(default="", description="For the GM, if the numbers must wait.")


class NewItem(ItemBody):
    base: str = Field(default="", max_length=100, description=BASE)
    numbers: dict[str, Any] = Field(default_factory=dict, description="Its own, by field.")
    quantity: int = Field(default=1, ge=1, le=MAX_QUANTITY)


@router.post("/characters/{uuid:id}/gear", response=GearSaved, url_name="gear")
def add_item(request: HttpRequest, id: UUID, body: NewItem) -> Any:
    """Add an item. In play it is free, and its numbers may have to wait for the GM."""
    character_access = access.to_character(request.user, id, Need.EDIT)

    def call(key: str) -> GearSaved:
        build = load(character_access.character).build
        name = body.name or ""
        if ":" in body.base and not line(name):
            name = listed_item(build.rules, body.base).name
        item = _worded(named_item(name), None, body.note).but(quantity=body.quantity)
        item = _priced(build, with_numbers(build.rules, item, body.base, body.numbers), body.price)
        return _save(request, character_access, ItemChange(after=item), key, body.message)

    return once(character_access, KeyedCall.Scope.PLAY, body, call)


class ItemEdit(ItemBody):
    item: str = Field(max_length=ITEM_NAME_LENGTH, description="Its name now.")
    base: str | None = Field(default=None, max_length=100, description=BASE)
    numbers: dict[str, Any] | None = Field(
        default=None,
        description="The fields to set; others stay. A null is the listed or usual number again.",
    )
    quantity: int | None = Field(
        default=None, ge=1, le=9_999, description="How many of a stack change. Without it, all."
    )


def _renumbered(rules: Rules, stack: Item, body: ItemEdit) -> Item:
    """Its own numbers stay with it, unless it becomes another kind of thing."""
    if body.base is None and body.numbers is None:
        return stack
    base = base_of(stack) if body.base is None else body.base
    numbers: dict[str, Any] = dict(stack.own) if base.partition(":")[0] == kind_of(stack) else {}
    numbers |= body.numbers or {}
    kept = {name: value for name, value in numbers.items() if value is not None}
    return with_numbers(rules, stack, base, kept)


@router.post("/characters/{uuid:id}/gear/edit", response=GearSaved, url_name="gear-edit")
def edit_item(request: HttpRequest, id: UUID, body: ItemEdit) -> Any:
    """Change an item. A name or note changes at once, and numbers may have to wait for the GM."""
    character_access = access.to_character(request.user, id, Need.EDIT)

    def call(key: str) -> GearSaved:
        build = load(character_access.character).build
        stack = stacks.find(build.gear, body.item, build.name)
        item = _worded(_renumbered(build.rules, stack, body), body.name, body.note)
        item = _priced(build, item, body.price).but(quantity=body.quantity or stack.quantity)
        change = ItemChange(before=stack, after=item)
        return _save(request, character_access, change, key, body.message)

    return once(character_access, KeyedCall.Scope.PLAY, body, call)


class Removal(KeyedBody):
    item: str = Field(max_length=ITEM_NAME_LENGTH, description="Its name.")
    quantity: int = Field(default=1, ge=1, le=9_999)
    price: int = Field(default=0, ge=0, le=MAX_AMOUNT, description="In play: sell each for this.")


@router.post("/characters/{uuid:id}/gear/remove", response=GearList, url_name="gear-remove")
def remove_item(request: HttpRequest, id: UUID, body: Removal) -> Any:
    """Give up or sell some of a stack. It never waits for the GM."""
    character_access = access.to_character(request.user, id, Need.EDIT)

    def call(key: str) -> GearList:
        items.remove_item(character_access, body.item, body.quantity, price=body.price, key=key)
        return read_gear(request, id)

    return once(character_access, KeyedCall.Scope.PLAY, body, call)
