from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.homebrew.editions.revision import revised
from rulesets.homebrew.editions.things import retired_things
from rulesets.homebrew.sheet import Rules
from tests.rulesets.homebrew.editions.games import RULES, editing, removing, renaming


def with_stat(rules, name):
    return editing(rules, "[stats]\n", f'[stats]\n"{name}" = 0\n').rules


def test_a_new_thing_with_a_renamed_one_s_old_name_gets_a_fresh_key():
    rules = with_stat(renaming(RULES, "stat", "force", "Poigne").rules, "Force")
    assert rules.stored_keys == {"stat:poigne": "force", "stat:force": "force_2"}
    assert with_stat(rules, "Force 2").stored_keys["stat:force_2"] == "force_2_2"


def test_a_removed_thing_that_comes_back_has_its_key_again_and_no_other_kind_takes_it():
    rules = removing(renaming(RULES, "gauge", "souffle", "Mana").rules, "gauge", "souffle").rules
    assert (rules.stored_keys, rules.retired) == ({}, {"gauge:souffle": "Mana"})
    assert with_stat(rules, "Souffle").stored_keys == {"stat:souffle": "souffle_2"}
    back = revised(rules, rules.file + '[[gauge]]\nname = "MANA"\nmax = 3').rules
    assert (back.stored_keys, back.retired) == ({"gauge:mana": "souffle"}, {})


def test_of_two_removed_things_with_one_name_the_last_comes_back():
    rules = removing(with_stat(with_stat(RULES, "Ruse"), "Zèle"), "stat", "ruse").rules
    rules = removing(renaming(rules, "stat", "zele", "Ruse").rules, "stat", "zele").rules
    assert rules.retired == {"stat:ruse": "Ruse (ruse)", "stat:zele": "Ruse"}
    assert with_stat(rules, "Ruse").stored_keys == {"stat:ruse": "zele"}


NAMES = st.sampled_from(["a", "b", "a 2", "c"])
KINDS = st.sampled_from(["gauge", "condition", "defence"])


@settings(max_examples=40)
@given(st.lists(st.tuples(st.dictionaries(NAMES, KINDS), NAMES), max_size=6))
def test_no_key_is_ever_shared_or_forgotten(steps):
    rules, seen = Rules(file='name = "x"'), set()
    for things, new_name in steps:
        rows = (
            f'[[{kind}]]\nname = "{name}"\n' + "max = 1\n" * (kind == "gauge")
            for name, kind in things.items()
        )
        same = dict.fromkeys(sorted(seen)[:1], new_name)
        revision = revised(rules, 'name = "x"\n' + "".join(rows), same)
        rules = revision.rules
        known = [*revision.after, *retired_things(rules)]
        assert len({thing.key for thing in known}) == len(known)
        assert seen <= set(known)
        seen = set(known)
        assert revision.gone.keys() <= retired_things(rules).keys()
