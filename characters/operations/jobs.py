"""Asking for jobs, keeping their files, and clearing them away."""

from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import IO, Any

from django.db.models import QuerySet
from django.utils import timezone

from characters.busy import Busy
from characters.models import Job, JobPiece, Notice, User

PIECE = 2**20  # bytes. Each piece is a write of its own, so a file never holds a lock for long.
MOST_UNDER_WAY = 3  # for one person, not counting mail
MOST_KEPT = 10  # finished jobs of one person
MOST_CLEARED = 500  # at one time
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
    """Inside a transaction, the job exists only if that commits.

    Asking again for a download gives a fresh one, unless the first has yet to be started.
    """
    arguments = dict(arguments or {})
    if kind != Job.Kind.MAIL:
        under_way = list(jobs_of(user).filter(finished_at=None))
        for job in under_way:
            is_same = upload is None and job.kind == kind and job.arguments == arguments
            if is_same and job.status == Job.Status.WAITING:
                return job
        if len(under_way) >= MOST_UNDER_WAY:
            raise Busy(
                f"You have {MOST_UNDER_WAY} imports or downloads under way, which is the limit. "
                "They are listed in your inbox. Try again when one has finished."
            )
    job = Job.objects.create(
        kind=kind,
        user=user,
        title=title,
        came_from=came_from,
        arguments=arguments,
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
    """Keep a job's upload or download in the database. Returns its size."""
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
    """Drop the notice of a job's end, since the user has seen it on the job's page."""
    news = job.user.notices.filter(link=job.get_absolute_url())
    if news.exists():
        news.delete()


def note_fetched(job: Job) -> None:
    if not job.is_fetched:
        Job.objects.filter(pk=job.pk).update(is_fetched=True)


def forget(job: Job) -> None:
    """Erase a job with its files. A notice of its download goes too; any other loses its link."""
    news = Notice.objects.filter(user=job.user_id, link=job.get_absolute_url())
    if job.outcome.get("download"):
        news.delete()
    else:
        news.update(link="")
    drop_file(job, is_upload=True)
    drop_file(job, is_upload=False)
    Job.objects.filter(pk=job.pk).delete()


def forget_surplus(user: User) -> None:
    """Erase a user's finished jobs over the limit: fetched downloads first, then the oldest."""
    finished = jobs_of(user).exclude(finished_at=None)
    for job in finished.order_by("is_fetched", "-created_at")[MOST_KEPT:]:
        forget(job)


def forget_old() -> None:
    """Erase finished jobs that are a day old or whose user has gone, and cut-off uploads."""
    long_ago = timezone.now() - KEPT_FOR
    finished = Job.objects.exclude(finished_at=None)
    old = (
        finished.filter(finished_at__lt=long_ago)
        | finished.filter(user__deleted_at__isnull=False)
        | Job.objects.filter(status=Job.Status.RECEIVING, created_at__lt=long_ago)
    )
    for job in list(old[:MOST_CLEARED]):
        forget(job)
