"""Campaigns, their members and their invitation links."""

import secrets
import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models.rules import RulesRevision
from characters.models.user import User
from rulesets import get_ruleset
from rulesets.core import Ruleset


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Campaign(models.Model):
    class Policy(models.TextChoices):
        BY_HAND = "by-hand", "Approve everything by hand"
        LEGAL = "legal", "Approve legal advances at once"
        CHEAP = "cheap", "Approve legal advances at once below a price"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=100)
    about = models.CharField(max_length=500, default="")
    ruleset = models.CharField(max_length=20)
    rules = models.ForeignKey(RulesRevision, models.PROTECT, related_name="+")
    policy = models.CharField(max_length=10, choices=Policy, default=Policy.BY_HAND)
    policy_price = models.PositiveIntegerField(default=10)
    policy_kinds = models.JSONField(default=list)  # trait kinds, or "force", always by hand
    shared_play = models.JSONField(default=dict)
    encounter = models.JSONField(default=dict)
    play_counter = models.PositiveBigIntegerField(default=0)
    matches = models.JSONField(default=dict)  # imported names, and the traits they stand for
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def game(self) -> Ruleset:
        return get_ruleset(self.ruleset)


class Membership(models.Model):
    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player", "Player"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)
    removed = models.BooleanField(default=False)  # by a GM: links from before then are no use

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_membership")]


class Invitation(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=40, unique=True, default=new_token)
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])
