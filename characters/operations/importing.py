"""Storing a character file. Anyone can edit a file, so its history is marked as imported."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from characters.access import Seat, Table
from characters.models import Character, LedgerEntry, LedgerLine, Trait, User
from characters.models.character import STORY_LENGTH
from characters.operations.benches import write_secret
from characters.operations.characters import create_from
from characters.operations.ledger import Kind, client_key, lines_for
from characters.operations.portraits import store_portrait
from characters.operations.requests import bring
from characters.operations.rules import record_rules
from characters.operations.storing import store, touch
from characters.quoting import waiver_name
from characters.rules import rules_of, with_brought
from characters.thumbnails import portrait_of
from rulesets import get_ruleset
from rulesets.core import BadInput, Build, Rules, ledger
from rulesets.core.build import Changes
from rulesets.core.file import CharacterFile, Record
from rulesets.core.ledger import Receipt
from rulesets.core.renewal import Movement
from rulesets.core.replay import Done, Verdict, draft_of, replay
from rulesets.core.text import line, paragraphs
from rulesets.core.traits import split

EARLIEST = datetime(1970, 1, 2, tzinfo=UTC)


def import_character(
    user: User, file: CharacterFile, table: Table | None = None, *, character_id: UUID | None = None
) -> Character:
    """A file with no history becomes a draft. One with a history comes back in play.

    It enters a campaign only through the GM's queue: a draft when it is sent, and anything with a
    history or with homebrew that the campaign lacks as a request to join.
    """
    ruleset = get_ruleset(file.ruleset)
    if table and table.campaign.ruleset != ruleset.key:
        raise BadInput(f"{table.campaign} plays {table.campaign.game.name}, not {ruleset.name}.")
    verdict, portrait = replay(ruleset, file), portrait_of(file)
    for problem, step in verdict.problems:
        if step is not None:
            raise BadInput(f"Step {step} of the history cannot be taken. {problem.message}")
    draft = draft_of(ruleset, file)
    if draft.kind == "npc" and not (table and table.is_gm):
        draft = replace(draft, kind="player")
    theirs = rules_of(table.campaign.rules_id) if table else None
    needs_homebrew = theirs is not None and with_brought(theirs, draft) is not theirs
    with transaction.atomic():
        fields = {"owner": user, "own_rules": record_rules(draft.rules, None)}
        character = _create(draft, file, portrait, id=character_id or uuid4(), **fields)
        if file.history or file.opening is not None or needs_homebrew:
            _History(character, user).write(file, draft, verdict)
        if table:
            bring(Seat(user, character, None), table)
        character.refresh_from_db()
        if character.is_active and file.status != "active" and not table:
            touch(character, status=file.status)
    return character


def import_sheet(file: CharacterFile, rules: Rules, created: Changes, **fields: Any) -> Character:
    """A character as it stands, for a caller that brings its ledger and its ranks as `created`."""
    if file.ruleset != rules.ruleset.key or file.history:
        raise BadInput(f"{file.name or 'A character'} is not a sheet of this campaign.")
    alone = draft_of(rules.ruleset, file)
    build = replace(alone, rules=rules, traits={}, unknown={}).with_ranks(alone.every_trait)
    character = _create(build, file, portrait_of(file), **fields)
    Trait.objects.bulk_create(
        [
            Trait(character=character, **split(trait)._asdict(), rank=0, created_rank=rank)
            for trait, rank in created.items()
        ],
        update_conflicts=True,
        unique_fields=["character", "kind", "key", "detail"],
        update_fields=["created_rank"],
    )
    return character


def _create(build: Build, file: CharacterFile, portrait: bytes | None, **fields: Any) -> Character:
    story = paragraphs(file.story, STORY_LENGTH, "The story")
    character = create_from(build, story=story, **fields)
    store_portrait(character, portrait)
    if file.secret:
        write_secret(character, file.secret)
    return character


class _History:
    """The ledger of a character that nobody else can see yet, written in bulk."""

    def __init__(self, character: Character, user: User) -> None:
        self.character, self.user, self.revision = character, user, character.own_rules
        self.entries: list[LedgerEntry] = []
        self.lines: list[LedgerLine] = []

    def write(self, file: CharacterFile, draft: Build, verdict: Verdict) -> None:
        character = self.character
        created = replace(verdict.created, gear=draft.gear)
        store(character, draft, created)
        character.traits.update(created_rank=F("rank"))
        opening = Receipt(
            {currency: amount for currency, amount in verdict.opening.items() if amount},
            tuple((trait, 0, rank) for trait, rank in created.every_trait.items()),
        )
        self._add(replace(created, traits={}, unknown={}), opening, Kind.CREATION, file.created)
        for problem, _ in verdict.problems:
            if problem.waivable:
                said = Record(reason=problem.message[:1000])
                self._add(created, Receipt(), Kind.WAIVER, said, name=waiver_name(problem))
        self._steps(replace(created, in_play=True, past=verdict.build.past), verdict)
        store(character, created, verdict.build)
        touch(character, status=Character.Status.ACTIVE, opening={}, own_rules=self.revision)

    def _steps(self, build: Build, verdict: Verdict) -> None:
        by_step: dict[int, LedgerEntry] = {}
        undone: list[tuple[LedgerEntry, LedgerEntry]] = []
        for number, done in enumerate(verdict.steps):
            assert done is not None
            if done.rules.options != build.rules.options:
                self.revision = record_rules(done.rules, None, self.revision, "From the file.")
                build = replace(build, rules=done.rules)
            target = done.step.undo
            if done.step.options is None and (target is None or target in by_step):
                by_step[number] = self._add(
                    build, done.receipt, record=done.step.record, **_of(done)
                )
                if done.step.counts_at is not None and done.movement:
                    _count_at(by_step[number], by_step[done.movement.place], done.movement)
                undone += [] if target is None else [(by_step[number], by_step[target])]
                build = ledger.posted(build, done.receipt)
        LedgerEntry.objects.bulk_create(self.entries)
        for reversal, original in undone:
            reversal.reverses = original
        LedgerEntry.objects.bulk_update([reversal for reversal, _ in undone], ["reverses"], 500)
        LedgerLine.objects.bulk_create(self.lines)

    def _add(
        self, build: Build, receipt: Receipt, kind: str, record: Record | None, **fields: Any
    ) -> LedgerEntry:
        record, now = record or Record(), timezone.now()
        entry = LedgerEntry(
            character=self.character,
            sequence=len(self.entries),
            kind=kind,
            key=client_key(""),
            reason=paragraphs(record.reason, 1000),
            rules=self.revision,
            actor=self.user,
            imported=True,
            created_at=min(max(record.at or now, EARLIEST), now),
            **fields,
        )
        entry.details = {**entry.details, "by": line(record.by)}
        self.entries.append(entry)
        self.lines += lines_for(entry, build, receipt)
        return entry


def _count_at(entry: LedgerEntry, milestone: LedgerEntry, movement: Movement) -> None:
    entry.details["counts_at"] = milestone.sequence
    if movement.missed:
        entry.details["missed"] = True
    if movement.amount:
        entry.details["used"] = -movement.amount


def _of(done: Done) -> dict[str, Any]:
    """The ledger's fields for a step."""
    step = done.step
    if step.award is not None:
        return {"kind": Kind.AWARD, "name": done.award_name, "ends_session": not step.bonus}
    if step.advance is not None:
        details = {"flags": step.model_extra or {}, "training_days": done.training_days}
        return {"kind": Kind.ADVANCE, "details": details}
    if step.waive is not None:
        return {"kind": Kind.WAIVER, "name": f"{step.waive.code} {step.waive.trait or ''}"}
    if step.grant is not None:
        return {"kind": Kind.GRANT}
    return {"kind": Kind.SPEND if step.undo is None else Kind.REVERSAL}
