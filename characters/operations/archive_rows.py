"""An archive's records as rows, written a batch at a time."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from itertools import count
from typing import Any, TypeVar
from uuid import UUID, uuid4, uuid5

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model
from django.utils import timezone
from pydantic import BaseModel

from characters import models
from characters.exchange.archive import checks, fights, file
from characters.exchange.archive.spool import batches
from characters.exchange.progress import Progress, counting
from characters.models import Campaign, Character, Discard, LedgerEntry, LedgerLine, User
from characters.operations import journal, saved_encounters, sql
from characters.operations.character_import import import_sheet
from characters.operations.ledger import client_key
from characters.operations.short_transactions import ShortTransactions
from characters.queries.journal import kinds_of
from characters.queries.roll_calls import difficulty_field
from rulesets import get_ruleset
from rulesets.core import BadInput
from rulesets.core.library import kinds_by_key
from rulesets.core.text import line

MAX_PEOPLE = 1000
GIVEN_UP_AFTER = timedelta(minutes=10)  # with nothing written
M = TypeVar("M", bound=Model)
R = TypeVar("R", bound=BaseModel)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class _NewIds:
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


def _row(model: type[M], record: BaseModel, left_out: Iterable[str] = (), **fields: Any) -> M:
    """A row with the record's plain fields. `fields` take the place of its references."""
    replaced = {name.removesuffix("_id") for name in fields}
    left = {"id", "by", "answered_by", *left_out, *replaced}
    return model(**record.model_dump(exclude=left, exclude_unset=True), **fields)


class ArchiveRows:
    """Writes one archive. Making it checks all that can be checked before anything is written."""

    def __init__(self, user: User, archive: file.Archive, pk: UUID, progress: Progress) -> None:
        self.user = user
        self.archive = archive
        self.pk = pk
        self.progress = progress
        self.game = get_ruleset(archive.campaign.ruleset)
        checks.check_ledger(self.game, archive)
        self.rules = checks.rules_in(self.game, archive, progress)
        self.tabletop = fights.tabletop_in(self.rules, archive)
        fights.check_attacks(self.rules, archive)
        self.revisions = _NewIds(models.RulesRevision)
        self.characters = _NewIds(Character)
        self.requests = _NewIds(models.AdvanceRequest)
        self.game_sessions = _NewIds(models.GameSession)
        self.rolls = _NewIds(models.Roll, in_a_row=True)
        self.event_keys = (f"{pk.hex}-{number:06}" for number in count())
        self.entries: dict[int, int] = {}
        self.attacks: list[int] = []
        self.people: dict[str, int] = {}
        self.cast = {str(one.id): str(self.characters.add(one.id)) for one in archive.characters}
        self.transactions = ShortTransactions()
        self.discard = Discard(
            campaign=pk,
            characters=list(self.cast.values()),
            is_importing=True,
            due_at=timezone.now() + GIVEN_UP_AFTER,
        )

    def write(self) -> Campaign:
        archive = self.archive
        with transaction.atomic():
            self.discard.save(force_insert=True)
        self._homebrew()
        self._revisions()
        self._campaign()
        self._characters()
        self._save("Storing the characters", archive.baskets, self._basket)
        self._save("Storing the game sessions", archive.game_sessions, self._game_session)
        self._save("Storing the attendance", archive.attendance, self._attendance)
        self._save("Storing the journal", archive.journal, self._journal_entry)
        self._save("Storing the encounters", archive.saved_encounters, self._saved_encounter)
        self._save("Storing the requests", archive.requests, self._request)
        self._ledger()
        self._save("Storing the rolls", archive.rolls, self._roll)
        self._attacks()
        self._save("Storing the calls for a roll", archive.roll_calls, self._roll_call)
        self._save("Storing the sheets' logs", archive.events, self._event)
        return Campaign.objects.get(pk=self.pk)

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

    def _save(self, stage: str, records: Sequence[R], row_of: Callable[[R], Model]) -> None:
        for batch in self._batches(stage, records):
            rows = [row_of(record) for record in batch]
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

    def _homebrew(self) -> None:
        for batch in self._batches("Storing the homebrew", self.archive.homebrew):
            rows = [
                models.Homebrew(kind=record.kind, key=record.entry["key"], data=record.entry)
                for record in batch
            ]
            with self.writing():
                models.Homebrew.objects.bulk_create(rows)
                self._note("homebrew", [row.pk for row in rows])

    def _revisions(self) -> None:
        records = self.archive.revisions
        numbers: dict[UUID | None, int] = {None: 0}
        for record in counting(self.progress, "Storing the rules", records, len(records)):
            previous = self.revisions.maybe(record.previous)
            numbers[record.id] = numbers[record.previous] + 1
            revision = _row(
                models.RulesRevision,
                record,
                left_out=["homebrew"],
                id=self.revisions.add(record.id),
                ruleset=self.game.key,
                options=self.game.rules(record.options).options.model_dump(mode="json"),
                previous_id=previous,
                author_id=self._person(record.by) if record.by else None,
                number=numbers[record.id],
            )
            listed = [self.discard.homebrew[place] for place in record.homebrew]
            with self.writing():
                revision.save(force_insert=True)
                sql.list_homebrew(revision.pk, listed)
                self._note("revisions", [str(revision.pk)])

    def _campaign(self) -> None:
        settings = self.archive.campaign
        tabletop = self.tabletop.model_dump(mode="json", exclude={"undo"})
        campaign = _row(
            Campaign,
            settings,
            id=self.pk,
            name=line(settings.name),
            rules_id=self.revisions[settings.rules],
            shared_play=self._with_new_ids(settings.shared_play),
            encounter=self._with_new_ids(tabletop) if settings.encounter else {},
        )
        with self.writing():
            campaign.save(force_insert=True)

    def _characters(self) -> None:
        ledger = self.archive.ledger
        openings = {
            entry.character: place
            for place, entry in enumerate(ledger)
            if entry.kind == LedgerEntry.Kind.CREATION
        }
        members = self.archive.characters
        pilots = {}
        for member in counting(self.progress, "Storing the characters", members, len(members)):
            created = []
            if member.id in openings:
                created = ledger[openings[member.id]].ranks
            character = import_sheet(
                member.sheet.but(play=self._with_new_ids(member.sheet.play)),
                self.rules,
                {raised.trait: raised.after for raised in created},
                writing=self.writing,
                id=self.characters[member.id],
                campaign_id=self.pk,
                own_rules_id=self.revisions[self.archive.campaign.rules],
                former_names=[[name, until.isoformat()] for name, until in member.former_names],
                original_id=self._original(member),
                **member.model_dump(exclude={"id", "parent", "sheet", "former_names", "original"}),
            )
            if member.parent:
                pilots[character.pk] = self.characters[member.parent]
                if member.parent == member.id or not character.is_ship:
                    raise checks.unsound(f"{character} cannot belong to that pilot")
        for ship, pilot in pilots.items():
            with self.writing():
                Character.objects.filter(pk=ship).update(parent=pilot)

    def _original(self, member: file.Member) -> UUID | None:
        """The new id of the character that a stand-in stands for, whether or not it is here."""
        if member.original is None or member.left_at is None:
            return None
        if here := self.cast.get(str(member.original)):
            return UUID(here)
        return uuid5(self.pk, member.original.hex)

    def _basket(self, record: file.Basket) -> Model:
        return _row(models.Basket, record, character_id=self.characters[record.character])

    def _game_session(self, record: file.GameSession) -> Model:
        pk = self.game_sessions.add(record.id)
        return _row(models.GameSession, record, id=pk, campaign_id=self.pk, key=client_key(""))

    def _attendance(self, record: file.Attendance) -> Model:
        return models.Attendance(
            game_session_id=self.game_sessions[record.game_session],
            character_id=self.characters[record.character],
            present=record.present,
        )

    def _journal_entry(self, record: file.JournalEntry) -> Model:
        kind = kinds_of(self.game).get(record.kind)
        if kind is None:
            raise BadInput("The journal has no entries of that kind.")
        writing = journal.Writing(record.name, record.body, record.gm_only, record.data)
        fields = journal.fields_of(kind, writing)
        return _row(models.JournalEntry, record, campaign_id=self.pk, **fields)

    def _saved_encounter(self, record: file.SavedEncounter) -> Model:
        plan = saved_encounters.Plan(record.name, record.notes, record.lines)
        fields = saved_encounters.fields_of(kinds_by_key(self.rules), plan)
        fields["lines"] = [self._with_new_ids(squad) for squad in fields["lines"]]
        return models.SavedEncounter(campaign_id=self.pk, **fields)

    def _request(self, record: file.Request) -> Model:
        return _row(
            models.AdvanceRequest,
            record,
            id=self.requests.add(record.id),
            campaign_id=self.pk,
            character_id=self.characters[record.character],
            payer_id=self.characters[record.payer],
            key=client_key(""),
            requested_by_id=self._person(record.by),
            decided_by_id=self._decider(record),
        )

    def _decider(self, request: file.Request) -> int | None:
        """Who decided a request, or None for the policy. Format 1 does not say who it was."""
        if request.decided_at and self.archive.holosheet_campaign == 1:
            return self._person("")
        if request.answered_by:
            return self._person(request.answered_by)
        return None

    def _ledger(self) -> None:
        """Receipts go in as they are, and the audit then holds them against the sheets."""
        lengths: Counter[UUID] = Counter()
        for batch in self._batches("Storing the ledger", self.archive.ledger):
            entries = []
            lines: list[LedgerLine] = []
            for record in batch:
                entries.append(self._entry(record, lengths[record.character]))
                lines += self._lines(record, entries[-1])
                lengths[record.character] += 1
            with self.writing():
                LedgerEntry.objects.bulk_create(entries)
                LedgerLine.objects.bulk_create(lines)
                for record, entry in zip(batch, entries, strict=True):
                    self.entries[record.id] = entry.pk
                    if record.reverses is not None:
                        entry.reverses_id = self.entries[record.reverses]
                undos = [entry for entry in entries if entry.reverses_id]
                LedgerEntry.objects.bulk_update(undos, ["reverses"])

    def _entry(self, record: file.Entry, sequence: int) -> LedgerEntry:
        return _row(
            LedgerEntry,
            record,
            left_out=["earlier", "reverses", "payer", "amounts", "ranks"],
            character_id=self.characters[record.character],
            sequence=sequence,
            key=client_key(""),
            campaign_id=None if record.earlier else self.pk,
            game_session_id=self.game_sessions.maybe(record.game_session),
            rules_id=self.revisions[record.rules],
            request_id=self.requests.maybe(record.request),
            actor=self.user,
            imported=True,
        )

    def _lines(self, record: file.Entry, entry: LedgerEntry) -> Iterator[LedgerLine]:
        payer = self.characters[record.payer]
        for raised in record.ranks:
            yield _row(LedgerLine, raised, entry=entry, character_id=entry.character_id)
        for currency, amount in record.amounts.items():
            yield LedgerLine(entry=entry, character_id=payer, currency=currency, amount=amount)

    def _roll(self, record: file.Roll) -> Model:
        """Marked as imported, so that it cannot be amended."""
        return _row(
            models.Roll,
            record,
            id=self.rolls.add(record.id),
            campaign_id=self.pk,
            character_id=self.characters[record.character],
            actor_id=self._person(record.by),
            data=self._with_new_ids(record.data) | {"imported": True},
        )

    def _attacks(self) -> None:
        for batch in self._batches("Storing the attacks", self.archive.attacks):
            rows = [self._attack(record) for record in batch]
            with self.writing():
                models.LoggedAttack.objects.bulk_create(rows)
            self.attacks += [row.pk for row in rows]

    def _attack(self, record: file.LoggedAttack) -> models.LoggedAttack:
        """Without its presses, so that what it has done so far cannot be undone."""
        attack = record.attack if record.waits else fights.as_text(record.attack)
        rolls = {step: pk for step, pk in record.rolls.items() if pk in self.rolls}
        return models.LoggedAttack(
            campaign_id=self.pk,
            key=client_key(""),
            data=self._with_new_ids(attack.model_dump(mode="json")),
            rolls={step: str(self.rolls[pk]) for step, pk in rolls.items()},
            waiting=record.waits,
            created_at=record.created_at,
            updated_at=record.created_at,
            undone_at=record.undone_at,
            undone_by_gm=record.undone_by_gm,
        )

    def _roll_call(self, record: file.RollCall) -> Model:
        if not difficulty_field(self.game).allows(record.difficulty):
            raise checks.unsound("a call for a roll has an impossible difficulty")
        sheets = []
        for one in record.sheets:
            asked = one.model_copy(update={"roll": self.rolls.maybe(one.roll)})
            sheets.append(self._with_new_ids(asked.model_dump(mode="json")))
        return _row(models.RollCall, record, campaign_id=self.pk, key=client_key(""), sheets=sheets)

    def _event(self, record: file.Event) -> Model:
        """Without its changes, so that it cannot be undone."""
        if record.entry is not None and record.entry not in self.entries:
            raise checks.unsound("it refers to a missing ledger entry")
        if record.attack is not None and record.attack not in range(len(self.attacks)):
            raise checks.unsound("it refers to a missing attack")
        return _row(
            models.PlayEvent,
            record,
            character_id=self.characters[record.character],
            actor_id=self._person(record.by),
            key=next(self.event_keys),
            entry_id=None if record.entry is None else self.entries[record.entry],
            roll_id=self.rolls.maybe(record.roll),
            attack_id=None if record.attack is None else self.attacks[record.attack],
        )
