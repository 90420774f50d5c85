"""Copying and changing many rows in the database itself, since building each in Python is slow."""

from collections.abc import Mapping
from typing import Any

from django.db import connection
from django.db.models import F, Model, QuerySet, Value


def copy_rows(rows: QuerySet[Any], **changed: Any) -> None:
    """Insert a copy of each row, in their order. `changed` gives values or expressions by field."""
    table = rows.model._meta
    fields = [
        field for field in table.concrete_fields if field.name in changed or not field.primary_key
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
        cursor.execute(f"INSERT INTO {quote(table.db_table)} ({columns}) {select}", parameters)


def set_each(model: type[Model], name: str, values: Mapping[int, Any]) -> None:
    """Give one field of many rows, by their ids, a value each. `bulk_update` takes far longer."""
    (field,) = (field for field in model._meta.concrete_fields if field.name == name)
    quote = connection.ops.quote_name
    update = f"UPDATE {quote(model._meta.db_table)} SET {quote(field.attname)} = %s WHERE id = %s"
    with connection.cursor() as cursor:
        pairs = [(field.get_db_prep_save(value, cursor.db), pk) for pk, value in values.items()]
        cursor.executemany(update, pairs)


def delete_rows(rows: QuerySet[Any]) -> None:
    """For rows that nothing refers to. The ORM would load each one to make sure."""
    select, parameters = rows.values("pk").query.sql_with_params()
    table = connection.ops.quote_name(rows.model._meta.db_table)
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE id IN ({select})", parameters)
