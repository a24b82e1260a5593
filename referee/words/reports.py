"""A fight's posts: its opening, each round, and what comes between."""

from collections.abc import Mapping
from typing import Literal

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, Character, Entry
from combat.deadlines import awaited_characters
from combat.models import Encounter, Round
from combat.orders import still_awaited
from combat.state import current_fight
from forumsync.messages import Block, Message, Style
from referee.words.wording import Wording
from rulesets.dice import seal_of
from rulesets.fight import Tactic
from rulesets.people import Person
from rulesets.text.standings import standings

Retirement = Literal["downloaded", "imported", "restored"]


def round_report(round_: Round, following: Round | None = None) -> Message:
    """Of a draft too, for the GM's preview: only whom the next round awaits is then left out."""
    encounter = round_.encounter
    words = Wording(encounter.campaign)
    blocks = [
        Block((heading(words, round_),), Style.HEADING),
        Block(tuple(_preamble(words, round_)), Style.SMALL),
        Block(tuple(round_.narration.splitlines())),
        Block(tuple([] if round_.number else _sides(words, round_))),
        *_story(words, round_),
        Block(tuple(standings(encounter.campaign.game, round_.end, words.voice))),
    ]
    if following:
        blocks.append(Block((awaited_line(words, following),), Style.STRONG))
    return Message((*blocks, *_dice_link(words, encounter)))


def heading(words: Wording, round_: Round) -> str:
    values = {"number": round_.label, "name": round_.encounter.name, "take": round_.take}
    if not round_.number:
        return words.say("Fight · {name}", **values)
    if round_.take > 1:
        return words.say("Round {number}, take {take} · {name}", **values)
    return words.say("Round {number} · {name}", **values)


def awaited_line(words: Wording, round_: Round) -> str:
    if round_.frozen:
        return words.say("Round {number}: waiting for the GM.", number=round_.label)
    fighters, keys = current_fight(round_).fighters, still_awaited(round_)
    awaited = [
        # How many actions a hidden NPC has would give away its sheet.
        who.name
        if (who := fighters[key].person).hidden
        else words.say("{who} ({n} {n:action|actions})", who=who, n=actions)
        for key, actions in keys.items()
    ]
    if not awaited and round_.ready_at and (turn := round_.game.turn(current_fight(round_))):
        return words.say(
            "Round {number}: {who}'s turn will be played shortly.", number=round_.label, who=turn.who
        )
    if not awaited:
        return words.say("Round {number}: no order is awaited.", number=round_.label)
    values = {"number": round_.label, "awaited": awaited, "who": fighters[next(iter(keys))].person}
    if round_.deadline_at is None:
        line = words.say("Round {number}: waiting for {awaited}.", **values)
        if round_.turn:
            line = words.say("Round {number}: it is {who}'s turn.", **values)
        away = [absence_line(words, each) for each in awaited_characters(round_, keys) if each.away]
        return " ".join([line, *away, *_stopped_clock(words, round_)])
    values["deadline"] = words.moment(round_.deadline_at)
    if round_.turn:
        return words.say("Round {number}: it is {who}'s turn, until {deadline}.", **values)
    return words.say("Round {number}: waiting for {awaited}, until {deadline}.", **values)


def _stopped_clock(words: Wording, round_: Round) -> list[str]:
    if words.campaign.on_holiday and round_.encounter.deadline_days:
        return [words.say("The campaign is on holiday: deadlines and nights stand still.")]
    return []


def deadline_line(words: Wording, round_: Round) -> str:
    awaited = awaited_line(words, round_)
    if round_.deadline_at is None:
        return words.say("There is no deadline any more. {awaited}", awaited=awaited)
    return words.say("New deadline. {awaited}", awaited=awaited)


def absence_line(words: Wording, character: Character) -> str:
    until = character.away_until or timezone.now()
    return words.say("{who} is away until {day}.", who=character.person, day=words.day(until))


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
    return Message((Block((encounter.name,), Style.HEADING), Block(lines)))


def correction(round_: Round, cause: str, reason: str) -> Message:
    """`round_` is the take that opens in place of what was undone or discarded."""
    encounter = round_.encounter
    words = Wording(encounter.campaign)
    return Message(
        (
            Block((words.say("Correction · {name}", name=encounter.name),), Style.HEADING),
            Block((cause, *reason.splitlines())),
            Block(tuple(standings(encounter.campaign.game, current_fight(round_), words.voice))),
            Block((awaited_line(words, round_),), Style.STRONG),
        )
    )


def arrivals(round_: Round, entry: Entry) -> Message:
    words = Wording(round_.encounter.campaign)
    names = [change.character.name for change in entry.changes.select_related("character").order_by("pk")]
    line = words.say("{names} {n:joins|join} the fight.", names=names, n=len(names))
    return bulletin(round_.encounter, line, awaited_line(words, round_))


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
    return Message((Block((cause,), Style.STRONG), *round_report(round_, following).blocks))


def closing(encounter: Encounter) -> Message:
    words = Wording(encounter.campaign)
    lines = (
        words.say("The fight is closed. With its seed, anyone can now check every die."),
        *(words.say("Seed: {seed}", seed=seed) for seed in encounter.public_seeds),
    )
    return Message((*bulletin(encounter, *lines).blocks, *_dice_link(words, encounter)))


def _preamble(words: Wording, round_: Round) -> list[str]:
    encounter = round_.encounter
    if round_.number:
        silent = [fighter.person for key, fighter in round_.start.fighters.items() if key in round_.silent]
        return [words.say("No order came from {names}.", names=silent)] if silent else []
    lines = [words.say("Seal of the dice: {seal}", seal=encounter.seal)]
    if encounter.first_blood:
        lines.append(words.say("The fight stops at first blood."))
    if encounter.without_consequence:
        lines.append(words.say("It is without consequence: no sheet will change."))
    return lines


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


def _story(words: Wording, round_: Round) -> list[Block]:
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
