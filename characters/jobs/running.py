"""Taking a job that is due, and seeing one try at it through."""

import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import Error, connection
from django.db.models import F, QuerySet
from django.http import Http404
from django.utils import timezone

from characters.busy import busy_from
from characters.jobs.handlers import HANDLERS
from characters.jobs.runs import Interrupted, Progress, Run, TryLater
from characters.models import Job
from characters.operations import jobs
from rulesets.core import BadInput

log = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)  # a job whose worker is silent for so long is taken by another
RENEWAL = 5  # seconds
BEAT = 0.5  # seconds between writes of a job's progress
FIRST_BACK_OFF = timedelta(seconds=10)  # each later one is four times as long

NO_ACCESS = "You no longer have access to it, or it has been deleted."
KEPT_STOPPING = "The server stopped each time that it was tried."
DATABASE_AWAY = "The database was busy or could not be reached."
BROKEN = "Something went wrong on the server. Whoever runs it can find the cause in its log."


def due() -> QuerySet[Job]:
    """Jobs that wait, and those whose worker has died."""
    unfinished = Job.objects.filter(status__in=[Job.Status.WAITING, Job.Status.RUNNING])
    return unfinished.filter(due_at__lte=timezone.now(), kind__in=HANDLERS)


def take(among: QuerySet[Job]) -> Run | None:
    """The oldest of some due jobs. Of workers that race for it, one gets it."""
    while pk := among.order_by("created_at").values_list("pk", flat=True).first():
        holder = uuid.uuid4()
        among.filter(pk=pk).update(
            status=Job.Status.RUNNING,
            holder=holder,
            due_at=timezone.now() + LEASE,
            tries=F("tries") + 1,
            **asdict(Progress()),
        )
        if job := Job.objects.select_related("user").filter(pk=pk, holder=holder).first():
            return Run(job)
    return None


def give_back(run: Run) -> None:
    """Leave a job for the next worker. A try that was stopped on purpose does not count."""
    run.is_interrupted = True
    run.held().update(
        status=Job.Status.WAITING, holder=None, due_at=timezone.now(), tries=F("tries") - 1
    )


def carry_out(run: Run) -> None:
    """Do a job, and record how it went.

    If the database fails even that, the job's lease runs out and another try takes it.
    """
    with _heartbeat(run), suppress(Interrupted):
        try:
            _work(run)
        except Interrupted:
            raise
        except BadInput as error:
            _fail(run, str(error))
        except (Http404, PermissionDenied):
            _fail(run, NO_ACCESS)
        except TryLater as error:
            _put_off(run, str(error))
        except Exception as error:
            if busy_from(error):
                log.warning("A %s job lost the database: %s", run.job.kind, error)
                if connection.connection and not connection.is_usable():
                    connection.close()
                _put_off(run, DATABASE_AWAY)
            else:
                log.exception("A %s job failed.", run.job.kind)
                _fail(run, BROKEN)
    _clear_up(run.job)


def _work(run: Run) -> None:
    job = run.job
    handler = HANDLERS[job.kind]
    if job.tries > handler.tries:
        raise BadInput(KEPT_STOPPING)
    if job.user.deleted_at:
        raise PermissionDenied
    _tidy(run)
    outcome = handler.work(run)
    if run.held().exists():  # or else the handler has finished it
        run.finish(outcome)


def _tidy(run: Run) -> None:
    """Take back what an earlier try left."""
    tidy = HANDLERS[run.job.kind].tidy
    run.update(due_at=timezone.now() + LEASE)  # so that another try's work is never taken back
    jobs.drop_file(run.job, is_upload=False)
    if tidy and run.job.notes:
        tidy(run.job)
        run.job.notes = {}
        run.note()


def _put_off(run: Run, reason: str) -> None:
    job = run.job
    if job.tries >= HANDLERS[job.kind].tries:
        _fail(run, reason)
        return
    due_at = timezone.now() + FIRST_BACK_OFF * 4 ** (job.tries - 1)
    run.update(status=Job.Status.WAITING, holder=None, due_at=due_at, error=reason)


def _fail(run: Run, reason: str) -> None:
    _tidy(run)
    run.end(Job.Status.FAILED, f"{run.job.title} failed. {reason}", error=reason)


def _clear_up(job: Job) -> None:
    """A finished job needs its upload no longer. A letter may hold a secret link, so it goes."""
    finished = Job.objects.filter(pk=job.pk, finished_at__isnull=False)
    if not finished.exists():
        return
    if job.kind == Job.Kind.MAIL or finished.filter(user__deleted_at__isnull=False).exists():
        jobs.forget(job)
    else:
        jobs.drop_file(job, is_upload=True)
        jobs.forget_surplus(job.user)


@contextmanager
def _heartbeat(run: Run) -> Iterator[None]:
    """A thread writes the progress and renews the lease, whatever the handler is waiting on."""
    if connection.in_atomic_block:  # nobody else can see the job yet
        yield
        return
    over = threading.Event()
    thread = threading.Thread(target=_beat, args=(run, over), name="heartbeat", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def _beat(run: Run, over: threading.Event) -> None:
    written = Progress()
    renewed = time.monotonic()
    while not over.wait(BEAT) and not run.is_interrupted:
        reached = run.reached
        if reached == written and time.monotonic() - renewed < RENEWAL:
            continue
        try:
            run.update(due_at=timezone.now() + LEASE, **asdict(reached))
        except Interrupted:
            run.is_interrupted = True
        except Error:
            connection.close()  # the next beat connects again
        else:
            written = reached
            renewed = time.monotonic()
    connection.close()
