"""Reads BBCode. A tag that is unknown, unpaired or badly written stays as it was typed."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from django.utils.safestring import SafeString, mark_safe

from conteur.demo.forum import markup

MAX_DEPTH = 30
TOKEN = re.compile(
    r"\[code\](?P<code>(?:(?!\[code\]).)*?)\[/code\]"
    r"|\[(?P<single>hr|\*)\]"
    r"|\[/(?P<closes>[a-z]+)\]"
    r'|\[(?P<opens>[a-z]+)(?:=(?:"(?P<quoted>[^"\n]*)"|(?P<bare>[^\[\]\n]*))'
    # A table's attributes are taken, and ignored.
    r"|(?:(?<=table)|(?<=\[t[rd])) [^\[\]\n]*)?\]",
    re.IGNORECASE | re.DOTALL,
)


@dataclass
class Element:
    opener: re.Match[str]
    parts: list[str] = field(default_factory=list)


def render(text: str, smileys: bool = True, reveal: bool = False) -> SafeString:
    """`reveal` shows what `[hide]` holds."""
    text = text.replace("\r\n", "\n")
    return mark_safe(Renderer(text if reveal else without_hidden(text), smileys).html())


def without_hidden(text: str) -> str:
    """Empties every `[hide]`, before any other tag can cut across it."""
    kept, position = [], 0
    for opener, closer in sorted(pairs(text), key=lambda pair: pair[0].start()):
        if name_of(opener) == "hide" and opener.end() > position:
            kept.append(text[position : opener.end()])
            position = closer.start()
    return "".join(kept) + text[position:]


def name_of(token: re.Match[str]) -> str:
    return (token["opens"] or token["closes"] or token["single"] or "code").lower()


def argument_of(opener: re.Match[str]) -> str:
    return opener["quoted"] or opener["bare"] or ""


def pairs(text: str) -> list[tuple[re.Match[str], re.Match[str]]]:
    waiting: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    found = []
    for token in TOKEN.finditer(text):
        name = name_of(token)
        if token["opens"] and markup.accepts(name, argument_of(token)):
            waiting[name].append(token)
        elif token["closes"] and waiting[name]:
            found.append((waiting[name].pop(), token))
    return found


class Renderer:
    def __init__(self, text: str, smileys: bool) -> None:
        self.text = text
        self.smileys = smileys
        self.opener_of = {closer.start(): opener.start() for opener, closer in pairs(text)}
        self.paired = set(self.opener_of.values())
        self.page: list[str] = []
        self.open: list[Element] = []

    def html(self) -> str:
        position = 0
        for token in TOKEN.finditer(self.text):
            self.write(markup.words(self.text[position : token.start()], self.smileys))
            self.read(token)
            position = token.end()
        self.write(markup.words(self.text[position:], self.smileys))
        return "".join(self.page)

    def write(self, html: str) -> None:
        (self.open[-1].parts if self.open else self.page).append(html)

    def read(self, token: re.Match[str]) -> None:
        if token["code"] is not None:
            self.write(markup.code(token["code"]))
        elif token["single"] and name_of(token) == "hr":
            self.write("<hr>")
        elif token["single"] and self.open and name_of(self.open[-1].opener) == "list":
            self.write(markup.ITEM)
        elif token.start() in self.paired and len(self.open) < MAX_DEPTH:
            self.open.append(Element(token))
        elif token.start() in self.opener_of:
            self.close(self.opener_of[token.start()], token)
        else:
            self.write(markup.words(token[0], smileys=False))

    def close(self, opened_at: int, closer: re.Match[str]) -> None:
        """Crossed tags, as in `[b][i]…[/b][/i]`, end together."""
        if all(element.opener.start() != opened_at for element in self.open):
            return
        while self.open and self.open[-1].opener.start() >= opened_at:
            element = self.open.pop()
            opener, inner = element.opener, "".join(element.parts)
            source = self.text[opener.end() : closer.start()]
            self.write(markup.element(name_of(opener), argument_of(opener), inner, source))
