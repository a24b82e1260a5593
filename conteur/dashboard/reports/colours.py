"""A colour as a GM types it, and the themes on which it can be read."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext

from rulesets.text.spelling import fold

# The backgrounds of a post, on a common light theme and on a dark one.
LIGHT, DARK = "#ecf3f7", "#222222"
# What WCAG asks of bold or large text. No colour reaches its 4.5 on both backgrounds.
LEAST_CONTRAST = 3
# Shades that read on both.
NAMED = {
    name: colour
    for colour, names in {
        "#d6453d": "rouge red",
        "#c4651b": "orange",
        "#a07c10": "or dore gold",
        "#2f8f4e": "vert green",
        "#3b7fd1": "bleu blue",
        "#9a5fd0": "violet purple",
        "#d14d8f": "rose pink",
        "#a8703f": "brun marron brown",
        "#7d7d7d": "gris grey gray",
    }.items()
    for name in names.split()
}
_EXTREMES = {"noir": "#000000", "black": "#000000", "blanc": "#ffffff", "white": "#ffffff"}
_CODE = re.compile(r"#? ?([0-9a-f]{3}|[0-9a-f]{6})")


class ColourField(forms.CharField):
    def to_python(self, value: Any) -> str:
        typed = fold(super().to_python(value) or "")
        typed = (NAMED | _EXTREMES).get(typed, typed)
        if not typed:
            return ""
        if code := _CODE.fullmatch(typed):
            return "#" + "".join(digit * (6 // len(code[1])) for digit in code[1])
        cause = gettext(
            "“%(value)s” is not known. Write a code such as #b03a2e, "
            "or red, orange, gold, green, blue, purple, pink, brown or grey."
        )
        raise forms.ValidationError(cause % {"value": typed[:40]})


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def caution(colour: str) -> str:
    if _CODE.fullmatch(colour):
        if contrast(colour, LIGHT) < LEAST_CONTRAST:
            return gettext("%(colour)s is hard to read on a light theme.") % {"colour": colour}
        if contrast(colour, DARK) < LEAST_CONTRAST:
            return gettext("%(colour)s is hard to read on a dark theme.") % {"colour": colour}
    return ""


def _luminance(colour: str) -> float:
    shares = (int(colour[start : start + 2] or "0", 16) / 255 for start in (1, 3, 5))
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
