"""The updates that nearly every edit makes, written out for the reason that `statements` gives."""

from collections.abc import Mapping
from typing import Any

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.models import Model

Values = Mapping[str, Any]  # plain values by the name of their field, with ids for related rows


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
