"""Writing the journal."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils import timezone

from characters.access import CampaignAccess
from characters.models import JournalEntry
from characters.operations.game_sessions import Overtaken
from characters.operations.locks import lock_as_gm
from characters.queries.game_sessions import TEXT_LENGTH
from characters.queries.journal import MAX_ENTRIES, MAX_LISTED, NAME_LENGTH, kinds_of
from rulesets.core import BadInput
from rulesets.core.record import JournalField, JournalKind
from rulesets.core.text import line, paragraphs


@dataclass(frozen=True)
class Writing:
    """A journal entry as it was typed. `data` holds the fields that its kind adds."""

    name: str
    body: str = ""
    gm_only: bool = False
    data: Mapping[str, Any] = field(default_factory=dict)


def fields_of(kind: JournalKind, writing: Writing) -> dict[str, Any]:
    """The columns of a `JournalEntry`, checked and tidied."""
    name = line(writing.name, NAME_LENGTH, "The name")
    if not name:
        raise BadInput("Give the entry a name.")
    return {
        "name": name,
        "body": paragraphs(writing.body, TEXT_LENGTH, "The text"),
        "gm_only": writing.gm_only,
        "data": {one.key: _value(one, writing.data.get(one.key)) for one in kind.fields},
    }


def _value(one: JournalField, given: Any) -> Any:
    """One of a kind's own fields: a choice, or else a list of lines."""
    if one.choices:
        if given is not None and given not in dict(one.choices):
            raise BadInput(f"{one.label} is not one of the choices on offer.")
        return given
    tidied = [line(text, NAME_LENGTH, "A line") for text in given or ()]
    texts = [text for text in tidied if text]
    if len(texts) > MAX_LISTED:
        raise BadInput(f"{one.label}: the limit is {MAX_LISTED} lines.")
    return texts


@transaction.atomic
def add(
    campaign_access: CampaignAccess, kind: str, writing: Writing, key: str = ""
) -> JournalEntry:
    """Add an entry. The key decides its id, so a second submit finds the first."""
    campaign = lock_as_gm(campaign_access)
    pk = uuid5(campaign.pk, key) if key else uuid4()
    kinds = kinds_of(campaign.game)
    if done := campaign.journal.filter(pk=pk).first():
        return done
    if kind not in kinds:
        raise BadInput("The journal has no entries of that kind.")
    if campaign.journal.count() >= MAX_ENTRIES:
        raise BadInput(f"A journal holds at most {MAX_ENTRIES:,} entries.")
    return campaign.journal.create(pk=pk, kind=kind, **fields_of(kinds[kind], writing))


@transaction.atomic
def rewrite(campaign_access: CampaignAccess, entry_id: UUID, writing: Writing, stamp: str) -> None:
    """Change an entry. `stamp` is the revision that the form showed."""
    campaign = lock_as_gm(campaign_access)
    rows = campaign.journal.filter(pk=entry_id)
    entry = rows.first()
    if entry is None:
        raise BadInput("This entry has been deleted.")
    fields = fields_of(kinds_of(campaign.game)[entry.kind], writing)
    if any(getattr(entry, name) != value for name, value in fields.items()):
        if stamp != str(entry.revision):
            raise Overtaken(str(entry.revision))
        rows.update(revision=entry.revision + 1, updated_at=timezone.now(), **fields)


@transaction.atomic
def delete(campaign_access: CampaignAccess, entry_id: UUID) -> None:
    lock_as_gm(campaign_access).journal.filter(pk=entry_id).delete()
