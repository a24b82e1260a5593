from rulesets.homebrew.editions.revision import revised
from rulesets.homebrew.editions.summary import summary
from rulesets.homebrew.editions.things import Thing
from tests.rulesets.homebrew.editions.games import ENGLISH, RULES, editing, removing, renaming


def test_only_the_sentences_that_differ_are_told():
    assert summary(removing(RULES, "condition", "sonne"), ENGLISH) == [
        "Removed: the condition “sonné”.",
        "Changed: the action “brume”.",
        "Before — The target gets “sonné” for (the die “Destin”) turns.",
    ]


def test_a_new_name_is_no_change_to_the_rules_that_use_it():
    text = renaming(RULES, "stat", "force", "Poigne").rules.file.replace('1d2"', '1d3"')
    assert summary(revised(RULES, text, {Thing("stat", "force"): "Poigne"}), ENGLISH) == [
        "Renamed: the stat “Force” becomes “Poigne”.",
        "Changed: the condition “fièvre”.",
        "Before — The character loses 1d2 Vie.",
        "Now — The character loses 1d3 Vie.",
    ]


def test_many_changes_are_only_named():
    removed, added, changed = summary(editing(RULES, "Vie", "Sang"), ENGLISH)
    assert (removed, added) == ("Removed: the gauge “Vie”.", "Added: the gauge “Sang”.")
    assert changed.startswith("Changed: the gauge “Écorce”, the condition “fièvre”, the action “frappe”")
