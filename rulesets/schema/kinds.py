"""The description itself: fields, and the kinds of value that they hold."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from rulesets.phrases import Labelled, Phrase, Verbatim
from rulesets.sheets import Record

# The default of a field that has none.
REQUIRED: Any = object()


@dataclass(frozen=True, kw_only=True)
class Kind:
    # It may be None.
    optional: bool = False


@dataclass(frozen=True)
class Number(Kind):
    """A whole one."""

    minimum: int | None = None
    maximum: int | None = None


@dataclass(frozen=True)
class Level(Number):
    """What is left of a gauge whose maximum the game works out. People write both: `12/20`."""

    # The keys that lead to the value which is that maximum, if one is.
    top: tuple[str, ...] = ()
    starts_full: bool = True


@dataclass(frozen=True)
class Text(Kind):
    """On one line."""

    shortest: int = 0
    longest: int | None = None


@dataclass(frozen=True)
class Expression(Text):
    """A number or a formula, kept as it is typed."""

    # Why the game cannot read this text, if so.
    fault: Callable[[str], Phrase | None] = field(default=lambda text: None, compare=False, repr=False)


@dataclass(frozen=True)
class Dice(Kind):
    """A `Formula`."""


@dataclass(frozen=True)
class Flag(Kind):
    """Yes or no."""


@dataclass(frozen=True)
class Choice(Kind):
    options: tuple[Labelled, ...]
    # The names of those that are no longer offered, and that a record may still hold.
    former: Mapping[str, str] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, labels: Mapping[str, str], *, optional: bool = False) -> Self:
        """From each option's stored key, and its label in the GM's own words."""
        members = {
            f"OPTION_{rank}": (key, Verbatim(label)) for rank, (key, label) in enumerate(labels.items())
        }
        enum: Any = Labelled
        return cls(tuple(enum("Option", members)) if members else (), optional=optional)

    @property
    def verbatim(self) -> bool:
        return all(isinstance(each.label, Verbatim) for each in self.options)

    def named(self, value: str) -> str:
        """What a voice can say for a stored value, which may be a bare key."""
        return next((each for each in self.options if each == value), None) or self.former.get(value, value)


@dataclass(frozen=True)
class ListOf(Kind):
    item: Kind
    shortest: int = 0
    longest: int | None = None


@dataclass(frozen=True)
class Table(Kind):
    """Values by name, such as skills. Any may be left out."""

    value: Kind
    # The names that the game knows. One that is not `Labelled` is its own label.
    keys: tuple[str, ...] = ()
    # The GM may add other names.
    open: bool = False
    # What is wrong with such a name, if anything.
    name_fault: Callable[[str], Phrase | None] = field(default=lambda name: None, compare=False, repr=False)
    # The kind of each name's value, where it is not `value`.
    own_kinds: Mapping[str, Kind] = field(default_factory=dict, compare=False)
    # As for a `Choice`.
    former: Mapping[str, str] = field(default_factory=dict, compare=False)
    # The key of the list of choices whose lengths, in days, it holds. The two are shown as one.
    days_of: str = ""

    def kind_of(self, name: str) -> Kind:
        return self.own_kinds.get(name, self.value)


@dataclass(frozen=True)
class Opaque(Kind):
    """A type that only a class can declare, and that no form can draw."""

    annotation: Any


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    kind: Kind
    default: Any = REQUIRED
    help: str = ""
    # Only the rules write it, and nothing shows it.
    internal: bool = False
    # What else people call it in a spreadsheet or a post, unless something bears that name.
    aliases: tuple[str, ...] = ()

    @property
    def required(self) -> bool:
        return self.default is REQUIRED

    @property
    def verbatim(self) -> bool:
        """Its words are a GM's own, and so are the names and choices in it."""
        return isinstance(self.label, Verbatim)


class Implied(NamedTuple):
    """What the game makes of a value that may be left empty, on one record."""

    # What it stands for when it is empty, as it would be typed.
    blank: str | int
    # What it comes to, empty or not.
    figure: str | int
    # A gauge's maximum.
    top: int | None = None
    # To read beside its input.
    note: Phrase | None = None


@dataclass(frozen=True)
class Group(Kind):
    """A record: a whole sheet, a part of one, or a row of a list. A row's `name` is its title."""

    fields: tuple[Field, ...]
    # The class of its values. A description that is given as data has none yet.
    record_type: type[Record] = field(default=Record, compare=False)

    @property
    def shown(self) -> tuple[Field, ...]:
        return tuple(each for each in self.fields if not each.internal)

    def __contains__(self, key: str) -> bool:
        return any(each.key == key for each in self.fields)

    def __getitem__(self, key: str) -> Field:
        return {each.key: each for each in self.fields}[key]

    def stated(self, record: Record) -> Iterator[tuple[Field, Any]]:
        """The values that are not left at their default."""
        for each in self.fields:
            if (value := getattr(record, each.key)) != each.default:
                yield each, value

    def validate(self, values: Mapping[str, Any]) -> Record:
        """Raises pydantic's ValidationError, which `text.validation.faults` puts into words."""
        return self.record_type.model_validate(values)

    def edited(self, before: Record | None, values: Mapping[str, Any]) -> Record:
        """As `validate`, for what a GM has made of `before` in a form or an import."""
        return self.validate(values)

    def settled(self, before: Record | None, record: Record) -> Record:
        """An `edited` record as it is saved, once what depends on the changes has followed them."""
        return record

    def implied(self, record: Record) -> Mapping[tuple[str, ...], Implied]:
        """By the keys that lead to each value, in the game's order."""
        return {}

    def days_of(self, key: str) -> Field | None:
        """The table that holds the lengths of this list's choices."""
        tables = (each for each in self.shown if isinstance(each.kind, Table) and each.kind.days_of == key)
        return next(tables, None)
