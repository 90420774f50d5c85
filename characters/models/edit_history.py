"""The steps of the builder's Undo and Redo."""

from django.db import models

from characters.models.character import Character


class EditHistory(models.Model):
    """What the builder's Undo and Redo would do to a draft or a basket. The latest is last."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    audience = models.CharField(max_length=16, default="")  # who could edit when it was written
    done = models.JSONField(default=list)
    undone = models.JSONField(default=list)
    keys = models.JSONField(default=list)  # of recent saves, so that a repeat counts once
