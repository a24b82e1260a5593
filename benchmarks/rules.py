"""What the rules cost: an attack against the bare dice, and a battle against a skirmish."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import d20

from benchmarks.timing import by_turns, within
from rulesets import engine
from rulesets.dice import SealedDice
from rulesets.docket import Docket
from rulesets.fight import Entrant, Fight, Tactic
from rulesets.homebrew import Homebrew
from rulesets.orders.keys import Verb
from rulesets.orders.model import Order
from rulesets.people import Person
from rulesets.ruleset import AnyRuleset
from rulesets.sheets import HouseRules
from rulesets.telvalto import Telvalto
from rulesets.tiers_age import TiersAge

TAKES = 200
SWORDSMAN = {
    "max_hp": 40,
    "force": 4,
    "skills": {"melee": 5, "dodge": 3},
    "weapons": [{"name": "sword", "damage": "1d6", "grade": "professional", "critical": "bleed"}],
}
RANGER = {
    "traits": {"grace": "d10"},
    "skills": {"melee": 4, "parry": 3, "endurance": 3},
    "weapons": [{"name": "sword", "damage": "1d8"}],
}
VETERAN = {"stats": {"force": 4, "bonus": 2, "armure": 3, "niveau": 6, "arme": "1d8"}}
D20_GAME = Path(__file__).resolve().parents[2] / "shared" / "games" / "d20" / "game.toml"
# What d20 is asked to add, by the die's purpose.
BONUSES = {"attack": "+5", "defence": "+3", "damage": "+4", "action": "+4"}


class Cast(NamedTuple):
    game: AnyRuleset
    rules: HouseRules
    sheet: dict[str, Any]
    attack: str = Verb.ATTACK


def casts() -> list[Cast]:
    rules = Homebrew().rules_from(D20_GAME.read_bytes())
    return [
        Cast(telvalto := Telvalto(), telvalto.rules_type(), SWORDSMAN),
        Cast(tiers_age := TiersAge(), tiers_age.rules_type(), RANGER),
        Cast(Homebrew(rules), rules, VETERAN, "own:attaque"),
    ]


def opened(cast: Cast, per_side: int, tactic: Tactic | None) -> Fight[Any, Any]:
    game = cast.game
    entrants = [
        Entrant(Person(f"{side}{n}", f"{side} {n}"), game.checked_sheet(cast.sheet), side, tactic=tactic)
        for side in "ab"
        for n in range(per_side)
    ]
    fight = engine.start(game, engine.gather(game, cast.rules, entrants), SealedDice("seed", 0)).fight
    return engine.open_round(game, fight, SealedDice("seed", 1)).fight


def rounds(
    game: AnyRuleset, fight: Fight[Any, Any], docket: Docket, takes: int
) -> Callable[[], list[SealedDice]]:
    """The same round with other dice each time, from the copy of the state to the last event."""

    def play() -> list[SealedDice]:
        used = [SealedDice("seed", 1, take) for take in range(takes)]
        for dice in used:
            engine.resolve(game, fight, docket, dice)
        return used

    return play


def attack_against_d20(cast: Cast, per_side: int) -> float:
    game, fight = cast.game, opened(cast, per_side, None)
    foes = {key: key.translate(str.maketrans("ab", "ba")) for key in fight.fighters}
    docket = Docket.of([Order(cast.attack, key, foe)] for key, foe in foes.items())
    play = rounds(game, fight, docket, TAKES // per_side)
    same_dice = [f"1d{die.faces}{BONUSES.get(die.purpose, '')}" for dice in play() for die in dice.rolled]
    ours, theirs, ratio = by_turns(play, lambda: [d20.roll(expression).total for expression in same_dice])
    each = 1e6 / (2 * TAKES)
    print(f"{ours * each:.1f} µs an attack, and {theirs * each:.1f} µs for d20 to roll its dice")
    return ratio


def battle_against_skirmish(cast: Cast, tactic: Tactic) -> float:
    timing = by_turns(
        rounds(cast.game, opened(cast, 50, tactic), Docket(), 4),
        rounds(cast.game, opened(cast, 5, tactic), Docket(), 40),
    )
    return 10 * timing.ratio


def main() -> int:
    telvalto, _, own = everyone = casts()
    met = [
        within(
            f"{cast.game.name}: an attack, {n} against {n} / d20's rolls", attack_against_d20(cast, n), most
        )
        for cast, most in ((telvalto, 2), (own, 3))
        for n in (1, 5)
    ]
    met += [
        within(
            f"{cast.game.name}, {tactic}: 50 against 50 / 5 against 5",
            battle_against_skirmish(cast, tactic),
            12,
        )
        for cast in everyone
        for tactic in (Tactic.NEAREST, Tactic.WEAKEST, Tactic.LAST_ATTACKER)
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
