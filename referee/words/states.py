"""How characters stand: the answer to `!état`."""

from campaign.models import Activity, Character
from combat.models import Round
from combat.state import current_fight
from referee.words.reports import awaited_line
from referee.words.wording import Wording
from rulesets.forecast import forecast
from rulesets.standings import health, standings


def fight_state(words: Wording, round_: Round) -> list[str]:
    """A draft's outcome does not show: this is the state in which the round opened."""
    return [*standings(words.campaign.game, current_fight(round_), words.voice), awaited_line(words, round_)]


def health_line(words: Wording, character: Character) -> str:
    state = health(words.campaign.game, character.fighter(), words.voice)
    return words.say("{who}: {state}", who=character.person, state=state)


def character_state(words: Wording, character: Character, *, fighting: bool) -> list[str]:
    lines = [health_line(words, character)]
    if character.hidden or character.state == Character.State.DEAD:
        return lines
    if fighting:
        return [*lines, words.say("{who} is in a fight, where no night passes.", who=character.person)]
    lines.append(activity_line(words, character))
    if outlook := forecast(words.campaign.game, words.campaign.rules, character.sheet):
        lines += [words.voice(phrase, about=character.person) for phrase in outlook.words()]
    return lines


def activity_line(words: Wording, character: Character) -> str:
    values = {"who": character.person, "n": character.activity_days}
    match character.activity, character.activity_days:
        case Activity.REST, None:
            return words.say("{who} rests until further notice.", **values)
        case Activity.REST, _:
            return words.say("{who} rests for {n} {n:day|days}.", **values)
        case _, None:
            return words.say("{who} is active until further notice.", **values)
    return words.say("{who} is active for {n} {n:day|days}.", **values)
