"""Any fighter and any post, for the properties that every game must have."""

from hypothesis import strategies as st

from campaign.games import games
from rulesets.conditions import LASTING
from rulesets.fight import Entrant, Tactic
from rulesets.people import Gender, Person
from tests.rulesets.homebrew.tourney import game_of
from tests.rulesets.third_game import Brawl

GAMES = [*(game_of() if game.made_of_its_rules else game for game in games().values()), Brawl()]
NAMES = ("Aude", "Beren", "Orque 1", "Orque 2")

one_of = st.sampled_from
scores = st.integers(-3, 12)
dice = one_of(["1d6", "2d8+3", "1d4-6", "0d6+1", "d1"])


def scene(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def powers():
    return st.lists(
        scene({"name": st.just("feu")}, damage=dice, healing=dice, difficulty=st.just(8)), max_size=1
    )


def weapons(**more):
    shared = {"name": one_of(["épée", "arc"]), "kind": one_of(["melee", "melee", "thrown", "missile"])}
    return st.lists(scene(shared | more), max_size=2)


SHEETS = {
    "telvalto": scene(
        {
            "max_hp": st.just(12),
            "hp": one_of([12, 12, 5, 1, 0]),
            "weapons": weapons(
                damage=dice, critical=one_of(["bleed", "stun", "knockdown"]), reload=st.booleans()
            ),
        },
        force=scores,
        attacks=st.integers(1, 4),
        feats=st.lists(one_of(["ground_fighting", "rouler_boule"]), max_size=1),
        bleeding=st.lists(dice, max_size=2),
        squeeze=dice,
        skills=scene(melee=scores, dodge=scores, first_aid=scores),
        powers=powers(),
    ),
    "tiers-age": scene(
        {"weapons": weapons(damage=dice, range=st.just(30))},
        traits=scene(grace=one_of(["d4", "d8", "d12", "d100"]), carrure=one_of(["d4", "d10"])),
        skills=scene(melee=scores, dodge=scores, endurance=scores, wrestling=scores, first_aid=scores),
        ticked=scene(fatigue=st.integers(0, 4), light=st.integers(0, 3), grave=st.integers(0, 2)),
        defence=one_of(["auto", "parry", "dodge", "saved", "none"]),
        morale=one_of(["low", "normal", "high"]),
        shield=st.integers(0, 2),
        powers=powers(),
    ),
    "homebrew": scene(
        stats=scene(force=scores.map(str), arme=dice, classe=st.just("mage")),
        gauges=scene(pv=one_of([19, 5, 1, 0]), mana=st.integers(0, 5)),
        afflictions=st.just(["fracture"]),
        techniques=st.just(["massue"]),
        defence=st.just("esquive"),
    ),
    "brawl": scene(brawn=scores, lost=st.integers(0, 2)),
}

_AGAINST = """attaque attaque attaque charge achève intimide bouscule désarme
    lutte immobilise assomme renverse étreint soigne"""
_ALONE = """dégage vise recharge dégaine ramasse lâche relève fouille
    avance recule fuis abandonne passe esquive soigne"""
ORDERS = [
    *(f"!{verb} {name}" for verb in _AGAINST.split() for name in NAMES),
    *(f"!{verb}" for verb in _ALONE.split()),
    *(f"!attaque {name} {how}" for name in NAMES for how in ("x3", "de dos", "à la tête", "avec arc")),
    *(f"!incante feu sur {name}" for name in NAMES),
    *(f"!{verb} {name}" for verb in ("massue", "venin", "pari", "boule de feu 1") for name in NAMES[1:3]),
    *("!à terre", "!action crier", "!utilise corde", "!annule"),
]
_CONDITIONS = ("mort", "inconscient", "à terre", "ceinturé", "immobile", "étourdi", "désarmé", "à couvert")
_RULINGS = ("oui", "non", "oui, dégâts 2d6", "oui, soins 1d4", "oui, durée 2", "difficulté 9, état à terre")
DIRECTIONS = [
    *(f"!impose {name} {condition}" for name in NAMES for condition in _CONDITIONS),
    *(f"!retire {name} {condition}" for name in NAMES for condition in _CONDITIONS[1:]),
    *(f"!arbitre {name} {ruling}" for name in NAMES for ruling in _RULINGS),
    *(f"!malus {name} 3" for name in NAMES),
]


def rules_of(game):
    return game.rules if game.made_of_its_rules else game.rules_type()


def sheets(game):
    lasting = one_of([[]] * 9 + [[condition] for condition in LASTING])
    return st.builds(lambda own, state: game.sheet_type(**own, conditions=state), SHEETS[game.key], lasting)


def entrants(game, *, hidden=False):
    passing = [(condition,) for condition in game.vocabulary.conditions if condition not in LASTING]
    return st.tuples(
        *(
            st.builds(
                Entrant,
                person=st.builds(Person, st.just(name), st.just(name), one_of(Gender), st.just(hidden)),
                sheet=sheets(game),
                side=st.just("orcs" if "Orque" in name else "heroes"),
                npc=st.booleans(),
                position=one_of([0, 0, 0, 7, 40]),
                tactic=one_of([None, *Tactic]),
                conditions=one_of([()] * 12 + passing),
            )
            for name in NAMES
        )
    )


def _post(lines, at_most):
    return st.lists(one_of(lines), max_size=at_most).map("\n".join)


# A round's posts by author, the GM's under None.
posts = st.fixed_dictionaries({**dict.fromkeys(NAMES, _post(ORDERS, 2)), None: _post(DIRECTIONS, 2)})
