"""The keys that make a repeated switch or move harmless."""

from django.db import models
from django.utils import timezone

from characters.models.ledger import CLIENT_KEY_LENGTH


class PlayKey(models.Model):
    """The key of a switch on a sheet or a move at the table, which leave no event to hold it.

    `subject` is the id of the character or the campaign.
    """

    subject = models.UUIDField()
    key = models.CharField(max_length=CLIENT_KEY_LENGTH)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "key"], name="one_use_per_key")]
