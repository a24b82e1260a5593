"""Saving many changed rows in one statement."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model


def save_all(rows: Collection[Model], names: Sequence[str]) -> None:
    """As `bulk_update`, without the CASE that it builds for each row and column."""
    if not rows:
        return
    options: Any = next(iter(rows))._meta
    fields, quoted = [options.get_field(name) for name in names], connection.ops.quote_name
    columns = ", ".join(f"{quoted(field.column)} = %s" for field in fields)
    with connection.cursor() as cursor:
        values = [
            [*(each.get_db_prep_save(getattr(row, each.attname), cursor.db) for each in fields), row.pk]
            for row in rows
        ]
        cursor.executemany(f"UPDATE {quoted(options.db_table)} SET {columns} WHERE id = %s", values)
