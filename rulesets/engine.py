"""The games as functions: a state, orders and dice go in; a new state and events come out."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

from rulesets import common_events as events
from rulesets import rulings
from rulesets.combat import status_effects
from rulesets.combat.amendments import Amendment, amend
from rulesets.conditions import Condition
from rulesets.dice import Dice, RandomDice
from rulesets.docket import Docket
from rulesets.downtime import dealings, experience, occupations
from rulesets.downtime.records import NO_LISTS, Lists
from rulesets.fight import Entrant, F, Fight, R
from rulesets.orders.keys import DOWNTIME, REQUESTS, Verb
from rulesets.orders.model import Order
from rulesets.phrases import Mistake, Phrase
from rulesets.play import Outcome, Play
from rulesets.ruleset import Ruleset
from rulesets.sheets import Sheet

MAX_FIGHTERS = 200

_DEALINGS: dict[str, Callable[[Play[Any, Any], Order, Lists], None]] = {
    Verb.GIVE: dealings.give,
    Verb.TAKE: dealings.part_with,
    Verb.PAY: dealings.part_with,
    Verb.BUY: dealings.buy,
    Verb.EQUIP: dealings.equip,
    Verb.PUT_AWAY: dealings.put_away,
    Verb.AWARD: experience.award,
    Verb.SPEND: experience.spend,
    **dict.fromkeys(DOWNTIME, occupations.plan),
}


def gather(game: Ruleset[F, R], rules: R, entrants: Iterable[Entrant]) -> Fight[F, R]:
    """The characters as they stand, with no die rolled: before a fight, or in downtime."""
    game, entrants = game.under(rules), list(entrants)
    fighters = {entrant.person.id: fighter_from(game, entrant) for entrant in entrants}
    sides = tuple(dict.fromkeys(entrant.side for entrant in entrants))
    fight = Fight(rules, fighters, sides)
    if not any(entrant.conditions for entrant in entrants):
        return fight
    return _with_conditions(game, fight, entrants).fight


def _with_conditions(game: Ruleset[F, R], fight: Fight[F, R], entrants: Iterable[Entrant]) -> Play[F, R]:
    play = Play(game, fight, RandomDice())
    for entrant in entrants:
        for condition in entrant.conditions:
            play.game.impose(play, play.fighters[entrant.person.id], condition)
    return play


def _check_size(fight: Fight[F, R]) -> None:
    if len(fight.fighters) > MAX_FIGHTERS:
        raise Mistake(Phrase("A fight has {limit} fighters at most.", limit=MAX_FIGHTERS))


def fighter_from(game: Ruleset[F, R], entrant: Entrant) -> F:
    fighter = game.fighter_type(
        person=entrant.person,
        sheet=entrant.sheet,
        side=entrant.side,
        npc=entrant.npc,
        position=entrant.position,
        tactic=entrant.tactic,
        nicknames=entrant.nicknames,
    )
    game.take_sheet(fighter, entrant.sheet)
    fighter.in_hand = 0 if fighter.weapons else None
    return fighter


def refit(game: Ruleset[F, R], fight: Fight[F, R], entrants: Iterable[Entrant]) -> Fight[F, R]:
    """The fight with what the GM has changed since its last round: sheets, names, tactics, newcomers."""
    game, fight, newcomers = game.under(fight.rules), fight.copy(), []
    for entrant in entrants:
        if fighter := fight.fighters.get(entrant.person.id):
            fighter.person, fighter.tactic, fighter.nicknames = (
                entrant.person,
                entrant.tactic,
                entrant.nicknames,
            )
            if entrant.sheet != game.sheet_of(fighter):
                game.take_sheet(fighter, entrant.sheet)
        else:
            fight.fighters[entrant.person.id] = fighter_from(game, entrant)
            fight.sides = tuple(dict.fromkeys((*fight.sides, entrant.side)))
            newcomers.append(entrant)
    _check_size(fight)
    play = _with_conditions(game, fight, newcomers)
    for fighter in play.fighters.values():
        if not fighter.standing:
            play.end_holds(fighter)
    return play.fight


def start(game: Ruleset[F, R], fight: Fight[F, R], dice: Dice, first: str | None = None) -> Outcome[F, R]:
    """Initiative and the like. `open_round` comes next."""
    _check_size(fight)
    if first is not None and first not in fight.sides:
        raise Mistake(Phrase("“{side}” is not one of the sides: {sides}.", side=first, sides=fight.sides))
    play = Play(game, fight, dice)
    dice.during("", 0)
    play.game.begin(play, first)
    return play.outcome()


def open_round(
    game: Ruleset[F, R], fight: Fight[F, R], dice: Dice, amendments: Iterable[Amendment] = ()
) -> Outcome[F, R]:
    """Bleeding, morale: what players should know before they give their orders."""
    play = Play(game, fight, dice)
    play.fight.round += 1
    standing = play.ground.sides_standing()
    dice.during("", 0)
    status_effects.open_round(play)
    play.game.open_round(play)
    if play.events:
        play.events.insert(0, events.RoundOpened(play.fight.round))
    amend(play, (each for each in amendments if each.after_opening))
    if play.ground.sides_standing() != standing:
        _end_if_decided(play)
    return play.outcome()


def awaited(game: Ruleset[F, R], fight: Fight[F, R]) -> dict[str, int]:
    """Whose orders the round waits for, and how many actions each has."""
    if fight.over:
        return {}
    game = game.under(fight.rules)
    free = (f for f in fight.fighters.values() if f.standing and not f.tactic and not f.long_action)
    return {fighter.id: actions for fighter in free if (actions := game.actions(fight, fighter))}


def resolve(
    game: Ruleset[F, R], fight: Fight[F, R], docket: Docket, dice: Dice, amendments: Iterable[Amendment] = ()
) -> Outcome[F, R]:
    """Plays the open round. With the same dice and a further ruling, the rest comes out the same."""
    play = Play(game, fight, dice)
    for order in chain(docket.directions, *docket.orders.values()):
        for guess in order.guesses:
            play.tell(events.NameGuessed(*guess))
    rulings.apply_directions(play, docket.directions)
    play.game.play_round(play, docket)
    amend(play, (each for each in amendments if not each.after_opening))
    for fighter in play.fighters.values():
        fighter.gm_modifier = None
    status_effects.drop_healed(play)
    _end_if_decided(play)
    return play.outcome()


def _end_if_decided(play: Play[F, R]) -> None:
    standing = play.ground.sides_standing()
    if not play.fight.over and len(standing) < min(2, len(play.fight.sides)):
        play.fight.over = True
        play.fight.winner = standing[0] if standing else None
        play.tell(events.FightWon(standing[0]) if standing else events.FightDrawn())
    if play.fight.over:
        status_effects.end_fight(play)


def tend(
    game: Ruleset[F, R], camp: Fight[F, R], order: Order, dice: Dice, directions: Sequence[Order] = ()
) -> Outcome[F, R]:
    """Care, or a request for a ruling, in downtime, among the characters that `gather` gave."""
    play = Play(game, camp, dice)
    play.events += [events.NameGuessed(*guess) for guess in order.guesses]
    rulings.apply_directions(play, directions)
    actor = play.fighters[order.actor or ""]
    is_on_the_sheet = order.verb not in REQUESTS or order.thing in play.game.figure(actor).powers
    (play.game.tend if is_on_the_sheet else rulings.improvise)(play, actor, order)
    status_effects.drop_healed(play)
    return play.outcome()


def deal(
    game: Ruleset[F, R],
    camp: Fight[F, R],
    order: Order,
    lists: Lists = NO_LISTS,
    directions: Sequence[Order] = (),
    fallen: Iterable[str] = (),
) -> Outcome[F, R]:
    """An order about belongings, experience or the coming days. `fallen` hold the loot. Raises Mistake."""
    play = Play(game, camp, RandomDice())
    play.events += [events.NameGuessed(*guess) for guess in order.guesses]
    rulings.apply_directions(play, directions)
    if order.verb == Verb.LOOT:
        dealings.hand_out(play, order, lists, [play.fighters[key] for key in fallen])
    else:
        _DEALINGS[order.verb](play, order, lists)
    return play.outcome()


def direct(game: Ruleset[F, R], camp: Fight[F, R], order: Order, dice: Dice) -> Outcome[F, R]:
    """The GM's `!impose`, `!retire`, `!blesse` or `!rétablis` in downtime."""
    play = Play(game, camp, dice)
    rulings.apply_directions(play, [order])
    status_effects.drop_healed(play)
    return play.outcome()


def spend_night(
    game: Ruleset[F, R], rules: R, sleeper: Entrant, dice: Dice, *, active: bool, currency: str = ""
) -> Outcome[F, R]:
    """What the sleeper has undertaken, if anything, says whether the day was active."""
    play = Play(game, gather(game, rules, [sleeper]), dice)
    fighter = play.fighters[sleeper.person.id]
    active = is_active(sleeper.sheet, otherwise=active)
    if fighter.sheet.status_effects:
        status_effects.spend_night(play, fighter, active=active)
    if not fighter.has(Condition.DEAD):
        play.game.spend_night(play, fighter, active=active)
    occupations.end_day(play, fighter, currency)
    status_effects.drop_healed(play)
    fighter.sheet = fighter.sheet.model_copy(update={"tended_today": ()})
    return play.outcome()


def is_active(sheet: Sheet, *, otherwise: bool) -> bool:
    return sheet.undertaking.active if sheet.undertaking else otherwise
