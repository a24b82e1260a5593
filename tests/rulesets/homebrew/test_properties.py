import json
import random
from contextlib import suppress

import pytest
from pydantic import ValidationError

from campaign.games import voice_for
from rulesets import engine, storage
from rulesets.combat.takes import Take, play_take
from rulesets.dice import RandomDice
from rulesets.fight import Entrant, Tactic
from rulesets.homebrew import file, state
from rulesets.homebrew.faults import FaultyGame
from rulesets.homebrew.reckoning import Reckoning, maximum
from rulesets.notation import limits
from rulesets.notation.evaluation import Evaluation
from rulesets.notation.parser import parse
from rulesets.orders.stage import Speaker
from rulesets.orders.writing import Writer
from rulesets.reading import Reader
from rulesets.text.standings import standings
from tests.rulesets.homebrew import generated
from tests.rulesets.homebrew.tourney import TOURNEY, cast_of, game_of

NAMES = ("Ada", "Bran", "Orque", "Orque noir")
SEEDS = [*range(12), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(12, 150))]


def a_fight(rng):
    """A game or a sheet that is sure to pass a limit is refused, so another is drawn."""
    while True:
        with suppress(FaultyGame, ValidationError):
            game = game_of(generated.game_text(rng))
            sheets = {
                name: {"stats": {"force": rng.randrange(-1, 5)}, "tactic": rng.choice([None, None, *Tactic])}
                for name in NAMES
            }
            return game, engine.gather(game, game.rules, cast_of(game, sheets))


def check_bounds(game, fight):
    for fighter in fight.fighters.values():
        for key, gauge in game.system.gauges.items():
            assert 0 <= fighter.levels[key] <= maximum(game.system, fighter, gauge)
        assert fighter.levels["pv"] or not fighter.standing
        assert len({each.key for each in fighter.afflictions}) == len(fighter.afflictions)
        assert all(each.turns != 0 and each.days != 0 for each in fighter.afflictions)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_game_and_any_orders_end_the_round_within_bounds_and_play_the_same_again(seed):
    rng = random.Random(seed)
    game, fight = a_fight(rng)
    voice = voice_for(game, "fr")
    for number in range(7):
        reader = Reader(game, game.rules, fight)
        posts = [reader.read(generated.post(rng, NAMES), Speaker((name,))).orders for name in NAMES]
        stored = json.loads(json.dumps(storage.dump_fight(game, fight)))
        outcome, dice = play_take(game, Take(number, 1, fight, tuple(posts)), "seed")
        again, same = play_take(game, Take(number, 1, storage.load_fight(game, stored), tuple(posts)), "seed")
        assert (again.events, same) == (outcome.events, dice)
        fight = outcome.fight
        assert storage.dump_fight(game, again.fight) == storage.dump_fight(game, fight)
        assert tuple(storage.load_events(game, storage.dump_events(outcome.events))) == outcome.events
        # At most a rule for the turn, one for a condition and one for each target, for each fighter.
        assert len(dice) <= len(NAMES) * (2 + len(NAMES)) * limits.MAX_THROWS
        assert all([*voice.tell(outcome.events), *standings(game, fight, voice)])
        check_bounds(game, fight)
        leaving = [
            Entrant(each.person, game.sheet_of(each), each.side, tactic=each.tactic)
            for each in fight.fighters.values()
        ]
        assert storage.dump_fight(game, engine.refit(game, fight, leaving)) == storage.dump_fight(game, fight)
        if fight.over:
            break
    for sleeper in leaving:
        night = engine.spend_night(game, game.rules, sleeper, RandomDice(rng), active=rng.random() < 0.3)
        check_bounds(game, night.fight)


@pytest.mark.parametrize("seed", range(8))
def test_every_choice_of_a_menu_is_read_back_as_itself(seed):
    game, fight = a_fight(random.Random(seed)) if seed else (game_of(), None)
    fight = fight or engine.gather(
        game, game.rules, cast_of(game, {name: {"stats": {"classe": "mage"}} for name in NAMES})
    )
    writer = Writer(game.vocabulary, (each.person for each in fight.fighters.values()), voice_for(game, "fr"))
    choices = game.choices(fight, fight.fighters["Ada"])
    assert choices
    for order in choices:
        [read] = Reader(game, game.rules, fight).read(writer.line(order), Speaker(("Ada",))).orders
        assert (read.option or read.verb, read.target, read.number) == (
            order.option or order.verb,
            order.target,
            order.number,
        )


@pytest.mark.parametrize("seed", range(8))
def test_a_game_is_written_as_it_was_read(seed):
    text = generated.game_text(random.Random(seed)) if seed else TOURNEY
    definition = file.defined(file.toml.tables(text))
    assert file.defined(file.toml.tables(file.written(definition))) == definition


def test_closures_give_what_walking_the_tree_gives():
    game, rng = game_of(), random.Random(0)
    fighter = state.at_rest(game.system, game.checked_sheet({}))
    meanings = {"force": 2, "pv": 20, "sonne": 0, "arme": parse("1d6")}

    def outcome(work_out, node, seed):
        dice = RandomDice(random.Random(seed))
        try:
            return work_out(node, lambda faces: dice.roll("", "", faces)), dice.rolled
        except limits.PastLimit as past:
            return past.limit

    for seed in range(400):
        node = parse(generated.formula(rng, ["force", "PV", "sonné"], dice=True).replace("destin", "4"))
        walked = outcome(lambda node, throw: Evaluation(throw, meanings.get).value(node), node, seed)
        quiet = outcome(
            lambda node, throw: Reckoning(game.system, fighter, None, throw).value(node), node, seed
        )
        shown = outcome(
            lambda node, throw: Reckoning(game.system, fighter, None, throw).worked(node)[0], node, seed
        )
        assert walked == quiet == shown
