"""The means of storing an archive: short transactions, new ids, and stand-ins for its people."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.utils import timezone
from pydantic import BaseModel

from characters import models
from characters.exchange.archive import checks
from characters.exchange.archive.spool import batches
from characters.exchange.progress import Progress
from characters.models import Campaign, Discard, User
from characters.operations.short_transactions import ShortTransactions
from rulesets.core import BadInput
from rulesets.core.text import line

MAX_PEOPLE = 1000
GIVEN_UP_AFTER = timedelta(minutes=10)  # with nothing written
M = TypeVar("M", bound=Model)
R = TypeVar("R", bound=BaseModel)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class NewIds:
    """New ids for those in the archive, so that it can refer to nothing outside itself.

    Ids that are `in_a_row` go into an index far sooner than scattered ones.
    """

    def __init__(self, model: type[Model], *, in_a_row: bool = False) -> None:
        self.what = model._meta.verbose_name
        self.first = uuid4().int if in_a_row else None
        self.known: dict[int, int] = {}

    def add(self, id: UUID) -> UUID:
        if id.int in self.known:
            raise checks.unsound(f"it has the same {self.what} twice")
        if self.first:
            self.known[id.int] = self.first + len(self.known)
        else:
            self.known[id.int] = uuid4().int
        return self[id]

    def __getitem__(self, id: UUID) -> UUID:
        if id.int not in self.known:
            raise checks.unsound(f"it refers to a missing {self.what}")
        return UUID(int=self.known[id.int])

    def __contains__(self, id: UUID) -> bool:
        return id.int in self.known

    def maybe(self, id: UUID | None) -> UUID | None:
        return None if id is None else self[id]


def row_of(model: type[M], record: BaseModel, left_out: Iterable[str] = (), **fields: Any) -> M:
    """A row with the record's plain fields. `fields` take the place of its references."""
    replaced = {name.removesuffix("_id") for name in fields}
    left = {"id", "by", "answered_by", *left_out, *replaced}
    return model(**record.model_dump(exclude=left, exclude_unset=True), **fields)


class ArchiveStore:
    """Stores rows under a `Discard`, so that nobody reaches them until the import is whole."""

    def __init__(self, user: User, pk: UUID, cast: dict[str, str], progress: Progress) -> None:
        """`cast` has the characters' new ids, by their ids in the archive."""
        self.user = user
        self.pk = pk
        self.cast = cast
        self.progress = progress
        self.people: dict[str, int] = {}
        self.transactions = ShortTransactions()
        self.discard = Discard(
            campaign=pk,
            characters=list(cast.values()),
            is_importing=True,
            due_at=timezone.now() + GIVEN_UP_AFTER,
        )

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One short transaction, unless what was written before is being erased."""
        with self.transactions.atomic():
            held = Discard.objects.filter(pk=self.discard.pk, is_importing=True)
            if not held.update(due_at=timezone.now() + GIVEN_UP_AFTER):
                raise BadInput("The import was started again elsewhere, or stood still too long.")
            yield

    def give_to_gm(self, campaign: Campaign) -> None:
        """Keep the rows, and let the importer reach them. Call it inside `writing`."""
        still_here = User.objects.select_for_update().filter(pk=self.user.pk, deleted_at=None)
        if not still_here.exists():
            raise PermissionDenied
        campaign.memberships.create(user=self.user, role=models.Membership.Role.GM)
        Discard.objects.filter(pk=self.discard.pk).delete()

    def _note(self, field: str, ids: Iterable[int | str]) -> None:
        """Add to the discard's list of rows that belong to neither the campaign nor a character."""
        getattr(self.discard, field).extend(ids)
        self.discard.save(update_fields=[field])

    def _batches(self, stage: str, records: Sequence[R]) -> Iterator[Sequence[R]]:
        done = 0
        for batch in batches(records):
            self.progress(stage, done, len(records))
            yield batch
            done += len(batch)

    def _save(self, stage: str, records: Sequence[R], make_row: Callable[[R], Model]) -> None:
        for batch in self._batches(stage, records):
            rows = [make_row(record) for record in batch]
            with self.writing():
                type(rows[0])._default_manager.bulk_create(rows)

    def _person(self, name: str) -> int:
        """The id of a deleted account that bears this name, since an archive holds no accounts."""
        if name not in self.people:
            if len(self.people) >= MAX_PEOPLE:
                raise BadInput(f"The archive names more than the limit of {MAX_PEOPLE:,} people.")
            with self.writing():
                self.people[name] = User.objects.create_user(
                    f"deleted-{uuid4().hex}",
                    first_name=line(name),
                    is_active=False,
                    deleted_at=timezone.now(),
                ).pk
                self._note("people", [self.people[name]])
        return self.people[name]

    def _with_new_ids(self, state: dict[str, Any]) -> dict[str, Any]:
        """A game's state with the characters' new ids, wherever in it they are named."""
        try:
            text = json.dumps(state, allow_nan=False)
        except ValueError:
            raise BadInput("The file holds a number that is too large.") from None
        renamed = _UUID.sub(lambda found: self.cast.get(found[0], found[0]), text)
        return dict(json.loads(renamed))
