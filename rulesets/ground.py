"""Who stands where on the line, indexed so that finding a target stays cheap in a large battle."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from typing import Generic

from rulesets.fight import F


class Ground(Generic[F]):
    def __init__(self, fighters: Iterable[F]) -> None:
        self._spots: dict[str, list[int]] = {}
        self._standing: dict[tuple[str, int], list[F]] = {}
        self._weakest_last: dict[str, list[F]] = {}
        for fighter in fighters:
            if fighter.standing:
                self.add(fighter)

    def add(self, fighter: F) -> None:
        place = (fighter.side, fighter.position)
        if place not in self._standing:
            self._standing[place] = []
            insort(self._spots.setdefault(fighter.side, []), fighter.position)
        self._standing[place].append(fighter)

    def remove(self, fighter: F) -> None:
        place = (fighter.side, fighter.position)
        self._standing[place].remove(fighter)
        if not self._standing[place]:
            del self._standing[place]
            self._spots[fighter.side].remove(fighter.position)

    def move(self, fighter: F, position: int) -> None:
        self.remove(fighter)
        fighter.position = position
        self.add(fighter)

    def sides_standing(self) -> list[str]:
        return [side for side, spots in self._spots.items() if spots]

    def is_contested(self) -> bool:
        """Whether two sides still stand."""
        return sum(map(bool, self._spots.values())) > 1

    def nearest_enemy(self, fighter: F, choice: int = 0) -> F | None:
        """Of several enemies on the nearest spot, `choice` picks one, wrapping around."""
        nearest: list[F] = []
        shortest = 0
        for side, spots in self._spots.items():
            if side != fighter.side:
                index = bisect_left(spots, fighter.position)
                for spot in spots[max(index - 1, 0) : index + 1]:
                    if not nearest or abs(spot - fighter.position) < shortest:
                        nearest, shortest = self._standing[side, spot], abs(spot - fighter.position)
        return nearest[choice % len(nearest)] if nearest else None

    def weakest_enemy(self, fighter: F) -> F | None:
        """Ranked once per side and round, so that a side keeps at the same foe until it falls."""
        if fighter.side not in self._weakest_last:
            enemies = [e for (side, _), spot in self._standing.items() if side != fighter.side for e in spot]
            self._weakest_last[fighter.side] = sorted(enemies, key=lambda enemy: enemy.health)[::-1]
        ranked = self._weakest_last[fighter.side]
        while ranked and not ranked[-1].standing:
            ranked.pop()
        return ranked[-1] if ranked else None
