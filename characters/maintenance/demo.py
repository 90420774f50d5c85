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

from characters.access import CampaignAccess, CharacterAccess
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
from characters.queries.game_sessions import Award, SessionReport, Share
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

    character_access: CharacterAccess
    steps: list[HistoryStep]
    wish: Mapping[str, Any] | None


def _campaign(ruleset: Ruleset, plan: Mapping[str, Any], users: list[User]) -> Campaign:
    rules = ruleset.rules(plan.get("options"))
    campaign_access = campaigns.create_campaign(
        users[0], plan["name"], rules, plan.get("about", "")
    )
    invitation, sessions = campaigns.invite(campaign_access), plan.get("sessions", [])
    parts = [
        _character(
            campaign_access, campaigns.join(users[1 + n % (len(users) - 1)], invitation), part
        )
        for n, part in enumerate(plan["characters"])
    ]
    party, began = (
        [part for part in parts if not part.character_access.character.is_ship],
        timezone.now(),
    )
    _backdate(campaign_access, None, timedelta(weeks=len(sessions) + 1))
    for weeks, session in zip(range(len(sessions), 0, -1), sessions, strict=True):
        _evening(campaign_access, party, session, timezone.localdate() - timedelta(weeks=weeks))
        _backdate(campaign_access, began, timedelta(weeks=weeks))
    for part in parts:
        _finish(campaign_access, part)
    campaign_access.campaign.shared_play = plan.get("shared", {})
    campaign_access.campaign.save(update_fields=["shared_play"])
    for part, roll in product(party, plan.get("rolls", [])):
        play.act(part.character_access, roll["action"], Params(roll))
    for entry in plan.get("journal", []):
        writing = journal.Writing(**{name: v for name, v in entry.items() if name != "kind"})
        journal.add(campaign_access, entry["kind"], writing)
    return campaign_access.campaign


def _backdate(campaign_access: CampaignAccess, since: datetime | None, by: timedelta) -> None:
    """No operation writes history in the past, and the demo should look weeks old."""
    fresh = Q(created_at__gte=since) if since else Q()
    campaign_access.campaign.entries.filter(fresh).update(created_at=F("created_at") - by)
    campaign_access.campaign.game_sessions.filter(fresh).update(created_at=F("created_at") - by)
    earlier = {name: F(name) - by for name in ("created_at", "decided_at")}
    campaign_access.campaign.requests.filter(fresh).update(**earlier)


def _character(
    campaign_access: CampaignAccess, player: CampaignAccess, part: Mapping[str, Any]
) -> _Part:
    campaign, file = campaign_access.campaign, parse_character(part["file"])
    draft = draft_of(campaign.game, file)
    character = characters.create_from(
        draft,
        owner=None if file.kind == "ship" else player.user,
        campaign=campaign,
        own_rules_id=campaign.rules_id,
        story=part.get("story", ""),
    )
    character_access = player.to_character(character)
    _approve(campaign_access, requests.submit_draft(character_access))
    return _Part(character_access, list(file.history), part.get("request"))


def _evening(
    campaign_access: CampaignAccess, party: list[_Part], session: Mapping[str, Any], day: date
) -> None:
    """Unless it is a past evening, each character's history runs on to its next award."""
    past, shares = session.get("past", False), {}
    for number, part in enumerate(party):
        award = Award() if past else _next_award(campaign_access, part)
        shares[part.character_access.character.pk] = Share(
            number not in session.get("missed", ()), award
        )
    evening = SessionReport(
        day, session["title"], session["recap"], session.get("gm_notes", ""), shares
    )
    game_sessions.record(campaign_access, evening, past=past)


def _next_award(campaign_access: CampaignAccess, part: _Part) -> Award:
    while part.steps:
        step = part.steps.pop(0)
        if step.award is not None and not step.bonus:
            return _award(step.award)
        _step(campaign_access, part.character_access, step)
    return Award()


def _award(written: Mapping[str, int | str]) -> Award:
    amounts = {key: n for key, n in written.items() if isinstance(n, int)}
    return Award(amounts, next((n for n in written.values() if isinstance(n, str)), ""))


def _finish(campaign_access: CampaignAccess, part: _Part) -> None:
    for step in part.steps:
        _step(campaign_access, part.character_access, step)
    if part.wish:
        targets = _ranks(campaign_access.campaign.game, list(part.wish["changes"].items()))
        requests.request_advance(part.character_access, targets, note=part.wish.get("note", ""))


def _approve(campaign_access: CampaignAccess, request: AdvanceRequest) -> None:
    approvals.approve(campaign_access, request.pk, approvals.stamp_of(request))


def _ranks(ruleset: Ruleset, pairs: Pairs) -> dict[str, int]:
    return {trait: ruleset.parse_rank(trait, written) for trait, written in pairs}


def _step(
    campaign_access: CampaignAccess, character_access: CharacterAccess, step: HistoryStep
) -> None:
    game, gm = (
        character_access.character.game,
        campaign_access.to_character(character_access.character),
    )
    if step.award is not None:
        award = _award(step.award)
        ledger.award(gm, award.amounts, award.name, bonus=step.bonus)
    elif step.advance is not None:
        _approve(
            campaign_access,
            requests.request_advance(
                character_access, _ranks(game, step.advance), step.model_extra
            ),
        )
    elif step.grant is not None:
        ledger.grant(gm, _ranks(game, step.grant), reason="Earned in play.")
    elif step.spend is not None:
        ledger.spend(character_access, step.spend, reason="Spent in play.")
