"""A campaign keeps its past when a character leaves it.

The campaign gets a stand-in: the character as it stood, with no player. The stand-in takes over the
ledger, requests, rolls and attendance, and the character that leaves is given copies. From then on
neither side can change the other's. The caller holds the locks.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, TypeVar
from uuid import UUID, uuid4, uuid5

from django.db.models import Max, Model, Q, QuerySet
from django.utils import timezone

from characters.evenings import session_name
from characters.models import (
    AdvanceRequest,
    Attendance,
    Campaign,
    Character,
    Gear,
    LedgerEntry,
    LedgerLine,
    PlayEvent,
    Portrait,
    Roll,
    Trait,
)
from rulesets.core.record import record_of
from rulesets.core.traits import split

BATCH = 500
M = TypeVar("M", bound=Model)


def copy_id(stand_in: Character, row_id: UUID) -> UUID:
    """The id of the leaving character's copy of a roll or a request."""
    return uuid5(stand_in.pk, row_id.hex)


def payment_key(entry: LedgerEntry) -> str:
    """The key of the leaving character's copy of what it paid for a ship that stays."""
    return f"paid-{entry.pk}"


def _copy(row: M, **fields: Any) -> M:
    """A new row like this one. Its references are set by id."""
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    values.pop("id", None)
    return type(row)(**values | fields)


def move_rows(
    campaign: Campaign, source: UUID, target: UUID, until: datetime | None = None
) -> None:
    """Make one character's past another's."""
    then = Q(created_at__lte=until) if until else Q()
    for model in (AdvanceRequest, LedgerEntry, Roll, PlayEvent):
        model.objects.filter(then, character=source).update(character=target)
    AdvanceRequest.objects.filter(then, payer=source).update(payer=target)
    lines = LedgerLine.objects.filter(character=source)
    (lines.filter(entry__created_at__lte=until) if until else lines).update(character=target)
    marks = Attendance.objects.filter(character=source, game_session__campaign=campaign)
    marks.update(character=target)


def leave_stand_ins(
    campaign: Campaign, leaving: Iterable[Character], until: datetime | None = None
) -> None:
    """For characters that leave together. With `until`, they left then and have played on since."""
    characters = {character.pk: character for character in leaving if not character.is_draft}
    stand_ins = {pk: _stand_in(campaign, one, until) for pk, one in characters.items()}
    for pk, stand_in in stand_ins.items():
        stand_in.parent = stand_ins.get(characters[pk].parent_id or uuid4())
        stand_in.save(update_fields=["parent"])
        move_rows(campaign, pk, stand_in.pk, until)
        _copy_traits(characters[pk], stand_in)
    _Copier({stand_in.pk: stand_in for stand_in in stand_ins.values()}).hand_back()


def _stand_in(campaign: Campaign, character: Character, until: datetime | None) -> Character:
    is_dead = character.status == Character.Status.DEAD
    stand_in = _copy(
        character,
        id=uuid4(),
        campaign_id=campaign.pk,
        own_rules_id=campaign.rules_id,
        original_id=character.pk,
        left_at=until or timezone.now(),
        status=Character.Status.DEAD if is_dead else Character.Status.RETIRED,
        play=record_of(character.game).out_of_play(character.play),
        solo_play={},
        owner_id=None,
        parent_id=None,
        share_token=None,
        claim_token=None,
    )
    stand_in.save(force_insert=True)
    for model in (Gear, Portrait):
        for row in model.objects.filter(character=character):
            _copy(row, character_id=stand_in.pk).save(force_insert=True)
    return stand_in


def _copy_traits(character: Character, stand_in: Character) -> None:
    """At the ranks that the stand-in's ledger gives."""
    raised = stand_in.lines.exclude(trait="").order_by("entry__sequence", "id")
    ranks = dict(raised.values_list("trait", "after"))
    rows = {str(row): _copy(row, character_id=stand_in.pk) for row in character.traits.all()}
    for trait in ranks.keys() - rows.keys():
        rows[trait] = Trait(character=stand_in, **split(trait)._asdict())
    for trait, row in rows.items():
        row.rank = ranks.get(trait, 0)
    Trait.objects.bulk_create(rows.values(), BATCH)


class _Copier:
    """Gives the characters that leave a copy of all that their stand-ins now hold."""

    def __init__(self, stand_ins: Mapping[UUID, Character]) -> None:
        self.stand_ins = stand_ins
        self.originals = {pk: stand_in.original_id for pk, stand_in in stand_ins.items()}
        self.entries: dict[int | None, LedgerEntry] = {}  # the copies, by their originals' ids

    def hand_back(self) -> None:
        later = list(
            LedgerEntry.objects.filter(character__in=self.originals.values()).order_by("id")
        )
        self._requests()
        self._ledger()
        self._rolls_and_log()
        for entry in later:
            self._move_after_copies(entry)

    def _held(self, model: type[M]) -> QuerySet[M]:
        return model._default_manager.filter(character__in=self.stand_ins)

    def _own(self, row: Any) -> dict[str, Any]:
        """The fields of a roll's or a request's copy."""
        return {
            "id": copy_id(self.stand_ins[row.character_id], row.pk),
            "character_id": self.originals[row.character_id],
            "campaign_id": None,
        }

    def _requests(self) -> None:
        copies = []
        for request in self._held(AdvanceRequest):
            twin = _copy(request, **self._own(request))
            twin.payer_id = self.originals.get(request.payer_id) or twin.character_id
            if request.payer_id not in self.originals:
                twin.cost = {}
            copies.append(twin)
        AdvanceRequest.objects.bulk_create(copies, BATCH)
        self._held(AdvanceRequest).update(unread=False)

    def _ledger(self) -> None:
        paid_for = self._held(LedgerLine).values("entry")
        found = LedgerEntry.objects.filter(Q(character__in=self.stand_ins) | Q(pk__in=paid_for))
        entries = list(found.select_related("character", "game_session").order_by("id"))
        lines = list(self._held(LedgerLine).filter(entry__in=found))
        payers = {line.entry_id: line.character_id for line in lines if line.currency}
        last_places = {pk: self._last_place(pk) for pk in self.stand_ins}
        for entry in entries:
            if entry.character_id in self.stand_ins:
                self.entries[entry.pk] = self._own_entry(entry)
            else:
                payer = payers[entry.pk]
                last_places[payer] += 1
                self.entries[entry.pk] = self._payment(entry, payer, last_places[payer])
        LedgerEntry.objects.bulk_create(self.entries.values(), BATCH)
        for entry in entries:
            self.entries[entry.pk].reverses = self.entries.get(entry.reverses_id)
        reversals = [twin for twin in self.entries.values() if twin.reverses]
        LedgerEntry.objects.bulk_update(reversals, ["reverses"], BATCH)
        copies = (
            _copy(
                line,
                entry_id=self.entries[line.entry_id].pk,
                character_id=self.originals[line.character_id],
            )
            for line in lines
        )
        LedgerLine.objects.bulk_create(copies, BATCH)

    def _last_place(self, stand_in: UUID) -> int:
        both = LedgerEntry.objects.filter(character__in=[stand_in, self.originals[stand_in]])
        return int(both.aggregate(last=Max("sequence"))["last"] or 0)

    def _own_entry(self, entry: LedgerEntry) -> LedgerEntry:
        twin = _copy(
            entry,
            character_id=self.originals[entry.character_id],
            campaign_id=None,
            game_session_id=None,
            reverses_id=None,
        )
        if entry.request_id:
            twin.request_id = copy_id(self.stand_ins[entry.character_id], entry.request_id)
        if entry.game_session:
            twin.details = entry.details | {
                "game_session": session_name(entry.game_session),
                "game_session_key": entry.game_session.pk.hex,
            }
        return twin

    def _payment(self, entry: LedgerEntry, payer: UUID, sequence: int) -> LedgerEntry:
        """What was paid for a ship that stays becomes an entry of the payer's own."""
        return _copy(
            entry,
            character_id=self.originals[payer],
            sequence=sequence,
            key=payment_key(entry),
            kind=LedgerEntry.Kind.REVERSAL if entry.reverses_id else LedgerEntry.Kind.SPEND,
            reason=f"For {entry.character}.",
            details={"by": entry.details["by"]} if "by" in entry.details else {},
            campaign_id=None,
            request_id=None,
            reverses_id=None,
        )

    def _rolls_and_log(self) -> None:
        rolls = {roll.pk: _copy(roll, **self._own(roll)) for roll in self._held(Roll)}
        Roll.objects.bulk_create(rolls.values(), BATCH)
        roll_ids: dict[UUID | None, UUID] = {old: roll.pk for old, roll in rolls.items()}
        since = list(PlayEvent.objects.filter(character__in=self.originals.values()).order_by("id"))
        self._held(PlayEvent).update(undoable=False)
        copies = []
        for event in self._held(PlayEvent).order_by("id"):
            twin = _copy(event, character_id=self.originals[event.character_id])
            twin.entry = self.entries.get(event.entry_id)
            twin.roll_id = roll_ids.get(event.roll_id, event.roll_id)
            copies.append(twin)
        for event in since:  # a log is read in the order of its ids
            twin = _copy(event, undoable=False)
            twin.roll_id = roll_ids.get(event.roll_id, event.roll_id)
            copies.append(twin)
            event.delete()
        PlayEvent.objects.bulk_create(copies, BATCH)

    def _move_after_copies(self, entry: LedgerEntry) -> None:
        """A history is read in the order of its ids, so an entry made since needs a new one."""
        twin = _copy(entry)
        if entry.reverses_id in self.entries:
            twin.reverses = self.entries[entry.reverses_id]
        stale = LedgerEntry.objects.filter(pk=entry.pk)
        stale.update(key=uuid4().hex, sequence=2**31 - 1, request=None, reverses=None)
        twin.save(force_insert=True)
        LedgerLine.objects.filter(entry=entry).update(entry=twin)
        PlayEvent.objects.filter(entry=entry).update(entry=twin)
        LedgerEntry.objects.filter(reverses=entry).update(reverses=twin)
        self.entries[entry.pk] = twin
        stale.delete()
