"""The keys of API calls, which make a retry harmless."""

from django.db import models

from characters.models.campaign import Campaign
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
        TABLE = "table"  # which belongs to a campaign, and not to a character

    character = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="+", db_index=False
    )
    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, related_name="+", db_index=False
    )
    scope = models.CharField(max_length=10, choices=Scope)
    key = models.CharField(max_length=CLIENT_KEY_LENGTH)
    user = models.ForeignKey(User, models.CASCADE, related_name="keyed_calls")
    digest = models.CharField(max_length=64)  # of the call's name and body
    reply = models.TextField(default="")  # JSON, as it was sent

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "scope", "key"], name="one_call_per_key"),
            models.UniqueConstraint(fields=["campaign", "key"], name="one_table_call_per_key"),
        ]
