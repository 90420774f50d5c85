"""The keys of API calls, which make a retry harmless."""

from django.db import models

from characters.models.character import Character
from characters.models.ledger import CLIENT_KEY_LENGTH
from characters.models.user import User


class KeyedCall(models.Model):
    """An API call that carried a key and took effect: what it asked for, and what it was told."""

    class Scope(models.TextChoices):
        """Each has keys of its own, so a spend and the roll that it pays for may share one."""

        LEDGER = "ledger"
        REQUESTS = "requests"
        PLAY = "play"

    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    scope = models.CharField(max_length=10, choices=Scope)
    key = models.CharField(max_length=CLIENT_KEY_LENGTH)
    user = models.ForeignKey(User, models.CASCADE, related_name="keyed_calls")
    digest = models.CharField(max_length=64)  # of the call's name and body
    reply = models.TextField(default="")  # JSON, as it was sent

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "scope", "key"], name="one_call_per_key")
        ]
