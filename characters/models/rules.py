"""House rules and homebrew, as revisions that are never edited."""

import uuid

from django.db import models
from django.utils import timezone

from characters.models.user import User
from rulesets.core.traits import KEY_LENGTH, KIND_LENGTH


class Homebrew(models.Model):
    """One version of an entry, never edited. A change is a new row under the same key."""

    kind = models.CharField(max_length=KIND_LENGTH)
    key = models.CharField(max_length=KEY_LENGTH)
    data = models.JSONField()


class RulesRevision(models.Model):
    """House rules, homebrew and bans as they stood at one time. It is never edited.

    Every option is written out, so that a new default in code changes no campaign.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    ruleset = models.CharField(max_length=20)
    previous = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    number = models.PositiveIntegerField(default=1)
    options = models.JSONField()
    homebrew = models.ManyToManyField(Homebrew, related_name="revisions")
    banned = models.JSONField(default=list)
    reason = models.CharField(max_length=500, default="")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
