"""Every figure of the game that a GM can change."""

from typing import Annotated

from pydantic import Field

from rulesets import sheets
from rulesets.formulas import Formula
from rulesets.phrases import N_, Labelled
from rulesets.sheets import Amount, Record, Score, setting
from rulesets.telvalto.weapons import CATALOGUE, Grade, Kind, Weapon, bare_hands

Percent = Annotated[int, Field(ge=0, le=100)]
Penalty = Annotated[int, Field(ge=0, le=100)]


class FumbledDefence(Labelled):
    CRITICAL = "critical", N_("a critical and an injury")
    HIT = "hit", N_("a hit and an injury")
    INJURY = "injury", N_("the injury alone")


class Mutilation(Record):
    name: str = setting(..., N_("Mutilation"), min_length=1, max_length=200)


# Ours: the source names this table but does not give it.
MUTILATIONS = tuple(
    Mutilation(name=name)
    for name in (
        N_("a scar across the face"),
        N_("three teeth knocked out"),
        N_("a broken nose"),
        N_("an ear cut off"),
        N_("a finger severed"),
        N_("a shattered knee"),
        N_("a crushed shoulder"),
        N_("an eye put out"),
        N_("a hand severed"),
        N_("a leg severed"),
    )
)

_STUN_HELP = N_("Taken off attack and dodge, after a stunning critical from a weapon of this grade.")
_BLEED_HELP = N_("Lost each round after a first bleeding critical, unless the weapon has its own dice.")
_FURTHER_HELP = N_("Added to the bleeding by each further critical from a weapon of this grade.")


class HouseRules(sheets.HouseRules):
    move: Amount = setting(
        9, N_("Move"), N_("Metres that a fighter can cover and still take a simple action.")
    )
    attacks_with_move: Annotated[int, Field(ge=1, le=20)] = setting(
        2, N_("Attacks with a move"), N_("More attacks than this take the whole turn.")
    )
    bare_hands: Formula = setting("1d3", N_("Bare hands"), N_("Damage without a weapon, before Force."))
    two_hands_percent: Amount = setting(
        150, N_("Force with two hands"), N_("The percentage of Force added to damage, rounded down.")
    )
    thrown_range: Amount = setting(50, N_("Thrown range"), N_("In metres, unless the weapon has its own."))
    missile_range: Amount = setting(300, N_("Missile range"), N_("In metres, unless the weapon has its own."))
    unseen_penalty: Penalty = setting(
        4, N_("Unseen blow"), N_("Taken off defence from behind or in the dark. It counts once.")
    )
    surprise_penalty: Penalty = setting(
        6, N_("Surprise"), N_("Taken off defence until the fighter's first turn.")
    )
    immobile_difficulty: Score = setting(
        5, N_("Immobile target"), N_("What an attack must reach against someone who cannot defend.")
    )
    opportunity_attacks: Penalty = setting(
        1, N_("Attacks of opportunity"), N_("How many free attacks a fighter can make in a round.")
    )
    charge_moves: Penalty = setting(2, N_("Length of a charge"), N_("In moves."))
    charge_bonus: Penalty = setting(2, N_("Charge bonus"), N_("Added to the attack, or to the shove."))
    charge_penalty: Penalty = setting(2, N_("Charge penalty"), N_("Taken off defence until the next turn."))
    charge_run_up: Amount = setting(
        0,
        N_("Run-up for a charge"),
        N_(
            "Metres to cover, if any. From nearer, a charge is one ordinary attack, with no bonus or penalty."
        ),
    )
    contested_flight: bool = setting(
        False,
        N_("Fleeing is contested"),
        N_("On, a fighter must beat the nearest pursuer at acrobatics to get away. A tie is not enough."),
    )
    powers_allow_a_defence: bool = setting(
        False,
        N_("Every hostile power allows a defence"),
        N_("As the text says of any attack. Off, only the powers that say so do."),
    )
    fumbled_defence: FumbledDefence = setting(
        FumbledDefence.CRITICAL,
        N_("A natural 1 in defence"),
        N_("It always leaves a grave injury. A natural 20 to attack is a critical hit in any case."),
    )
    stun_amateur: Penalty = setting(1, N_("Stun: amateur"), _STUN_HELP)
    stun_professional: Penalty = setting(3, N_("Stun: professional"), _STUN_HELP)
    stun_brute: Penalty = setting(5, N_("Stun: brute"), _STUN_HELP)
    vigour_difficulty: Score = setting(15, N_("Shaking off a stun"), N_("What the Vigour roll must reach."))
    drop_chance: Percent = setting(
        50, N_("Chance to drop a weapon"), N_("A percentage, rolled when stunned and perhaps on a fall.")
    )
    drop_on_fall: bool = setting(
        False, N_("A fall can disarm"), N_("Whether someone knocked down rolls to keep their weapon.")
    )
    prone_penalty: Penalty = setting(
        4, N_("On the ground"), N_("Taken off attack and defence, without the ground fighting feat.")
    )
    rouler_boule_penalty: Penalty = setting(
        2, N_("Tuck and roll"), N_("Taken off attack and defence in the round after a fall avoided.")
    )
    pain_penalty: Penalty = setting(
        0, N_("Pain"), N_("Taken off every d20 after a fall, until the fighter is up.")
    )
    zero_hp_penalty: Penalty = setting(5, N_("At 0 hit points"), N_("Taken off every d20."))
    bleed_amateur: Formula = setting("1d4", N_("Bleeding: amateur"), _BLEED_HELP)
    bleed_professional: Formula = setting("1d6", N_("Bleeding: professional"), _BLEED_HELP)
    bleed_brute: Formula = setting("2d4", N_("Bleeding: brute"), _BLEED_HELP)
    further_bleed_amateur: Penalty = setting(1, N_("Further bleeding: amateur"), _FURTHER_HELP)
    further_bleed_professional: Penalty = setting(2, N_("Further bleeding: professional"), _FURTHER_HELP)
    further_bleed_brute: Penalty = setting(3, N_("Further bleeding: brute"), _FURTHER_HELP)
    first_aid_difficulty: Score = setting(15, N_("First aid"), N_("What the healer's roll must reach."))
    first_aid_healing: Formula = setting(
        "1d4", N_("Healing by first aid"), N_("Regained once a day by someone who is not bleeding.")
    )
    rest_healing: Formula = setting("1d6", N_("Healing by rest"), N_("Regained after a day of rest."))
    confirm_night_deaths: bool = setting(
        True,
        N_("Nobody dies by night without your word"),
        N_("Someone who bleeds at 0 hit points waits for you, as dying. Switched off, they die."),
    )
    weapons: tuple[Weapon, ...] = setting(
        CATALOGUE,
        N_("Weapon catalogue"),
        N_("Conteur's own, but for the short sword's die. Sheets copy from it."),
    )
    mutilations: tuple[Mutilation, ...] = setting(
        MUTILATIONS,
        N_("Mutilation table"),
        N_("Conteur's own. It is rolled on one die, with a face for each line."),
        min_length=1,
        max_length=1000,
    )

    @property
    def fists(self) -> Weapon:
        return bare_hands(self.bare_hands)

    def range_of(self, weapon: Weapon) -> int:
        if not weapon.ranged:
            return self.reach
        if weapon.range is not None:
            return weapon.range
        return self.thrown_range if weapon.kind is Kind.THROWN else self.missile_range

    def leaves_a_run_up(self, distance: int) -> bool:
        return max(0, distance - self.reach) >= self.charge_run_up

    def stun_penalty(self, grade: Grade) -> int:
        return int(getattr(self, f"stun_{grade}"))

    def first_bleeding(self, weapon: Weapon) -> Formula:
        by_grade: Formula = getattr(self, f"bleed_{weapon.grade}")
        return weapon.bleed or by_grade

    def further_bleeding(self, weapon: Weapon) -> Formula:
        return Formula(bonus=getattr(self, f"further_bleed_{weapon.grade}"))
