"""Doing the jobs that a test has caused."""

import time

from django.utils import timezone

from characters.jobs import running
from characters.models import Job


def do_jobs():
    """Try each job that is due, on this thread."""
    while run := running.take(running.due()):
        running.carry_out(run)


def skip_the_wait():
    """As if every back-off and every lease had run out."""
    Job.objects.update(due_at=timezone.now())


def await_jobs():
    """Wait for the `worker` fixture to finish all that it has."""
    for _ in range(1200):
        if not Job.objects.filter(finished_at=None).exists():
            return
        time.sleep(0.05)
    raise AssertionError("A job never finished.")
