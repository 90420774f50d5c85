"""The queue of slow work, and the files that jobs take and give."""

import uuid

from django.db import models
from django.urls import reverse
from django.utils import timezone

from characters.models.user import User


class Job(models.Model):
    """Slow work that `user` asked for, which a worker does. Backups leave jobs out."""

    class Kind(models.TextChoices):
        MAIL = "mail"
        PARTY_PDF = "party-pdf"
        DATA_SET = "data-set"
        CAMPAIGN_EXPORT = "campaign-export"
        CAMPAIGN_IMPORT = "campaign-import"
        ACCOUNT_EXPORT = "account-export"

    class Status(models.TextChoices):
        RECEIVING = "receiving"  # its upload is still being stored
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=40)
    user = models.ForeignKey(User, models.CASCADE, related_name="jobs")
    title = models.TextField(default="")
    came_from = models.CharField(max_length=200, default="")  # the page that starts such a job
    arguments = models.JSONField(default=dict)
    notes = models.JSONField(default=dict)  # what a try has begun, for tidying after it
    status = models.CharField(max_length=10, default=Status.WAITING)
    # When a worker may take it. A worker that is running it keeps putting this off.
    due_at = models.DateTimeField(default=timezone.now)
    holder = models.UUIDField(null=True)  # names the try that is running
    tries = models.PositiveSmallIntegerField(default=0)
    stage = models.CharField(max_length=100, default="")
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    error = models.TextField(default="")  # why it failed, or why it waits to be tried again
    outcome = models.JSONField(default=dict)
    is_fetched = models.BooleanField(default=False)  # its download has been asked for
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["status", "due_at"], name="jobs_due")]

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def is_finished(self) -> bool:
        return self.finished_at is not None

    @property
    def has_failed(self) -> bool:
        return self.status == Job.Status.FAILED


class JobPiece(models.Model):
    """Part of a job's upload or download. Every process that has the database can read it."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="pieces")
    is_upload = models.BooleanField()
    data = models.BinaryField()
