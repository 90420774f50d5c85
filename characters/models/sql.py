"""The few queries that nearly every request makes, written out.

Building a query with the ORM costs several times more than running it, and a sheet needs ten.
These run unchanged on PostgreSQL and SQLite.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from characters.models import Campaign, Character

M = TypeVar("M", bound=Model)
MOST_IDS = 150  # each is sent five times, and old SQLite takes 999 parameters

# Rows of one shape: part, character, order, four texts and three numbers.
_SHEETS = """
SELECT 'trait', character_id, position, kind, key, detail, note, rank, created_rank, id
FROM characters_trait WHERE character_id IN ({ids})
UNION ALL
SELECT 'gear', character_id, position, key, name, '', note, quantity, price,
       CASE WHEN equipped THEN 1 ELSE 0 END
FROM characters_gear WHERE character_id IN ({ids})
"""
_LEDGERS = """
UNION ALL
SELECT 'sum', character_id, 0, currency, '', '', '', CAST(SUM(amount) AS BIGINT), 0, 0
FROM characters_ledgerline WHERE character_id IN ({ids}) AND currency > ''
GROUP BY character_id, currency
UNION ALL
SELECT 'reserved', payer_id, 0, CAST(cost AS TEXT), '', '', '', 0, 0, 0
FROM characters_advancerequest WHERE payer_id IN ({ids}) AND status = 'pending'
UNION ALL
SELECT 'named', character_id, MAX(sequence), kind, name, '', '', COUNT(*), 0, 0
FROM characters_ledgerentry entry
WHERE character_id IN ({ids}) AND NOT (name = '') AND id <> {without}
  AND NOT EXISTS (SELECT 1 FROM characters_ledgerentry undo WHERE undo.reverses_id = entry.id)
GROUP BY character_id, kind, name
"""
_WAITING = """
SELECT COUNT(*) FROM (
  SELECT request.id FROM characters_advancerequest request
  JOIN characters_membership member ON member.campaign_id = request.campaign_id
  WHERE member.user_id = %s AND member.role = 'gm' AND member.left_at IS NULL
    AND request.status = 'pending'
  UNION ALL
  SELECT id FROM characters_advancerequest WHERE requested_by_id = %s AND unread
  UNION ALL
  SELECT NULL FROM characters_notice WHERE user_id = %s
) waiting
"""
_LAST_ACTION = """
SELECT event.id, event.actor_id, event.action, roll.gm_only,
       CASE WHEN event.note = '' THEN roll.label || ': ' || roll.summary ELSE event.note END
FROM characters_playevent event LEFT JOIN characters_roll roll ON roll.id = event.roll_id
WHERE event.character_id = %s AND event.undoable ORDER BY event.id DESC LIMIT 1
"""
_RECENT_ACTIONS = f"""
SELECT 'undoable', latest.* FROM ({_LAST_ACTION}) latest
UNION ALL
SELECT 'newest', latest.* FROM (
  SELECT event.id, event.actor_id, event.action, roll.gm_only, event.note
  FROM characters_playevent event LEFT JOIN characters_roll roll ON roll.id = event.roll_id
  WHERE event.character_id = %s AND event.undone_at IS NULL ORDER BY event.id DESC LIMIT 1
) latest
"""
_COUNTERS = """
SELECT CAST(id AS TEXT), revision, play_counter, visibility FROM characters_character
WHERE campaign_id = %s AND status IN ('active', 'draft') AND deleted_at IS NULL ORDER BY id
"""
_MEMBERSHIP = """
SELECT {columns}, member.role FROM characters_membership member
JOIN characters_campaign campaign ON campaign.id = member.campaign_id
WHERE member.campaign_id = %s AND member.user_id = %s AND member.left_at IS NULL
"""
_CHARACTERS = """
SELECT {columns}, member.role FROM characters_character one
LEFT JOIN characters_campaign campaign ON campaign.id = one.campaign_id
LEFT JOIN characters_membership member
  ON member.campaign_id = one.campaign_id AND member.user_id = %s AND member.left_at IS NULL
WHERE {which}
"""
_OTHERS = "one.status = 'active' AND one.deleted_at IS NULL AND one.kind <> 'npc' AND one.id <> %s"
_SAME_PARTY = """one.campaign_id = %s AND NOT EXISTS (
  SELECT 1 FROM characters_character pilot
  WHERE pilot.id = one.parent_id AND pilot.kind = 'npc' AND pilot.id <> %s
)"""
_PILOT_OR_SHIP = "one.campaign_id IS NULL AND (one.id = %s OR one.parent_id = %s)"


def _rows(sql: str, parameters: Sequence[object]) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)  # type: ignore[arg-type]
        return list(cursor.fetchall())


def _marks(ids: Sequence[UUID]) -> str:
    return ", ".join(["%s"] * len(ids))


def sheet_rows(
    ids: Sequence[UUID], *, ledgers: bool, without: int = 0
) -> Iterator[tuple[Any, ...]]:
    """Traits and gear, and with `ledgers` the sums and summaries, as one consistent reading.

    `without` is a ledger entry to leave out of the summary.
    """
    template = _SHEETS + (_LEDGERS if ledgers else "") + "ORDER BY 3, 10"
    for start in range(0, len(ids), MOST_IDS):
        batch = ids[start : start + MOST_IDS]
        sql = template.format(ids=_marks(batch), without=int(without))
        for part, pk, *rest in _rows(sql, [pk.hex for pk in batch] * template.count("{ids}")):
            yield part, pk if isinstance(pk, UUID) else UUID(pk), *rest


def waiting_count(user_id: int) -> int:
    """Requests for a user to decide, and answers and notices that they have not read."""
    return int(_rows(_WAITING, [user_id] * 3)[0][0])


class LastAction(NamedTuple):
    pk: int
    actor_id: int
    action: str
    secret: bool
    note: str | None


class RecentActions(NamedTuple):
    undoable: LastAction | None = None  # what Undo would take back
    newest: LastAction | None = None  # the latest that stands, even if it changed nothing


def recent_actions(character_id: UUID) -> RecentActions:
    rows = _rows(_RECENT_ACTIONS, [character_id.hex, character_id.hex])
    return RecentActions(**{which: LastAction(*action) for which, *action in rows})


def last_action(character_id: UUID) -> LastAction | None:
    """What Undo would take back."""
    return next(map(LastAction._make, _rows(_LAST_ACTION, [character_id.hex])), None)


def sheet_counters(campaign_id: UUID) -> list[tuple[Any, ...]]:
    """Something here changes whenever a sheet at a campaign's table does."""
    return _rows(_COUNTERS, [campaign_id.hex])


@cache
def _columns(alias: str, model: type[Model]) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.concrete_fields)


@cache
def _converters(model: type[Model], vendor: str) -> list[tuple[int, Any, Callable[..., Any]]]:
    """What the ORM would do to each column: JSON, and on SQLite dates, ids and booleans."""
    connection, found = connections[DEFAULT_DB_ALIAS], []
    for place, field in enumerate(model._meta.concrete_fields):
        column = field.get_col(model._meta.db_table)
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(
            connection
        ):
            found.append((place, column, convert))
    return found


def _instance(model: type[M], stored: Sequence[Any]) -> M:
    connection, values = connections[DEFAULT_DB_ALIAS], list(stored)
    for place, column, convert in _converters(model, connection.vendor):
        values[place] = convert(values[place], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, (), values)


def row_with_id(model: type[M], pk: UUID) -> M | None:
    meta = model._meta
    sql = f'SELECT {_columns("one", model)} FROM {meta.db_table} one WHERE "{meta.pk.column}" = %s'
    for row in _rows(sql, [pk.hex]):
        return _instance(model, row)
    return None


def membership(campaign_id: UUID, user_id: int) -> tuple[Campaign, str] | None:
    """A campaign and a user's role in it, unless the user is not a member."""
    sql = _MEMBERSHIP.format(columns=_columns("campaign", Campaign))
    for *campaign, role in _rows(sql, [campaign_id.hex, user_id]):
        return _instance(Campaign, campaign), role
    return None


def characters(
    ids: Sequence[UUID], user_id: int = 0, *, lock: bool = False
) -> list[tuple[Character, str | None]]:
    """Characters in id order with their campaigns, and a user's role in each campaign."""
    if not ids:
        return []
    which = f"one.id IN ({_marks(ids)}) ORDER BY one.id"
    assert connections[DEFAULT_DB_ALIAS].in_atomic_block or not lock
    if lock and connections[DEFAULT_DB_ALIAS].features.has_select_for_update:
        which += " FOR NO KEY UPDATE OF one"
    return _characters(which, user_id, ids)


def companions(character: Character) -> list[Character]:
    """The rest of the party and its ships. Outside a campaign, a pilot and the pilot's ships."""
    pk, campaign = character.pk, character.campaign_id
    which = f"{_OTHERS} AND {_SAME_PARTY if campaign else _PILOT_OR_SHIP} ORDER BY one.created_at"
    return [
        one for one, _ in _characters(which, 0, [pk, campaign or character.parent_id or pk, pk])
    ]


def _characters(
    which: str, user_id: int, ids: Sequence[UUID]
) -> list[tuple[Character, str | None]]:
    columns = f"{_columns('one', Character)}, {_columns('campaign', Campaign)}"
    sql = _CHARACTERS.format(columns=columns, which=which)
    own, found = len(Character._meta.concrete_fields), []
    for row in _rows(sql, [user_id, *(pk.hex for pk in ids)]):
        character = _instance(Character, row[:own])
        if row[own] is not None:
            character.campaign = _instance(Campaign, row[own:-1])
        found.append((character, row[-1]))
    return found
