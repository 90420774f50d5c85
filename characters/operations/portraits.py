"""Portraits: any usual picture in, a small square JPEG stored."""

import hashlib

from django.db import transaction

from characters.access import CharacterAccess, Need
from characters.exchange.thumbnails import thumbnail
from characters.models import Character, Portrait
from characters.operations.character_rows import update
from characters.operations.locks import lock_character


def store_portrait(character: Character, image: bytes | None) -> None:
    Portrait.objects.filter(character=character).delete()
    digest = ""
    if image:
        Portrait.objects.create(character=character, image=image)
        digest = hashlib.sha256(image).hexdigest()[:16]
    update(character, portrait_digest=digest)


def set_portrait(character_access: CharacterAccess, data: bytes | None) -> None:
    """Set it from an upload, or with None remove it. The slow drawing comes before the lock."""
    image = None if data is None else thumbnail(data)
    with transaction.atomic():
        character = lock_character(character_access, Need.EDIT, campaign=False).character
        store_portrait(character, image)
