from tests.conteur.dashboard.builder.editions.conftest import at, character, creature, edit, fresh
from tests.ledgers import assert_sheets_agree_with_the_log

REMOVE, ERASE = "Retirer du jeu", "Effacer ces valeurs des fiches"


def test_a_formula_that_reads_it_is_shown_and_nothing_is_offered(campaign, author):
    author.open(at(campaign, "remove", "stat", "arme"))
    assert "L'action « frappe » › résultat « touché » › effet 1 › sa quantité Arme + force" in author.text
    assert not author.offers(REMOVE)
    assert author.follow("L'action « frappe »").address == at(campaign, "action", "frappe")


def test_each_rule_that_uses_it_links_to_its_own_page(campaign, author):
    author.open(at(campaign, "remove", "stat", "force"))
    assert {each["href"] for each in author.page.select(".changes a")} == {
        *(at(campaign, page) for page in ("general", "rest", "victory")),
        *(at(campaign, "action", key) for key in ("frappe", "brume")),
        *(at(campaign, *part) for part in (("stat", "garde"), ("gauge", "vie"), ("condition", "fievre"))),
    }


def test_values_are_kept_unless_asked_and_come_back_with_their_name(campaign, author):
    brune = character(campaign, gauges={"souffle": 2})
    assert (
        "Fiches qui portent la jauge « Souffle » : Brune : 2"
        in author.open(at(campaign, "remove", "gauge", "souffle")).text
    )
    assert "Cochez cette case" in author.press(REMOVE).text
    author.press(REMOVE, drop=True)
    assert ("Souffle" in fresh(campaign).rules.file, fresh(brune).sheet.gauges) == (False, {"souffle": 2})
    edit(campaign, "[each_turn]", '[[gauge]]\nname = "souffle"\nmax = 9\n[each_turn]')
    assert fresh(brune).fighter().levels["souffle"] == 2


def test_erasing_takes_the_values_and_closes_the_injuries(campaign, author):
    edit(campaign, "non fièvre et ", "")
    brune = character(campaign, afflictions=("fievre",), days_left={"fievre": 3})
    ogre = creature(campaign, afflictions=("fievre",))
    assert brune.injuries.filter(kind="fievre", left=1).exists()
    author.open(at(campaign, "remove", "condition", "fievre")).press(REMOVE, drop=True, erase=True)
    assert (fresh(brune).sheet.afflictions, fresh(brune).sheet.days_left, fresh(ogre).sheet.afflictions) == (
        (),
        {},
        (),
    )
    injury = fresh(brune).injuries.get(kind="fievre", left=0)
    assert (str(injury), [step.change for step in injury.steps.all()]) == ("fièvre", [1, -1])
    assert_sheets_agree_with_the_log(fresh(campaign))


def test_what_was_kept_can_be_erased_later(campaign, author):
    brune = character(campaign, techniques=("brume",))
    author.open(at(campaign, "remove", "action", "brume")).press(REMOVE)
    assert "L'action « brume » Brune" in author.open(at(campaign, "versions")).text
    assert (author.press(ERASE).offers(ERASE), fresh(brune).sheet.techniques) == (False, ())


def test_a_value_that_could_not_be_read_is_replaced_only_if_asked(campaign, author):
    brune = character(campaign, stats={"element": "Terre", "force": "5"})
    author.open(at(campaign, "remove", "word", "terre")).press(REMOVE)
    assert ("Brune : Élément = Terre." in author.text, fresh(campaign).rules.edition) == (True, 1)
    author.press(REMOVE, reset=True)
    assert fresh(brune).sheet.stats == {"force": "5"}
