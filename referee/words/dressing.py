"""A story as the blocks of a post, in a campaign's colours. It needs no database."""

from collections.abc import Iterable
from dataclasses import dataclass

from forumsync.messages import Block, Style
from forumsync.spans import Line, Span, restyled
from rulesets.story import runs
from rulesets.story.narrator import Telling
from rulesets.story.runs import Stress


@dataclass(frozen=True)
class Palette:
    """With no colour, words take the theme's own, which reads on light and on dark."""

    title: str = ""
    name: str = ""
    harm: str = ""
    relief: str = ""

    def line(self, line: runs.Line) -> Line:
        colours = {
            Stress.NAME: self.name,
            Stress.STRONG: "",
            Stress.HARM: self.harm,
            Stress.RELIEF: self.relief,
        }
        return Line(
            Span(run.text, bold=run.stress in colours, colour=colours.get(run.stress, ""))
            for run in runs.keeping(line)
        )

    def heading(self, title: str) -> Block:
        return Block((restyled(title, bold=False, colour=self.title),), Style.HEADING)

    def block(self, lines: Iterable[runs.Line]) -> Block:
        return Block(tuple(map(self.line, lines)))

    def blocks(self, telling: Telling) -> list[Block]:
        """What happened, how everyone stands, and how it ended."""
        return [self.block(telling.story), self.block(telling.health), strong(self.line(telling.ending))]


def strong(line: str) -> Block:
    return Block((restyled(line, bold=False),), Style.STRONG)


def fold(title: str, rolls: Iterable[str]) -> Block:
    lines = tuple(rolls)
    return Block((title, *lines) if lines else (), Style.DETAILS)
