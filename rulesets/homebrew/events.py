"""What happens in a board's own game. Each holds the GM's words as they were, whatever is renamed later."""

from rulesets.events import Event
from rulesets.homebrew import naming
from rulesets.notation import limits
from rulesets.notation.results import Result, Working
from rulesets.notation.wording import Results
from rulesets.people import Person
from rulesets.phrases import N_, Labelled, Phrase
from rulesets.rolls import verdict
from rulesets.text.own_words import own_sentence
from rulesets.text.spelling import fold


def _sum(working: Working, unit: str = "") -> Results:
    return Results((Result(working),), unit=unit)


def _sentence(text: str, who: Person, target: Person) -> Phrase:
    return own_sentence(text, who=who, target=target)


def names_the_target(text: str) -> bool:
    return any(naming.PLACEHOLDERS.get(fold(word)) == "target" for word in naming.PLACEHOLDER.findall(text))


class InitiativeRolled(Event, opens_line=True):
    says = N_("Initiative for {who}: {roll}.")
    who: Person
    working: Working

    def words(self) -> Phrase:
        return Phrase(self.says, who=self.who, roll=_sum(self.working))


class Pursued(Event, opens_line=True):
    says = N_("{who} runs from {pursuer}: {roll} against {pursuit}, {outcome}.")
    who: Person
    pursuer: Person
    working: Working
    pursuit: Working

    @property
    def caught(self) -> bool:
        return self.working.total <= self.pursuit.total

    def words(self) -> Phrase:
        sums = {
            "roll": _sum(self.working),
            "pursuit": _sum(self.pursuit),
            "outcome": verdict(not self.caught),
        }
        return Phrase(self.says, who=self.who, pursuer=self.pursuer, **sums)


class TurnOrder(Event, opens_line=True):
    says = N_("Order of play: {names:,}.")
    names: tuple[str, ...]


class NewRound(Event, opens_line=True):
    says = N_("Round {number} begins.")
    number: int


class TurnBegan(Event, opens_line=True):
    says = N_("As {who}'s turn begins:")
    who: Person


class AfflictionActs(Event, opens_line=True):
    says = N_("{who} ({name}):")
    who: Person
    name: str


class NightFell(Event, opens_line=True):
    says = N_("As {who}'s day ends:")
    who: Person


class DaySpent(Event, opens_line=True):
    says = N_("{who} rests.")
    who: Person
    active: bool

    def words(self) -> Phrase:
        return Phrase("{who} has had an active day.", who=self.who) if self.active else super().words()


class Acted(Event, opens_line=True):
    says = N_("{who} uses “{action}”.")
    who: Person
    action: str
    target: Person | None = None
    hostile: bool = False
    sentence: str = ""

    def words(self) -> Phrase:
        values = {"who": self.who, "action": self.action, "target": self.target}
        if self.sentence:
            return _sentence(self.sentence, self.who, self.target or self.who)
        if self.target in (None, self.who):
            return Phrase(self.says, **values)
        if self.hostile:
            return Phrase("{who} uses “{action}” against {target}.", **values)
        return Phrase("{who} uses “{action}” on {target}.", **values)


class AmountGiven(Event):
    says = N_("{name}: {amount}.")
    name: str
    amount: int


class Reached(Event, opens_line=True):
    """One of the several targets of an action."""

    says = N_("→ {target}:")
    target: Person


class Paid(Event):
    says = N_("Cost in {gauge}: {amount}.")
    who: Person
    gauge: str
    amount: int


class NamedRoll(Event):
    says = N_("{name}: {roll}.")
    who: Person
    name: str
    working: Working

    def words(self) -> Phrase:
        return Phrase(self.says, name=self.name.replace("_", " "), roll=_sum(self.working))


class FaceShown(Event):
    says = N_("{die}: {face}")
    who: Person
    target: Person
    die: str
    sentence: str

    def words(self) -> Phrase:
        return Phrase(self.says, die=self.die, face=_sentence(self.sentence, self.who, self.target))


class CameOut(Event):
    says = "{text}"
    who: Person
    target: Person
    outcome: str
    sentence: str = ""

    def words(self) -> Phrase:
        return _sentence(self.sentence or self.outcome, self.who, self.target)


class NoEffect(Event):
    says = N_("Nothing comes of it.")


class GaugeLost(Event):
    says = N_("{who} loses {amount}.")
    who: Person
    gauge: str
    working: Working

    def words(self) -> Phrase:
        return Phrase(self.says, who=self.who, amount=_sum(self.working, self.gauge))


class Overflowed(Event):
    says = N_("{gauge} runs out: {next} takes the other {amount}.")
    who: Person
    gauge: str
    next: str
    amount: int


class GaugeGained(Event):
    says = N_("{who} gains {amount}.")
    who: Person
    gauge: str
    working: Working
    # What was really gained, if the maximum stopped it and that is no secret.
    kept: int | None = None

    def words(self) -> Phrase:
        values = {"who": self.who, "amount": _sum(self.working, self.gauge)}
        if self.kept is None:
            return Phrase(self.says, **values)
        return Phrase("{who} gains {amount}, of which the maximum leaves {kept}.", **values, kept=self.kept)


class AfflictionGiven(Event):
    says = N_("{who} is now under “{name}”.")
    who: Person
    name: str
    length: Working | None = None
    in_days: bool = False

    def words(self) -> Phrase:
        if self.length is None:
            return super().words()
        n = int(self.length.total)
        unit = Phrase("{n:day|days}", n=n) if self.in_days else Phrase("{n:turn|turns}", n=n)
        length = Results((Result(self.length),), unit=unit)
        return Phrase(
            "{who} is now under “{name}” for {length}.", who=self.who, name=self.name, length=length
        )


class AfflictionKept(Event):
    says = N_("{who} is already under “{name}” for longer.")
    who: Person
    name: str


class AfflictionEnded(Event):
    says = N_("“{name}” ends for {who}.")
    who: Person
    name: str


class Felled(Event):
    says = N_("{who} is out of the fight.")
    who: Person


class Risen(Event):
    says = N_("{who} can fight again.")
    who: Person


class DefenceChosen(Event, opens_line=True):
    says = N_("{who} now defends with “{name}”.")
    who: Person
    name: str


class TurnPassed(Event, opens_line=True):
    says = N_("{who} passes.")
    who: Person


class Blocked(Event, opens_line=True):
    says = N_("{who} cannot act ({name}).")
    who: Person
    name: str


class Obstacle(Labelled):
    UNKNOWN = "unknown", N_("it is not one of {who:his|her|their} techniques")
    COOLDOWN = "cooldown", N_("it was used too recently")
    SPENT = "spent", N_("it has no use left in this fight")
    USED_TODAY = "used_today", N_("it was already used today")
    AMOUNT = "amount", N_("the amount is out of bounds")
    NEEDS = "needs", N_("what it requires is not met")
    COST = "cost", N_("the cost is too high")


def why_not(who: Person, action: str, obstacle: Obstacle, detail: str) -> Phrase:
    if detail:
        return Phrase(
            "{who} cannot use “{action}”: {why} ({detail}).",
            who=who,
            action=action,
            why=obstacle,
            detail=detail,
        )
    return Phrase("{who} cannot use “{action}”: {why}.", who=who, action=action, why=obstacle)


class Hindered(Event, opens_line=True):
    says = "{text}"
    who: Person
    action: str
    obstacle: Obstacle
    detail: str = ""

    def words(self) -> Phrase:
        return why_not(self.who, self.action, self.obstacle, self.detail)


class TooEarly(Event, opens_line=True):
    says = N_("It is not {who}'s turn yet: “{typed}” is not played. Post it again when the turn comes.")
    who: Person
    typed: str


class CheckTried(Event, opens_line=True):
    says = N_("{who} tests {stat} (difficulty {difficulty}).")
    who: Person
    stat: str
    difficulty: int | None

    def words(self) -> Phrase:
        if not self.stat:
            return Phrase("Test (difficulty {difficulty}).", difficulty=self.difficulty)
        return Phrase("{who} tests {stat}.", **vars(self)) if self.difficulty is None else super().words()


class DieThrown(Event, opens_line=True):
    says = N_("{who} rolls.")
    who: Person


class RuleFailed(Event, opens_line=True):
    says = N_("A rule could not be played for {who}, and changed nothing. {cause}")
    who: Person
    # Among `limits.CAUSES`.
    limit: str

    def words(self) -> Phrase:
        return Phrase(self.says, who=self.who, cause=limits.CAUSES.get(self.limit, ""))


class GoalReached(Event, opens_line=True):
    says = N_("{who} meets the condition for victory.")
    who: Person


class LastRoundPlayed(Event, opens_line=True):
    says = N_("The last round is played. Scores: {scores:,}.")
    scores: tuple[tuple[str, float], ...]

    def words(self) -> Phrase:
        scores = [Phrase("{side} {score}", side=side, score=score) for side, score in self.scores]
        return Phrase(self.says, scores=scores)


class Tied(Event, opens_line=True):
    says = N_("The fight is over: it is a draw.")


class NoGauge(Event):
    says = N_("This game has no gauge to count it on.")
