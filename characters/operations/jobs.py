"""Asking for jobs, keeping their files, and clearing them away."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import IO, Any

from django.db.models import QuerySet
from django.utils import timezone

from characters.models import Job, JobPiece, User
from rulesets.core import BadInput

PIECE = 2**20  # bytes. Each piece is a write of its own, so a file never holds a lock for long.
MOST_UNDER_WAY = 3  # for one person, not counting mail
MOST_KEPT = 10  # finished jobs of one person
KEPT_FOR = timedelta(days=1)


def start_job(
    kind: Job.Kind,
    user: User,
    *,
    title: str = "",
    came_from: str = "",
    arguments: Mapping[str, Any] | None = None,
    upload: IO[bytes] | None = None,
) -> Job:
    """Inside a transaction, the job exists only if that commits."""
    under_way = jobs_of(user).filter(status__in=[Job.Status.WAITING, Job.Status.RUNNING])
    if kind != Job.Kind.MAIL and under_way.count() >= MOST_UNDER_WAY:
        raise BadInput(
            f"You have {MOST_UNDER_WAY} imports or downloads under way, which is the limit. "
            "They are listed in your inbox. Try again when one has finished."
        )
    job = Job.objects.create(
        kind=kind,
        user=user,
        title=title,
        came_from=came_from,
        arguments=dict(arguments or {}),
        status=Job.Status.WAITING if upload is None else Job.Status.RECEIVING,
    )
    if upload is not None:
        store_file(job, upload, is_upload=True)
        job.status = Job.Status.WAITING
        job.save(update_fields=["status"])
    return job


def jobs_of(user: User) -> QuerySet[Job]:
    """The jobs that have a page, newest first."""
    shown = user.jobs.exclude(kind=Job.Kind.MAIL).exclude(status=Job.Status.RECEIVING)
    return shown.order_by("-created_at")


def store_file(job: Job, file: IO[bytes], *, is_upload: bool) -> int:
    """Returns its size."""
    file.seek(0)
    while data := file.read(PIECE):
        JobPiece.objects.create(job=job, is_upload=is_upload, data=data)
    return file.tell()


def read_file(job: Job, *, is_upload: bool) -> Iterator[bytes]:
    pieces = job.pieces.filter(is_upload=is_upload).order_by("pk")
    for pk in list(pieces.values_list("pk", flat=True)):
        yield bytes(pieces.get(pk=pk).data)


def drop_file(job: Job, *, is_upload: bool) -> None:
    pieces = job.pieces.filter(is_upload=is_upload)
    for pk in list(pieces.values_list("pk", flat=True)):
        pieces.filter(pk=pk).delete()


def note_seen(job: Job) -> None:
    """Its asker has read how it ended, so the inbox need not tell them."""
    news = job.user.notices.filter(link=job.get_absolute_url())
    if news.exists():
        news.delete()


def forget(job: Job) -> None:
    drop_file(job, is_upload=True)
    drop_file(job, is_upload=False)
    Job.objects.filter(pk=job.pk).delete()


def forget_surplus(user: User) -> None:
    for job in jobs_of(user).exclude(finished_at=None)[MOST_KEPT:]:
        forget(job)


def forget_old() -> None:
    """Finished jobs after a day or once their asker has gone, and uploads that were cut short."""
    long_ago = timezone.now() - KEPT_FOR
    finished = Job.objects.exclude(finished_at=None)
    old = (
        finished.filter(finished_at__lt=long_ago)
        | finished.filter(user__deleted_at__isnull=False)
        | Job.objects.filter(status=Job.Status.RECEIVING, created_at__lt=long_ago)
    )
    for job in old.only("pk"):
        forget(job)
