"""What one formula may ask for."""

from fractions import Fraction

from rulesets.phrases import Mistake, Phrase

MAX_LENGTH = 500
MAX_NESTING = 20
MAX_DICE = 100
MAX_FACES = 1000
MAX_NUMBER = 1_000_000_000
# These three hold for a whole `Evaluation`, with the formulas that its names stand for.
MAX_THROWS = 1000
MAX_STEPS = 10_000
MAX_DEPTH = 150

CAUSES = {
    "dice": Phrase("A roll has {limit} dice at most.", limit=MAX_DICE),
    "faces": Phrase("A die has between 1 and {limit} faces.", limit=MAX_FACES),
    "number": Phrase("A number goes past {limit}, which is the limit.", limit=MAX_NUMBER),
    "fraction": Phrase("A fraction is too fine. Round it with floor() or ceil()."),
    "endless": Phrase("This die would be rolled again for ever: one of its faces must stop it."),
    "throws": Phrase("This rolls more than {limit} dice, further rolls included.", limit=MAX_THROWS),
    "steps": Phrase("This takes too many steps to work out. Simplify it."),
    "no_dice": Phrase("No dice can be rolled here. Name the roll first, then use its name."),
    "round": Phrase("This round takes too many steps to work out. Split the fight, or simplify the rules."),
}


class PastLimit(Mistake):
    """`limit` is among `CAUSES`, so that an event can store it."""

    def __init__(self, limit: str) -> None:
        super().__init__(CAUSES[limit])
        self.limit = limit


def check_length(text: str, limit: int = MAX_LENGTH) -> None:
    if len(text) > limit:
        raise Mistake(Phrase("Dice are written in {limit} characters at most.", limit=limit))


def check_dice(count: int) -> None:
    if count > MAX_DICE:
        raise PastLimit("dice")


def check_faces(faces: int) -> None:
    if not 1 <= faces <= MAX_FACES:
        raise PastLimit("faces")


def check_number(number: int | Fraction) -> None:
    if not -MAX_NUMBER <= number <= MAX_NUMBER:
        raise PastLimit("number")
    if number.denominator > MAX_NUMBER**2:
        raise PastLimit("fraction")


def endless() -> Mistake:
    return PastLimit("endless")
