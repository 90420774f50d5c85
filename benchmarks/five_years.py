"""Makes a campaign that has been played for five years, in any game and on either database.

The games judge every award and advance, and the rows are written in bulk, so it takes seconds.
"""

import uuid
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from itertools import cycle, islice
from random import Random
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from benchmarks.careers import Career, Occasion, save_careers
from characters import access
from characters.access import CampaignAccess
from characters.maintenance.demo import script
from characters.models import (
    Attendance,
    Character,
    GameSession,
    Homebrew,
    JournalEntry,
    PlayEvent,
    Roll,
    RulesRevision,
    User,
)
from characters.operations import approvals, campaigns, characters, play, requests
from characters.operations.rules import record_rules
from characters.queries.journal import kinds_of
from rulesets import get_ruleset
from rulesets.core import Entry, Ruleset
from rulesets.core.file import parse_character
from rulesets.core.play import Params
from rulesets.core.replay import draft_of

PLAYERS = 6
BATCH = 2000
PROSE = "The crew slipped past the blockade, and found the relay station already dark. "


@dataclass(frozen=True)
class Sizes:
    """`entries` is raised, if need be, to give each character its opening entry."""

    game_sessions: int = 250
    characters: int = 30
    rolls: int = 50_000
    entries: int = 5_000
    revisions: int = 200
    homebrew: int = 3_000


FIVE_YEARS = Sizes()
SMALL = Sizes(game_sessions=10, characters=6, rolls=500, entries=100, revisions=5, homebrew=30)


@transaction.atomic
def make_campaign(game_key: str, sizes: Sizes = FIVE_YEARS) -> CampaignAccess:
    """Make the campaign, with a new GM and players, and return the GM's table."""
    game = get_ruleset(game_key)
    plan = script(game, "demo/campaigns.json")[0]
    began = timezone.now() - timedelta(weeks=sizes.game_sessions + 1)
    campaign_access = campaigns.create_campaign(
        _user("gm"), "Five Years", game.rules(plan.get("options"))
    )
    party = _party(campaign_access, plan, sizes.characters, began)
    rolls = _sample_rolls(party[0])
    careers = [Career(character) for character in party]
    revisions = _revisions(campaign_access, sizes, began)
    game_sessions = _game_sessions(campaign_access, sizes.game_sessions, began)
    occasions = [
        Occasion(
            campaign_access.user, one, revisions[number * len(revisions) // len(game_sessions)]
        )
        for number, one in enumerate(game_sessions)
    ]
    _ledger(careers, occasions, sizes.entries - len(party))
    _rolls(party, rolls, sizes.rolls, began)
    _journal(campaign_access, sizes.game_sessions * 2)
    return campaign_access


def _user(role: str) -> User:
    return User.objects.create_user(f"{role}-{uuid.uuid4().hex[:8]}")


def _party(
    campaign_access: CampaignAccess, plan: dict[str, Any], count: int, began: datetime
) -> list[Character]:
    """The demo's characters, as they were created, over and over."""
    campaign = campaign_access.campaign
    invitation = campaigns.invite(campaign_access)
    players = [campaigns.join(_user("player"), invitation) for _ in range(min(PLAYERS, count))]
    files = [parse_character(part["file"]) for part in plan["characters"]]
    people = [file for file in files if file.kind != "ship"]
    made = []
    for number, player, file in zip(range(1, count + 1), cycle(players), cycle(people)):
        draft = replace(draft_of(campaign.game, file), name=f"{file.name} {number}")
        character = characters.create_from(
            draft, owner=player.user, campaign=campaign, own_rules_id=campaign.rules_id
        )
        asked = requests.submit_draft(player.to_character(character), ask_waiver=True)
        approvals.approve(
            campaign_access, asked.pk, approvals.stamp_of(asked), waive=asked.quote["problems"]
        )
        made.append(character.pk)
    campaign.characters.update(created_at=began)
    campaign.entries.update(created_at=began)
    campaign.requests.update(created_at=began, decided_at=began, unread=False)
    found = campaign.characters.select_related("campaign", "owner").in_bulk()
    return [found[pk] for pk in made]


def homebrew_for(game: Ruleset, count: int) -> Iterator[Entry]:
    """Renamed copies of the book's entries, with the kinds mixed as they are in the book."""
    guide = game.homebrew
    book = [entry for entry in game.stock if entry.brewable and entry.id not in guide.reserved]
    Random(game.key).shuffle(book)
    for number, entry in enumerate(islice(cycle(book), count), 1):
        key = guide.key_for(entry, f"house-{entry.kind}-{number}")
        yield entry.model_copy(update={"key": key, "name": f"{entry.name[:80]} Mk {number}"})


def _revisions(
    campaign_access: CampaignAccess, sizes: Sizes, began: datetime
) -> list[RulesRevision]:
    """Each revision after the first keeps the homebrew before it, and adds an equal share."""
    campaign = campaign_access.campaign
    brewed = homebrew_for(campaign.game, sizes.homebrew)
    everything = record_rules(
        campaign.game.rules(campaign.rules.options, brewed), campaign_access.user
    )
    rows = list(everything.homebrew.order_by("pk").only("pk"))
    everything.delete()
    RulesRevision.objects.filter(pk=campaign.rules_id).update(created_at=began)
    revisions = [campaign.rules]
    gap = (timezone.now() - began) / sizes.revisions
    for number in range(1, sizes.revisions):
        revision = RulesRevision.objects.create(
            ruleset=campaign.ruleset,
            previous=revisions[-1],
            number=number + 1,
            options=campaign.rules.options,
            reason="More homebrew.",
            author=campaign_access.user,
            created_at=began + gap * number,
        )
        _hold(revision, rows[: len(rows) * number // (sizes.revisions - 1)])
        revisions.append(revision)
    campaign.rules = revisions[-1]
    campaign.save(update_fields=["rules"])
    return revisions


def _hold(revision: RulesRevision, rows: list[Homebrew]) -> None:
    """In SQL, since the ORM takes many seconds over 300,000 links."""
    if not rows:
        return
    with connection.cursor() as cursor:
        cursor.execute(
            """
            INSERT INTO characters_rulesrevision_homebrew (rulesrevision_id, homebrew_id)
            SELECT revision.id, homebrew.id
            FROM characters_rulesrevision revision, characters_homebrew homebrew
            WHERE revision.id = %s AND homebrew.id BETWEEN %s AND %s
            """,
            [revision.pk.hex, rows[0].pk, rows[-1].pk],
        )


def _game_sessions(
    campaign_access: CampaignAccess, count: int, began: datetime
) -> list[GameSession]:
    moments = [began + timedelta(weeks=number) for number in range(1, count + 1)]
    return GameSession.objects.bulk_create(
        GameSession(
            campaign=campaign_access.campaign,
            key=uuid.uuid4().hex,
            date=moment.date(),
            title=f"The Long Haul, part {number}",
            recap=PROSE * 8,
            gm_notes=PROSE * 2,
            created_at=moment,
        )
        for number, moment in enumerate(moments, 1)
    )


def _ledger(careers: list[Career], occasions: list[Occasion], entries: int) -> None:
    """Two entries in three are a game session's awards. The rest are mostly advances."""
    dice = Random(0)
    marks = []
    for number, occasion in enumerate(occasions):
        share = max(entries, 0) // (len(occasions) - number)
        entries -= share
        present = dice.sample(careers, min(share - share // 3, len(careers)))
        for career in careers:
            mark = Attendance(character=career.character, present=career in present)
            mark.game_session = occasion.game_session
            marks.append(mark)
        for career in present:
            career.award(occasion)
        for career in islice(cycle(present), share - len(present)):
            career.advance_or_earn(occasion, dice)
    Attendance.objects.bulk_create(marks, BATCH)
    save_careers(careers)


def _sample_rolls(character: Character) -> list[dict[str, Any]]:
    """The fields of some real rolls, which are then taken away again."""
    assert character.owner is not None
    character_access = access.to_character(character.owner, character.pk)
    asked = script(character.game, "demo/record.json")[0]["rolls"][0]
    dice = Random(0)
    with transaction.atomic():
        for _ in range(12):
            play.act(character_access, asked["action"], Params(asked), dice=dice)
        events = PlayEvent.objects.filter(character=character).exclude(roll=None)
        found = [
            {"action": event.action, "note": event.note, "rolled": asdict(event.roll.rolled)}
            for event in events
            if event.roll
        ]
        transaction.set_rollback(True)
    return found


def _rolls(
    party: list[Character], samples: list[dict[str, Any]], count: int, began: datetime
) -> None:
    """Each roll has the event that a real one leaves."""
    gap = (timezone.now() - began) / max(count, 1)
    for start in range(0, count, BATCH):
        rolls = []
        events = []
        for number in range(start, min(start + BATCH, count)):
            character = party[number % len(party)]
            sample = samples[number % len(samples)]
            common = {
                "character_id": character.pk,
                "actor_id": character.owner_id,
                "created_at": began + gap * number,
            }
            roll = Roll(campaign_id=character.campaign_id, **common, **sample["rolled"])
            rolls.append(roll)
            events.append(
                PlayEvent(
                    key=roll.pk.hex,
                    action=sample["action"],
                    note=sample["note"],
                    roll_id=roll.pk,
                    **common,
                )
            )
        Roll.objects.bulk_create(rolls)
        PlayEvent.objects.bulk_create(events)


def _journal(campaign_access: CampaignAccess, count: int) -> None:
    kinds = cycle(kinds_of(campaign_access.campaign.game).values())
    JournalEntry.objects.bulk_create(
        JournalEntry(
            campaign=campaign_access.campaign,
            kind=kind.key,
            name=f"Outpost {number}",
            body=PROSE * 4,
            data={field.key: None if field.choices else [] for field in kind.fields},
            gm_only=number % 5 == 0,
        )
        for number, kind in zip(range(1, count + 1), kinds, strict=False)
    )
