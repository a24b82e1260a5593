"""Lists, whose rows are added, moved and removed by sending the form back unsaved."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from conteur.dashboard.builder.parts.boxes.base import Box, Group, Posted
from rulesets.homebrew import naming
from rulesets.phrases import Phrase
from rulesets.text.validation import MISSING, Place


class _List(Box):
    def __init__(self, make: Callable[[int], Box], most: int) -> None:
        """`make` is given the row's rank."""
        super().__init__()
        self.make, self.most = make, most
        self.rows: list[Box] = []

    def children(self) -> Mapping[Any, Box]:
        return dict(enumerate(self.rows))

    def load(self, value: Any) -> None:
        self.rows = [self.row(rank, each) for rank, each in enumerate(value or ())]

    def row(self, rank: int, value: Any) -> Box:
        (row := self.make(rank)).load(value)
        return row

    def read(self, posted: Posted, path: str) -> None:
        count = str(posted.get(f"{path}-count", ""))
        rows = min(int(count), self.most) if count.isdecimal() and len(count) < 5 else 0
        self.rows = [self.make(rank) for rank in range(rows)]
        super().read(posted, path)

    def value(self) -> Any:
        return [row.value() for row in self.rows]


class Slots(_List):
    """The terms or clauses of a formula. Spare ones follow, each hidden until the one before is used."""

    def __init__(self, make: Callable[[int], Box], joint: str, shown: int) -> None:
        """A later row is in use if its menu `joint` is. With `shown` at 1, there is no spare row."""
        super().__init__(make, 250)
        self.joint, self.shown = joint, shown

    def load(self, value: Any) -> None:
        super().load(value)
        self._top_up()

    def read(self, posted: Posted, path: str) -> None:
        self.rows = []
        while len(self.rows) < self.most and self._was_sent(posted, f"{path}-{len(self.rows)}"):
            self.rows.append(self.make(len(self.rows)))
        Box.read(self, posted, path)
        self._top_up()

    def _was_sent(self, posted: Posted, path: str) -> bool:
        return f"{path}-{self.joint}" in posted or f"{path}-what" in posted

    def _top_up(self) -> None:
        self.rows[1:] = [row for row in self.rows[1:] if row.find((self.joint,)).value()]
        wanted = max(self.shown, len(self.rows) + (self.shown > 1))
        self.rows += [self.row(rank, None) for rank in range(len(self.rows), wanted)]

    def html(self) -> SafeString:
        return format_html_join(" ", '<span class="slot">{}</span>', ((row,) for row in self.rows))


class Rows(_List):
    template = "rows"
    ordered = True

    def __init__(
        self,
        make: Callable[[], Box],
        add: str,
        most: int,
        fresh: Callable[[], Any] = lambda: None,
        remove: str = "",
    ) -> None:
        """`fresh` gives a new row's value. `add` and `remove` are its buttons' labels."""
        super().__init__(lambda rank: make(), most)
        self.add, self.fresh, self.remove = add, fresh, remove

    def value(self) -> Any:
        return super().value() or None

    @property
    def in_use(self) -> bool:
        return bool(self.faults or self.rows)

    @property
    def next_rank(self) -> int:
        return len(self.rows)

    def take(self, step: str, rank: int) -> None:
        rows = self.rows
        if step == "add" and len(rows) < self.most:
            rows.insert(self.next_rank, self.row(self.next_rank, self.fresh()))
        elif step == "remove" and rank < len(rows):
            del rows[rank]
        elif step == "up" and 0 < rank < len(rows):
            rows.insert(rank - 1, rows.pop(rank))

    def html(self) -> SafeString:
        count = format_html('<input type="hidden" name="{}-count" value="{}">', self.path, len(self.rows))
        return count + super().html()


class Pairs(Rows):
    """A table from names to amounts. Each row is a `name` and an `amount`."""

    ordered = False

    def load(self, value: Any) -> None:
        super().load([{"name": name, "amount": amount} for name, amount in (value or {}).items()])

    def value(self) -> Any:
        pairs: dict[str, Any] = {}
        for row in self.rows:
            name, amount = row.find(("name",)), row.find(("amount",))
            if name.value() in pairs:
                name.faults.append(naming.used_twice(name.value()))
            pairs[name.value()] = amount.value()
            if pairs[name.value()] == "" and not any(each.faults for each in amount.walk()):
                amount.faults.append(Phrase(MISSING))
        return pairs or None

    def find(self, place: Place) -> Box:
        for row in self.rows:
            if isinstance(row, Group) and place and row["name"].value() == place[0]:
                return row
        return self


class AtMostOne(Rows):
    ordered = False

    def load(self, value: Any) -> None:
        super().load([] if value is None else [value])

    def value(self) -> Any:
        return self.rows[0].value() if self.rows else None

    def find(self, place: Place) -> Box:
        return self.rows[0].find(place) if self.rows else self
