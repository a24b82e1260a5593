"""A round's report as a story: what happened, how everyone stands, who is awaited, and the rolls last."""

from typing import Any

from combat.models import Round
from forumsync.messages import Block, Style
from forumsync.spans import Line
from referee.words.wording import Wording
from rulesets.fight import Fight
from rulesets.phrases import N_
from rulesets.story import health
from rulesets.story.narrator import Telling

# A larger side goes by its name.
_MOST_NAMED = 6
_FACING = (N_("{first} {n:faces|face} {others}."), N_("On one side, {first}; on the other, {others}."))


def seed_of(seal: str, number: int, take: int) -> str:
    """The seal follows from the fight's first seed, and is public: words give no die away."""
    return f"{seal}:{number}:{take}"


def telling_of(words: Wording, round_: Round) -> Telling:
    seed = seed_of(round_.encounter.seal, round_.number, round_.take)
    return words.narrator.round(round_.events, round_.end, seed)


def round_blocks(words: Wording, round_: Round, call: str) -> list[Block]:
    """All that follows the title."""
    encounter, telling = round_.encounter, telling_of(words, round_)
    story, *state = words.palette.blocks(telling)
    return [
        Block(words.narration(round_.narration)),
        Block((*([] if round_.number else opening(words, round_)), *story.lines)),
        *state,
        Block((call,)),
        Block(tuple(silence(words, round_)), Style.SMALL),
        words.fold(telling.rolls),
        Block(
            () if round_.number else (words.say("Seal of the dice: {seal}", seal=encounter.seal),),
            Style.SMALL,
        ),
    ]


def opening(words: Wording, round_: Round) -> list[str]:
    encounter, fight = round_.encounter, round_.start
    sides = [[each for each in fight.fighters.values() if each.side == side] for side in fight.sides]
    # The players' own side is the subject.
    sides = sorted(filter(None, sides), key=lambda side: all(each.npc for each in side))
    named: list[list[object]] = [
        [each.person for each in side]
        if len(side) <= _MOST_NAMED
        else [words.say("the side “{side}”", side=side[0].side)]
        for side in sides
    ]
    if len(named) == 2:
        facing = _FACING[int(encounter.seal[0], 16) % len(_FACING)]
        line = words.say(facing, first=named[0], others=named[1], n=len(named[0]))
        lines: list[str] = [Line.of(line[0].upper(), line[1:]) if len(sides[0]) > _MOST_NAMED else line]
    else:
        lines = [
            words.say("{side}: {names}", side=side[0].side, names=[each.person for each in side])
            for side in sides
        ]
    return [*lines, *terms(words, round_)]


def silence(words: Wording, round_: Round) -> list[str]:
    silent = [each.person for key, each in round_.start.fighters.items() if key in round_.silent]
    return [words.say("No order came from {names}.", names=silent)] if silent else []


def terms(words: Wording, opening: Round) -> list[str]:
    lines = [words.say("The fight stops at first blood.")] * opening.encounter.first_blood
    return (
        lines
        + [words.say("It is without consequence: no sheet will change.")]
        * opening.encounter.without_consequence
    )


def standings(words: Wording, fight: Fight[Any, Any]) -> list[str]:
    """With every figure, for whoever asks."""
    lines = words.narrator.health(words.campaign.game.under(fight.rules), health.side_by_side(fight))
    spots = health.positions(fight)
    return [*map(words.palette.line, lines), *([words.narrator.voice(spots)] if spots else [])]
