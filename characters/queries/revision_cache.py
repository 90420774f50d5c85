"""The rules revisions that a process has read, kept within a budget of memory.

A revision and its homebrew rows are never edited, so what was read stays true. Revisions share the
entries that they have in common, and those with the same homebrew share its `Content`.
"""

import json
from collections import OrderedDict
from dataclasses import dataclass, replace
from threading import Lock
from uuid import UUID

from django.db import connection
from django.db.models import TextField
from django.db.models.functions import Cast

from characters.models import Homebrew, RulesRevision
from rulesets import get_ruleset
from rulesets.core import Entry, Rules, Ruleset

# Estimates in bytes, from tracemalloc.
BUDGET = 64 * 2**20
_A_REVISION = 50_000
_A_LISTING = 70  # an entry's place in one revision's tables
_AN_ENTRY = 1_500
_A_CHARACTER = 2  # of an entry's JSON
_A_VALUE = 120  # in an entry's JSON
_AN_ANSWER = 600  # for each entry, in each answer that `once_per_rules` keeps

_ROWS_A_QUERY = 500
_ROW_IDS = (
    f"SELECT homebrew_id FROM {RulesRevision.homebrew.through._meta.db_table} "
    "WHERE rulesrevision_id = %s ORDER BY homebrew_id"
)


@dataclass(eq=False, slots=True)
class Parsed:
    """A homebrew row as an entry. `read_for` is the revision that it was first read for."""

    row_id: int
    entry: Entry
    read_for: UUID
    length: int
    weight: int
    holders: int = 0


@dataclass(eq=False)
class Revision:
    """`rows` lines up with `rules.homebrew`. `weight` leaves out the rows, which are shared."""

    rules: Rules
    rows: tuple[Parsed, ...]
    weight: int = 0
    answers: int = 0

    def weigh(self) -> None:
        self.answers = len(self.rules.answers)
        entries = len(self.rules.content)
        self.weight = _A_REVISION + entries * _A_LISTING
        if self.answers:
            text = sum(row.length for row in self.rows)
            self.weight += self.answers * (entries * _AN_ANSWER + text)


class RevisionCache:
    """Drops the revisions that were used longest ago. The latest stays, whatever it weighs."""

    def __init__(self, budget: int = BUDGET) -> None:
        self.budget = budget
        self.weight = 0
        self._revisions: OrderedDict[UUID, Revision] = OrderedDict()
        self._rows: dict[int, Parsed] = {}
        self._lock = Lock()

    def get(self, revision_id: UUID) -> Revision:
        with self._lock:
            if revision := self._revisions.get(revision_id):
                self._revisions.move_to_end(revision_id)
                if revision.answers != len(revision.rules.answers):
                    self._weigh(revision)
                return revision
        revision = self._read(revision_id)
        with self._lock:
            if revision_id in self._revisions:  # another thread was quicker
                return self._revisions[revision_id]
            self._revisions[revision_id] = revision
            for row in revision.rows:
                if not row.holders:
                    self._rows[row.row_id] = row
                    self.weight += row.weight
                row.holders += 1
            self._weigh(revision)
        return revision

    def _weigh(self, revision: Revision) -> None:
        self.weight -= revision.weight
        revision.weigh()
        self.weight += revision.weight
        while self.weight > self.budget and len(self._revisions) > 1:
            self._drop_oldest()

    def _drop_oldest(self) -> None:
        _, revision = self._revisions.popitem(last=False)
        revision.rules.answers.clear()  # they refer to their rules, and a cycle is slow to be freed
        self.weight -= revision.weight
        for row in revision.rows:
            row.holders -= 1
            if not row.holders:
                self.weight -= row.weight
                if self._rows.get(row.row_id) is row:
                    del self._rows[row.row_id]

    def _read(self, revision_id: UUID) -> Revision:
        stored = RulesRevision.objects.values_list("ruleset", "options", "banned")
        game, options, banned = stored.get(pk=revision_id)
        ruleset = get_ruleset(game)
        rules = ruleset.rules(options, banned=banned)
        row_ids = _row_ids(revision_id)
        if not row_ids:
            return Revision(rules, ())
        known = self._known(row_ids)
        missing = [row_id for row_id in row_ids if row_id not in known]
        known.update(_parse(ruleset, missing, revision_id))
        rows = tuple([known[row_id] for row_id in row_ids])
        with self._lock:
            twin = next((one for one in self._revisions.values() if one.rows == rows), None)
        if twin:
            shared = replace(rules, content=twin.rules.content, homebrew=twin.rules.homebrew)
            return Revision(shared, twin.rows)
        # What the entries refer to was checked before they were stored.
        homebrew = tuple([row.entry for row in rows])
        content = ruleset.stock.with_unchecked(homebrew)
        return Revision(replace(rules, content=content, homebrew=homebrew), rows)

    def _known(self, row_ids: list[int]) -> dict[int, Parsed]:
        """The rows that are parsed already.

        After a rollback SQLite gives the same ids to other rows. So a row is believed only while
        the revision that it was read for exists.
        """
        with self._lock:
            found = [row for row in map(self._rows.get, row_ids) if row]
        witnesses = {row.read_for.int: row.read_for for row in found}
        existing = RulesRevision.objects.filter(pk__in=witnesses.values())
        stored = {pk.int for pk in existing.values_list("pk", flat=True)}
        return {row.row_id: row for row in found if row.read_for.int in stored}


def _row_ids(revision_id: UUID) -> list[int]:
    with connection.cursor() as cursor:
        key = RulesRevision._meta.pk.get_db_prep_value(revision_id, connection)
        cursor.execute(_ROW_IDS, [key])
        return [row_id for (row_id,) in cursor.fetchall()]


def _parse(ruleset: Ruleset, row_ids: list[int], revision_id: UUID) -> dict[int, Parsed]:
    parsed = {}
    for start in range(0, len(row_ids), _ROWS_A_QUERY):
        rows = Homebrew.objects.filter(pk__in=row_ids[start : start + _ROWS_A_QUERY])
        for row_id, kind, text in rows.values_list("pk", "kind", Cast("data", TextField())):
            entry = ruleset.stock.parse(kind, json.loads(text))
            weight = _AN_ENTRY + len(text) * _A_CHARACTER + text.count('", ') * _A_VALUE
            parsed[row_id] = Parsed(
                row_id, entry, read_for=revision_id, length=len(text), weight=weight
            )
    return parsed


REVISIONS = RevisionCache()
