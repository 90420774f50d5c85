"""A played-in campaign for each game, made through the same operations as any other."""

import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction

from characters.access import Seat, Table
from characters.models import AdvanceRequest, Campaign, User
from characters.operations import accounts, approvals, campaigns, characters, ledger, requests
from rulesets import all_rulesets
from rulesets.core import Ruleset
from rulesets.core.file import HistoryStep, Pairs, parse_character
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
    while any(User.objects.filter(username__iexact=role + suffix).exists() for role in ROLES):
        run += 1
        suffix = f"-{run}"
    demo = Demo(password, [accounts.create_account(role + suffix, password) for role in ROLES])
    for ruleset in all_rulesets():
        script = ruleset.content_folder.parent / "demo.json"
        if script.exists():
            for plan in json.loads(script.read_text(encoding="utf-8")):
                demo.campaigns.append(_campaign(ruleset, plan, demo.users))
    return demo


def _campaign(ruleset: Ruleset, plan: Mapping[str, Any], users: list[User]) -> Campaign:
    rules = ruleset.rules(plan.get("options"))
    table = campaigns.create_campaign(users[0], plan["name"], rules, plan.get("about", ""))
    invitation = campaigns.invite(table)
    for number, part in enumerate(plan["characters"]):
        player = campaigns.join(users[1 + number % (len(users) - 1)], invitation)
        _character(table, player, part)
    return table.campaign


def _character(table: Table, player: Table, part: Mapping[str, Any]) -> None:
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
    for step in file.history:
        _step(table, seat, step)
    if wish := part.get("request"):
        targets = _ranks(campaign.game, list(wish["changes"].items()))
        requests.request_advance(seat, targets, note=wish.get("note", ""))


def _approve(table: Table, request: AdvanceRequest) -> None:
    approvals.approve(table, request.pk, approvals.stamp_of(request))


def _ranks(ruleset: Ruleset, pairs: Pairs) -> dict[str, int]:
    return {trait: ruleset.parse_rank(trait, written) for trait, written in pairs}


def _step(table: Table, seat: Seat, step: HistoryStep) -> None:
    game, gm = seat.character.game, table.seat(seat.character)
    if step.award is not None:
        amounts = {key: n for key, n in step.award.items() if isinstance(n, int)}
        name = next((n for n in step.award.values() if isinstance(n, str)), "")
        ledger.award(gm, amounts, name, bonus=step.bonus)
    elif step.advance is not None:
        _approve(
            table, requests.request_advance(seat, _ranks(game, step.advance), step.model_extra)
        )
    elif step.grant is not None:
        ledger.grant(gm, _ranks(game, step.grant), reason="Earned in play.")
    elif step.spend is not None:
        ledger.spend(seat, step.spend, reason="Spent in play.")
