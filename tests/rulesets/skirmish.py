"""A fight or a day of downtime in any game, played from posts with scripted dice.

    fight = Skirmish(GAME, [entrant("John", sheet, "heroes"), …], first="heroes")
    fight.round({"John": "!attaque Gobelin"}, "John: attack 15, damage 5; Gobelin: defence 5")
    assert fight["Gobelin"].hp == 11
    assert fight.report("fr") == […]

Every step fails on a die that is not scripted, or scripted and not rolled. It also checks that the state
given is left alone, that the stored state plays the same, and that events are stored and told whole.
"""

import json
from dataclasses import replace

from campaign.games import voice_for
from rulesets import engine, storage
from rulesets.dice import ScriptedDice
from rulesets.docket import Docket
from rulesets.fight import Entrant
from rulesets.orders.stage import Speaker
from rulesets.people import Article, Gender, Person
from rulesets.reading import Reader
from rulesets.story.narrator import Narrator
from rulesets.story.runs import text_of
from rulesets.text.standings import standings
from tests.rulesets.voices import plain

# The author of the GM's posts.
GM = "GM"


def entrant(name, sheet, side="", *, gender=Gender.MASCULINE, hidden=False, **fields):
    """A fighter's id is their name."""
    return Entrant(Person(name, name, gender, hidden), sheet, side, **fields)


def faces_in(script):
    """`John: attack 15 3, damage 5; Gobelin: defence 5`, as `ScriptedDice` takes it."""
    faces = {}
    for part in filter(str.strip, script.split(";")):
        roller, purposes = part.split(":")
        for purpose, *listed in map(str.split, purposes.split(",")):
            faces.setdefault(roller.strip(), {}).setdefault(purpose, []).extend(map(int, listed))
    return faces


class StrictDice(ScriptedDice):
    def __init__(self, script=""):
        self._left = faces_in(script)
        super().__init__(faces_in(script))

    def _draw(self, roller, purpose, nth, faces):
        left = self._left.get(roller, {}).get(purpose)
        assert left, f"{roller} rolls a d{faces} for {purpose}, which is not scripted"
        left.pop(0)
        return super()._draw(roller, purpose, nth, faces)

    def check_spent(self):
        unused = {(who, why): left for who, own in self._left.items() for why, left in own.items() if left}
        assert not unused, f"scripted and never rolled: {unused}"


def through_json(stored):
    return json.loads(json.dumps(stored))


class Scene:
    """`events`, `requests`, `refusals` and `rolled` are those of the latest call."""

    def __init__(self, game, entrants, rules=None):
        self.game = game
        self.rules = game.rules_type.model_validate(rules or {})
        self.entrants = {one.person.id: one for one in entrants}
        self.fight = engine.gather(game, self.rules, self.entrants.values())
        self.events, self.requests, self.refusals, self.rolled = (), (), (), []

    def __getitem__(self, name):
        return self.fight.fighters[name]

    def sheet(self, name):
        return self.game.sheet_of(self[name])

    def voice(self, language="en", *, reveal=False):
        return voice_for(self.game, language, reveal=reveal)

    def report(self, language="en", *, reveal=False):
        return [plain(line) for line in self.voice(language, reveal=reveal).tell(self.events)]

    def standings(self, language="en", *, reveal=False):
        voice = self.voice(language, reveal=reveal)
        return [plain(line) for line in standings(self.game, self.fight, voice)]

    def story(self, language="en"):
        telling = Narrator(self.game, self.voice(language), lambda _: Article.NONE).tell(self.events, "seed")
        return [plain(text_of(line)) for line in telling.story]

    def causes(self, language="en"):
        return [plain(self.voice(language)(refusal.cause)) for refusal in self.refusals]

    def told(self, kind):
        """The events of one class."""
        return [event for event in self.events if isinstance(event, kind)]

    def dice_of(self, name, purpose):
        """How many faces each die had."""
        return [die.faces for die in self.rolled if (die.roller, die.purpose) == (name, purpose)]

    def _read(self, reader, posts, refused):
        posts = posts.items() if isinstance(posts, dict) else posts
        readings = [
            reader.read(text, Speaker(gm=True) if author == GM else Speaker((author,)))
            for author, text in posts
        ]
        self.refusals = tuple(refusal for reading in readings for refusal in reading.refusals)
        assert bool(self.refusals) == refused, f"refused: {self.causes()}"
        return [reading.orders for reading in readings]

    def _play(self, script, *steps):
        """Each step takes the state and the dice, and gives an outcome."""
        dice, twin_dice = StrictDice(script), StrictDice(script)
        self.events, self.requests = (), ()
        for step in steps:
            before = storage.dump_fight(self.game, self.fight)
            outcome = step(self.fight, dice)
            assert storage.dump_fight(self.game, self.fight) == before, "the state given was changed"
            twin = step(storage.load_fight(self.game, through_json(before)), twin_dice)
            assert (twin.events, twin.requests) == (outcome.events, outcome.requests)
            assert storage.dump_fight(self.game, twin.fight) == storage.dump_fight(self.game, outcome.fight)
            self.fight = outcome.fight
            self.events += outcome.events
            self.requests += outcome.requests
        dice.check_spent()
        self.rolled = dice.rolled
        self.check_events()
        return self

    def check_events(self):
        loaded = storage.load_events(self.game, through_json(storage.dump_events(self.events)))
        assert tuple(loaded) == self.events
        for language in ("en", "fr"):
            for reveal in (False, True):
                voice = self.voice(language, reveal=reveal)
                assert voice.tell(loaded) == voice.tell(self.events)
                assert all(standings(self.game, self.fight, voice))


class Skirmish(Scene):
    def __init__(self, game, entrants, *, rules=None, first=None, dice=""):
        """`rules` holds the house rules to change; `dice` those rolled before round 1."""
        super().__init__(game, entrants, rules)
        self._is_open = False
        self._play(dice, lambda fight, dice: engine.start(game, fight, dice, first))

    def open(self, dice=""):
        """Only the start of the next round, to see who is awaited."""
        self._is_open = True
        return self._play(dice, self._open)

    def round(self, posts=(), dice="", *, refused=False):
        """`posts` maps authors to texts, or lists such pairs. The round is opened first if need be."""
        assert not self.fight.over, "the fight is over"

        def resolve(fight, dice):
            orders = self._read(Reader(self.game, self.rules, fight), posts, refused)
            return engine.resolve(self.game, fight, Docket.of(orders), dice)

        steps = [resolve] if self._is_open else [self._open, resolve]
        self._is_open = False
        return self._play(dice, *steps)

    def awaited(self):
        return engine.awaited(self.game, self.fight)

    def camp(self):
        """The same characters, with the sheets that they leave the fight with."""
        leaving = [
            Entrant(fighter.person, self.sheet(name), npc=fighter.npc)
            for name, fighter in self.fight.fighters.items()
        ]
        return Camp(self.game, leaving, self.rules)

    def _open(self, fight, dice):
        return engine.open_round(self.game, fight, dice)


class Camp(Scene):
    """Downtime. Only the sheets last from one step to the next."""

    def post(self, author, text, dice="", *, ruling="", refused=False):
        """One order of care, with the GM's `ruling` if any; or the GM's own `!impose` or `!retire`."""
        reader = Reader(self.game, self.rules, None, self.fight.fighters.values())
        orders, directions = self._read(reader, [(author, text), (GM, ruling)], refused)
        if refused:
            return self
        (order,) = orders
        if order.actor is None:
            self._play(dice, lambda camp, dice: engine.direct(self.game, camp, order, dice))
        else:
            self._play(dice, lambda camp, dice: engine.tend(self.game, camp, order, dice, directions))
        return self._keep_sheets()

    def night(self, dice="", *, active=()):
        """Everyone rests but those named in `active`."""
        self._keep_sheets()
        return self._play(
            dice, *(self._night_of(name, name in active) for name in self.entrants)
        )._keep_sheets()

    def _night_of(self, name, active):
        def step(camp, dice):
            sleeper = replace(self.entrants[name], sheet=self.game.sheet_of(camp.fighters[name]))
            outcome = engine.spend_night(self.game, camp.rules, sleeper, dice, active=active)
            return replace(outcome, fight=replace(camp, fighters=camp.fighters | outcome.fight.fighters))

        return step

    def _keep_sheets(self):
        for name, one in self.entrants.items():
            self.entrants[name] = replace(one, sheet=self.sheet(name), conditions=())
        self.fight = engine.gather(self.game, self.rules, self.entrants.values())
        return self
