"""The log of play: rolls, and the actions taken on a sheet."""

import uuid
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from pydantic import BaseModel, ConfigDict

from characters.models.attack import LoggedAttack
from characters.models.campaign import Campaign
from characters.models.character import Character
from characters.models.ledger import CLIENT_KEY_LENGTH, LedgerEntry
from characters.models.user import User
from rulesets.core.play import Rolled

# The `action` of the events that are not a play action's.
TRANSFER = "transfer"
ITEM_CHANGE = "item"


class Roll(models.Model):
    """A roll of the dice, logged as it is made. Spending a point on it amends this same row."""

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


class Place(StrEnum):
    """What a play action can alter. The values are stored."""

    PLAY = "play"  # a character's play state
    SHARED = "shared"  # the party's play state, or a solo character's own copy of it
    GEAR = "gear"  # a character's gear, as the one field `items`
    NOTES = "notes"  # the notes on a character's traits
    ROLL = "roll"  # an earlier roll


class PlayChange(BaseModel):
    """The fields that an action altered in one place, before and after. Undo reads it.

    `id` is the character's or, for a roll, the roll's. A field that was absent is left out.
    It is stored, so these names are permanent.
    """

    model_config = ConfigDict(frozen=True)

    place: Place
    id: uuid.UUID
    before: dict[str, Any]
    after: dict[str, Any]


def read_changes(stored: Iterable[object]) -> list[PlayChange]:
    """From the JSON in `PlayEvent.changes`."""
    return [PlayChange.model_validate(change) for change in stored]


def dump_changes(changes: Iterable[PlayChange]) -> list[dict[str, Any]]:
    """As the JSON for `PlayEvent.changes`."""
    return [change.model_dump(mode="json") for change in changes]


class PlayEvent(models.Model):
    """One action in a sheet's log. `changes` lists a `PlayChange` for each place it altered.

    One that a running encounter made `by_table` is taken back only with the table's move.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="events", db_index=False)
    actor = models.ForeignKey(User, models.PROTECT, related_name="+")
    key = models.CharField(max_length=CLIENT_KEY_LENGTH)
    action = models.CharField(max_length=60)
    note = models.TextField(default="")
    changes = models.JSONField(default=list)
    undoable = models.BooleanField(default=False)
    by_table = models.BooleanField(default=False)
    entry = models.OneToOneField(LedgerEntry, models.RESTRICT, null=True, related_name="event")
    roll = models.ForeignKey(Roll, models.RESTRICT, null=True, related_name="events")
    attack = models.ForeignKey(LoggedAttack, models.SET_NULL, null=True, related_name="events")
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
