"""What a GM lists, and what a sheet keeps of it. A sheet holds its own copy, so a fight needs no list."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rulesets.conditions import Condition
from rulesets.formulas import Formula
from rulesets.phrases import N_, Labelled, Mistake, Phrase
from rulesets.schema.records import Name, Record, Score, kept_by_rules, setting
from rulesets.text.plurals import same_name

MAX_COUNT = 1_000_000_000
MAX_BELONGINGS = 200

Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Days = Annotated[int, Field(ge=1, le=365)]
Rounds = Annotated[int, Field(ge=1, le=100)]


def applies_to() -> Any:
    text = N_("A skill, or several with commas. Leave empty for every check, attack and defence.")
    return setting("", N_("It counts for"), text, max_length=200)


def bonus_in_words(bonus: int, skills: str) -> Phrase:
    if skills:
        return Phrase("{bonus:+} to {skills}", bonus=bonus, skills=skills)
    return Phrase("{bonus:+} to every roll", bonus=bonus)


class Item(Record):
    name: Name = setting(..., N_("Name"))
    damage: Formula | None = setting(None, N_("Damage"), N_("For a weapon: dice, such as 1d8."))
    armour: Annotated[int, Field(ge=0, le=100)] = setting(
        0, N_("Protection"), N_("Taken off damage while it is equipped.")
    )
    bonus: Score = setting(0, N_("Bonus"), N_("While it is equipped."))
    applies_to: str = applies_to()
    healing: Formula | None = setting(None, N_("Healing"), N_("For a remedy: what one dose gives back."))
    cures: str = setting("", N_("Condition that it cures"), max_length=80)
    doses: Annotated[int, Field(ge=1, le=100)] = setting(1, N_("Doses"))

    @property
    def is_remedy(self) -> bool:
        return bool(self.healing or self.cures)

    @property
    def definition(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in Item.model_fields}


class ListedItem(Item):
    price: Count | None = setting(None, N_("Price"), N_("Leave empty if it is not for sale."))


class Belonging(Item):
    # A remedy that has run out stays, at 0, so that asking for it again gets a plain answer.
    count: Count = 1
    equipped: bool = False
    # Of the one that has been opened.
    doses_used: Count = 0
    # For what the game has its own list of, such as weapons: that list's field, and the row to put in it.
    gear_list: str = ""
    gear: dict[str, Any] = kept_by_rules({})

    @property
    def doses_left(self) -> int:
        return self.count * self.doses - self.doses_used


class Period(Labelled):
    ROUND = "round", N_("each round")
    NIGHT = "night", N_("each night")


class OwnCondition(Record):
    name: Name = setting(..., N_("Name"))
    toll: Formula | None = setting(None, N_("Toll"), N_("Hit points lost, or boxes ticked: 1d4, or 1."))
    each: Period = setting(Period.ROUND, N_("The toll is taken"))
    bonus: Score = setting(0, N_("Modifier"), N_("Negative for a penalty."))
    applies_to: str = applies_to()
    rounds: Rounds | None = setting(None, N_("Rounds that it lasts"))
    days: Days | None = setting(None, N_("Days that it lasts"), N_("With no length, until you lift it."))


class StatusEffect(OwnCondition):
    """A GM's own condition, what a power leaves, or an injury's penalty. Its lengths count down."""

    # An injury's whole description.
    name: Annotated[str, Field(min_length=1, max_length=200)]
    # At 0, it runs out as the next round opens.
    rounds: Annotated[int, Field(ge=0, le=100)] | None = None
    # One of the game's conditions, which ends with it.
    ends: Condition | None = None
    # For an injury, its kind of hurt. Its days are then days of rest.
    hurt: str = ""

    @property
    def is_only_a_length(self) -> bool:
        """It times one of the game's conditions, and is told by that condition."""
        return self.name == self.ends

    @property
    def harms(self) -> bool:
        return self.bonus <= 0 or bool(self.toll)

    @property
    def ends_with_the_fight(self) -> bool:
        return self.days is None and (
            self.rounds is not None or bool(self.toll and self.each is Period.ROUND)
        )

    def in_words(self) -> list[Phrase]:
        terms = [Phrase("{toll} {each}", toll=str(self.toll), each=self.each)] * bool(self.toll)
        terms += [bonus_in_words(self.bonus, self.applies_to)] * bool(self.bonus)
        terms += [Phrase("for {n} {n:round|rounds}", n=self.rounds)] * bool(self.rounds)
        if self.days and self.hurt:
            return [*terms, Phrase("{n} more {n:day|days} of rest", n=self.days)]
        return terms + [Phrase("for {n} {n:day|days}", n=self.days)] * bool(self.days)


class Occupation(Record):
    name: Name = setting(..., N_("Name"), N_("Such as training, work or forge."))
    days: Days = setting(1, N_("Days that it takes"))
    restful: bool = setting(False, N_("Counts as rest"), N_("Otherwise these are active days."))
    skill: str = setting("", N_("Skill tested"), max_length=80)
    difficulty: Annotated[int, Field(ge=0, le=100)] | None = setting(
        None, N_("Difficulty"), N_("Of the check on the last day. Leave empty if it needs no test.")
    )
    xp: Count = setting(0, N_("Experience gained"))
    money: Count = setting(0, N_("Money gained"))
    item: str = setting("", N_("Item gained"), max_length=80)
    improves: str = setting("", N_("Skill or stat raised by one"), max_length=80)

    @model_validator(mode="after")
    def _has_a_difficulty_for_its_skill(self) -> Self:
        if self.skill and self.difficulty is None:
            raise Mistake(Phrase("Give the check a difficulty, or leave its skill empty."))
        return self


class Undertaking(Record):
    """What the coming days are spent on. While it lasts, it says whether they are rest."""

    # An occupation's name, or the player's own words.
    what: str
    active: bool
    # None for until further notice.
    days_left: Days | None = None
    occupation: Occupation | None = None
    # The occupation's item, as the GM's list described it on the first day.
    reward: Belonging | None = None


class Lists(Record):
    currency: str = setting(
        "", N_("Money is counted in"), N_("Such as crowns. Leave empty for gold coins."), max_length=40
    )
    items: tuple[ListedItem, ...] = setting(
        (), N_("Items"), N_("Those that are for sale, or that do something."), max_length=500
    )
    conditions: tuple[OwnCondition, ...] = setting((), N_("Your own conditions"), max_length=100)
    activities: tuple[Occupation, ...] = setting((), N_("Activities"), max_length=100)

    @model_validator(mode="after")
    def _names_each_once(self) -> Self:
        for rows in (self.items, self.conditions, self.activities):
            names = [row.name for row in rows]
            for place, name in enumerate(names):
                if any(same_name(name, other) for other in names[:place]):
                    raise Mistake(Phrase("“{name}” is given twice. Keep one.", name=name))
        return self


NO_LISTS = Lists()
