"""A fight's posts: its opening, each round, and what comes between."""

from collections.abc import Mapping
from typing import Any, Literal

from django.conf import settings
from django.urls import reverse

from campaign.models import Campaign, Entry
from combat.models import Encounter, Round
from combat.state import current_fight
from forumsync.messages import Block, Message, Style
from referee import posting
from referee.words import awaited, story_reports
from referee.words.wording import Wording
from rulesets.dice import seal_of
from rulesets.fight import Fight, Tactic
from rulesets.people import Person
from rulesets.text.standings import standings as plain_standings

Retirement = Literal["downloaded", "imported", "restored"]


def round_report(round_: Round, following: Round | None = None) -> Message:
    """Of a draft too, for the GM's preview: only whom the next round awaits is then left out."""
    words = Wording(round_.encounter.campaign)
    blocks = round_blocks(words, round_, _call(words, following) if following else "")
    return words.framed(*blocks, *_dice_link(words, round_.encounter))


def round_blocks(words: Wording, round_: Round, call: str) -> list[Block]:
    title = words.heading(heading(words, round_))
    if words.tells_stories:
        return [title, *story_reports.round_blocks(words, round_, call)]
    return [
        title,
        Block(tuple(_preamble(words, round_)), Style.SMALL),
        Block(words.narration(round_.narration)),
        Block(tuple([] if round_.number else _sides(words, round_))),
        *_actions(words, round_),
        Block(tuple(standings(words, round_.end))),
        *([Block((call,), Style.STRONG)] if call else []),
    ]


def standings(words: Wording, fight: Fight[Any, Any]) -> list[str]:
    if words.tells_stories:
        return story_reports.standings(words, fight)
    return plain_standings(words.campaign.game, fight, words.voice)


def heading(words: Wording, round_: Round) -> str:
    values = {"number": round_.label, "name": round_.encounter.name, "take": round_.take}
    if not round_.number:
        return words.say("Fight · {name}", **values)
    if round_.take > 1:
        return words.say("Round {number}, take {take} · {name}", **values)
    return words.say("Round {number} · {name}", **values)


def default_lines(words: Wording, silent: Mapping[str, str], people: Mapping[str, Person]) -> list[str]:
    """`silent` is a round's: each fighter from whom no order came, with the tactic that they followed."""
    return [
        words.say("With no order in time, {who} {tactic}.", who=people[key], tactic=Tactic(tactic))
        if tactic
        else words.say("With no order in time, {who} defends and passes.", who=people[key])
        for key, tactic in sorted(silent.items())
        if key in people
    ]


def bulletin(encounter: Encounter, *lines: str) -> Message:
    """A few lines under the fight's name."""
    return Message((Wording(encounter.campaign).heading(encounter.name), Block(lines)))


def correction(round_: Round, cause: str, reason: str) -> Message:
    """`round_` is the take that opens in place of what was undone or discarded."""
    encounter = round_.encounter
    words = Wording(encounter.campaign)
    return words.framed(
        words.heading(words.say("Correction · {name}", name=encounter.name)),
        Block((cause, *words.narration(reason))),
        Block(tuple(standings(words, current_fight(round_)))),
        Block((_call(words, round_),), Style.PLAIN if words.tells_stories else Style.STRONG),
    )


def arrivals(round_: Round, entry: Entry) -> Message:
    words = Wording(round_.encounter.campaign)
    names = [change.character.person for change in entry.changes.select_related("character").order_by("pk")]
    line = words.say("{names} {n:joins|join} the fight.", names=names, n=len(names))
    return bulletin(round_.encounter, line, _call(words, round_))


def new_seal(encounter: Encounter, why: Retirement) -> Message:
    words = Wording(encounter.campaign)
    if why == "restored":
        cause = words.say("The site was restored to a time before this fight was closed and its seed shown.")
    elif why == "imported":
        cause = words.say("The campaign has moved to another site, where this seal replaces any earlier one.")
    else:
        cause = words.say("The campaign was downloaded, with this fight's seed.")
    effect = words.say("So that nobody can foresee them, the dice still to be rolled come from a new seed.")
    return bulletin(
        encounter, f"{cause} {effect}", words.say("Seal of the dice: {seal}", seal=seal_of(encounter.seed))
    )


def played_elsewhere(round_: Round, following: Round | None) -> Message:
    """Takes the place of a report that another site posted."""
    words = Wording(round_.encounter.campaign)
    cause = words.say(
        "Round {number} was played on another site, with a seed that this one does not have. "
        "It was played again with the same orders, and this report replaces the earlier one.",
        number=round_.label,
    )
    return words.framed(Block((cause,), Style.STRONG), *round_report(round_, following).blocks)


def closing(encounter: Encounter) -> Message:
    words = Wording(encounter.campaign)
    closed = words.say("The fight is closed. With its seed, anyone can now check every die.")
    seeds = tuple(words.say("Seed: {seed}", seed=seed) for seed in encounter.public_seeds)
    if words.tells_stories:
        blocks = (*bulletin(encounter, closed).blocks, Block(seeds, Style.SMALL))
    else:
        blocks = bulletin(encounter, closed, *seeds).blocks
    return Message((*blocks, *_dice_link(words, encounter)))


def _call(words: Wording, round_: Round) -> str:
    forum = posting.thread_of(round_.encounter).thread.forum if words.tells_stories else None
    return awaited.call(words, round_, forum)


def _preamble(words: Wording, round_: Round) -> list[str]:
    encounter = round_.encounter
    if round_.number:
        return story_reports.silence(words, round_)
    return [words.say("Seal of the dice: {seal}", seal=encounter.seal), *story_reports.terms(words, round_)]


def _sides(words: Wording, opening: Round) -> list[str]:
    fight = opening.start
    members = {
        side: [each.person for each in fight.fighters.values() if each.side == side] for side in fight.sides
    }
    return [
        words.say("{side}: {names}", side=side, names=people)
        for side, people in members.items()
        if [person.name for person in people] != [side]
    ]


def _actions(words: Wording, round_: Round) -> list[Block]:
    campaign, events = round_.encounter.campaign, round_.events
    lines = words.voice.tell(events)
    if not campaign.fold_sums or (brief := words.voice.with_totals_only().tell(events)) == lines:
        return [Block(tuple(lines))]
    return [Block(tuple(brief)), Block((words.say("The sums"), *lines), Style.FOLDED)]


def _dice_link(words: Wording, encounter: Encounter) -> list[Block]:
    if not settings.CONTEUR_PUBLIC_URL or encounter.campaign.audience == Campaign.Audience.GMS:
        return []
    address = settings.CONTEUR_PUBLIC_URL + reverse("chronicle:dice", args=[encounter.dice_token])
    return [Block((words.say("details of the rolls"),), Style.SMALL, address)]
