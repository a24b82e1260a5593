import pytest

from rulesets.text.plurals import same_name, singular

FRENCH = [
    ("cordes", "corde"),
    ("Épées longues", "Épée longue"),
    ("potions de soins", "potion de soins"),
    ("chevaux", "cheval"),
    ("couteaux", "couteau"),
    ("bijoux", "bijou"),
    ("tuyaux", "tuyau"),
    ("épieux", "épieu"),
    ("carquois", "carquois"),
    ("torches", "torche"),
]
ENGLISH = [
    ("torches", "torch"),
    ("healing berries", "healing berry"),
    ("knives", "knife"),
    ("flasks of oil", "flask of oil"),
]


@pytest.mark.parametrize(
    ("several", "one", "english"), [(*each, False) for each in FRENCH] + [(*each, True) for each in ENGLISH]
)
def test_a_plural_names_the_same_item_as_its_singular(several, one, english):
    assert (singular(several, english=english), same_name(several, one.upper())) == (one, True)


@pytest.mark.parametrize(("one", "other"), [("grain", "graine"), ("cap", "cape"), ("épée", "épée longue")])
def test_near_names_are_other_items(one, other):
    assert not same_name(one, other)
