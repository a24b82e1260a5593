"""Damage and care in proportion to hit points, so that a game with 10 plays like one with 500."""

_DICE = [
    *((1, faces) for faces in (2, 3, 4, 6, 8, 10, 12)),
    *((count, faces) for faces in (6, 8, 10, 12, 20) for count in (2, 3, 4)),
    *((count, 20) for count in (5, 6, 7, 8)),
    *((count, 100) for count in range(2, 11)),
]


def dice_around(mean: float) -> str:
    """The usual dice whose mean is nearest."""
    if mean < 1.25:
        return "1"
    count, faces = min(_DICE, key=lambda dice: abs(dice[0] * (dice[1] + 1) / 2 - mean))
    return f"{count}d{faces}"


def better_half(dice: str) -> int:
    """The lowest total in the upper half of what these dice can give."""
    count, faces = map(int, dice.split("d"))
    return (count * (faces + 1) + 1) // 2
