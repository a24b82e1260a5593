from datetime import UTC, datetime

import pytest
from django.template import Context, Template
from django.utils import timezone, translation


@pytest.mark.parametrize(
    ("language", "number", "written"),
    [
        ("fr", 1, "1er mars 2027, lundi 1er mars"),
        ("fr", 11, "11 mars 2027, jeudi 11 mars"),
        ("en", 1, "March 1, 2027, Monday 1 March"),
    ],
)
def test_only_french_marks_a_month_s_first_day(language, number, written):
    page = Template('{% load days %}{{ at|day }}, {{ at|day:"l j F" }}')
    with translation.override(language), timezone.override("Europe/Paris"):
        assert page.render(Context({"at": datetime(2027, 3, number, tzinfo=UTC)})) == written
