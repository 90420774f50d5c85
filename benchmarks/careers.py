"""A character's awards and advances over years, judged by its game and then written in bulk."""

import uuid
from collections import Counter
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import cycle, islice
from random import Random
from typing import Any

from characters.models import (
    AdvanceRequest,
    Character,
    GameSession,
    LedgerEntry,
    LedgerLine,
    RulesRevision,
    User,
)
from characters.operations.character_rows import store
from characters.operations.ledger import lines_for
from characters.queries.advances import Proposal, propose
from characters.queries.builds import load
from rulesets.core import ledger
from rulesets.core.ledger import Receipt

Kind = LedgerEntry.Kind
TRIES = 4  # raises that are priced in search of a legal one


@dataclass(frozen=True)
class Occasion:
    gm: User
    game_session: GameSession
    rules: RulesRevision


class Career:
    """Holds the rows that are still to be saved, and the build that they lead to."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self.first = load(character).build
        self.build = self.first
        self.opening_entries = character.entries.count()
        self.entries: list[LedgerEntry] = []
        self.lines: list[LedgerLine] = []
        self.requests: list[AdvanceRequest] = []
        self.raisable = [trait for trait, _ in character.game.grantable(self.build)]

    def award(self, occasion: Occasion) -> None:
        """The award that ends a game session."""
        game = self.character.game
        amounts = {game.currencies[0].key: 10}
        name = ""
        past = replace(self.build.past, raised=frozenset())
        if game.named_awards:
            amounts = {}
            name = game.named_awards[len(self.entries) % len(game.named_awards)][0]
            past = replace(past, awards=Counter(past.awards) + Counter([name]), last_award=name)
        receipt = ledger.award(self.build, amounts, name)
        self._post(occasion, Kind.AWARD, receipt, ends_session=True, name=name)
        self.build = replace(self.build, past=past)

    def advance_or_earn(self, occasion: Occasion, dice: Random) -> None:
        """Raise something, mostly a trait that is held. Failing that, earn a bonus."""
        build = self.build
        held = [trait for trait in self.raisable if build.rank(trait)]
        for choices in islice(cycle([held, self.raisable]), TRIES):
            trait = dice.choice(choices)
            proposal = propose(build, {trait: build.rank(trait) + 1}, {})
            if proposal.quote.paid and not proposal.quote.problems:
                self._advance(occasion, proposal)
                return
        receipt = ledger.award(build, {build.ruleset.currencies[0].key: 1})
        self._post(occasion, Kind.AWARD, receipt, reason="For a fine plan.")

    def _advance(self, occasion: Occasion, proposal: Proposal) -> None:
        receipt = ledger.receipt_for(self.build, proposal.targets, proposal.quote.paid)
        record = proposal.record()
        request = AdvanceRequest(
            kind=AdvanceRequest.Kind.ADVANCE,
            status=AdvanceRequest.Status.APPROVED,
            character=self.character,
            payer=self.character,
            campaign=self.character.campaign,
            key=uuid.uuid4().hex,
            changes=[list(change) for change in receipt.ranks],
            flags=proposal.flags,
            cost=proposal.quote.paid,
            quote=record,
            note="I have been practising.",
            requested_by_id=self.character.owner_id,
            created_at=occasion.game_session.created_at,
            decided_by=occasion.gm,
            decided_at=occasion.game_session.created_at,
        )
        self.requests.append(request)
        details = {
            "lines": record["lines"],
            "training_days": record["training_days"],
            "flags": proposal.flags,
        }
        self._post(
            occasion, Kind.ADVANCE, receipt, request=request, details=details, reason=request.note
        )
        raised = self.build.past.raised | set(proposal.targets)
        self.build = replace(self.build, past=replace(self.build.past, raised=raised))

    def _post(
        self,
        occasion: Occasion,
        kind: str,
        receipt: Receipt,
        *,
        ends_session: bool = False,
        **fields: Any,
    ) -> None:
        game_session = occasion.game_session
        sequence = self.opening_entries + len(self.entries)
        entry = LedgerEntry(
            character=self.character,
            sequence=sequence,
            kind=kind,
            key=game_session.pk.hex if ends_session else uuid.uuid4().hex,
            ends_session=ends_session,
            game_session=game_session if ends_session else None,
            campaign=self.character.campaign,
            rules=occasion.rules,
            actor=occasion.gm,
            created_at=game_session.created_at + timedelta(seconds=0 if ends_session else sequence),
            **fields,
        )
        self.entries.append(entry)
        self.lines += lines_for(entry, self.build, receipt)
        self.build = ledger.posted(self.build, receipt)


def save_careers(careers: list[Career]) -> None:
    entries = [entry for career in careers for entry in career.entries]
    entries.sort(key=lambda entry: entry.created_at)
    AdvanceRequest.objects.bulk_create(one for career in careers for one in career.requests)
    LedgerEntry.objects.bulk_create(entries)
    LedgerLine.objects.bulk_create(line for career in careers for line in career.lines)
    for career in careers:
        store(career.character, career.first, career.build)
