"""Dates in words. Django's French formats would say “1 janvier”."""

from datetime import datetime

from django import template
from django.utils.formats import date_format, get_format
from django.utils.translation import pgettext

register = template.Library()


@register.filter(expects_localtime=True)
def day(moment: datetime | None, form: str = "DATE_FORMAT") -> str:
    """As the `date` filter."""
    if not moment:
        return ""
    first = pgettext("format of the number of a month's first day", "j")
    return date_format(moment, get_format(form).replace("j", first) if moment.day == 1 else form)
