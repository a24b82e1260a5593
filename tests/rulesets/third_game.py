"""A whole game that the product knows nothing of: a d6 plus brawn that reaches 4 takes a heart."""

from dataclasses import dataclass

from rulesets import sheets, targets
from rulesets.conditions import Condition
from rulesets.events import Event
from rulesets.fight import Fighter
from rulesets.formulas import Formula
from rulesets.hurts import HurtKind
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.orders.stage import Vocabulary
from rulesets.people import Person
from rulesets.phrases import Labelled, Phrase
from rulesets.rolls import Roll
from rulesets.ruleset import Ruleset
from rulesets.sheets import Amount, Score, setting

PATH = f"{__name__}.Brawl"


class Loss(Labelled):
    HEARTS = "hearts", "lost hearts"


class Sheet(sheets.Sheet):
    brawn: Score = setting(0, "Brawn")
    lost: Amount = setting(0, "Hearts lost")


class Rules(sheets.HouseRules):
    hearts: Amount = setting(3, "Hearts", "How many each brawler has.")


@dataclass(eq=False, kw_only=True)
class Brawler(Fighter):
    sheet: Sheet

    @property
    def health(self):
        return -self.sheet.lost


class Swung(Event, opens_line=True):
    says = "{who} swings at {target}: {roll}."
    who: Person
    target: Person
    roll: Roll


class Brawl(Ruleset[Brawler, Rules]):
    key = "brawl"
    name = "Brawl"
    vocabulary = Vocabulary(verbs=frozenset({Verb.ATTACK, Verb.PASS}), conditions=(Condition.DEAD,))
    sheet_type, rules_type, fighter_type = Sheet, Rules, Brawler
    own_events = {Swung.kind: Swung}
    purposes = frozenset({"test"})
    reasons = tuple(Loss)
    hurt_kinds = (HurtKind(Loss.HEARTS),)

    def actions(self, fight, fighter):
        return 1

    def play_round(self, play, docket):
        for rank, fighter in enumerate(play.fighters.values()):
            orders = docket.orders.get(fighter.id, ())
            if fighter.tactic and not orders and (foe := targets.tactic_target(play, fighter, rank)):
                orders = (Order(Verb.ATTACK, target=foe.id),)
            if fighter.standing and orders and orders[0].verb == Verb.ATTACK:
                self._swing(play, fighter, targets.attack_target(play, fighter, orders[0]))

    def _swing(self, play, fighter, target):
        if target:
            play.dice.during(fighter.id, 1)
            roll = self.test(play, fighter, "brawn")
            play.tell(Swung(fighter.person, target.person, roll))
            if roll.total >= 4:
                self.harm(play, fighter, target, Formula(bonus=1))

    def test(self, play, fighter, skill, modifier=0):
        return play.roll(fighter, "test", Formula.die(6), (fighter.sheet.brawn + modifier, ""))

    def harm(self, play, source, target, damage):
        lost = play.roll(source, "damage", damage, at_least=0).total
        target.sheet = target.sheet.model_copy(update={"lost": target.sheet.lost + lost})
        if target.sheet.lost >= play.rules.hearts:
            play.gain(target, Condition.DEFEATED)
        play.note_hurt(target, Loss.HEARTS, lost, source)

    def heal(self, play, source, target, amount):
        lost = target.sheet.lost - play.roll(source, "care", amount, at_least=0).total
        target.sheet = target.sheet.model_copy(update={"lost": max(0, lost)})

    def hurts(self, sheet):
        return {Loss.HEARTS: sheet.lost}

    def wounds(self, fighter, *, in_figures):
        return [Phrase("{n} {n:heart|hearts} lost", n=fighter.sheet.lost) if in_figures else Phrase("up")]

    def summary(self, fighter):
        return {"lost": fighter.sheet.lost}
