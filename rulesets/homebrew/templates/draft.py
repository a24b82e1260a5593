"""A game's tables as a template writes them, with the parts that all templates share."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from rulesets.homebrew import naming
from rulesets.homebrew.naming import spelt
from rulesets.homebrew.templates.questions import worded
from rulesets.homebrew.templates.sizing import dice_around
from rulesets.phrases import N_
from rulesets.voice import Voice

Table = dict[str, Any]


class Draft:
    def __init__(self, answers: Mapping[str, Any], voice: Voice) -> None:
        self.answers, self._voice = answers, voice
        self._french = voice.language == "fr"
        # What the template names by itself, which no answer may take.
        self.own_names, self.own_verbs = ["round"], list[str]()
        self.life, self.points = answers["life"], answers["points"]
        self.tables: Table = {
            "name": answers["title"],
            "language": voice.language,
            "pace": answers["pace"],
            "stats": {},
            "gauge": [],
            "condition": [],
            "action": [],
            "rest": {"effects": [self.gain(self.life, math.ceil(self.points / int(answers["nights"])))]},
        }
        self.add_gauge(self.life, self.points, vital=True)

    # Words

    def words(self, text: str) -> str:
        """In the game's language, down to its placeholders."""
        said = worded(text, self._voice)
        return said.replace("{who}", "{qui}").replace("{target}", "{cible}") if self._french else said

    def own(self, name: str) -> str:
        self.own_names.append(name)
        return name

    def own_verb(self, text: str) -> str:
        self.own_verbs.append(verb := self.words(text))
        return verb

    def roll_name(self, text: str) -> str:
        """Unlike a stat's, a roll's name can give way to the GM's own."""
        name, taken = self.words(text), self._taken()
        names = (name, *(f"{name} {n}" for n in range(2, len(taken) + 2)))
        return next(each for each in names if naming.word_for(each) not in taken)

    def of_target(self, name: str) -> str:
        return f"{'cible' if self._french else 'target'}.{spelt(name)}"

    @property
    def tested(self) -> str:
        return "valeur" if self._french and "valeur" not in self._taken() else "value"

    @property
    def difficulty(self) -> str:
        return "difficulté" if self._french and "difficulte" not in self._taken() else "difficulty"

    def _taken(self) -> set[str]:
        gauges = (each["name"] for each in self.tables["gauge"])
        return {naming.word_for(name) for name in (*self.tables["stats"], *gauges)}

    # Sheets

    def add_stats(self, value: int | str, names: Iterable[str]) -> None:
        self.tables["stats"] |= dict.fromkeys(names, value)

    def add_gauge(self, name: str, points: int, *, vital: bool = False) -> str:
        """Its maximum is a stat, so that a dragon can have more than a rat. Returns that formula."""
        self.add_stats(points, [base := self.own(self._voice.say("Base {gauge}", gauge=name))])
        self.tables["gauge"].append({"name": name, "max": spelt(base), "vital": vital})
        return spelt(base)

    def add_damage(self, value: int | str | None = None) -> str:
        """Each sheet has its own, as it would a weapon. Returns how formulas spell it."""
        self.add_stats(value or self.blow_dice, [name := self.own(self.words(N_("stat|Damage")))])
        return spelt(name)

    @property
    def blow(self) -> float:
        """What an ordinary hit takes."""
        return float(self.points / int(self.answers["blows"]))

    @property
    def blow_dice(self) -> str:
        return dice_around(self.blow)

    def add_condition(self, text: str, stats: Table) -> str:
        self.tables["condition"].append({"name": (name := self.own(self.words(text))), "stats": stats})
        return name

    # Rules

    def lose(self, by: int | str, on: str = "target") -> Table:
        return {"lose": self.life, "by": by, "on": on}

    @staticmethod
    def gain(gauge: str, by: int | str) -> Table:
        return {"gain": gauge, "by": by}

    def outcome(self, name: str, when: str | None, says: str, *effects: Table) -> Table:
        return {"name": self.words(name), "when": when, "says": self.words(says), "effects": effects}

    def critical(self, when: str | None, by: str) -> Table:
        return self.outcome(N_("outcome|critical hit"), when, N_("A critical hit!"), self.lose(by))

    def hit(self, when: str | None, by: str) -> Table:
        return self.outcome(N_("outcome|hit"), when, N_("The blow lands."), self.lose(by))

    def miss(self, when: str | None = None) -> Table:
        return self.outcome(N_("outcome|miss"), when, N_("The blow goes wide."))

    def add_action(self, name: str, says: str, help: str, **rest: Any) -> None:
        self.tables["action"].append(
            {"name": name, "says": self.words(says), "help": self.words(help)} | rest
        )

    def add_attack(self, rolls: Mapping[str, str], *outcomes: Table) -> None:
        self.add_action(
            self.own_verb(N_("action|attack")),
            N_("{who} attacks {target}."),
            N_("An ordinary blow at one enemy."),
            rolls=listed(rolls),
            outcomes=outcomes,
        )

    def add_care(self, **limits: Any) -> None:
        if self.answers["care"]:
            self.add_action(
                self.own_verb(N_("action|heal")),
                N_("{who} gives first aid."),
                N_("Heals an ally or oneself, once a fight. Between fights, once a day."),
                target="ally",
                per_fight=1,
                between_fights=True,
                effects=[self.gain(self.life, dice_around(self.points / 4))],
                **limits,
            )

    def add_check(self, formula: str, comparison: str, *, roll: str = N_("roll|roll")) -> None:
        """`comparison` is what the roll must meet."""
        name = self.roll_name(roll)
        self.tables["check"] = {
            "rolls": listed({name: formula}),
            "outcomes": [
                self.outcome(N_("outcome|success"), f"{spelt(name)} {comparison}", N_("It works!")),
                self.outcome(N_("outcome|failure"), None, N_("It does not work.")),
            ],
        }

    def add_check_against(self, dice: str, difficulty: int) -> None:
        self.tables["difficulty"] = difficulty
        self.add_check(f"{dice} + {self.tested}", f">= {self.difficulty}")


def listed(rolls: Mapping[str, str]) -> list[Table]:
    return [{"name": name, "formula": formula} for name, formula in rolls.items()]
