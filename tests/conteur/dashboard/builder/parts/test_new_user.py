"""Two real boards' systems, entered from a blank campaign by links and forms alone."""

import shlex
import subprocess
import sys

import pytest

from conteur.dashboard.builder.games import own_rules

pytestmark = pytest.mark.shared


def assert_its_scenarios_hold(author, shared, name, folder):
    author.campaign.refresh_from_db()
    (folder / "game.toml").write_text(own_rules(author.campaign).file)
    scenarios = [folder / each.name for each in (shared / "games" / name).glob("fight-*.toml")]
    for each in scenarios:
        each.write_bytes((shared / "games" / name / each.name).read_bytes())
    command = [sys.executable, shared / "scenarios" / "check", shlex.join([sys.executable, "-m", "conteur"])]
    checked = subprocess.run([*command, *scenarios], capture_output=True, text=True, check=False)
    assert (checked.returncode, len(scenarios) >= 3) == (0, True), checked.stdout


def open_part(author, name):
    link = next(each for each in author.page.select("a.game-part") if each.text == name)
    return author.open(link["href"])


def rename(author, name, new_name):
    open_part(author, name).follow("Renommer")
    author.press("Montrer ce qui changerait", name=new_name).press("Renommer")


def enter_the_d20_sheet(gm):
    gm.follow("Ajouter une caractéristique")
    stats = {"force": "0", "dextérité": "0", "bonus": "1", "armure": "0", "niveau": "1", "arme": "1d6"}
    for name, value in stats.items():
        gm.type("name", name).amount("amount", value).save("Enregistrer, puis en ajouter")
    gm.type("name", "CA").amount("amount", "10", "+", "armure", "+", "dextérité").save()
    gm.follow("Nom, rythme et initiative").type("name", "d20").amount(
        "initiative", "1d20", "+", "dextérité"
    ).save()
    open_part(gm, "PV").amount("max", "6", "+", "6", "×", "niveau").save()
    gm.follow("Ajouter un état").type("name", "en garde").add("stats")
    gm.choose("stats-0-name", "CA").type("stats-0-amount", "+4").save("Enregistrer, puis en ajouter")
    gm.type("name", "avantagé").save()


def enter_the_d20_attack(gm):
    open_part(gm, "attaque").add("rolls").type("rolls-0-name", "naturel")
    # One die, or two with the advantage, of which the best is kept.
    dice = "rolls-0-formula-menus-0"
    gm.choose(f"{dice}-what", "autant de dés que").terms(f"{dice}-by", "1", "+", "l'état « avantagé »")
    gm.choose(f"{dice}-how", "en gardant les meilleurs")
    gm.add("outcomes").type("outcomes-0-name", "critique").compare(
        "outcomes-0-when", "Si", ["naturel"], "vaut", ["20"]
    )
    gm.add("outcomes-0-effects").amount("outcomes-0-effects-0-by", "arme", "+", "arme", "+", "force")
    gm.add("outcomes").type("outcomes-1-name", "touché").compare(
        "outcomes-1-when", "Si", ["naturel"], "dépasse", ["1"]
    )
    total = ["naturel", "+", "bonus", "+", "force"]
    gm.compare("outcomes-1-when", "et", total, "dépasse", ["CA de la cible"], rank=1)
    gm.add("outcomes-1-effects").amount("outcomes-1-effects-0-by", "arme", "+", "force")
    gm.add("outcomes").type("outcomes-2-name", "raté").choose(
        "outcomes-2-when-menus-0-join", "Dans tous les autres cas"
    )
    gm.choose("effects-0-on", "Celui qui agit").choose("effects-0-change", "n'a plus l'état")
    gm.choose("effects-0-condition", "avantagé").save("Enregistrer, puis en ajouter")


def test_a_d20_against_armour(author, shared, tmp_path):
    enter_the_d20_sheet(gm := author.at("game"))
    enter_the_d20_attack(gm)
    gm.type("name", "garde").choose("target", "soi-même")
    for rank, condition in enumerate(("en garde", "avantagé")):
        gm.add("effects").choose(f"effects-{rank}-change", "reçoit l'état")
        gm.choose(f"effects-{rank}-condition", condition)
    gm.save().follow("Tester une caractéristique").add("rolls")
    gm.choose("rolls-0-formula-menus-1-op", "+").choose(
        "rolls-0-formula-menus-1-what", "la caractéristique testée"
    )
    gm.add("outcomes").type("outcomes-0-name", "réussite")
    gm.compare("outcomes-0-when", "Si", ["jet"], "est au moins", ["la difficulté"]).add("outcomes")
    gm.type("outcomes-1-name", "échec").choose(
        "outcomes-1-when-menus-0-join", "Dans tous les autres cas"
    ).save()
    gm.follow("Après un jour de repos").amount("effects-0-by", "niveau").save()
    assert (gm.pages, gm.formulas) == (35, 0)
    assert_its_scenarios_hold(gm, shared, "d20", tmp_path)


def test_moves_paid_in_stamina(author, shared, tmp_path):
    gm = author.at("game").follow("Nom, rythme et initiative").type("name", "Clans")
    gm.choose("language", "English").save()
    gm.follow("Ajouter une caractéristique").type("name", "rank").amount("amount", "1").save()
    rename(gm, "PV", "HP")
    open_part(gm, "HP").depending("max", "rank", "20, 45, 60").save("Enregistrer, puis en ajouter")
    gm.type("name", "SP").depending("max", "rank", "80, 160, 200").save()
    gm.follow("Ajouter un état").type("name", "pinned").tick("blocks").add("each_turn-effects")
    gm.amount("each_turn-effects-0-by", "2").save()
    rename(gm, "attaque", "swipe")
    open_part(gm, "swipe").depending("effects-0-by", "rank", "6 8 11").add("cost")
    gm.amount("cost-0-amount", "10").save("Enregistrer, puis en ajouter")

    gm.type("name", "pounce").compare("needs", "seulement si", ["rank"], "est au moins", ["2"]).add("cost")
    gm.amount("cost-0-amount", "20").add("rolls").type("rolls-0-formula-menus-0-faces", "2").add("outcomes")
    gm.type("outcomes-0-name", "pins").compare("outcomes-0-when", "Si", ["jet"], "vaut", ["2"])
    gm.add("outcomes-0-effects").choose("outcomes-0-effects-0-change", "reçoit l'état")
    gm.depending("outcomes-0-effects-0-length", "1d6", "1, 1, 1, 2, 2, 2").add("outcomes")
    gm.type("outcomes-1-name", "slips").choose("outcomes-1-when-menus-0-join", "Dans tous les autres cas")
    gm.save("Enregistrer, puis en ajouter")

    gm.type("name", "last stand").compare(
        "needs", "seulement si", ["HP"], "est au plus", ["HP max.", "÷", "2"]
    )
    gm.add("cost").amount("cost-0-amount", "30").add("effects").amount(
        "effects-0-by", "5", "×", "rank"
    ).save()
    gm.follow("Après un jour de repos").add("effects").amount("effects-1-by", "SP max.")
    gm.choose("effects-1-gauge", "SP").save()
    gm.follow("Après un jour actif").add("effects").amount("effects-0-by", "20").choose(
        "effects-0-gauge", "SP"
    ).save()
    assert (gm.pages, gm.formulas) == (37, 0)
    assert_its_scenarios_hold(gm, shared, "moves-and-stamina", tmp_path)
