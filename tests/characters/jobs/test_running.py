"""What becomes of any job: when it works, fails, is put off, or loses its worker."""

import io
import threading
from datetime import timedelta
from itertools import count

import pytest
from django.db import OperationalError, connection, transaction
from django.urls import reverse
from django.utils import timezone

from characters.busy import Busy
from characters.jobs import running, waiting
from characters.jobs.handlers import HANDLERS
from characters.jobs.runs import Handler, Interrupted, Outcome, TryLater
from characters.models import Job, JobPiece, Notice
from characters.operations import account_deletion, jobs
from rulesets.core import BadInput
from tests.jobs import await_jobs, do_jobs, skip_the_wait
from tests.world import account, client_for

KIND = Job.Kind.PARTY_PDF


@pytest.fixture
def han(db):
    return account("han")


@pytest.fixture
def start(han, monkeypatch):
    """Starts a job whose handler is `work`."""
    numbers = count()

    def started(work=lambda run: Outcome("It is ready."), tidy=None, **options):
        monkeypatch.setitem(HANDLERS, KIND, Handler(work, tidy=tidy))
        unlike_others = {"number": next(numbers)}
        return jobs.start_job(
            KIND, han, title="Counting <credits>", arguments=unlike_others, **options
        )

    return started


def raising(error):
    def work(run):
        raise error

    return work


def page_of(job):
    return client_for(job.user).get(job.get_absolute_url()).text


def copy_upload(run):
    with run.upload() as file:
        run.keep(file, "Kessel Run", "zip", "application/zip")
    return Outcome("It is ready.")


def test_a_file_of_several_pieces_goes_in_and_comes_out_whole(start, han):
    data = bytes(range(256)) * 10_000
    job = start(copy_upload, upload=io.BytesIO(data))
    assert client_for(han).get(reverse("job-download", args=[job.pk])).status_code == 404
    do_jobs()
    for _ in range(2):
        url = reverse("job-download", args=[job.pk])
        reply = client_for(han).get(url, headers={"Accept-Encoding": "gzip"})
        assert reply.getvalue() == data and reply["Content-Length"] == "2560000"
    assert "kessel-run.zip" in reply["Content-Disposition"]
    assert not job.pieces.filter(is_upload=True).exists()


def test_the_inbox_tells_of_a_job_until_its_page_is_read(start, han):
    job = start()
    assert "Waiting to start" in page_of(job) and "Counting &lt;credits&gt;" in page_of(job)
    do_jobs()
    assert "It is ready." in client_for(han).get(reverse("inbox")).text
    assert "It is ready." in page_of(job) and 'data-every="1"' not in page_of(job)
    inbox = client_for(han).get(reverse("inbox")).text
    assert "It is ready." not in inbox and job.get_absolute_url() in inbox


@pytest.mark.parametrize(
    ("error", "told"),
    [(BadInput("The zip is damaged."), "The zip is damaged."), (KeyError("x9"), "went wrong")],
)
def test_a_failure_is_reported_at_once_to_whoever_asked(start, han, error, told):
    job = start(raising(error))
    do_jobs()
    assert told in han.notices.get().text
    assert told in page_of(job) and "KeyError" not in page_of(job)


@pytest.mark.parametrize("error", [TryLater("It is away."), OperationalError("no connection")])
def test_what_may_mend_is_tried_three_times_with_growing_waits(start, han, error):
    job = start(raising(error))
    for seconds in (10, 40):
        before = timezone.now()
        do_jobs()
        job.refresh_from_db()
        assert before <= job.due_at - timedelta(seconds=seconds) <= timezone.now()
        assert not han.notices.exists()
        skip_the_wait()
    do_jobs()
    assert "failed" in han.notices.get().text


def test_a_job_whose_worker_died_is_tidied_and_done_by_the_next(start):
    tidied = []
    job = start(copy_upload, lambda job: tidied.append(job.notes), upload=io.BytesIO(b"whole"))
    dead = running.take(running.due())
    dead.note(begun=7)
    dead.keep(io.BytesIO(b"half"), "half", "zip", "application/zip")
    assert running.take(running.due()) is None
    skip_the_wait()
    do_jobs()
    assert tidied == [{"begun": 7}]
    assert b"".join(jobs.read_file(job, is_upload=False)) == b"whole"


def test_a_worker_that_was_taken_for_dead_cannot_finish_or_write(start, han):
    start()
    sleeper = running.take(running.due())
    skip_the_wait()
    do_jobs()
    with pytest.raises(Interrupted), transaction.atomic():
        Notice.objects.create(user=han, text="Done twice.")
        sleeper.finish(Outcome("Done twice."))
    assert han.notices.get().text == "It is ready."


def test_a_job_that_kills_every_worker_is_given_up_and_tidied(start):
    tidied = []
    job = start(tidy=tidied.append)
    for _ in range(3):
        running.take(running.due()).note(begun=True)
        skip_the_wait()
    do_jobs()
    assert len(tidied) == 1 and "stopped each time" in page_of(job)


def test_stopping_the_server_costs_a_job_none_of_its_tries(start):
    job = start()
    for _ in range(5):
        running.give_back(running.take(running.due()))
    do_jobs()
    assert "It is ready." in page_of(job)


def test_the_page_says_what_a_job_waits_for(start):
    first = start()
    second = start()
    Job.objects.update(due_at=timezone.now() - timedelta(minutes=1))
    assert "worker is stopped" in page_of(second)
    running.take(running.due()).update(stage="Counting", done=3, total=8)
    assert "Waiting for another import" in page_of(second)
    assert "Counting…" in page_of(first) and 'value="3" max="8"' in page_of(first)


def test_one_person_has_three_jobs_under_way_and_keeps_ten(start, han):
    oldest = start()
    start()
    start()
    with pytest.raises(Busy, match="3 imports or downloads under way"):
        start()
    for _ in range(8):
        do_jobs()
        start()
    do_jobs()
    assert han.jobs.count() == 10 and "No longer kept" in page_of(oldest)


def test_files_that_were_fetched_make_room_before_one_that_was_not(start, han):
    unfetched = start(copy_upload, upload=io.BytesIO(b"precious"))
    do_jobs()
    for _ in range(11):
        job = waiting.finished(start(copy_upload, upload=io.BytesIO(b"routine")))
        client_for(han).get(reverse("job-download", args=[job.pk]))
    assert han.jobs.count() == 10 and han.jobs.filter(pk=unfetched.pk).exists()
    jobs.forget(Job.objects.get(pk=unfetched.pk))
    assert not han.notices.exists()


def test_files_are_cleared_after_a_day_and_with_the_account(start, han):
    old = start(copy_upload, upload=io.BytesIO(b"old"))
    new = start(copy_upload, upload=io.BytesIO(b"new"))
    do_jobs()
    Job.objects.filter(pk=old.pk).update(finished_at=timezone.now() - timedelta(hours=25))
    jobs.forget_old()
    assert list(Job.objects.all()) == [new]
    start(copy_upload, upload=io.BytesIO(b"still waiting"))
    account_deletion.delete_account(han)
    assert not Job.objects.filter(pk=new.pk).exists()
    do_jobs()
    assert not Job.objects.exists() and not JobPiece.objects.exists() and not han.notices.exists()


def test_a_program_gets_the_result_and_leaves_no_news(start, han):
    assert waiting.finished(start()).outcome["message"] == "It is ready."
    with pytest.raises(BadInput, match=r"^No\.$"):
        waiting.finished(start(raising(BadInput("No."))))
    assert not han.notices.exists()


def test_a_third_program_is_told_to_come_back_and_its_job_is_called_off(start, settings):
    settings.JOBS_IN_WEB_PROCESS = False
    watchers = [waiting.watch(start()) for _ in range(2)]
    for watcher in watchers:
        next(watcher)
    with pytest.raises(Busy, match="Nothing was done"):
        waiting.finished(start())
    assert Job.objects.count() == 2
    watchers.pop().close()
    next(waiting.watch(start()))
    watchers.pop().close()


def test_a_program_does_not_wait_for_ever_without_a_worker(start, settings, monkeypatch):
    settings.JOBS_IN_WEB_PROCESS = False
    monkeypatch.setattr(waiting, "TIME_TO_START", 0)
    with pytest.raises(Busy):
        waiting.finished(start())
    assert not Job.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_of_workers_that_race_one_gets_each_job(start):
    made = {start().pk for _ in range(3)}
    taken = []
    together = threading.Barrier(6)

    def race():
        together.wait()
        if run := running.take(running.due()):
            taken.append(run.job.pk)
        connection.close()

    racers = [threading.Thread(target=race) for _ in range(6)]
    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join()
    assert sorted(taken) == sorted(made)


def test_a_long_job_shows_its_progress_and_holds_up_no_mail(worker, start, han, monkeypatch):
    posted = threading.Event()

    def long_work(run):
        run.progress("Counting", 1, 2)
        while not run.held().filter(stage="Counting", done=1).exists():
            posted.wait(0.05)
        jobs.start_job(Job.Kind.MAIL, han)
        assert posted.wait(60)
        return Outcome("It is ready.")

    monkeypatch.setitem(HANDLERS, Job.Kind.MAIL, Handler(lambda run: posted.set() or Outcome()))
    job = start(long_work)
    await_jobs()
    assert "It is ready." in page_of(job)
