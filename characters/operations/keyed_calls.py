"""Remembering the API calls that carried a key, with their replies."""

from collections.abc import Callable

from django.db import transaction

from characters.access import CharacterAccess
from characters.models import KeyedCall


@transaction.atomic
def call_once(
    character_access: CharacterAccess,
    scope: KeyedCall.Scope,
    key: str,
    digest: str,
    call: Callable[[], str],
) -> tuple[KeyedCall, bool]:
    """Make a call and store the reply that it returns, unless its key has been used.

    Returns the first call with this key, and whether that is this one.
    """
    # The row goes in before any lock is taken, so a repeat that races it waits here.
    first, is_new = KeyedCall.objects.get_or_create(
        character=character_access.character,
        scope=scope,
        key=key,
        defaults={"user": character_access.user, "digest": digest},
    )
    if is_new:
        first.reply = call()
        first.save(update_fields=["reply"])
    return first, is_new
