"""A played-in campaign for each game, made through the same operations as any other."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import chain, product, repeat
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from characters.access import Seat, Table
from characters.models import AdvanceRequest, Campaign, User
from characters.operations import (
    accounts,
    approvals,
    campaigns,
    characters,
    game_sessions,
    journal,
    ledger,
    play,
    requests,
)
from characters.queries.game_sessions import Award, Evening, Share
from rulesets import all_rulesets
from rulesets.core import Ruleset
from rulesets.core.file import HistoryStep, Pairs, parse_character
from rulesets.core.play import Params
from rulesets.core.replay import draft_of

ROLES = ("gm", "player1", "player2", "player3", "player4")


@dataclass
class Demo:
    password: str
    users: list[User]
    campaigns: list[Campaign] = field(default_factory=list)


@transaction.atomic
def create_demo() -> Demo:
    """Each run makes new accounts, so that it never touches anyone's real ones."""
    password, suffix, run = secrets.token_hex(5), "", 1
    while any(User.objects.called(role + suffix) for role in ROLES):
        run += 1
        suffix = f"-{run}"
    demo = Demo(password, [accounts.create_account(role + suffix, password) for role in ROLES])
    for ruleset in all_rulesets():
        records = chain(script(ruleset, "demo/record.json"), repeat({}))
        for plan, record in zip(script(ruleset, "demo/campaigns.json"), records, strict=False):
            demo.campaigns.append(_campaign(ruleset, {**plan, **record}, demo.users))
    for user in demo.users:
        requests.mark_read(user)
    return demo


def script(ruleset: Ruleset, name: str) -> list[dict[str, Any]]:
    path = ruleset.content_folder.parent / name
    return list(json.loads(path.read_text(encoding="utf-8"))) if path.exists() else []


@dataclass
class _Part:
    """A character, and the steps of its history that are still to come."""

    seat: Seat
    steps: list[HistoryStep]
    wish: Mapping[str, Any] | None


def _campaign(ruleset: Ruleset, plan: Mapping[str, Any], users: list[User]) -> Campaign:
    rules = ruleset.rules(plan.get("options"))
    table = campaigns.create_campaign(users[0], plan["name"], rules, plan.get("about", ""))
    invitation, sessions = campaigns.invite(table), plan.get("sessions", [])
    parts = [
        _character(table, campaigns.join(users[1 + n % (len(users) - 1)], invitation), part)
        for n, part in enumerate(plan["characters"])
    ]
    party, began = [part for part in parts if not part.seat.character.is_ship], timezone.now()
    _backdate(table, None, timedelta(weeks=len(sessions) + 1))
    for weeks, session in zip(range(len(sessions), 0, -1), sessions, strict=True):
        _evening(table, party, session, timezone.localdate() - timedelta(weeks=weeks))
        _backdate(table, began, timedelta(weeks=weeks))
    for part in parts:
        _finish(table, part)
    table.campaign.shared_play = plan.get("shared", {})
    table.campaign.save(update_fields=["shared_play"])
    for part, roll in product(party, plan.get("rolls", [])):
        play.act(part.seat, roll["action"], Params(roll))
    for entry in plan.get("journal", []):
        writing = journal.Writing(**{name: v for name, v in entry.items() if name != "kind"})
        journal.add(table, entry["kind"], writing)
    return table.campaign


def _backdate(table: Table, since: datetime | None, by: timedelta) -> None:
    """No operation writes history in the past, and the demo should look weeks old."""
    fresh = Q(created_at__gte=since) if since else Q()
    table.campaign.entries.filter(fresh).update(created_at=F("created_at") - by)
    table.campaign.game_sessions.filter(fresh).update(created_at=F("created_at") - by)
    earlier = {name: F(name) - by for name in ("created_at", "decided_at")}
    table.campaign.requests.filter(fresh).update(**earlier)


def _character(table: Table, player: Table, part: Mapping[str, Any]) -> _Part:
    campaign, file = table.campaign, parse_character(part["file"])
    draft = draft_of(campaign.game, file)
    character = characters.create_from(
        draft,
        owner=None if file.kind == "ship" else player.user,
        campaign=campaign,
        own_rules_id=campaign.rules_id,
        story=part.get("story", ""),
    )
    seat = player.seat(character)
    _approve(table, requests.submit_draft(seat))
    return _Part(seat, list(file.history), part.get("request"))


def _evening(table: Table, party: list[_Part], session: Mapping[str, Any], day: date) -> None:
    """Unless it is a past evening, each character's history runs on to its next award."""
    past, shares = session.get("past", False), {}
    for number, part in enumerate(party):
        award = Award() if past else _next_award(table, part)
        shares[part.seat.character.pk] = Share(number not in session.get("missed", ()), award)
    evening = Evening(day, session["title"], session["recap"], session.get("gm_notes", ""), shares)
    game_sessions.record(table, evening, past=past)


def _next_award(table: Table, part: _Part) -> Award:
    while part.steps:
        step = part.steps.pop(0)
        if step.award is not None and not step.bonus:
            return _award(step.award)
        _step(table, part.seat, step)
    return Award()


def _award(written: Mapping[str, int | str]) -> Award:
    amounts = {key: n for key, n in written.items() if isinstance(n, int)}
    return Award(amounts, next((n for n in written.values() if isinstance(n, str)), ""))


def _finish(table: Table, part: _Part) -> None:
    for step in part.steps:
        _step(table, part.seat, step)
    if part.wish:
        targets = _ranks(table.campaign.game, list(part.wish["changes"].items()))
        requests.request_advance(part.seat, targets, note=part.wish.get("note", ""))


def _approve(table: Table, request: AdvanceRequest) -> None:
    approvals.approve(table, request.pk, approvals.stamp_of(request))


def _ranks(ruleset: Ruleset, pairs: Pairs) -> dict[str, int]:
    return {trait: ruleset.parse_rank(trait, written) for trait, written in pairs}


def _step(table: Table, seat: Seat, step: HistoryStep) -> None:
    game, gm = seat.character.game, table.seat(seat.character)
    if step.award is not None:
        award = _award(step.award)
        ledger.award(gm, award.amounts, award.name, bonus=step.bonus)
    elif step.advance is not None:
        _approve(
            table, requests.request_advance(seat, _ranks(game, step.advance), step.model_extra)
        )
    elif step.grant is not None:
        ledger.grant(gm, _ranks(game, step.grant), reason="Earned in play.")
    elif step.spend is not None:
        ledger.spend(seat, step.spend, reason="Spent in play.")
