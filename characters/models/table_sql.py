"""The queries behind the table's polls, written out for the same reason as those in `sql.py`."""

import json
from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import UUID

from characters.models import Character
from characters.models.sql import fetch_rows

_COUNTERS = """
SELECT member.role, campaign.play_counter, CAST(campaign.rules_id AS TEXT),
       CAST(one.id AS TEXT), one.revision, one.play_counter, one.visibility, one.owner_id
FROM characters_membership member
JOIN characters_campaign campaign ON campaign.id = member.campaign_id
LEFT JOIN characters_character one
  ON one.campaign_id = %s AND one.status = 'active' AND one.deleted_at IS NULL
WHERE member.campaign_id = %s AND member.user_id = %s AND member.left_at IS NULL
"""
_ROLLS = """
SELECT CAST(roll.id AS TEXT), roll.created_at, roll.label, roll.summary, roll.real, roll.gm_only,
       roll.amended_at IS NOT NULL,
       (SELECT COUNT(*) > 0 AND COUNT(*) = COUNT(undone_at)
        FROM characters_playevent WHERE roll_id = roll.id),
       {confidant}, one.name, one.kind, CAST(one.former_names AS TEXT)
FROM characters_roll roll JOIN characters_character one ON one.id = roll.character_id
WHERE roll.campaign_id = %s {seen}
  AND (SELECT COUNT(attack_id) FROM characters_playevent WHERE roll_id = roll.id) = 0
ORDER BY roll.created_at DESC LIMIT {limit}
"""
# The one player who may see a GM-only roll: whoever made it, on a sheet that they play.
_CONFIDANT = """CASE WHEN one.owner_id = roll.actor_id
  OR one.kind = 'ship' AND one.owner_id IS NULL AND one.parent_id IS NULL
     AND one.visibility = 'party'
THEN roll.actor_id END"""
_ATTACKS = """
SELECT id, created_at, CAST(updated_at AS TEXT) FROM characters_loggedattack
WHERE campaign_id = %s AND NOT waiting ORDER BY id DESC LIMIT {limit}
"""


def counters(campaign_id: UUID, user_id: int) -> list[tuple[Any, ...]]:
    """Rows in which something changes when a member's table does. A stranger gets none."""
    found = fetch_rows(_COUNTERS, [campaign_id.hex, campaign_id.hex, user_id])
    return sorted(found, key=lambda row: row[3] or "")


class RollLine(NamedTuple):
    """A roll as the log shows it. The last three fields are its character's."""

    id: str
    at: datetime
    label: str
    summary: str
    real: bool
    gm_only: bool
    amended: bool
    undone: bool
    confidant: int | None
    name: str
    kind: str
    former_names: str

    @property
    def pk(self) -> UUID:
        return UUID(self.id)

    def is_seen_by(self, player_id: int) -> bool:
        """As `access.visible_rolls` has it, for a member who is no GM."""
        return not self.gm_only or self.confidant == player_id

    @property
    def is_for_gms_alone(self) -> bool:
        return self.gm_only and self.confidant is None

    @property
    def roller(self) -> str:
        names = json.loads(self.former_names)
        if self.name and not names:
            return self.name
        return Character(name=self.name, kind=self.kind, former_names=names).name_at(self.at)


def latest_rolls(campaign_id: UUID, *, for_gms: bool, limit: int) -> list[RollLine]:
    """All of them, or those that any player may see. Steps of an attack are left out."""
    seen = "" if for_gms else f"AND (NOT roll.gm_only OR {_CONFIDANT} IS NOT NULL)"
    sql = _ROLLS.format(confidant=_CONFIDANT, seen=seen, limit=int(limit))
    return [RollLine(pk, _aware(at), *rest) for pk, at, *rest in fetch_rows(sql, [campaign_id.hex])]


class AttackLine(NamedTuple):
    pk: int
    at: datetime
    version: str


def latest_attacks(campaign_id: UUID, *, limit: int) -> list[AttackLine]:
    """Those that have ended, whoever may see them."""
    found = fetch_rows(_ATTACKS.format(limit=int(limit)), [campaign_id.hex])
    return [AttackLine(pk, _aware(at), version) for pk, at, version in found]


def _aware(moment: datetime) -> datetime:
    """SQLite gives times in UTC, without saying so."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
