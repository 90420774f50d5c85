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
    if image:
        Portrait.objects.create(character=character, image=image)
    update(character, portrait_digest=hashlib.sha256(image).hexdigest()[:16] if image else "")


def set_portrait(character_access: CharacterAccess, data: bytes | None) -> None:
    image = None if data is None else thumbnail(data)
    with transaction.atomic():
        store_portrait(
            lock_character(character_access, Need.EDIT, campaign=False)[0].character, image
        )
