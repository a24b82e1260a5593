"""Picks the part that suits each field of a description."""

from dataclasses import replace

from conteur.schema_forms.groups import Group, Member
from conteur.schema_forms.inputs import Box, Boxes, Dice, Expression, Line, Menu, Number, Series, Text
from conteur.schema_forms.named import Named
from conteur.schema_forms.parts import Part
from conteur.schema_forms.rows import Rows
from rulesets.schema import kinds


def shape_of(schema: kinds.Group) -> Group:
    return Group(tuple(Member(field, _part(field.kind)) for field in schema.shown), schema)


def _part(kind: kinds.Kind) -> Part:
    part = _present(kind)
    if kind.optional:
        part = replace(part, optional=True) if isinstance(part, Line | Group) else None
    if part is None:
        raise TypeError(f"No form can be drawn for a field of this kind: {kind!r}.")
    return part


def _present(kind: kinds.Kind) -> Part | None:
    match kind:
        case kinds.Group():
            return shape_of(kind)
        case kinds.Choice():
            return Menu(choice=kind)
        case kinds.Number():
            return Number(signed=kind.minimum is None or kind.minimum < 0)
        case kinds.ListOf():
            return _several(_part(kind.item))
        case kinds.Table():
            return _named(kind)
        case kinds.Expression():
            return Expression()
    return {kinds.Flag: Box(), kinds.Text: Text(), kinds.Dice: Dice()}.get(type(kind))


def _named(table: kinds.Table) -> Named | None:
    value, parts = _part(table.value), {key: _part(kind) for key, kind in table.own_kinds.items()}
    own = {key: part for key, part in parts.items() if isinstance(part, Line)}
    return Named(table, value, own) if isinstance(value, Line) and len(own) == len(parts) else None


def _several(item: Part) -> Part | None:
    match item:
        case Group():
            return Rows(item)
        case Menu():
            return Boxes(item.choice)
        case Line():
            return Series(item=item)
    return None
