"""Four heroes against five foes, in any game, with random but seeded orders."""

import random
from dataclasses import replace
from pathlib import Path

from campaign.games import games, voice_for
from rulesets import engine
from rulesets.dice import RandomDice
from rulesets.docket import Docket
from rulesets.fight import Entrant, Tactic
from rulesets.people import Article, Gender, Person
from rulesets.story.narrator import Narrator
from tests.rulesets.homebrew.tourney import TOURNEY, game_of

HEROES = {"Aldric": "m", "Éloïse": "f", "Thorgrim": "m", "Sylve": "f"}
FOES = {"Gobelin 1": "m", "Gobelin 2": "m", "Ogre": "m", "Araignée géante": "m", "Vharn le Nécromant": "m"}
WEAPONS = ["épée longue", "arc court", "hache", "Andúril", "coutelas", "lance", "massue", "crocs", "bâton"]
OWN_GAME = Path(__file__).parents[3] / "docs/examples/own-game.toml"
KEYS = ("telvalto", "tiers-age", "homebrew", "tourney")


def game_and_rules(key, language="fr"):
    if key == "tourney":
        return (game := game_of()), game.rules_from(TOURNEY.encode())
    game = games()[key]
    if key == "homebrew":
        return game.under(rules := game.rules_from(OWN_GAME.read_bytes())), rules
    return game, game.rules_type().localised(voice_for(game, language).translate)


def _sheet(key, rank, luck):
    weapon = {"name": WEAPONS[rank], "damage": "1d8", "kind": "missile" if rank == 1 else "melee"}
    if key == "telvalto":
        weapon["critical"] = ("bleed", "stun", "knockdown")[rank % 3]
        skills = {"melee": 5, "ranged": 5, "dodge": 2, "first_aid": 6}
        return {
            "max_hp": 14 + 2 * rank,
            "force": 1,
            "skills": skills,
            "weapons": [weapon],
            "attacks": 1 + (rank == 2),
        }
    if key == "tiers-age":
        skills = {
            "melee": 5,
            "ranged": 5,
            "dodge": 2,
            "parry": 3,
            "endurance": 3,
            "first_aid": 4,
            "wrestling": 3,
        }
        traits = {"grace": luck.choice(["d6", "d8", "d10", "d12"])}
        return {"skills": skills, "traits": traits, "armour": rank % 4, "weapons": [weapon], "morale": "high"}
    return {}


def rounds(key, seed, language="fr", *, hidden=True):
    """Each round's events, and the fight after it, to the end or for ten rounds."""
    (game, rules), luck = game_and_rules(key, language), random.Random(seed)
    entrants = [
        Entrant(
            Person(name, name, Gender(gender), hidden and name in FOES),
            game.checked_sheet(game.with_defaults(rules, _sheet(key, rank, luck))),
            "Pillards" if name in FOES else "Héros",
            npc=name in FOES,
            position=4 * (name in FOES),
            tactic=luck.choice([Tactic.NEAREST, Tactic.WEAKEST]) if name in FOES else None,
        )
        for rank, (name, gender) in enumerate((HEROES | FOES).items())
    ]
    dice = RandomDice(luck)
    fight = engine.open_round(
        game, engine.start(game, engine.gather(game, rules, entrants), dice).fight, dice
    ).fight
    for _ in range(10):
        orders = []
        for fighter in map(fight.fighters.get, engine.awaited(game, fight)):
            choices = [replace(each, typed=f"!{each.verb}") for each in game.choices(fight, fighter)]
            attacks = [each for each in choices if each.verb == "attack"]
            orders += (
                [[luck.choice(attacks if attacks and luck.random() < 0.7 else choices)]] if choices else []
            )
        outcome = engine.resolve(game, fight, Docket.of(orders), dice)
        events, fight = list(outcome.events), outcome.fight
        if not fight.over:
            outcome = engine.open_round(game, fight, dice)
            events, fight = [*events, *outcome.events], outcome.fight
        yield events, fight
        if fight.over:
            return


def narrator_for(key, language="fr", own=()):
    game = game_and_rules(key)[0]
    article_of = lambda person: Article.GUESSED if person.id in FOES else Article.NONE  # noqa: E731
    return Narrator(game, voice_for(game, language), article_of, own)
