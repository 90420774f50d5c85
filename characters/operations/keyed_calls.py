"""Remembering the API calls that carried a key, with their replies."""

from collections.abc import Callable

from django.db import transaction

from characters.access import CampaignAccess, CharacterAccess
from characters.models import KeyedCall


@transaction.atomic
def call_once(
    access: CharacterAccess | CampaignAccess,
    scope: KeyedCall.Scope,
    key: str,
    digest: str,
    call: Callable[[], str],
) -> tuple[KeyedCall, bool]:
    """Make a call and store the reply that it returns, unless its key has been used.

    Returns the first call with this key, and whether that is this one.
    """
    if isinstance(access, CampaignAccess):
        subject = {"campaign_id": access.campaign.pk}
    else:
        subject = {"character_id": access.character.pk}
    # The row goes in before any lock is taken, so a repeat that races it waits here.
    first, is_new = KeyedCall.objects.get_or_create(
        **subject, scope=scope, key=key, defaults={"user": access.user, "digest": digest}
    )
    if is_new:
        first.reply = call()
        first.save(update_fields=["reply"])
    return first, is_new
