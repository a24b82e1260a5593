"""A line's bold, italics and links on any page. Its colours are the forum's, and are left out."""

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from forumsync.spans import Span, spans_of

register = template.Library()


@register.filter
def marked(line: str) -> SafeString:
    return SafeString("".join(map(_tagged, spans_of(line))))


def _tagged(span: Span) -> str:
    text = format_html("<em>{}</em>", span.text) if span.italic else escape(span.text)
    text = format_html("<b>{}</b>", text) if span.bold else text
    if span.address:
        return format_html('<a href="{}" rel="nofollow noreferrer">{}</a>', span.address, text)
    return text
