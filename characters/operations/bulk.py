"""Thousands of rows written at once. `bulk_create` spends ten times as long on each."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models

_PLAIN = (models.CharField, models.IntegerField, models.BooleanField)


def reserve_ids(model: type[models.Model], count: int) -> list[int]:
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


def insert(model: type[models.Model], rows: Sequence[dict[str, Any]], **shared: Any) -> None:
    """Rows all name the same fields. Any other takes its `shared` value, or else its default.

    Fields go by their attribute names, such as `entry_id`.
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
            marks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {target} VALUES ({marks})", list(tuples))


def _prepared(field: Any, values: list[Any], prepare: Callable[[Any], Any]) -> list[Any]:
    stored_as = field.target_field if field.is_relation else field
    if isinstance(stored_as, _PLAIN):
        return values
    if not isinstance(stored_as, models.JSONField):
        prepare = cache(prepare)
    return [prepare(value) for value in values]
