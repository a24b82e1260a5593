"""The HTML that Forumactif gives each piece of BBCode."""

import re
from html import escape
from urllib.parse import quote

from django.utils.translation import gettext as _

ITEM = "<li>"
ADDRESS = r"(?:https?://|/(?![/\\]))[^\s<>\"]*"
PLAIN = {
    "b": "<strong>{}</strong>",
    "i": "<i>{}</i>",
    "u": "<u>{}</u>",
    "strike": "<strike>{}</strike>",
    **{side: f'<div align="{side}">{{}}</div>' for side in ("left", "center", "right", "justify")},
    **{name: f"<{name}>{{}}</{name}>" for name in ("sub", "sup", "table", "tr", "td")},
}
ARGUMENTS = dict.fromkeys([*PLAIN, "hide"], "") | {
    "color": r"#[0-9a-f]{3}|#[0-9a-f]{6}|[a-z]{3,20}",
    "size": r"[1-9][0-9]?",
    "url": f"(?:{ADDRESS})?",
    "img": "",
    "font": r"[\w ,-]{1,60}",
    "list": "[1a]?",
    "quote": ".*",
    "spoiler": ".*",
}
SMILEYS = {":D": "😃", ":)": "🙂", ":(": "🙁", ";)": "😉", ":P": "😛", "8)": "😎", ":lol:": "😆"}
SMILEY = re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, SMILEYS))})(?!\w)")
MENTION = re.compile(r"@&quot;((?:[^&\n]|&#x27;){1,50})&quot;")
ESCAPED_REFERENCE = re.compile(r"&amp;(#[0-9]{1,7};|#x[0-9a-f]{1,6};)", re.IGNORECASE)


def accepts(name: str, argument: str) -> bool:
    return name in ARGUMENTS and re.fullmatch(ARGUMENTS[name], argument, re.IGNORECASE) is not None


def words(text: str, smileys: bool) -> str:
    """A numeric reference such as `&#91;` goes through, and so shows as its character."""
    html = ESCAPED_REFERENCE.sub(r"&\1", escape(text))
    html = MENTION.sub(r'<a class="mentiontag">@\1</a>', html)
    if smileys:
        html = SMILEY.sub(lambda found: smiley(found[0]), html)
    return html.replace("\n", "<br>")


def smiley(typed: str) -> str:
    drawing = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">'
        f'<text x="10" y="16" font-size="16" text-anchor="middle">{SMILEYS[typed]}</text></svg>'
    )
    number = list(SMILEYS).index(typed) + 1
    return f'<img src="data:image/svg+xml,{quote(drawing)}" alt="{typed}" longdesc="{number}">'


def code(text: str) -> str:
    label, content = _("Code:"), words(text.strip("\n"), smileys=False)
    return f'<dl class="codebox"><dt>{label}</dt><dd><code>{content}</code></dd></dl>'


def element(name: str, argument: str, inner: str, source: str) -> str:
    """`inner` is the content as HTML, `source` the same as it was typed."""
    match name:
        case "color":
            return f'<font color="{argument}">{inner}</font>'
        case "size":
            return f'<span style="font-size: {argument}px; line-height: normal">{inner}</span>'
        case "url":
            return link(argument or source.strip(), inner)
        case "img":  # The forum loads nothing from elsewhere.
            return link(source.strip(), "🖼")
        case "font":
            return f'<font face="{argument}">{inner}</font>'
        case "list":
            return listing(argument, inner)
        case "quote":
            return quotation(words(argument, smileys=False), inner)
        case "spoiler":
            return spoiler(words(argument, smileys=False), inner)
        case "hide":
            content = inner or _("Reply to this topic to see the hidden text.")
            return f'<dl class="codebox hidecode"><dd>{content}</dd></dl>'
    return PLAIN[name].format(inner)


def link(address: str, inner: str) -> str:
    if not re.fullmatch(ADDRESS, address, re.IGNORECASE):
        return inner
    return f'<a href="{escape(address)}" class="postlink" rel="nofollow noreferrer">{inner}</a>'


def listing(kind: str, inner: str) -> str:
    lead, *items = (part.removeprefix("<br>").removesuffix("<br>") for part in inner.split(ITEM))
    # The class keeps a nested list's finished items apart from this list's marks.
    rows = "".join(f'<li class="item">{item}</li>' for item in items)
    return f'{lead}<ol type="{kind}">{rows}</ol>' if kind else f"{lead}<ul>{rows}</ul>"


def quotation(name: str, inner: str) -> str:
    label = _("%(name)s wrote:") % {"name": name}
    cite = f"<cite>{label}</cite>" if name else ""
    return f"<blockquote><div>{cite}{inner}</div></blockquote>"


def spoiler(title: str, inner: str) -> str:
    label = title or _("Spoiler:")
    # The stylesheet unfolds it from the checkbox, with no script.
    switch = f'<label><input type="checkbox">{label}</label>'
    return (
        f'<dl class="codebox spoiler"><dt class="spoiler_title">{switch}</dt>'
        f'<dd><div class="spoiler_content">{inner}</div></dd></dl>'
    )
