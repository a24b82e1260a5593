"""Under a campaign's lock nobody else changes its rows, so what was read holds until its tables change.

Every statement is watched for that, so no caller has to remember to forget.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import connection

Owner = TypeVar("Owner")
Value = TypeVar("Value")


class _Kept(NamedTuple):
    # Held, so that no other object takes its id.
    owner: object
    value: Any


_Memory = dict["Remembered[Any, Any]", dict[int, _Kept]]
_memory: ContextVar[_Memory | None] = ContextVar("remembered rows", default=None)


class Remembered(Generic[Owner, Value]):
    """A function of one object, which reads these tables alone. Outside a lock, it reads them each time."""

    def __init__(self, load: Callable[[Owner], Value], tables: tuple[str, ...]) -> None:
        self._load, self.tables = load, tuple(f'"{table}"' for table in tables)

    def __call__(self, owner: Owner) -> Value:
        kept = (_memory.get() or {}).get(self, {}).get(id(owner))
        value: Value = kept.value if kept else self._load(owner)
        self.keep(owner, value)
        return value

    def keep(self, owner: Owner, value: Value) -> None:
        """For whoever has just written those very rows."""
        if (memory := _memory.get()) is not None:
            memory.setdefault(self, {})[id(owner)] = _Kept(owner, value)


def remembered(*tables: str) -> Callable[[Callable[[Owner], Value]], Remembered[Owner, Value]]:
    return partial(Remembered, tables=tables)


@contextmanager
def remembering() -> Iterator[None]:
    if _memory.get() is not None:
        yield
        return
    memory: _Memory = {}
    token = _memory.set(memory)
    try:
        with connection.execute_wrapper(partial(_forget_what_changes, memory)):
            yield
    finally:
        _memory.reset(token)


def _forget_what_changes(memory: _Memory, execute: Callable[..., Any], sql: str, *more: Any) -> Any:
    if sql.startswith("ROLLBACK"):
        memory.clear()
    elif not sql.startswith("SELECT"):
        for function in [each for each in memory if any(table in sql for table in each.tables)]:
            del memory[function]
    return execute(sql, *more)
