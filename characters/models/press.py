"""The sendings of forms, which make a double tap or a reload harmless."""

from django.db import models
from django.utils import timezone


class Press(models.Model):
    """One sending of a form. It has a `result` once it has taken effect."""

    id = models.CharField(max_length=64, primary_key=True)  # names the form and all that was in it
    form = models.CharField(max_length=64, db_index=True)  # names the form alone
    result = models.TextField(default="")  # the address of the page that shows what it did
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
