"""How characters stand: the answer to `!état`."""

from campaign.models import Activity, Character, UnreadableSheet
from combat.models import Round
from combat.state import current_fight
from referee.words import travellers
from referee.words.awaited import absence_line, call
from referee.words.reports import standings
from referee.words.wording import Wording
from rulesets.combat import status_effects
from rulesets.downtime.events import DaysPlanned
from rulesets.forecast import forecast
from rulesets.text.standings import health


def fight_state(words: Wording, round_: Round) -> list[str]:
    """A draft's outcome does not show: this is the state in which the round opened."""
    awaited = call(words, round_)
    absences = [
        absence_line(words, each.character) for each in round_.encounter.cast() if each.character.away
    ]
    return [
        *standings(words, current_fight(round_)),
        *(line for line in absences if line not in awaited),
        awaited,
    ]


def health_line(words: Wording, character: Character) -> str:
    try:
        game, fighter = words.campaign.game, character.fighter()
    except UnreadableSheet:
        return words.say("{who}: this sheet cannot be read.", who=character.person)
    if words.tells_stories:
        return words.palette.line(words.narrator.health(game, [fighter])[0])
    return words.say("{who}: {state}", who=character.person, state=health(game, fighter, words.voice))


def brief_state(words: Wording, character: Character) -> list[str]:
    return [health_line(words, character), *([absence_line(words, character)] if character.away else [])]


def character_state(words: Wording, character: Character, *, fighting: bool) -> list[str]:
    lines = brief_state(words, character)
    if character.hidden or character.state == Character.State.DEAD:
        return lines
    lines += [
        words.phrase(status_effects.in_words(each, character.person))
        for each in character.sheet.status_effects
        if each.in_words()
    ]
    if fighting:
        return [*lines, words.say("{who} is in a fight, where no night passes.", who=character.person)]
    lines.append(activity_line(words, character))
    if outlook := forecast(words.campaign.game, words.campaign.rules, character.sheet):
        said = [words.voice(phrase, about=character.person) for phrase in outlook.words()]
        lines += [" ".join(said)] if words.tells_stories else said
    return lines


def activity_lines(words: Wording, character: Character) -> list[str]:
    """With a word of warning for someone who sets out wounded."""
    sets_out = words.tells_stories and character.todays_activity == Activity.ACTIVE
    return [
        activity_line(words, character),
        *(travellers.on_setting_out(words, character) if sets_out else []),
    ]


def activity_line(words: Wording, character: Character) -> str:
    if character.undertaken and (plans := character.sheet.undertaking):
        return words.phrase(DaysPlanned.of(character.person, plans).words())
    values = {"who": character.person, "n": character.activity_days}
    match character.activity, character.activity_days:
        case Activity.REST, None:
            return words.say("{who} rests until further notice.", **values)
        case Activity.REST, _:
            return words.say("{who} rests for {n} {n:day|days}.", **values)
        case _, None:
            return words.say("{who} is active until further notice.", **values)
    return words.say("{who} is active for {n} {n:day|days}.", **values)
