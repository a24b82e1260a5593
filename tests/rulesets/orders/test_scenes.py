"""Checks, secret rolls and the GM's wounds, as they are typed."""

import pytest

from rulesets.formulas import Formula
from rulesets.orders.stage import Speaker
from rulesets.reading import Reader
from tests.rulesets.skirmish import entrant
from tests.rulesets.telvalto.cast import GAME, camp, john

PLAYER, GM = Speaker(("John",)), Speaker(gm=True)


def read(text, speaker=PLAYER):
    others = (entrant(name, john().sheet) for name in ("Bram", "Orque 2", "Jean de Brie"))
    scene = camp(john(skills={"Secret des runes": 1, "Lutte contre le feu": 1}), *others)
    return Reader(GAME, scene.rules, None, scene.fight.fighters.values()).read(text, speaker)


def order(text, speaker=PLAYER):
    reading = read(text, speaker)
    assert not reading.refusals
    (only,) = reading.orders
    return only


def cause(text, speaker=PLAYER):
    (refusal,) = read(text, speaker).refusals
    return camp(john()).voice()(refusal.cause)


@pytest.mark.parametrize(
    ("text", "skill", "modifier", "difficulty"),
    [
        ("!test vigueur +2", "vigour", 2, None),
        ("!test vigueur + 2 contre 12", "vigour", 2, 12),
        ("!test vigueur −2 difficulté 12", "vigour", -2, 12),
        ("!test vigueur 12 -1", "vigour", -1, 12),
        ("!test vigueur - 12", "vigour", 0, 12),
        ("!test vigueur contre 10 avec un malus de 3", "vigour", -3, 10),
        ("!test de perception stp", "perception", 0, None),
        ("!test perception (je regarde autour)", "perception", 0, None),
        ("!test perception +1 pour voir si Bram ment", "perception", 1, None),
        ("!test lutte contre le feu 9", "Lutte contre le feu", 0, 9),
        ("!jet de perception", "perception", 0, None),
        ("!jet d'histoire +2 (je cherche)", "histoire", 2, None),
    ],
)
def test_a_check_takes_a_modifier_and_any_skill(text, skill, modifier, difficulty):
    check = order(text)
    assert (check.verb, check.thing, check.modifier, check.number) == ("check", skill, modifier, difficulty)


@pytest.mark.parametrize(
    ("text", "opponent", "skill"),
    [
        ("!test perception contre discrétion de Bram", "Bram", "discrétion"),
        ("!test perception +1 contre l'esquive de Jean de Brie", "Jean de Brie", "dodge"),
        ("!check perception against Bram's stealth", "Bram", "stealth"),
        ("!jet d'esquive contre Orque 2", "Orque 2", "dodge"),
    ],
)
def test_a_check_can_be_opposed(text, opponent, skill):
    assert (order(text).target, order(text).opposing_skill) == (opponent, skill)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("!test esquive contre Bram difficulté 12", "Choose between a difficulty and an opponent."),
        ("!test esquive 12 contre Bram", "Choose between a difficulty and an opponent."),
        ("!test esquive contre Bram +2", "A modifier goes right after your own skill."),
        ("!test esquive contre John", "John cannot be his own target."),
        ("!test esquive contre Orque 3", "Nobody here is called “Orque 3”."),
        ("!test esquive +101", "Give a whole number from 0 to 100."),
        ("!test Bram", "“Bram” is not a skill."),
        ("!test pour voir si ça marche", "“pour voir si ça marche” is not a skill."),
        ("!jet de dégâts", "“de dégâts” names no dice."),
        ("!test vol en secret", "For a secret roll, that word comes first"),
        ("!test vigueur secret 12", "For a secret roll, that word comes first"),
        ("[hide]!jte 1d20 vol[/hide]", "This secret roll could not be made"),
        ("[hide]!tset vol[/hide]", "This secret roll could not be made"),
        ("!blesse Bram 7", "Only the GM can give this order."),
    ],
)
def test_a_mistake_is_named(text, said):
    assert cause(text).startswith(said)


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("!jet secret 1d20+6", [True]),
        ("!Jet (caché) : 1d20", [True]),
        ("!check secret perception 12", [True]),
        ("!jet secret de perception", [True]),
        ("!jet 1d20 passage secret", [False]),
        ("!jet 1d20 (secret)", [False]),
        ("!test secret des runes", [False]),
        ("[hide]!jet 1d20[/hide]\n!jet 1d6", [True, False]),
        ("[HIDE=MJ][hide]a[/hide]\n[b]!test vigueur[/b][/HIDE]", [True]),
        ("[hide]je triche\n!1d20", [True]),
        ("[quote][hide]a[/quote]\n!jet 1d20", [False]),
        ("[spoiler]!jet 1d20[/spoiler]", [False]),
    ],
)
def test_a_roll_is_secret_by_its_first_word_or_its_hide(text, secret):
    assert [each.secret for each in read(text).orders] == secret


@pytest.mark.parametrize(
    ("text", "verb", "target", "dice", "why"),
    [
        ("!blesse Bram 7", "gm_wound", "Bram", "7", ""),
        ("!blesse Bram 2d6+1 : le piège : un vieux", "gm_wound", "Bram", "2d6+1", "le piège : un vieux"),
        ("!blesse Bram de 3 PV, le piège", "gm_wound", "Bram", "3", "le piège"),
        ("!blesse Orque 2 4", "gm_wound", "Orque 2", "4", ""),
        ("!wound Orqe 2 d6", "gm_wound", "Orque 2", "1d6", ""),
        ("!blesse Bram d6", "gm_wound", "Bram", "1d6", ""),
        ("!blesse Orqe 2 2d6 + 1", "gm_wound", "Orque 2", "2d6+1", ""),
        ("!rétablis Jean de Brie 5", "gm_restore", "Jean de Brie", "5", ""),
        ("!soigne Bram 1d4", "gm_restore", "Bram", "1d4", ""),
    ],
)
def test_the_gm_wounds_and_heals(text, verb, target, dice, why):
    given = order(text, GM)
    assert (given.verb, given.target, given.dice, given.text) == (verb, target, Formula.parse(dice), why)


@pytest.mark.parametrize(
    ("text", "said"),
    [("!blesse Bram -3", "The amount takes no sign"), ("!blesse Bram 7 le piège", "A colon comes")],
)
def test_a_doubtful_wound_is_refused(text, said):
    assert cause(text, GM).startswith(said)


def test_a_number_in_a_name_is_no_amount():
    assert cause("!blesse Orque 2", GM) == "Give a name, then a number or dice, as in !wound NAME 2d6."
    assert order("!soigne Orque 2", Speaker(("John",), gm=True)).verb == "heal"
