"""The data sets that a user has loaded."""

import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models.rules import RulesRevision
from characters.models.user import User
from rulesets import get_ruleset
from rulesets.core import Ruleset

MAX_DATA_SETS = 10  # of one account
MAX_GUEST_DATA_SETS = 1


class KeptDataSet(models.Model):
    """Another tool's content, read once for all its owner's characters and campaigns.

    `rules` are the book's with the set as homebrew. Rules that take the set list the same homebrew
    rows, and do not refer to this one. So it can be replaced or removed, and they lose nothing.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE, related_name="data_sets")
    name = models.CharField(max_length=100)
    ruleset = models.CharField(max_length=20)
    rules = models.ForeignKey(RulesRevision, models.PROTECT, related_name="+")
    size = models.PositiveIntegerField()  # its own entries
    borrowed = models.JSONField(default=list)  # ids of the others' entries that its own name
    matches = models.JSONField(default=dict)  # its keys, and the stock entries that they stand for
    stock = models.JSONField(default=list)  # names of what the book had already
    skipped = models.JSONField(default=list)  # what was left out, and why
    digest = models.CharField(max_length=64)
    is_default = models.BooleanField(default=True)  # new characters and campaigns start with it
    loaded_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("data-set", args=[self.pk])

    @property
    def game(self) -> Ruleset:
        return get_ruleset(self.ruleset)
