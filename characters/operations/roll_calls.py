"""Calling for a roll, answering the call and closing it, from a sheet, the table or the API."""

from random import Random
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from characters.models import Campaign, Membership, Notice, PlayEvent, RollCall, User
from characters.models.roll_call import CALL_NOTE_LENGTH, MAX_OPEN_CALLS, Asked
from characters.operations import mail, play
from characters.operations.fights import lock_fight
from characters.operations.ledger import client_key
from characters.queries.fights import LoadedFight, NotHere, Venue
from characters.queries.roll_calls import (
    difficulty_field,
    may_see_call,
    open_calls,
    pool_for,
    progress_of,
)
from rulesets.core import BadInput
from rulesets.core.overruling import Overruling
from rulesets.core.play import Params

MAKE = "call-make"
ROLL = "call-roll"
CLOSE = "call-close"
ACTIONS = frozenset({MAKE, ROLL, CLOSE})
MAX_ID = 10**12 - 1


class Pressed(NamedTuple):
    call: RollCall
    event: PlayEvent | None = None  # of an answer


@transaction.atomic
def press(
    venue: Venue,
    name: str,
    params: Params,
    key: str = "",
    *,
    dice: Random | None = None,
    overruling: Overruling | None = None,
) -> Pressed:
    """Run one of `ACTIONS`. Sent again with the same key, it changes nothing."""
    key = client_key(key)
    at = lock_fight(venue)
    at.fight.overruling = overruling or Overruling()
    campaign = at.venue.campaign
    if campaign is None:
        raise BadInput("This character is in no campaign, so no GM has called for a roll.")
    if name != ROLL and not at.venue.is_gm:
        raise PermissionDenied
    if name == MAKE:
        pressed = Pressed(campaign.calls.filter(key=key).first() or _make(at, params, key))
    elif name == ROLL:
        pressed = _roll(at, _named(at, params), params, key, dice)
    else:
        pressed = Pressed(_close(_named(at, params)))
    # Every sheet that was asked shows how many have rolled.
    Campaign.objects.filter(pk=campaign.pk).update(play_counter=F("play_counter") + 1)
    return pressed


def _named(at: LoadedFight, params: Params) -> RollCall:
    calls = RollCall.objects.filter(campaign=at.venue.campaign)
    call = calls.filter(pk=params.number("call", 0, MAX_ID)).first()
    if call is None or not may_see_call(at, call):
        raise NotHere("There is no such call for a roll here.")
    return call


def _make(at: LoadedFight, params: Params, key: str) -> RollCall:
    campaign = at.venue.campaign
    assert campaign is not None
    difficulty = difficulty_field(campaign.game).read(params)
    skills = at.fight.game.skills(at.fight.rules)
    skill = params.choice("skill", skills)
    if len(open_calls(campaign)) >= MAX_OPEN_CALLS:
        raise BadInput(f"{MAX_OPEN_CALLS} calls for a roll are open. Close one first.")
    call = RollCall(
        campaign=campaign,
        key=key,
        skill=skill,
        skill_name=skills[skill],
        difficulty=difficulty,
        note=params.text("note", limit=CALL_NOTE_LENGTH),
        gm_only=params.flag("gm_only"),
    )
    asked = [_asked(at, call, who) for who in _chosen(at, params)]
    if not any(one.able for one in asked):
        raise BadInput(f"None of those characters can roll {call.skill_name}.")
    _keep(call, asked)
    _tell(at, call, by_mail=params.flag("mail"))
    return call


def _chosen(at: LoadedFight, params: Params) -> list[str]:
    """The players' characters that the form names or, if it has no such field, all of them."""
    players = [who for who, build in at.fight.builds.items() if build.kind == "player"]
    chosen = set(params.texts("who") if "who" in params else players)
    if not chosen:
        raise BadInput("Choose at least one player’s character to roll.")
    if not chosen.issubset(players):
        raise BadInput("One of those is not a player’s character in play here. Choose again.")
    return [who for who in players if who in chosen]


def _asked(at: LoadedFight, call: RollCall, who: str) -> Asked:
    scene = at.fight.scene(who)
    return Asked(who=UUID(who), name=scene.build.name, able=pool_for(call, scene) is not None)


def _keep(call: RollCall, asked: list[Asked]) -> None:
    call.sheets = [one.model_dump(mode="json") for one in asked]
    call.save()


def _roll(
    at: LoadedFight, call: RollCall, params: Params, key: str, dice: Random | None
) -> Pressed:
    asked = call.asked
    who = params.text("who")
    one = next((one for one in asked if str(one.who) == who), None)
    if one is None or who not in at.everyone:
        raise BadInput("That call was not for this character, or the character has left play.")
    if not at.plays(who):
        raise PermissionDenied
    character_access = at.access_to(who)
    if done := character_access.character.events.filter(key=key).first():
        return Pressed(call, done)
    if call.closed_at:
        raise BadInput("The GM has closed that call.")
    (progress,) = progress_of([call], [one.who])
    if progress.answer_of(one):
        raise BadInput(f"{character_access.character} has already rolled for this.")
    pool = pool_for(call, at.fight.scene(who))
    if pool is None:
        raise BadInput(f"{character_access.character} cannot roll {call.skill_name}.")

    fields = {name: str(value) for name, value in pool.fields.items()}
    fields |= {"real": params.real, "label": params.text("label")}
    fields["gm_only"] = str(call.gm_only or params.flag("gm_only"))
    event = play.act(
        character_access,
        pool.action,
        Params(fields),
        key,
        dice=dice,
        overruling=at.fight.overruling,
    ).event
    if event is None or event.roll_id is None:
        raise BadInput("That key has been used for something else.")
    one.roll = event.roll_id
    _keep(call, asked)
    _withdraw_notices(call, [one])
    return Pressed(call, event)


def _close(call: RollCall) -> RollCall:
    if call.closed_at is None:
        call.closed_at = timezone.now()
        call.save(update_fields=["closed_at"])
        _withdraw_notices(call, call.asked)
    return call


def _link(call: RollCall, one: Asked) -> str:
    return f"{reverse('character', args=[one.who])}#call-{call.pk}"


def _tell(at: LoadedFight, call: RollCall, *, by_mail: bool) -> None:
    """For players who are away. Most calls are answered at the table, so few are worth a letter."""
    characters = [(one, at.everyone[str(one.who)].character) for one in call.asked if one.able]
    owners = User.objects.in_bulk([character.owner_id for _, character in characters])
    for one, character in characters:
        owner = owners.get(character.owner_id)
        if owner is None or owner == at.venue.user:
            continue
        text = f"The GM calls for {call.skill_name} from {character}. {call.note}".strip()
        Notice.objects.create(user=owner, text=text, link=_link(call, one))
        if by_mail:
            mail.tell_of_news([owner], call.campaign, text, _link(call, one))


def _withdraw_notices(call: RollCall, asked: list[Asked]) -> None:
    """An inbox holds a call only while there is something to do about it."""
    members = Membership.objects.filter(campaign=call.campaign_id).values("user")
    Notice.objects.filter(user__in=members, link__in=[_link(call, one) for one in asked]).delete()
