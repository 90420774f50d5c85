"""Stamps for the parts of a live page, so that a reply holds only those that the page lacks."""

from base64 import urlsafe_b64encode
from hashlib import blake2b

from django.conf import settings

STAMP_LENGTH = 8


class Stamps:
    """`held` is the stamps that a page has, run together. `viewer` is what all parts depend on."""

    def __init__(self, viewer: object = None, held: str = "") -> None:
        # With the secret in it, nobody can find a hidden number by trying each against a stamp.
        self._start = blake2b(repr((settings.SECRET_KEY, viewer)).encode(), digest_size=6)
        self._held = {held[at : at + STAMP_LENGTH] for at in range(0, len(held), STAMP_LENGTH)}

    def of(self, *inputs: object) -> str:
        """A stamp that changes when the `repr` of any input does."""
        fingerprint = self._start.copy()
        fingerprint.update(repr(inputs).encode())
        return urlsafe_b64encode(fingerprint.digest()).decode()

    def is_held(self, stamp: str) -> bool:
        return stamp in self._held
