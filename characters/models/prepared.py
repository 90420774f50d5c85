"""What GMs prepare: their own adversaries, and a campaign's saved encounters."""

import uuid

from django.db import models

from characters.models.campaign import Campaign
from characters.models.user import User
from rulesets.core.encounter import Foe
from rulesets.core.saved_encounters import Squad

MAX_ADVERSARIES = 200  # of one user, in one game
MAX_ENCOUNTERS = 200  # of one campaign


class Adversary(models.Model):
    """A stat line that serves all its owner's campaigns of one game."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE, related_name="adversaries")
    ruleset = models.CharField(max_length=100)
    stat_line = models.JSONField()
    revision = models.PositiveIntegerField(default=0)

    @property
    def foe(self) -> Foe:
        return Foe.model_validate(self.stat_line | {"id": str(self.pk)})


class SavedEncounter(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="saved_encounters")
    name = models.CharField(max_length=60)
    notes = models.TextField(default="")
    lines = models.JSONField(default=list)
    revision = models.PositiveIntegerField(default=0)

    @property
    def squads(self) -> list[Squad]:
        return [Squad.model_validate(line) for line in self.lines]
