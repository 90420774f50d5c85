"""Rolls, other actions at the table, and odds."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import BaseModel, Field

from characters import access
from characters.access import Need
from characters.api import older_keys
from characters.api.keys import once
from characters.api.schemas import Fields, KeyedBody, Window, params_of
from characters.models import KeyedCall, Roll
from characters.operations import appeals, play
from characters.queries.fights import venue_of
from rulesets import get_ruleset
from rulesets.core.play import PRIVATE

router = Router(tags=["Dice"])


class Thrown(BaseModel):
    id: UUID
    character: UUID
    label: str
    summary: str
    detail: str
    data: dict[str, Any]
    real: bool
    gm_only: bool
    created_at: datetime


def thrown(roll: Roll) -> Thrown:
    plain = {name: getattr(roll, name) for name in Thrown.model_fields if name != "character"}
    plain["data"] = {key: value for key, value in roll.data.items() if key != PRIVATE}
    return Thrown(character=roll.character_id, **plain)


class Action(KeyedBody):
    action: str = Field(default="roll", description="docs/api.md lists each game's rolls.")
    fields: Fields = Field(
        default_factory=dict, description="The action's fields, and `label`, `real` or `gm_only`."
    )


class Happened(BaseModel):
    note: str
    roll: Thrown | None
    play: dict[str, Any]


def happened(acted: play.Acted) -> Happened:
    event = acted.event
    rolled = thrown(event.roll) if event and event.roll else None
    note = event.note if event else ""
    return Happened(note=note, roll=rolled, play=acted.character_access.character.play)


@router.post("/characters/{uuid:id}/rolls", response=Happened, url_name="rolls")
def roll(request: HttpRequest, id: UUID, body: Action) -> Any:
    """Roll a pool of the sheet, or take any other action that the sheet has."""
    character_access = access.to_character(request.user, id, Need.EDIT)

    def call(key: str) -> Happened:
        older_keys.check_action(character_access, key)
        params = params_of(body.fields)
        with appeals.overruling(venue_of(character_access), id, params) as overruling:
            return happened(
                play.act(character_access, body.action, params, key, overruling=overruling)
            )

    return once(character_access, KeyedCall.Scope.PLAY, body, call)


@router.get("/characters/{uuid:id}/rolls", response=list[Thrown], url_name="rolls")
def list_rolls(request: HttpRequest, id: UUID, window: Query[Window]) -> list[Thrown]:
    """A character's rolls, newest first."""
    character_access = access.to_character(request.user, id)
    rolls = access.visible_rolls(character_access.user).filter(character=id)
    return [thrown(found) for found in window.of(rolls.order_by("-created_at", "pk"))]


@router.get("/rolls/{uuid:id}", response=Thrown, url_name="roll")
def read_roll(request: HttpRequest, id: UUID) -> Thrown:
    """One roll, as last amended."""
    return thrown(get_object_or_404(access.visible_rolls(access.account(request.user)), pk=id))


@router.get("/odds/{ruleset}", response=dict[str, float], url_name="odds")
def odds(request: HttpRequest, ruleset: str, pool: str, difficulty: int | None = None) -> Any:
    """Exact chances. Any further parameter is an option, such as `wild_one=drop`."""
    options = {k: str(v) for k, v in request.GET.items() if k not in ("pool", "difficulty")}
    return dict(get_ruleset(ruleset).play.odds(pool, difficulty, options))
