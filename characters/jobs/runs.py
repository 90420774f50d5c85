"""One try at a job, as its handler sees it."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import IO, Any, TypedDict

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from characters.models import Job, Notice
from characters.operations import jobs


class TryLater(Exception):
    """Something is out of order that may mend. The text is shown to whoever asked."""


class Interrupted(Exception):
    """This try no longer holds its job: the worker is stopping, or was taken for dead."""


@dataclass(frozen=True)
class Outcome:
    """What the job's page says at the end. `details` is for the handler's own `template`."""

    message: str = ""
    link: str = ""
    link_text: str = ""
    template: str = ""
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Progress:
    stage: str = ""
    done: int = 0
    total: int = 0


class Download(TypedDict, total=False):
    """What `job.outcome["download"]` says of the job's file. It is empty if there is none."""

    name: str
    extension: str
    type: str
    size: int


class Run:
    """A job, for as long as one try holds it."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.reached = Progress()
        self.is_interrupted = False
        self._download = Download()

    def progress(self, stage: str, done: int = 0, total: int = 0) -> None:
        """Say how far it has got. This writes nothing, so call it as often as is handy."""
        if self.is_interrupted:
            raise Interrupted
        self.reached = Progress(stage, done, total)

    @contextmanager
    def upload(self) -> Iterator[IO[bytes]]:
        """The job's upload as a temporary file."""
        with tempfile.TemporaryFile() as file:
            file.writelines(jobs.read_file(self.job, is_upload=True))
            file.seek(0)
            yield file

    def keep(self, file: IO[bytes], name: str, extension: str, content_type: str) -> None:
        """Make a file the job's download."""
        size = jobs.store_file(self.job, file, is_upload=False)
        self._download = Download(name=name, extension=extension, type=content_type, size=size)

    def note(self, **notes: Any) -> None:
        """Add to `job.notes`, for the handler's `tidy`."""
        self.job.notes |= notes
        self.update(notes=self.job.notes)

    def finish(self, outcome: Outcome) -> Outcome:
        """Mark the job done. Inside a transaction, it is done only if that commits."""
        written = asdict(outcome) | {"download": self._download}
        progress = asdict(self.reached)
        self.end(Job.Status.DONE, outcome.message, outcome=written, error="", **progress)
        return outcome

    @transaction.atomic
    def end(self, status: Job.Status, news: str, **columns: Any) -> None:
        """Finish the job either way, and put the `news` in its user's inbox."""
        self.update(status=status, finished_at=timezone.now(), holder=None, **columns)
        user = self.job.user
        if news and not user.deleted_at:
            link = "" if self.job.kind == Job.Kind.MAIL else self.job.get_absolute_url()
            if not user.notices.filter(text=news, link=link).exists():
                Notice.objects.create(user=user, text=news, link=link)

    def held(self) -> QuerySet[Job]:
        """The job's row, for as long as this try holds it."""
        return Job.objects.filter(pk=self.job.pk, holder=self.job.holder)

    def update(self, **columns: Any) -> None:
        """Write to the job's row, or raise `Interrupted` if this try has lost it."""
        if not self.held().update(**columns):
            raise Interrupted


@dataclass(frozen=True)
class Handler:
    """`tidy` takes back what `job.notes` names. It runs before a retry and before a failure."""

    work: Callable[[Run], Outcome]
    tries: int = 3
    tidy: Callable[[Job], None] | None = None
