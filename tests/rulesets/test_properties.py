"""What holds in every game, whatever the fighters, the posts and the dice."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.games import voice_for
from rulesets import engine, storage
from rulesets.common_events import Hurt, Tended
from rulesets.conditions import Condition
from rulesets.dice import RandomDice, SealedDice
from rulesets.docket import Docket
from rulesets.fight import Entrant
from rulesets.forecast import can_worsen, forecast
from rulesets.orders.stage import Speaker
from rulesets.people import Person
from rulesets.reading import Reader
from rulesets.text.standings import standings
from tests.rulesets import casts
from tests.rulesets.skirmish import through_json

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", casts.GAMES, ids=lambda game: game.key)]
QUICK = settings(max_examples=25)


def rounds_of(game, data, *, hidden=False):
    """Each round of a drawn fight: the state that it opens from, and a way to play it."""
    rules, seed = casts.rules_of(game), str(data.draw(st.integers()))
    fight = engine.gather(game, rules, data.draw(casts.entrants(game, hidden=hidden)))
    fight.first_blood = data.draw(st.integers(0, 9)) == 9
    fight = engine.start(game, fight, SealedDice(seed, 0)).fight
    for posts in data.draw(st.lists(casts.posts, min_size=3, max_size=3)):

        def play(state, posts=posts):
            dice = SealedDice(seed, state.round + 1)
            opened = engine.open_round(game, state, dice)
            reader = Reader(game, rules, opened.fight)
            docket = Docket.of(
                reader.read(text, Speaker((author,)) if author else Speaker(gm=True)).orders
                for author, text in posts.items()
            )
            played = engine.resolve(game, opened.fight, docket, dice)
            return replace(played, events=opened.events + played.events), dice.rolled

        yield fight, play
        fight = play(fight)[0].fight


def hurts_in(game, fight):
    return Counter(
        {
            (key, kind): n
            for key, one in fight.fighters.items()
            for kind, n in game.hurts(game.sheet_of(one)).items()
        }
    )


def check_legal(game, sheet):
    assert game.sheet_type.model_validate_json(sheet.model_dump_json()) == sheet
    assert all(0 <= gauge.value <= gauge.top for gauge in game.gauges(sheet))
    assert 0 <= game.vitality(sheet) <= 1


@QUICK
@given(st.data())
def test_any_orders_end_the_round_with_every_sheet_in_bounds(game, data):
    for before, play in rounds_of(game, data):
        after = play(before)[0].fight
        assert after.round == before.round + 1
        for key, fighter in after.fighters.items():
            check_legal(game, game.sheet_of(fighter))
            assert not fighter.held_by or after.fighters[fighter.held_by].holding == key
            assert not fighter.holding or fighter.standing
            assert all(
                not game.objection(after.rules, fighter, order) for order in game.choices(after, fighter)
            )


@QUICK
@given(st.data())
def test_the_dead_never_act(game, data):
    for before, play in rounds_of(game, data):
        dead = {key for key, fighter in before.fighters.items() if fighter.has(Condition.DEAD)}
        outcome, rolled = play(before)
        assert dead.isdisjoint({die.actor for die in rolled} | {die.roller for die in rolled})
        assert dead.isdisjoint(engine.awaited(game, outcome.fight))
        for key in dead:
            corpse = outcome.fight.fighters[key]
            assert (corpse.has(Condition.DEAD), corpse.position) == (True, before.fighters[key].position)


@QUICK
@given(st.data())
def test_the_same_seed_gives_the_same_events_even_from_storage(game, data):
    for before, play in rounds_of(game, data):
        stored = through_json(storage.dump_fight(game, before))
        events = play(before)[0].events
        assert play(storage.load_fight(game, stored))[0].events == events
        assert tuple(storage.load_events(game, through_json(storage.dump_events(events)))) == events


@QUICK
@given(st.data())
def test_the_hurt_events_account_for_every_rise_in_hurts(game, data):
    for before, play in rounds_of(game, data):
        outcome, _ = play(before)
        noted = Counter()
        for hurt in (event for event in outcome.events if isinstance(event, Hurt)):
            noted[hurt.who.id, hurt.hurt] += hurt.amount
        rise = hurts_in(game, outcome.fight) - hurts_in(game, before)
        healed = any(isinstance(event, Tended) and event.worked for event in outcome.events)
        assert rise <= noted if healed else rise == noted


@QUICK
@given(st.data())
def test_no_sum_or_gauge_of_a_hidden_fighter_is_told(game, data):
    for before, play in rounds_of(game, data, hidden=True):
        outcome, _ = play(before)
        for voice in (voice_for(game, "fr"), voice_for(game, "en")):
            assert not re.search(r"\(\d*d\d+\s?:|[{}_]", " ".join(voice.tell(outcome.events)))
            told = " ".join(standings(game, outcome.fight, voice))
            seen_by_all = r"Orque \d|\(position .?\d+\)|\(\d+ (actions?|turns?|tours?|days?|jours?)\)"
            assert not re.search(r"[\d■□]", re.sub(seen_by_all, "", told))


@QUICK
@given(st.data())
def test_any_text_gives_orders_prose_or_a_refusal_in_words(game, data):
    fight = engine.gather(game, casts.rules_of(game), data.draw(casts.entrants(game)))
    reader, voice = Reader(game, fight.rules, fight), voice_for(game, "fr")
    scraps = st.sampled_from([*casts.ORDERS, *casts.DIRECTIONS, "!", "\n!", " ", ":", "1d6", "x"]) | st.text(
        max_size=6
    )
    for text in data.draw(st.lists(st.lists(scraps, max_size=5).map("".join), min_size=8, max_size=8)):
        for speaker in (Speaker(("Aude",)), Speaker(gm=True)):
            reading = reader.read(text, speaker)
            assert all(voice(refusal.cause) for refusal in reading.refusals)
            assert all(order.typed.startswith("!") for order in reading.orders)
            engine.resolve(game, fight, Docket.of([reading.orders]), SealedDice("seed", 1))


@QUICK
@given(st.data(), st.booleans())
def test_a_night_leaves_one_of_the_sheets_that_its_odds_list(game, data, active):
    rules, sheet = casts.rules_of(game), data.draw(casts.sheets(game))
    odds, dice = game.night_odds(rules, sheet, active=active), RandomDice(random.Random(1))
    assert sum(chance for chance, _ in odds) == 1
    for _ in range(8):
        night = engine.spend_night(game, rules, Entrant(Person("A", "A"), sheet), dice, active=active)
        left = game.sheet_of(night.fight.fighters["A"])
        check_legal(game, left)
        assert left in [later for _, later in odds]
    if ahead := forecast(game, rules, sheet, days=10):
        assert [0, *ahead.healed_by, 1] == sorted([0, *ahead.healed_by, 1])
        assert can_worsen(game, rules, sheet, True) == (ahead.travel_worsens > 0)
