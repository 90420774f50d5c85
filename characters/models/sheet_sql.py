"""What is going on around a sheet, in one query. It is written out as those in `sql.py` are."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections

from characters.models import Character
from characters.models.sql import fetch_rows

# Rows of one shape: the part, an id, and for an action the rest of a `LastAction`.
_GOINGS_ON = """
SELECT 'undoable', latest.* FROM (
  SELECT event.id, event.actor_id, event.action, roll.gm_only,
         CASE WHEN event.note = '' THEN roll.label || ': ' || roll.summary ELSE event.note END,
         event.attack_id, event.by_table
  FROM characters_playevent event LEFT JOIN characters_roll roll ON roll.id = event.roll_id
  WHERE event.character_id = %(sheet)s AND event.undoable ORDER BY event.id DESC LIMIT 1
) latest
UNION ALL
SELECT 'newest', latest.* FROM (
  SELECT event.id, event.actor_id, event.action, roll.gm_only, event.note, event.attack_id,
         event.by_table
  FROM characters_playevent event LEFT JOIN characters_roll roll ON roll.id = event.roll_id
  WHERE event.character_id = %(sheet)s AND event.undone_at IS NULL ORDER BY event.id DESC LIMIT 1
) latest
UNION ALL
SELECT 'attack', id, NULL, NULL, NULL, NULL, NULL, NULL FROM characters_loggedattack
WHERE {holder} = %(holder)s AND waiting
UNION ALL
SELECT 'attack', id, NULL, NULL, NULL, NULL, NULL, NULL FROM (
  SELECT id, updated_at, waiting FROM characters_loggedattack WHERE {holder} = %(holder)s
  ORDER BY id DESC LIMIT 20
) latest WHERE updated_at > %(since)s AND NOT waiting
UNION ALL
SELECT 'call', NULL, NULL, NULL, NULL, NULL, NULL, NULL FROM characters_rollcall
WHERE campaign_id = %(holder)s AND closed_at IS NULL
UNION ALL
SELECT 'request', NULL, NULL, NULL, NULL, NULL, NULL, NULL FROM characters_advancerequest
WHERE character_id = %(sheet)s AND (status = 'pending' OR unread)
"""


class LastAction(NamedTuple):
    pk: int
    actor_id: int
    action: str
    secret: bool
    note: str | None
    attack_id: int | None = None
    by_table: bool = False


class GoingsOn(NamedTuple):
    undoable: LastAction | None = None  # what Undo would take back
    newest: LastAction | None = None  # the latest that stands, even if it changed nothing
    live_attacks: Sequence[int] = ()  # the ids of those that wait, and of the latest if recent
    has_calls: bool = False  # whether its campaign has any open call for a roll
    has_requests: bool = False  # whether any of its requests waits, or has an unread answer


def goings_on(character: Character, since: datetime) -> GoingsOn:
    """An attack is recent if it has changed `since` then."""
    holder = "campaign_id" if character.campaign_id else "character_id"
    parameters = {
        "sheet": character.pk.hex,
        "holder": (character.campaign_id or character.parent_id or character.pk).hex,
        "since": connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value(since),
    }
    rows = fetch_rows(_GOINGS_ON.format(holder=holder), parameters)
    parts = {part for part, *_ in rows}
    actions = {part: LastAction(*rest) for part, *rest in rows if part in ("undoable", "newest")}
    return GoingsOn(
        undoable=actions.get("undoable"),
        newest=actions.get("newest"),
        live_attacks=[pk for part, pk, *_ in rows if part == "attack"],
        has_calls="call" in parts,
        has_requests="request" in parts,
    )
