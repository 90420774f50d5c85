"""Storing a campaign archive, all or nothing. Whoever imports it is its GM."""

import json
import logging
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any, Generic, TypeVar
from uuid import UUID, uuid4, uuid5

from django.db import DataError, IntegrityError, transaction
from django.db.models import Model
from django.utils import timezone
from pydantic import BaseModel, ValidationError

from characters import models
from characters.access import Table
from characters.archive import checks, file
from characters.models import Campaign, Character, LedgerEntry, LedgerLine, User
from characters.operations import journal
from characters.operations.importing import import_sheet
from characters.operations.ledger import client_key
from rulesets import get_ruleset
from rulesets.core import BadInput
from rulesets.core.errors import first_error
from rulesets.core.text import line

BATCH = 500
MAX_PEOPLE = 1000
M = TypeVar("M", bound=Model)
_CAMPAIGNS = UUID("5b0f3c1e-6d0a-4a53-9a57-3f0e8f6f2c11")  # the namespace of imported ids
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")

logger = logging.getLogger(__name__)


def import_campaign(user: User, archive: file.Archive, key: str = "") -> Campaign:
    """The campaign's id comes from the client's key, so a second submit finds the first."""
    pk = uuid5(_CAMPAIGNS, f"{user.pk}/{client_key(key)}")
    made = Campaign.objects.filter(pk=pk)
    try:
        return made.first() or _Importer(user, archive).store(pk)
    except BadInput:
        raise
    except ValidationError as error:
        raise first_error(error, "encounter") from None
    except (IntegrityError, DataError):
        if earlier := made.first():
            return earlier
        raise checks.unsound("something is in it twice, or is too large to store") from None
    except (LookupError, TypeError, ValueError, ArithmeticError, AssertionError):
        # The games trust stored state, so state that was made up fails in them in any way.
        logger.warning("An archive could not be read.", exc_info=True)
        raise checks.unsound("part of it makes no sense in this game") from None


class _People:
    """Accounts do not travel, so each name gets one that is already deleted."""

    def __init__(self) -> None:
        self.users: dict[str, User] = {}

    def named(self, name: str) -> User:
        if name not in self.users:
            if len(self.users) >= MAX_PEOPLE:
                raise BadInput(f"The archive names more than the limit of {MAX_PEOPLE:,} people.")
            self.users[name] = User.objects.create_user(
                f"deleted-{uuid4().hex}",
                first_name=line(name),
                is_active=False,
                deleted_at=timezone.now(),
            )
        return self.users[name]

    def maybe(self, name: str) -> User | None:
        return self.named(name) if name else None


class _Made(Generic[M]):
    """New rows by their ids in the archive, so that it can refer to nothing outside itself."""

    def __init__(self, model: type[M]) -> None:
        self.model = model
        self.rows: dict[object, M] = {}

    def add(self, id: object, row: M) -> M:
        if self.rows.setdefault(id, row) is not row:
            raise checks.unsound(f"it has the same {self.model._meta.verbose_name} twice")
        return row

    def __getitem__(self, id: object) -> M:
        if id not in self.rows:
            raise checks.unsound(f"it refers to a missing {self.model._meta.verbose_name}")
        return self.rows[id]

    def maybe(self, id: object) -> M | None:
        return None if id is None else self[id]

    def save(self) -> None:
        _save(self.model, self.rows.values())


def _save(model: type[M], rows: Iterable[M]) -> list[M]:
    return model._default_manager.bulk_create(rows, BATCH)


def _row(model: type[M], record: BaseModel, *left_out: str, **fields: Any) -> M:
    """A row with the record's plain fields. `fields` take the place of its references."""
    return model(
        **record.model_dump(exclude={"id", "by", "answered_by", *left_out}, exclude_unset=True)
        | fields
    )


class _Importer:
    def __init__(self, user: User, archive: file.Archive) -> None:
        self.user, self.archive, self.game = user, archive, get_ruleset(archive.campaign.ruleset)
        self.rules = checks.rules_in(self.game, archive)
        checks.check_ledger(self.game, archive)
        self.tabletop = checks.tabletop_in(self.rules, archive)
        self.new_ids = {str(member.id): str(uuid4()) for member in archive.characters}
        self.revisions, self.characters = _Made(models.RulesRevision), _Made(Character)
        self.requests, self.entries = _Made(models.AdvanceRequest), _Made(LedgerEntry)
        self.game_sessions, self.rolls = _Made(models.GameSession), _Made(models.Roll)

    @transaction.atomic
    def store(self, pk: UUID) -> Campaign:
        self.people = _People()
        self._revisions()
        self.campaign = self._campaign(pk)
        self.table = Table(self.user, self.campaign, models.Membership.Role.GM)
        self._characters()
        self._record()
        self._requests()
        self._ledger()
        self._log()
        self.campaign.refresh_from_db()
        checks.try_out(self.table)
        return self.campaign

    def _renamed(self, state: dict[str, Any]) -> dict[str, Any]:
        """Games name characters anywhere in their state: at a ship's stations, in a battle."""
        text = _UUID.sub(lambda found: self.new_ids.get(found[0], found[0]), json.dumps(state))
        try:
            return dict(json.loads(json.dumps(json.loads(text), allow_nan=False)))
        except ValueError:
            raise BadInput("The file holds a number that is too large.") from None

    def _revisions(self) -> None:
        homebrew = _save(
            models.Homebrew,
            (
                models.Homebrew(kind=brewed.kind, key=brewed.entry["key"], data=brewed.entry)
                for brewed in self.archive.homebrew
            ),
        )
        for record in self.archive.revisions:
            previous = self.revisions.maybe(record.previous)
            revision = _row(
                models.RulesRevision,
                record,
                "homebrew",
                ruleset=self.game.key,
                options=self.game.rules(record.options).options.model_dump(mode="json"),
                previous=previous,
                author=self.people.maybe(record.by),
                number=previous.number + 1 if previous else 1,
            )
            self.revisions.add(record.id, revision).save(force_insert=True)
            revision.homebrew.add(*(homebrew[place] for place in record.homebrew))

    def _campaign(self, pk: UUID) -> Campaign:
        settings = self.archive.campaign
        tabletop = self.tabletop.model_dump(mode="json", exclude={"undo"})
        campaign = _row(
            Campaign,
            settings,
            id=pk,
            name=line(settings.name),
            rules=self.revisions[settings.rules],
            shared_play=self._renamed(settings.shared_play),
            encounter=self._renamed(tabletop) if settings.encounter else {},
        )
        campaign.save(force_insert=True)
        campaign.memberships.create(user=self.user, role=models.Membership.Role.GM)
        return campaign

    def _characters(self) -> None:
        created = {
            entry.character: {raised.trait: raised.after for raised in entry.ranks}
            for entry in self.archive.ledger
            if entry.kind == LedgerEntry.Kind.CREATION
        }
        if len(self.new_ids) < len(self.archive.characters):
            raise checks.unsound("it has the same character twice")
        for member in self.archive.characters:
            character = import_sheet(
                member.sheet.model_copy(update={"play": self._renamed(member.sheet.play)}),
                self.rules,
                created.get(member.id, {}),
                id=UUID(self.new_ids[str(member.id)]),
                campaign=self.campaign,
                own_rules_id=self.campaign.rules_id,
                former_names=[[name, until.isoformat()] for name, until in member.former_names],
                original_id=self._original(member),
                **member.model_dump(exclude={"id", "parent", "sheet", "former_names", "original"}),
            )
            self.characters.add(member.id, character)
        for member in self.archive.characters:
            ship = self.characters[member.id]
            if pilot := self.characters.maybe(member.parent):
                if pilot is ship or not ship.is_ship:
                    raise checks.unsound(f"{ship} cannot belong to {pilot}")
                Character.objects.filter(pk=ship.pk).update(parent=pilot)
        for basket in self.archive.baskets:
            owner = self.characters[basket.character]
            _row(models.Basket, basket, character=owner).save(force_insert=True)

    def _original(self, member: file.Member) -> UUID | None:
        if member.original is None or member.left_at is None:
            return None
        here = self.new_ids.get(str(member.original))
        return UUID(here) if here else uuid5(self.campaign.pk, member.original.hex)

    def _record(self) -> None:
        campaign = self.campaign
        for evening in self.archive.game_sessions:
            row = _row(models.GameSession, evening, campaign=campaign, key=client_key(""))
            self.game_sessions.add(evening.id, row)
        self.game_sessions.save()
        marks = (
            models.Attendance(
                game_session=self.game_sessions[mark.game_session],
                character=self.characters[mark.character],
                present=mark.present,
            )
            for mark in self.archive.attendance
        )
        _save(models.Attendance, marks)
        for note in self.archive.journal:
            writing = journal.Writing(note.name, note.body, note.gm_only, note.data)
            written = journal.add(self.table, note.kind, writing)
            campaign.journal.filter(pk=written.pk).update(updated_at=note.updated_at)

    def _requests(self) -> None:
        for record in self.archive.requests:
            request = _row(
                models.AdvanceRequest,
                record,
                campaign=self.campaign,
                character=self.characters[record.character],
                payer=self.characters[record.payer],
                key=client_key(""),
                requested_by=self.people.named(record.by),
                decided_by=self._decider(record),
            )
            self.requests.add(record.id, request)
        self.requests.save()

    def _decider(self, request: file.Request) -> User | None:
        """Nobody, for one that the policy approved. Format 1 does not tell which those were."""
        if request.decided_at and self.archive.holosheet_campaign == 1:
            return self.people.named("")
        return self.people.maybe(request.answered_by)

    def _ledger(self) -> None:
        """Receipts go in as they are, and the audit then holds them against the sheets."""
        lengths: Counter[UUID] = Counter()
        lines, reversals = [], []
        for record in self.archive.ledger:
            character, payer = self.characters[record.character], self.characters[record.payer]
            entry = _row(
                LedgerEntry,
                record,
                *("earlier", "reverses", "payer", "amounts", "ranks"),
                character=character,
                sequence=lengths[character.pk],
                key=client_key(""),
                campaign=None if record.earlier else self.campaign,
                game_session=self.game_sessions.maybe(record.game_session),
                rules=self.revisions[record.rules],
                request=self.requests.maybe(record.request),
                actor=self.user,
                imported=True,
            )
            self.entries.add(record.id, entry)
            lengths[character.pk] += 1
            lines += [_row(LedgerLine, r, entry=entry, character=character) for r in record.ranks]
            lines += [
                LedgerLine(entry=entry, character=payer, currency=currency, amount=amount)
                for currency, amount in record.amounts.items()
            ]
            reversals += [] if record.reverses is None else [(entry, self.entries[record.reverses])]
        self.entries.save()
        for reversal, original in reversals:
            reversal.reverses = original
        LedgerEntry.objects.bulk_update([entry for entry, _ in reversals], ["reverses"], BATCH)
        _save(LedgerLine, lines)

    def _log(self) -> None:
        """Rolls are marked, and actions hold no changes, so neither can be amended or undone."""
        for record in self.archive.rolls:
            roll = _row(
                models.Roll,
                record,
                campaign=self.campaign,
                character=self.characters[record.character],
                actor=self.people.named(record.by),
                data=self._renamed(record.data) | {"imported": True},
            )
            self.rolls.add(record.id, roll)
        self.rolls.save()
        events = (
            _row(
                models.PlayEvent,
                event,
                character=self.characters[event.character],
                actor=self.people.named(event.by),
                key=client_key(""),
                entry=self.entries.maybe(event.entry),
                roll=self.rolls.maybe(event.roll),
            )
            for event in self.archive.events
        )
        _save(models.PlayEvent, events)
