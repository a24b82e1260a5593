"""The GM's changes to how a round came out. Each is told as such."""

from collections.abc import Iterable
from dataclasses import dataclass

from rulesets import common_events as events
from rulesets.combat.status_effects import bears
from rulesets.conditions import Condition
from rulesets.fight import F, Fighter, R
from rulesets.people import Person
from rulesets.phrases import Phrase
from rulesets.play import Play


@dataclass(frozen=True)
class Amendment:
    who: str
    # A kind among the game's `hurt_kinds`, and how many units to add or, if negative, to take away.
    hurt: str = ""
    amount: int = 0
    gain: Condition | None = None
    lose: Condition | None = None
    # It comes after what opens the next round, such as the test of morale at which its fighter faints.
    after_opening: bool = False

    def words(self, who: Person) -> list[Phrase]:
        """As the report tells it."""
        told = (
            self.lose and events.NoLonger(who, self.lose),
            events.WoundsAmended(who, self.hurt, self.amount) if self.amount else None,
            self.gain and events.Becomes(who, self.gain),
        )
        return [event.words() for event in told if event]


def why_idle(amendment: Amendment, before: Fighter, after: Fighter) -> Phrase | None:
    """Why it does not do what it says, if so, from how the draft leaves its fighter without it and with."""
    who, lose, gain = before.person, amendment.lose, amendment.gain
    if lose and not before.has(lose):
        return nothing_to_change(before, lose)
    if lose and after.has(lose):
        return Phrase(
            "{who} would still be {condition}, because of {who:his|her|their} wounds. Take some away too.",
            who=who,
            condition=lose,
        )
    if gain and before.has(gain) and not (lose or amendment.amount):
        return nothing_to_change(before, gain)
    if gain and not after.has(gain):
        return Phrase("By the rules, {who} would not stay {condition}.", who=who, condition=gain)
    return None


def nothing_to_change(fighter: Fighter, condition: Condition) -> Phrase:
    if bears(fighter, condition):
        return Phrase("{who} is already {condition}.", who=fighter.person, condition=condition)
    return Phrase("{who} is not {condition}.", who=fighter.person, condition=condition)


def amend(play: Play[F, R], amendments: Iterable[Amendment]) -> None:
    for amendment in amendments:
        fighter = play.fighters[amendment.who]
        if amendment.lose:
            play.tell(events.OutcomeChanged())
            play.tell(events.NoLonger(fighter.person, amendment.lose))
            play.game.lift(play, fighter, amendment.lose)
        if amendment.amount:
            _change_wounds(play, fighter, amendment)
        if amendment.gain:
            play.tell(events.OutcomeChanged())
            play.tell(events.Becomes(fighter.person, amendment.gain))
            play.game.impose(play, fighter, amendment.gain)


def _change_wounds(play: Play[F, R], fighter: F, amendment: Amendment) -> None:
    sheet = play.game.with_hurt(play.rules, play.game.sheet_of(fighter), amendment.hurt, amendment.amount)
    play.tell(events.OutcomeChanged())
    play.tell(events.WoundsAmended(fighter.person, amendment.hurt, amendment.amount))
    was_standing = fighter.standing
    play.game.take_sheet(fighter, sheet)
    if fighter.standing and not was_standing:
        play.ground.add(fighter)
    elif was_standing and not fighter.standing:
        play.ground.remove(fighter)
        play.end_holds(fighter)
