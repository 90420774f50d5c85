"""A stored campaign as an archive. It holds the GM's secrets, and no accounts.

People are in it by name alone. A character that has left is in it as it stood that day.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import F, Q, QuerySet
from pydantic import BaseModel

from characters.archive import file
from characters.exporting import Json, export_sheet, maker_of
from characters.history import with_details
from characters.loading import load_many
from characters.models import (
    Attendance,
    Basket,
    Campaign,
    Homebrew,
    LedgerEntry,
    LedgerLine,
    PlayEvent,
    Roll,
    RulesRevision,
    User,
)
from characters.snapshots import snapshot


def _rows(found: QuerySet[Any], shape: type[BaseModel], *order: str, **people: str) -> list[Json]:
    """`people` maps the shape's fields that hold a person's name to the model's."""
    columns = [people.get(name, name) for name in shape.model_fields]
    rows = [
        dict(zip(shape.model_fields, row, strict=True))
        for row in found.order_by(*order, "pk").values_list(*columns)
    ]
    users = User.objects.in_bulk({row[name] for row in rows for name in people} - {None})
    return [row | {name: str(users.get(row[name], "")) for name in people} for row in rows]


def export_campaign(campaign_id: UUID) -> Json:
    with snapshot():
        return _Writer(Campaign.objects.get(pk=campaign_id)).document()


class _Writer:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        by_stay = F("left_at").asc(nulls_last=True)
        self.cast = campaign.characters.select_related("campaign").order_by(
            "created_at", by_stay, "pk"
        )
        self.ids = {character.pk for character in self.cast}
        self.theirs = Q(character__campaign=campaign)
        paid_for = LedgerLine.objects.filter(self.theirs).values("entry")
        entries = LedgerEntry.objects.filter(self.theirs | Q(pk__in=paid_for))
        self.entries = list(with_details(entries).order_by("id"))
        self.requests = list(self._requests())
        self.asked = {request["id"] for request in self.requests}

    def document(self) -> Json:
        campaign, theirs = self.campaign, self.theirs
        (settings,) = _rows(Campaign.objects.filter(pk=campaign.pk), file.Settings)
        settings["encounter"] = {k: v for k, v in campaign.encounter.items() if k != "undo"}
        characters = list(self._characters())
        events = PlayEvent.objects.filter(theirs, Q(roll=None) | Q(roll__campaign=campaign))
        rolls = Roll.objects.filter(theirs, campaign=campaign)
        attendance = Attendance.objects.filter(theirs, game_session__campaign=campaign)
        return {
            file.MARK: file.FORMAT,
            "campaign": settings,
            **self._rules(characters),
            "characters": characters,
            "baskets": _rows(Basket.objects.filter(theirs), file.Basket, "character__created_at"),
            "requests": self.requests,
            "ledger": [self._entry(entry) for entry in self.entries],
            "rolls": _rows(rolls, file.Roll, "created_at", by="actor"),
            "events": _rows(events, file.Event, by="actor"),
            "game_sessions": _rows(campaign.game_sessions.all(), file.GameSession, "created_at"),
            "attendance": _rows(attendance, file.Attendance),
            "journal": _rows(campaign.journal.all(), file.JournalEntry, "updated_at"),
        }

    def _characters(self) -> Iterator[Json]:
        links = ("parent", "original", "sheet")
        plain = [name for name in file.Member.model_fields if name not in links]
        entries = defaultdict(list)
        for entry in self.entries:
            entries[entry.character_id].append(entry)
        for pk, loaded in load_many(self.cast).items():
            character = loaded.character
            yield {name: getattr(character, name) for name in plain} | {
                "parent": character.parent_id if character.parent_id in self.ids else None,
                "original": character.original_id,
                "sheet": export_sheet(character, loaded.build, entries[pk], secrets=True),
            }

    def _requests(self) -> Iterator[Json]:
        asked = self.campaign.requests.filter(self.theirs)
        people = {"by": "requested_by", "answered_by": "decided_by"}
        for row in _rows(asked, file.Request, "created_at", **people):
            gone = row["payer"] not in self.ids
            yield row | ({"payer": row["character"], "cost": {}} if gone else {})

    def _rules(self, characters: list[Json]) -> Json:
        """Of another table's rules, only the options and the homebrew that was used here."""
        own = [self.campaign.rules]
        while own[-1].previous:
            own.append(own[-1].previous)
        others = {entry.rules_id for entry in self.entries} - {revision.pk for revision in own}
        earlier = list(RulesRevision.objects.filter(pk__in=others).order_by("created_at", "pk"))
        used = {(e["kind"], e["entry"]["key"]) for c in characters for e in c["sheet"]["homebrew"]}
        held, stored = {}, {}
        for revision in [*earlier, *reversed(own)]:
            rows = revision.homebrew.values_list("pk", "kind", "key")
            held[revision] = [pk for pk, *id in rows if revision.pk not in others or (*id,) in used]
        found = Homebrew.objects.filter(revisions__in=held).values("pk")
        wanted = {pk for pks in held.values() for pk in pks}
        for row in Homebrew.objects.filter(pk__in=found).order_by("pk"):
            if row.pk in wanted:
                stored[row.pk] = {"kind": row.kind, "entry": row.data}
        places = {pk: place for place, pk in enumerate(stored)}
        revisions = [
            {
                "id": revision.pk,
                "options": revision.options,
                "homebrew": sorted(places[pk] for pk in pks),
                "created_at": revision.created_at,
                **_history(revision, own=revision.pk not in others),
            }
            for revision, pks in held.items()
        ]
        return {"homebrew": list(stored.values()), "revisions": revisions}

    def _entry(self, entry: LedgerEntry) -> Json:
        lines = [line for line in entry.lines.all() if line.character_id in self.ids]
        paid, here = (
            [line for line in lines if line.currency],
            entry.campaign_id == self.campaign.pk,
        )
        shown = list(file.Raise.model_fields)
        written = {
            "id": entry.pk,
            "character": entry.character_id,
            "kind": entry.kind,
            "name": entry.name,
            "ends_session": entry.ends_session,
            "reason": entry.reason,
            "details": entry.details | {"by": maker_of(entry)},
            "earlier": not here,
            "game_session": entry.game_session_id if here else None,
            "rules": entry.rules_id,
            "request": entry.request_id if entry.request_id in self.asked else None,
            "reverses": entry.reverses_id,
            "created_at": entry.created_at,
            "payer": paid[0].character_id if paid else entry.character_id,
            "amounts": {line.currency: line.amount for line in paid},
            "ranks": [{key: getattr(line, key) for key in shown} for line in lines if line.trait],
        }
        if entry.character_id not in self.ids:  # paid towards a ship that is no longer here
            written |= {
                "character": written["payer"],
                "kind": LedgerEntry.Kind.REVERSAL if entry.reverses_id else LedgerEntry.Kind.SPEND,
                "reason": f"For {entry.character}.",
                "details": {"by": maker_of(entry)},
            }
        return written


def _history(revision: RulesRevision, *, own: bool) -> Json:
    if not own:
        return {"previous": None, "banned": [], "reason": ""}
    return {
        "previous": revision.previous_id,
        "banned": revision.banned,
        "reason": revision.reason,
        "by": str(revision.author or ""),
    }
