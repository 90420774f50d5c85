"""The few queries that nearly every request makes, written out.

Building a query with the ORM costs several times more than running it, and a sheet needs ten.
These run unchanged on PostgreSQL and SQLite, and each is tested against its ORM equivalent.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.expressions import RawSQL

from characters.models import AdvanceRequest, Campaign, Character, LoggedAttack

M = TypeVar("M", bound=Model)
MOST_IDS = 150  # each is sent five times, and old SQLite takes 999 parameters

# Rows of one shape: the part, the character, an order, four texts and three numbers. The part says
# what the other columns mean, and `characters.queries.builds` reads them accordingly.
_SHEETS = """
SELECT 'trait', character_id, position, kind, key, detail, note, rank, created_rank, id
FROM characters_trait WHERE character_id IN ({ids})
UNION ALL
SELECT 'gear', character_id, position, key, name, CAST(extras AS TEXT), note, quantity, price,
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
_RECENT_LABELS = """
SELECT label FROM characters_roll WHERE character_id = %s AND (NOT gm_only OR actor_id = %s)
ORDER BY created_at DESC LIMIT {most}
"""
_LATEST_EVENTS = """
SELECT id FROM characters_playevent WHERE character_id = %s ORDER BY id DESC LIMIT %s
"""
_PRESSED = """
SELECT 1 FROM characters_playevent WHERE character_id = %s AND key = %s
UNION ALL
SELECT 1 FROM characters_playkey WHERE subject = %s AND key = %s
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
_IN_PLAY = """
SELECT {columns} FROM characters_character one
WHERE one.campaign_id = %s AND one.status = 'active' AND one.deleted_at IS NULL
"""
_OPEN_REQUESTS = """
SELECT {columns} FROM characters_advancerequest one
WHERE one.character_id = %s AND (one.status = 'pending' OR one.unread AND one.requested_by_id = %s)
ORDER BY one.created_at
"""
_STANDING_ATTACKS = """
SELECT {columns} FROM characters_loggedattack one
WHERE one.id IN ({ids}) AND one.undone_at IS NULL ORDER BY one.id
"""
_OTHERS = "one.status = 'active' AND one.deleted_at IS NULL AND one.kind <> 'npc' AND one.id <> %s"
_SAME_PARTY = """one.campaign_id = %s AND NOT EXISTS (
  SELECT 1 FROM characters_character pilot
  WHERE pilot.id = one.parent_id AND pilot.kind = 'npc' AND pilot.id <> %s
)"""
_PILOT_OR_SHIP = "one.campaign_id IS NULL AND (one.id = %s OR one.parent_id = %s)"


def fetch_rows(
    sql: str, parameters: Sequence[object] | Mapping[str, object]
) -> list[tuple[Any, ...]]:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, parameters)  # type: ignore[arg-type]
        return list(cursor.fetchall())


def _marks(ids: Sequence[object]) -> str:
    return ", ".join(["%s"] * len(ids))


def sheet_rows(
    ids: Sequence[UUID], *, ledgers: bool, without: int = 0
) -> Iterator[tuple[Any, ...]]:
    """Traits and gear, and with `ledgers` the sums and summaries, as one consistent reading.

    `without` is a ledger entry to leave out of the summary.
    """
    template = _SHEETS
    if ledgers:
        template += _LEDGERS
    template += "ORDER BY 3, 10"  # by order, and then for traits by id
    for start in range(0, len(ids), MOST_IDS):
        batch = ids[start : start + MOST_IDS]
        sql = template.format(ids=_marks(batch), without=int(without))
        parameters = [pk.hex for pk in batch] * template.count("{ids}")
        for part, pk, *rest in fetch_rows(sql, parameters):
            if not isinstance(pk, UUID):  # SQLite gives text
                pk = UUID(pk)
            yield part, pk, *rest


def waiting_count(user_id: int) -> int:
    """Requests for a user to decide, and answers and notices that they have not read."""
    [(count,)] = fetch_rows(_WAITING, [user_id, user_id, user_id])
    return int(count)


def recent_labels(character_id: UUID, user_id: int, most: int = 100) -> list[str]:
    """Of a character's latest rolls, leaving out those that someone else made in secret."""
    rows = fetch_rows(_RECENT_LABELS.format(most=int(most)), [character_id.hex, user_id])
    return [label for (label,) in rows]


def latest_events(character_id: UUID, count: int) -> RawSQL:
    """A subquery for the ids of a character's latest lines in the log."""
    return RawSQL(_LATEST_EVENTS, [character_id.hex, count])


def was_pressed(character_id: UUID, key: str) -> bool:
    """Whether a sheet has taken the press with this key, with or without a line in its log."""
    return bool(fetch_rows(_PRESSED, [character_id.hex, key] * 2))


@cache
def _columns(alias: str, model: type[Model]) -> str:
    return ", ".join(f'{alias}."{field.column}"' for field in model._meta.concrete_fields)


@cache
def _converters(model: type[Model], vendor: str) -> list[tuple[int, Any, Callable[..., Any]]]:
    """What the ORM would do to each column: JSON, and on SQLite dates, ids and booleans."""
    connection = connections[DEFAULT_DB_ALIAS]
    found = []
    for place, field in enumerate(model._meta.concrete_fields):
        column = field.get_col(model._meta.db_table)
        of_database = connection.ops.get_db_converters(column)
        of_field = column.get_db_converters(connection)
        for convert in of_database + of_field:
            found.append((place, column, convert))
    return found


def _instance(model: type[M], stored: Sequence[Any]) -> M:
    """The model's object for a row of all its columns."""
    connection = connections[DEFAULT_DB_ALIAS]
    values = list(stored)
    for place, column, convert in _converters(model, connection.vendor):
        values[place] = convert(values[place], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, (), values)


def _locking(lock: bool) -> str:
    """What ends a query that locks the rows of `one`. On SQLite the transaction is the lock."""
    connection = connections[DEFAULT_DB_ALIAS]
    assert connection.in_atomic_block or not lock
    if lock and connection.features.has_select_for_update:
        return " FOR NO KEY UPDATE OF one"
    return ""


def row_with_id(model: type[M], pk: UUID, *, lock: bool = False) -> M | None:
    """As `model.objects.filter(pk=pk).first()`."""
    meta = model._meta
    sql = f'SELECT {_columns("one", model)} FROM {meta.db_table} one WHERE "{meta.pk.column}" = %s'
    for row in fetch_rows(sql + _locking(lock), [pk.hex]):
        return _instance(model, row)
    return None


def membership(campaign_id: UUID, user_id: int) -> tuple[Campaign, str] | None:
    """A campaign and a user's role in it, unless the user is not a member."""
    sql = _MEMBERSHIP.format(columns=_columns("campaign", Campaign))
    for *campaign, role in fetch_rows(sql, [campaign_id.hex, user_id]):
        return _instance(Campaign, campaign), role
    return None


def characters(
    ids: Sequence[UUID], user_id: int = 0, *, lock: bool = False
) -> list[tuple[Character, str | None]]:
    """Characters in id order with their campaigns, and a user's role in each campaign."""
    if not ids:
        return []
    which = f"one.id IN ({_marks(ids)}) ORDER BY one.id"
    return _characters(which + _locking(lock), user_id, ids)


def in_play_at(campaign: Campaign) -> list[Character]:
    """A campaign's characters, NPCs and ships that are in play, by name."""
    sql = _IN_PLAY.format(columns=_columns("one", Character))
    found = [_instance(Character, row) for row in fetch_rows(sql, [campaign.pk.hex])]
    for character in found:
        character.campaign = campaign
    return sorted(found, key=lambda character: (character.name, character.pk))


def open_requests(character: Character, user_id: int) -> list[AdvanceRequest]:
    """A character's requests that wait, and a user's own whose answers they have not read."""
    sql = _OPEN_REQUESTS.format(columns=_columns("one", AdvanceRequest))
    found = [_instance(AdvanceRequest, row) for row in fetch_rows(sql, [character.pk.hex, user_id])]
    for request in found:
        request.character = character
    return found


def standing_attacks(ids: Sequence[int]) -> list[LoggedAttack]:
    """Those of them that have not been undone, the oldest first."""
    if not ids:
        return []
    sql = _STANDING_ATTACKS.format(columns=_columns("one", LoggedAttack), ids=_marks(ids))
    return [_instance(LoggedAttack, row) for row in fetch_rows(sql, ids)]


def companions(character: Character) -> list[Character]:
    """The rest of the party and its ships. Outside a campaign, only its own ships or its pilot."""
    if character.campaign_id:
        together = _SAME_PARTY
        group = character.campaign_id
    else:
        together = _PILOT_OR_SHIP
        group = character.parent_id or character.pk
    which = f"{_OTHERS} AND {together} ORDER BY one.created_at"
    found = _characters(which, user_id=0, ids=[character.pk, group, character.pk])
    return [companion for companion, _ in found]


def _characters(
    which: str, user_id: int, ids: Sequence[UUID]
) -> list[tuple[Character, str | None]]:
    """`which` is the WHERE clause, and `ids` are its parameters."""
    columns = f"{_columns('one', Character)}, {_columns('campaign', Campaign)}"
    sql = _CHARACTERS.format(columns=columns, which=which)
    width = len(Character._meta.concrete_fields)
    found = []
    for *row, role in fetch_rows(sql, [user_id, *(pk.hex for pk in ids)]):
        character = _instance(Character, row[:width])
        if character.campaign_id:
            character.campaign = _instance(Campaign, row[width:])
        found.append((character, role))
    return found
