"""What the forms of both sides of the site have in common."""

from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.db.models import QuerySet


def offer(form: forms.BaseForm, name: str, rows: QuerySet[Any]) -> None:
    """Limits a menu to these rows, both for what it shows and for what it accepts."""
    cast("forms.ModelChoiceField[Any]", form.fields[name]).queryset = rows


def choose_among(form: forms.BaseForm, name: str, choices: Iterable[Any]) -> None:
    cast(forms.ChoiceField, form.fields[name]).choices = list(choices)


def number_in(text: str | None) -> int | None:
    """A row's number from an address or a form, if it could be one."""
    return int(text) if text and text.isascii() and text.isdecimal() and len(text) < 19 else None
