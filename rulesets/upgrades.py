"""The steps from one format of stored JSON to the next. `rulesets.storage` takes them as it reads."""

from typing import Any

Json = dict[str, Any]


class Upgrade:
    """One step. Each method takes a value as the format before stored it, and returns it as this one does.

    It may change the value that it is given. A part is upgraded before what holds it.
    """

    def sheet(self, sheet: Json) -> Json:
        """A character's, a creature's, a fighter's, or one from the history."""
        return sheet

    def rules(self, rules: Json) -> Json:
        """A campaign's house rules, or those that a fight began with."""
        return rules

    def lists(self, lists: Json) -> Json:
        """A campaign's items, conditions and activities. No game's step is given them."""
        return lists

    def fighter(self, fighter: Json) -> Json:
        return fighter

    def fight(self, fight: Json) -> Json:
        return fight

    def event(self, kind: str, fields: Json) -> tuple[str, Json]:
        return kind, fields

    def order(self, order: Json) -> Json:
        return order

    def request(self, request: Json) -> Json:
        return request

    def amendment(self, amendment: Json) -> Json:
        return amendment

    def die(self, die: list[Any]) -> list[Any]:
        """The fields of `Die`, in order."""
        return die


# Conteur's own, for what all games share. The first leads from format 1 to 2. They come before a game's.
UPGRADES: tuple[Upgrade, ...] = ()
