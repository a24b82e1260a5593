"""A sample report in the GM's frame. Their HTML is only ever served here, in a sandbox with no script."""

import re
from html import escape

from csp.decorators import csp_replace
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.views.decorators.clickjacking import xframe_options_sameorigin

from campaign.models import Campaign
from conteur.dashboard.actions import ActionPage
from conteur.dashboard.reports import colours
from conteur.dashboard.reports.look import Look, cautions
from forumsync.engines import MARKUPS
from forumsync.frames import Frame, check_frame
from referee.words.samples import sample_report
from rulesets.phrases import Mistake

_POLICY = {
    "sandbox": True,
    "script-src": ["'none'"],
    "connect-src": ["'none'"],
    "style-src": ["'unsafe-inline'"],
    # A frame's banner is on some other site.
    "img-src": ["https:", "data:"],
    "form-action": ["'none'"],
    "frame-ancestors": ["'self'"],
}
_IMAGE = re.compile(r"\[img[^\]]*\]\s*(https?://[^\s\[\]\"<>]+)\s*\[/img\]", re.IGNORECASE)
_TAG = re.compile(r"\[(/?)([a-z]+)(?:[= ]([^\[\]\n]*))?\]", re.IGNORECASE)
# By BBCode tag, the element that shows it, and its style.
_ELEMENTS = {
    **{name: (name, "") for name in ("b", "i", "u", "s", "sub", "sup", "hr", "table", "tr", "td", "th")},
    **{name: ("div", f"text-align: {name}") for name in ("left", "center", "right", "justify")},
    **dict.fromkeys(("quote", "spoiler"), ("blockquote", "")),
    "strike": ("s", ""),
    "url": ("u", ""),
    "color": ("span", "color: {}"),
    "font": ("span", "font-family: {}"),
    "size": ("span", "font-size: {}"),
}
# A size is in pixels on Forumactif, and a percentage on phpBB.
_LARGEST_IN_PIXELS = 40


@xframe_options_sameorigin
@csp_replace(_POLICY)  # type: ignore[arg-type]  # Its hints allow a view no argument.
def page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    """A post of the form shows what it holds, and saves nothing."""
    form, context = Look(ActionPage(request), campaign), {"light": colours.LIGHT, "dark": colours.DARK}
    if form.is_bound and not form.is_valid():
        return _show(
            request, context, [f"{capfirst(box.label)} · {each}" for box in form for each in box.errors]
        )
    for name, value in form.tried().items() if form.is_bound else ():
        setattr(campaign, name, value)
    try:
        check_frame(campaign.frame)  # An imported one has been through no form.
        report = MARKUPS["html"](sample_report(campaign))
    except ValidationError as error:
        return _show(request, context, error.messages)
    except Mistake as mistake:
        return _show(request, context, [campaign.voice(form.action_page.language)(mistake.phrase)])
    frame = Frame.of(campaign.frame) or Frame("", "")
    framed = _as_html(frame.before, frame) + report + _as_html(frame.after, frame)
    return _show(request, context | {"report": SafeString(framed)}, cautions(campaign))


def _show(request: HttpRequest, context: dict[str, str], cautions: list[str]) -> HttpResponse:
    return render(request, "dashboard/reports/preview.html", {**context, "cautions": cautions})


def _as_html(side: str, frame: Frame) -> str:
    """Roughly as a forum would. A line break shows, as it does in a post."""
    text = side if frame.is_html else escape(side, quote=False)
    text = _TAG.sub(_element, _IMAGE.sub(r'<img src="\1" alt="">', text))
    return re.sub(r"(?is)(<style.*?</style>|<[^<>]*>)|\n", lambda found: found[1] or "<br>", text)


def _element(tag: re.Match[str]) -> str:
    closes, name, argument = tag[1], tag[2].lower(), (tag[3] or "").strip('"')
    if name not in _ELEMENTS:
        return tag[0]
    element, style = _ELEMENTS[name]
    if name == "size" and argument.isdecimal():
        argument += "px" if int(argument[:4]) <= _LARGEST_IN_PIXELS else "%"
    return f"</{element}>" if closes else f'<{element} style="{style.format(escape(argument))}">'
