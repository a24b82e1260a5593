"""Building and compiling a queryset takes Django far longer than a database takes to answer it.

Hence:

    @prepared
    def _posts_after(thread: int, number: int) -> QuerySet[Post]:
        return Post.objects.filter(thread=thread, remote_id__gt=number)

The function runs once, on placeholders, and its SQL then serves every call. So it may only hand its
arguments to the ORM, and must use nothing else that changes, such as the time.
It leans on Django's compiler, which is not public: its tests must pass before Django's pin is moved.
"""

import copy
from collections.abc import Callable, Hashable, Iterator
from datetime import datetime
from functools import lru_cache, wraps
from itertools import count
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Expression, QuerySet

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

# A list of another length needs other SQL.
MOST_SHAPES = 32
_FIELDS: dict[type, Any] = {
    int: models.BigIntegerField(),
    str: models.CharField(),
    datetime: models.DateTimeField(),
}


class _Placeholder(Expression):
    def __init__(self, rank: int, kind: type) -> None:
        super().__init__(_FIELDS[kind])
        self.rank = rank

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


def prepared(build: Callable[Arguments, "QuerySet[Any, Row]"]) -> Callable[Arguments, list[Row]]:
    """Each argument is None, an int, a str, a datetime, or a list of these. An empty list finds nothing."""

    @lru_cache(MOST_SHAPES)
    def compiled(*shapes: Any) -> tuple[Any, Any, str, list[Any]]:
        ranks = count()
        queryset: Any = build(*(_placeholders(shape, ranks) for shape in shapes))  # type: ignore[call-arg]
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        return queryset, compiler, *compiler.as_sql()

    @wraps(build)
    def rows(*arguments: Arguments.args, **named: Arguments.kwargs) -> list[Row]:
        if named:
            raise TypeError("A prepared query takes its arguments by position.")
        if [] in arguments:
            return []
        queryset, shared, sql, parameters = compiled(*map(_shape, arguments))
        given = [each for value in arguments for each in _flat(value)]
        compiler = copy.copy(shared)
        compiler.connection = connection = connections[DEFAULT_DB_ALIAS]
        values = [
            each.output_field.get_db_prep_value(given[each.rank], connection)
            if isinstance(each, _Placeholder)
            else each
            for each in parameters
        ]
        compiler.as_sql = lambda: (sql, values)
        fresh = queryset.all()
        fresh.query.get_compiler = lambda *_, **__: compiler
        return list(fresh)

    return rows


def _shape(value: object) -> Hashable:
    if isinstance(value, list):
        return tuple(map(_shape, value))
    return None if value is None else next(kind for kind in _FIELDS if isinstance(value, kind))


def _placeholders(shape: Any, ranks: Iterator[int]) -> Any:
    if isinstance(shape, tuple):
        return [_placeholders(each, ranks) for each in shape]
    return _Placeholder(next(ranks), shape) if shape else None


def _flat(value: object) -> list[object]:
    return value if isinstance(value, list) else [] if value is None else [value]
