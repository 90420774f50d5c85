"""For routes that programs call, which answer with the result and not with a job's page."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from characters.busy import Busy
from characters.jobs import running
from characters.models import Job
from characters.operations import jobs
from rulesets.core import BadInput

LOOK_EVERY = 0.1  # seconds
TIME_TO_START = 60
TIME_TO_FINISH = 600

# Waiting holds a thread, and the others must go on answering.
PLACES = 2
_PLACES = threading.BoundedSemaphore(PLACES)
# GETs that wait. `holosheet serve` queues them for a place before they take a thread.
DOWNLOADS = re.compile(r"/campaigns/[^/]+/(archive|pdf)/|/account/export/")


@contextmanager
def _place(job: Job) -> Iterator[None]:
    """If there is none free, the job is called off, or waited for if it has already begun."""
    has_place = _PLACES.acquire(blocking=False)
    if not has_place:
        _call_off(job)
    try:
        yield
    finally:
        if has_place:
            _PLACES.release()


def _call_off(job: Job) -> None:
    untried = Job.objects.filter(pk=job.pk, status=Job.Status.WAITING, tries=0, notes={})
    if untried.update(status=Job.Status.RECEIVING):
        jobs.forget(job)
        raise Busy("The server is busy with other imports and downloads. Nothing was done.")


def watch(job: Job) -> Iterator[Job]:
    """The job as it stands, several times a second, until it is finished."""
    started = time.monotonic()
    with _place(job):
        while not job.is_finished:
            waited = time.monotonic() - started
            if waited > TIME_TO_START:
                _call_off(job)
            if waited > TIME_TO_FINISH:
                raise Busy(f"It is still under way. Follow it at {job.get_absolute_url()}")
            run = None
            if settings.JOBS_IN_WEB_PROCESS:
                run = running.take(running.due().filter(pk=job.pk))
            if run:
                running.carry_out(run)
            else:
                time.sleep(LOOK_EVERY)
            job.refresh_from_db()
            yield job
    jobs.note_seen(job)


def finished(job: Job) -> Job:
    """Wait for a job to be done. If it fails, the reason is raised as `BadInput`."""
    for _ in watch(job):
        pass
    if job.has_failed:
        raise BadInput(job.error)
    return job
