"""A call with a key takes effect once. A repeat gets the first reply, and another call a refusal.

The operations only know whether they have seen a key. This also knows what it was used for.
"""

import hashlib
import json
from collections.abc import Callable

from django.http import HttpResponse
from ninja.responses import NinjaJSONEncoder
from pydantic import BaseModel

from characters.access import CampaignAccess, CharacterAccess
from characters.api.schemas import KeyedBody
from characters.models import KeyedCall
from characters.operations.keyed_calls import call_once
from characters.operations.ledger import client_key
from rulesets.core import BadInput

REPLAYED = "Idempotent-Replayed"


class KeyReused(BadInput):
    def __init__(
        self, used_for: str = "a different call", where: str = "on this character"
    ) -> None:
        super().__init__(
            f"This key was already used {where} for {used_for}, so this call did "
            "nothing. Give each call a key of its own."
        )


def _digest(body: KeyedBody, about: str) -> str:
    """Defaults are left out, so that a field which is added later changes no digest.

    So is a request's stamp: a program that quotes again before it retries gets another.
    """
    fields = body.model_dump(mode="json", exclude={"key", "stamp"}, exclude_defaults=True)
    text = json.dumps([type(body).__name__ + about, fields], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def once(
    access: CharacterAccess | CampaignAccess,
    scope: KeyedCall.Scope,
    body: KeyedBody,
    call: Callable[[str], BaseModel],
    about: str = "",
) -> BaseModel | HttpResponse:
    """Make a call, which is given the key to pass on. If it is refused, the key stays free.

    `about` is whatever in its address tells it from another call with the same body.
    """
    key = client_key(body.key)
    if not body.key.strip():
        return call(key)
    digest = _digest(body, about)

    def reply() -> str:
        return json.dumps(call(key).model_dump(), cls=NinjaJSONEncoder)

    first, is_new = call_once(access, scope, key, digest, reply)
    if first.user_id != access.user.pk or first.digest != digest:
        raise KeyReused(where="at this table" if first.campaign_id else "on this character")
    response = HttpResponse(first.reply, content_type="application/json; charset=utf-8")
    if not is_new:
        response[REPLAYED] = "true"
    return response
