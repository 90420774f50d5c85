"""The inbox's news."""

from django.db import models
from django.utils import timezone

from characters.models.user import User


class Notice(models.Model):
    """News for one person's inbox. It is plain text, so it outlives whatever it names."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    text = models.TextField()
    link = models.CharField(max_length=200, default="")
    created_at = models.DateTimeField(default=timezone.now)
