"""Writes as SQL, for where the ORM would take several times as long.

These are the updates that nearly every edit makes, and inserts, copies and deletes of thousands of
rows. Each runs on PostgreSQL and SQLite, and is tested against its ORM equivalent.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import repeat
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections, models
from django.db.models import F, Model, QuerySet, Value

Values = Mapping[str, Any]  # plain values by the name of their field, with ids for related rows

_LIST_HOMEBREW = """
INSERT INTO characters_rulesrevision_homebrew (rulesrevision_id, homebrew_id) VALUES (%s, %s)
"""
_SHARE_HOMEBREW = """
INSERT INTO characters_rulesrevision_homebrew (rulesrevision_id, homebrew_id)
SELECT revision.id, listed.homebrew_id
FROM characters_rulesrevision revision, characters_rulesrevision_homebrew listed
WHERE listed.rulesrevision_id = %s AND revision.id IN ({marks})
ORDER BY revision.id, listed.homebrew_id
"""
_COPY_HOMEBREW = """
INSERT INTO characters_rulesrevision_homebrew (rulesrevision_id, homebrew_id)
SELECT %s, homebrew_id FROM characters_rulesrevision_homebrew WHERE rulesrevision_id = %s
"""
# Fields whose values go to the database as they are.
_PLAIN = (models.CharField, models.IntegerField, models.BooleanField)


def reserve_ids(model: type[Model], count: int) -> list[int]:
    """Rising ids for rows that this transaction inserts before any other of the model."""
    connection = connections[DEFAULT_DB_ALIAS]
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)",
                [table, count],
            )
            return sorted(pk for (pk,) in cursor.fetchall())
        # The transaction holds SQLite's one write lock, so nobody else can take these.
        cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        last = cursor.fetchone()[0] or 0
    return list(range(last + 1, last + 1 + count))


def insert(model: type[Model], rows: Sequence[dict[str, Any]], **shared: Any) -> None:
    """As `bulk_create`, for rows that all name the same fields, by attribute: `entry_id`.

    A field that they do not name takes its `shared` value, or else its default.
    """
    if not rows:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    columns = {}
    for field in model._meta.concrete_fields:
        prepare = partial(field.get_db_prep_save, connection=connection)
        if field.attname in rows[0]:
            values = [row[field.attname] for row in rows]
            columns[field.column] = _prepared(field, values, prepare)
        elif not field.primary_key:
            value = shared.get(field.attname, field.get_default())
            columns[field.column] = [prepare(value)] * len(rows)
    names = ", ".join(connection.ops.quote_name(str(column)) for column in columns)
    target = f"{model._meta.db_table} ({names})"
    tuples = zip(*columns.values(), strict=True)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in tuples:
                    copy.write_row(row)
        else:
            marks = _marks(len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", list(tuples))


def _prepared(field: Any, values: list[Any], prepare: Callable[[Any], Any]) -> list[Any]:
    """A column's values as the database takes them. A value that repeats is converted once."""
    stored_as = field.target_field if field.is_relation else field
    if isinstance(stored_as, _PLAIN):
        return values
    if not isinstance(stored_as, models.JSONField):
        prepare = cache(prepare)
    return [prepare(value) for value in values]


def update_rows(model: type[Model], values: Values, where: Values) -> int:
    """As `model.objects.filter(**where).update(**values)`, where nothing in `where` is None."""
    connection = connections[DEFAULT_DB_ALIAS]
    terms = []
    parameters = []
    for name, value in (*values.items(), *where.items()):
        field: Any = model._meta.get_field(name)
        terms.append(f'"{field.column}" = %s')
        parameters.append(field.get_db_prep_save(value, connection))
    changes = ", ".join(terms[: len(values)])
    condition = " AND ".join(terms[len(values) :])
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {model._meta.db_table} SET {changes} WHERE {condition}", parameters)
        return int(cursor.rowcount)


def save_fields(row: Model, *names: str) -> None:
    """As `row.save(update_fields=names)`."""
    if not names:
        return
    values = {name: row.serializable_value(name) for name in names}
    if not update_rows(type(row), values, {row._meta.pk.name: row.pk}):
        raise DatabaseError(f"The {row._meta.verbose_name} to be saved has gone.")


def copy_rows(rows: QuerySet[Any], **changed: Any) -> None:
    """Insert a copy of each row, in their order. `changed` gives values or expressions by field."""
    connection = connections[DEFAULT_DB_ALIAS]
    meta = rows.model._meta
    fields = [
        field for field in meta.concrete_fields if field.name in changed or not field.primary_key
    ]
    selected = []
    for field in fields:
        source = changed.get(field.name, F(field.attname))
        if not hasattr(source, "resolve_expression"):
            source = Value(source, getattr(field, "target_field", field))
        selected.append(source)
    select, parameters = rows.values_list(*selected).query.sql_with_params()
    quote = connection.ops.quote_name
    columns = ", ".join(quote(field.attname) for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {quote(meta.db_table)} ({columns}) {select}", parameters)


def set_each(model: type[Model], name: str, values: Mapping[int, Any]) -> None:
    """As `bulk_update` of one field. `values` holds each row's new value, by the row's id."""
    connection = connections[DEFAULT_DB_ALIAS]
    (field,) = (field for field in model._meta.concrete_fields if field.name == name)
    quote = connection.ops.quote_name
    update = f"UPDATE {quote(model._meta.db_table)} SET {quote(field.attname)} = %s WHERE id = %s"
    with connection.cursor() as cursor:
        pairs = [(field.get_db_prep_save(value, cursor.db), pk) for pk, value in values.items()]
        cursor.executemany(update, pairs)


def delete_rows(rows: QuerySet[Any]) -> None:
    """As `rows.delete()`, for rows that nothing refers to. The ORM would load each to check."""
    connection = connections[DEFAULT_DB_ALIAS]
    select, parameters = rows.values("pk").query.sql_with_params()
    table = connection.ops.quote_name(rows.model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE id IN ({select})", parameters)


def list_homebrew(revision_id: UUID, homebrew_ids: Iterable[int]) -> None:
    """As `revision.homebrew.add(*homebrew_ids)`, for a revision that lists none yet."""
    key = revision_id.hex
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(_LIST_HOMEBREW, [(key, pk) for pk in homebrew_ids])


def copy_homebrew(source: UUID, target: UUID) -> None:
    """List one rules revision's homebrew in another, which lists none yet."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_COPY_HOMEBREW, [target.hex, source.hex])


def share_homebrew(source: UUID, targets: Sequence[UUID]) -> None:
    """As `copy_homebrew`, for many revisions at once."""
    statement = _SHARE_HOMEBREW.format(marks=_marks(len(targets)))
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, [pk.hex for pk in (source, *targets)])


def _marks(count: int) -> str:
    return ", ".join(repeat("%s", count))
