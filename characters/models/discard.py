"""The lists of rows that wait to be erased."""

import uuid

from django.db import models
from django.utils import timezone


class Discard(models.Model):
    """Rows that nobody can reach, which are erased a few at a time once `due_at` has passed.

    They are what was deleted, or what an import has written so far. An import keeps putting
    `due_at` off, and keeps its rows by deleting this one. The lists hold ids.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.UUIDField(null=True, unique=True)
    characters = models.JSONField(default=list)
    revisions = models.JSONField(default=list)  # those that are in use are spared
    homebrew = models.JSONField(default=list)
    people = models.JSONField(default=list)
    is_importing = models.BooleanField(default=False)
    due_at = models.DateTimeField(default=timezone.now)

    @classmethod
    def characters_in_all(cls) -> set[uuid.UUID]:
        lists = cls.objects.values_list("characters", flat=True)
        return {uuid.UUID(pk) for ids in lists for pk in ids}
