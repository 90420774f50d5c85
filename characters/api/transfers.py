"""Things changing hands, and the party's stash."""

from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import BaseModel, ConfigDict, Field

from characters import access
from characters.access import Need
from characters.api.gear import BASE
from characters.api.keys import once
from characters.api.schemas import Body, KeyedBody, Window
from characters.models import KeyedCall, Transfer
from characters.operations import giving, transfers
from characters.queries import transfer_log
from characters.queries.fights import Venue, venue_of
from characters.queries.holders import stash_of
from rulesets.core import BadInput, Item, Rules
from rulesets.core.build import ITEM_NAME_LENGTH, MAX_AMOUNT
from rulesets.core.gear import MAX_QUANTITY
from rulesets.core.gear.catalogue import listed_item, named_item
from rulesets.core.gear.moves import OUTSIDE, STASH
from rulesets.core.gear.own_numbers import with_numbers
from rulesets.core.text import line, paragraphs

router = Router(tags=["Transfers"])

Quantity = Annotated[int, Field(ge=1, le=MAX_QUANTITY)]
HOLDERS = f'A character’s or a ship’s id, or `"{STASH}"`.'


class AwardedItem(Body):
    """As the body that adds an item."""

    base: str = Field(default="", max_length=100, description=BASE)
    name: str = Field(default="", max_length=ITEM_NAME_LENGTH, description="Or the catalogue’s.")
    numbers: dict[str, Any] = Field(default_factory=dict, description="Its own, by field.")
    quantity: Quantity = 1
    note: str = Field(default="", max_length=2000)

    def under(self, rules: Rules) -> Item:
        item = listed_item(rules, self.base) if ":" in self.base else named_item(self.name)
        note = paragraphs(self.note, 2000, "The note")
        item = item.but(name=line(self.name) or item.name, quantity=self.quantity, note=note)
        if self.numbers and not self.base:
            raise BadInput(f"{item.name} needs a `base` to have numbers.")
        return with_numbers(rules, item, self.base, self.numbers).but(price=0)


class Moved(BaseModel):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    source: str = Field(alias="from", description=f'{HOLDERS} Loot is from `"{OUTSIDE}"`.')
    to: str = Field(description=f'What is sold or thrown away goes to `"{OUTSIDE}"`.')
    item: str | None = Field(description="Its name in the hands that it left.")
    quantity: int
    credits: int


class Transferred(BaseModel):
    id: UUID
    note: str
    moves: list[Moved]
    by: str
    at: datetime
    undone: bool
    may_undo: bool


def _transferred(seen: transfer_log.Seen) -> Transferred:
    moves = [
        {
            "from": move.source,
            "to": move.target,
            "item": move.item.name if move.item else None,
            "quantity": move.item.quantity if move.item else 0,
            "credits": move.credits,
        }
        for move in seen.moves
    ]
    return Transferred(
        id=seen.transfer.pk,
        note=seen.words,
        moves=[Moved.model_validate(move) for move in moves],
        by=str(seen.transfer.actor),
        at=seen.transfer.created_at,
        undone=seen.undone,
        may_undo=seen.may_undo,
    )


def _one(venue: Venue, transfer: Transfer) -> Transferred:
    return _transferred(transfer_log.read(venue, [transfer])[0])


def _listed(venue: Venue, found: QuerySet[Transfer], window: Window) -> list[Transferred]:
    page = window.of(found.select_related("actor"))
    return [_transferred(seen) for seen in transfer_log.read(venue, page)]


def _undo(venue: Venue, found: QuerySet[Transfer], transfer_id: UUID) -> Transferred:
    named = get_object_or_404(found, pk=transfer_id)
    if not (venue.overrules or named.actor_id == venue.user.pk):
        raise PermissionDenied
    return _one(venue, transfers.undo(venue, transfer_id))


class NewTransfer(KeyedBody):
    to: str = Field(default="", max_length=40, description=f"{HOLDERS} This character gives.")
    source: str = Field(
        default="", alias="from", max_length=40, description=f"{HOLDERS} This character takes."
    )
    item: str = Field(default="", max_length=ITEM_NAME_LENGTH, description="Its name there.")
    quantity: Quantity = 1
    credits: int = Field(default=0, ge=0, le=MAX_AMOUNT)
    reason: str = Field(default="", max_length=transfers.REASON_LENGTH)


def _holder(written: str) -> str:
    if written == STASH:
        return STASH
    try:
        return str(UUID(written))
    except ValueError:
        raise BadInput(f'`to` and `from` take a character’s id, or "{STASH}".') from None


@router.post(
    "/characters/{uuid:id}/transfers", response=Transferred, by_alias=True, url_name="transfers"
)
def transfer(request: HttpRequest, id: UUID, body: NewTransfer) -> Any:
    """Give an item, credits or both `to` someone, or take them `from` the stash or a hold."""
    character_access = access.to_character(request.user, id, Need.EDIT)
    source = _holder(body.source or str(id))
    target = _holder(body.to or str(id))
    if (source == str(id)) == (target == str(id)):
        raise BadInput("Send either `to` or `from`, naming someone other than this character.")
    venue = venue_of(character_access)
    goods = body.model_dump(include={"item", "quantity", "credits", "reason"})

    def call(key: str) -> Transferred:
        # A transfer's own keys are its user's, so this character's are left to `once`.
        return _one(venue, giving.give(venue, source, target, sheet=id, **goods))

    return once(character_access, KeyedCall.Scope.LEDGER, body, call)


@router.get(
    "/characters/{uuid:id}/transfers",
    response=list[Transferred],
    by_alias=True,
    url_name="transfers",
)
def list_transfers(request: HttpRequest, id: UUID, window: Query[Window]) -> list[Transferred]:
    """Those that it has had a part in, in its present campaign or on its own, newest first."""
    character_access = access.to_character(request.user, id)
    venue = venue_of(character_access)
    return _listed(venue, transfer_log.transfers_of(venue, character_access.character), window)


@router.post(
    "/characters/{uuid:id}/transfers/{uuid:transfer_id}/undo",
    response=Transferred,
    by_alias=True,
    url_name="transfer-undo",
)
def undo_transfer(request: HttpRequest, id: UUID, transfer_id: UUID) -> Transferred:
    """Move it all back, while it is still there. A second call changes nothing."""
    character_access = access.to_character(request.user, id, Need.EDIT)
    venue = venue_of(character_access)
    return _undo(venue, transfer_log.transfers_of(venue, character_access.character), transfer_id)


@router.get(
    "/campaigns/{uuid:id}/transfers",
    response=list[Transferred],
    by_alias=True,
    url_name="campaign-transfers",
)
def list_of_campaign(request: HttpRequest, id: UUID, window: Query[Window]) -> list[Transferred]:
    """Those of the stash, and of the sheets that you may read, newest first."""
    venue = venue_of(access.to_campaign(request.user, id))
    return _listed(venue, transfer_log.visible_transfers(venue), window)


@router.post(
    "/campaigns/{uuid:id}/transfers/{uuid:transfer_id}/undo",
    response=Transferred,
    by_alias=True,
    url_name="campaign-transfer-undo",
)
def undo_in_campaign(request: HttpRequest, id: UUID, transfer_id: UUID) -> Transferred:
    """As a character's, and also for a transfer that no character had a part in."""
    venue = venue_of(access.to_campaign(request.user, id))
    return _undo(venue, transfer_log.visible_transfers(venue), transfer_id)


class PartyStash(BaseModel):
    items: list[dict[str, Any]] = Field(description="As the `gear` of a character file.")
    credits: int


@router.get("/campaigns/{uuid:id}/stash", response=PartyStash, url_name="stash")
def read_stash(request: HttpRequest, id: UUID) -> PartyStash:
    """What the party holds in common."""
    campaign = access.to_campaign(request.user, id).campaign
    if not campaign.game.has_gear:
        raise Http404
    stash = stash_of(campaign)
    items = [item.model_dump(mode="json") for item in stash.gear]
    return PartyStash(items=items, credits=stash.credits)
