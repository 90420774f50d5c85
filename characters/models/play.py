import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models.campaign import Campaign
from characters.models.character import Character
from characters.models.ledger import CLIENT_KEY_LENGTH, LedgerEntry
from characters.models.user import User
from rulesets.core.play import Rolled


class Roll(models.Model):
    """Logged the moment it is made. A later tap or point amends this same row."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    character = models.ForeignKey(Character, models.CASCADE, related_name="rolls", db_index=False)
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, db_index=False)
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    label = models.TextField()
    summary = models.TextField()
    detail = models.TextField()
    data = models.JSONField()
    real = models.BooleanField(default=False)
    gm_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    amended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["character", "-created_at"], name="rolls_of_character"),
            models.Index(fields=["campaign", "-created_at"], name="rolls_of_campaign"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("roll", args=[self.pk])

    @property
    def rolled(self) -> Rolled:
        return Rolled(self.label, self.summary, self.detail, self.data, self.real)


class PlayEvent(models.Model):
    """`changes` holds what the action altered, before and after, so that it can be undone."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="events", db_index=False)
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    key = models.CharField(max_length=CLIENT_KEY_LENGTH)
    action = models.CharField(max_length=60)
    note = models.TextField(default="")
    changes = models.JSONField(default=list)
    undoable = models.BooleanField(default=False)
    entry = models.OneToOneField(LedgerEntry, models.RESTRICT, null=True, related_name="event")
    roll = models.ForeignKey(Roll, models.RESTRICT, null=True, related_name="events")
    created_at = models.DateTimeField(default=timezone.now)
    undone_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "key"], name="one_event_per_key")
        ]
        indexes = [
            models.Index(fields=["character", "-id"], name="events_of_character"),
            models.Index(
                fields=["character", "-id"],
                condition=models.Q(undoable=True),
                name="undoable_events",
            ),
        ]
