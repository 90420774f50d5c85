"""Attacks and called rolls at a campaign's table."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from characters import access
from characters.api.keys import once
from characters.api.schemas import Fields, KeyedBody, Window, params_of
from characters.api.table import require_plays, table_at
from characters.api.table_schemas import Attack, Blank, CalledRoll, attack_of, blanks, called_roll
from characters.models import KeyedCall
from characters.operations import appeals, attacks, roll_calls
from characters.presenters.aim import hit_fields
from characters.presenters.attacks import attack_card
from characters.presenters.roll_calls import cards_of
from characters.queries.attacks import may_see
from characters.queries.fights import venue_of

router = Router(tags=["Table"])
ATTACK = "/campaigns/{uuid:id}/table/attacks/{int:attack}"
CALL = "/campaigns/{uuid:id}/table/calls/{int:call}"


class Rolling(KeyedBody):
    real: str = Field(default="", description="What your own dice showed.")
    gm_only: bool = False


class Attacking(Rolling):
    own_dice: bool = Field(default=False, description="Ask for each later roll of yours too.")
    fields: Fields = Field(default_factory=dict, description="Its options, or a choice's fields.")


class Declaration(Attacking):
    attacker: str
    target: str = Field(default="", description="Without one, `fields` hold its numbers.")
    weapon: str = Field(default="", description="Without one, the first.")
    label: str = Field(default="", description="Words to head the attacker's rolls.")


class Hit(KeyedBody):
    target: str
    fields: Fields = Field(default_factory=dict)
    own_dice: bool = False
    gm_only: bool = False


class AttackAnswer(KeyedBody):
    question: str = Field(default="", description="If given and already answered, 422.")
    choice: str = Field(default="", description="Without one, the first.")
    fields: Fields = Field(default_factory=dict)
    real: str = Field(default="", description="What your own dice showed.")
    own_dice: bool = False


class CallForRoll(KeyedBody):
    skill: str
    difficulty: int | str | None = Field(default=None, description="Without one, the game's usual.")
    note: str = ""
    who: list[UUID] | None = Field(default=None, description="Without it, every player character.")
    gm_only: bool = False
    mail: bool = Field(default=False, description="Also tell the players by e-mail.")


class CallAnswer(Rolling):
    who: UUID
    overrule: list[str] | None = Field(default=None, description="For a GM: rules to set aside.")


def _fields(body: KeyedBody) -> dict[str, Any]:
    """A body as the form that a page would send."""
    own = body.model_dump(mode="json", exclude={"key"}, exclude_none=True)
    return {**own.pop("fields", {}), **own}


def _press(
    request: HttpRequest, id: UUID, name: str, body: KeyedBody, named: Mapping[str, int]
) -> Any:
    """One press, with the attack or the call that the address `named`, as it then stands."""
    campaign_access = access.to_campaign(request.user, id)
    venue = venue_of(campaign_access)
    params = params_of(_fields(body) | dict(named))

    def call(key: str) -> BaseModel:
        if name in roll_calls.ACTIONS:
            with appeals.overruling(venue, None, params) as overruling:
                pressed = roll_calls.press(venue, name, params, key, overruling=overruling)
            (card,) = cards_of(table_at(request, id), [pressed.call])
            return called_roll(card)
        with appeals.overruling(venue, None, params) as overruling:
            logged = attacks.press(venue, name, params, key, overruling=overruling)
        at = table_at(request, id)
        return attack_of(at, attack_card(at, logged))

    return once(campaign_access, KeyedCall.Scope.TABLE, body, call, about=f"{name} {dict(named)}")


@router.post("/campaigns/{uuid:id}/table/attacks", response=Attack, url_name="table-attacks")
def declare_attack(request: HttpRequest, id: UUID, body: Declaration) -> Any:
    """Attack. It goes as far as it can before someone must answer."""
    return _press(request, id, "fight-attack", body, {})


@router.get("/campaigns/{uuid:id}/table/hits", response=list[Blank], url_name="table-hits")
def read_hit_fields(request: HttpRequest, id: UUID, target: str) -> list[Blank]:
    """The fields of an attack by hand on this target."""
    at = table_at(request, id)
    require_plays(at, target)
    return blanks(hit_fields(at.fight, target))


@router.post("/campaigns/{uuid:id}/table/hits", response=Attack, url_name="table-hits")
def attack_by_hand(request: HttpRequest, id: UUID, body: Hit) -> Any:
    """An attack from typed numbers, on a target that you may act for."""
    return _press(request, id, "fight-hit", body, {})


@router.get("/campaigns/{uuid:id}/table/attacks", response=list[Attack], url_name="table-attacks")
def list_attacks(request: HttpRequest, id: UUID, window: Query[Window]) -> list[Attack]:
    """The attacks so far, newest first. A player's list leaves out every secret one."""
    at = table_at(request, id)
    logged = at.venue.attacks.order_by("-id")
    if not at.venue.is_gm:
        logged = logged.filter(data__secret=False)
    return [attack_of(at, attack_card(at, one)) for one in window.of(logged)]


@router.get(ATTACK, response=Attack, url_name="table-attack")
def read_attack(request: HttpRequest, id: UUID, attack: int) -> Attack:
    """One attack, as it now stands."""
    at = table_at(request, id)
    logged = at.venue.attacks.filter(pk=attack).first()
    if logged is None or not may_see(at, logged.attack):
        raise Http404
    return attack_of(at, attack_card(at, logged))


@router.post(f"{ATTACK}/answer", response=Attack, url_name="table-answer")
def answer_attack(request: HttpRequest, id: UUID, attack: int, body: AttackAnswer) -> Any:
    """Make one of the choices in its `question`."""
    return _press(request, id, "fight-answer", body, {"attack": attack})


@router.post(f"{ATTACK}/nod", response=Attack, url_name="table-nod")
def nod_attack(request: HttpRequest, id: UUID, attack: int, body: KeyedBody) -> Any:
    """Let a hit land. For a GM."""
    return _press(request, id, "fight-nod", body, {"attack": attack})


@router.post(f"{ATTACK}/drop", response=Attack, url_name="table-drop")
def drop_attack(request: HttpRequest, id: UUID, attack: int, body: KeyedBody) -> Any:
    """Set a waiting attack aside. What it has cost stays spent."""
    return _press(request, id, "fight-drop", body, {"attack": attack})


@router.post(f"{ATTACK}/undo", response=Attack, url_name="table-undo")
def undo_attack(request: HttpRequest, id: UUID, attack: int, body: KeyedBody) -> Any:
    """Take back your attack, or your last answer to someone else's."""
    return _press(request, id, attacks.UNDO, body, {"attack": attack})


@router.post("/campaigns/{uuid:id}/table/calls", response=CalledRoll, url_name="table-calls")
def call_for_roll(request: HttpRequest, id: UUID, body: CallForRoll) -> Any:
    """Ask characters to roll a skill. For a GM."""
    return _press(request, id, roll_calls.MAKE, body, {})


@router.post(f"{CALL}/answer", response=CalledRoll, url_name="table-call-answer")
def answer_call(request: HttpRequest, id: UUID, call: int, body: CallAnswer) -> Any:
    """Roll for one character, once."""
    return _press(request, id, roll_calls.ROLL, body, {"call": call})


@router.post(f"{CALL}/close", response=CalledRoll, url_name="table-call-close")
def close_call(request: HttpRequest, id: UUID, call: int, body: KeyedBody) -> Any:
    """Take it off the sheets and the table. Its rolls stay in the log. For a GM."""
    return _press(request, id, roll_calls.CLOSE, body, {"call": call})
