import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.models import Campaign, Character
from conteur.dashboard.builder.editions.saving import save_game
from conteur.dashboard.builder.parts.formulas.sums import FORMULA
from rulesets.homebrew.templates import TEMPLATES
from tests.conteur.dashboard.builder.trials.conftest import add_character
from tests.factories import CampaignFactory, UserFactory
from tests.rulesets.homebrew.trials.games import HEAD, SWING, game_of
from tests.visitor import Visitor, gm_of

D20 = "Un d20 contre une défense"


def begin(gm, **fields):
    gm.open(reverse("admin:campaign_campaign_add"))
    return gm.press("Continuer", **{"name": "Le Nord", "ruleset": "homebrew"} | fields)


@pytest.fixture
def newcomer(db):
    return begin(Visitor(UserFactory()))


def game():
    return Campaign.objects.get().rules.system.definition


def start_page(campaign, **seat):
    return gm_of(campaign, **seat).open(reverse("admin:game_start", args=[campaign.pk]))


def test_our_own_system_is_offered_beside_the_games_that_come_with_conteur(db):
    page = Visitor(UserFactory()).open(reverse("admin:campaign_campaign_add")).page
    assert page.select_one("option[value=homebrew]").text == "Notre propre système"


@pytest.mark.journey
def test_the_wizard_goes_from_a_template_to_a_first_fight(newcomer):
    gm = newcomer
    assert "1. Votre système 2. Le sujet" in gm.text
    gm.follow(D20).press("Créer le jeu", life="Vitalité", points="30", stats="Ruse,\nFoi", pace="post")
    assert (game().gauge[0].name, game().pace, list(game().stats)[-2:]) == (
        "Vitalité",
        "post",
        ["Ruse", "Foi"],
    )
    gm.press("Jouer ce sujet à la main", title="La lande")
    gm.press("Lire ces messages", author="Aldric", text="Il arrive.").press("Garder les messages cochés")
    gm.follow("Continuer").press("Continuer")
    gm.press("Terminer", **{gm.page.select_one("select")["name"].rpartition("-")[2]: "new"})
    hero = Character.objects.get()
    assert hero.fighter().levels == {"vitalite": 30}
    gm.press("Préparer ce combat", name="Le gué").press("Ajouter au combat", characters=[hero.pk])
    assert "Victoire" in gm.press("Ajouter au combat", new_name="Orque").text


@pytest.mark.slow
@pytest.mark.parametrize("key", TEMPLATES)
def test_each_template_gives_a_game_with_no_answer_changed(newcomer, key):
    newcomer.open(f"{newcomer.address}?template={key}").press("Créer le jeu")
    assert ("Votre jeu est prêt" in newcomer.text, game().name) == (True, "Notre système maison")


@pytest.mark.slow
@pytest.mark.parametrize("key", TEMPLATES)
def test_each_template_s_rules_are_edited_in_menus_with_no_formula_to_read(newcomer, key):
    newcomer.open(f"{newcomer.address}?template={key}").press("Créer le jeu")
    campaign = Campaign.objects.get()
    kinds = ("general", "rest") if key == "blank" else ("general", "rest", "check")
    pages = [reverse(f"admin:game_{kind}", args=[campaign.pk]) for kind in kinds]
    pages += [
        reverse("admin:game_action", args=[campaign.pk, each]) for each in campaign.rules.system.actions
    ]
    for address in pages:
        chosen = [each["value"] for each in newcomer.open(address).page.select("option[selected]")]
        assert (bool(chosen), FORMULA in chosen) == (True, False), address


def test_the_questions_are_in_the_gm_s_language_and_the_game_in_the_campaign_s(db):
    gm = begin(Visitor(UserFactory()), language="en").follow(D20)
    assert "Quelle caractéristique sert à attaquer" in gm.text
    gm.press("Créer le jeu")
    assert (game().language, game().action[0].name, "Strength" in game().stats) == ("en", "attack", True)


def test_careless_answers_are_marked_at_their_inputs_and_kept(newcomer):
    gm = newcomer.follow(D20).press(
        "Créer le jeu", attack="", stats="Ruse, Or", points="beaucoup", life="a\0"
    )
    marked = {
        each["name"].rpartition("-")[2]: each.find_next("ul").text
        for each in gm.page.select("[aria-invalid]")
    }
    assert set(marked) == {"attack", "stats", "points", "life"}
    assert "Pièces d'or" in marked["stats"]
    assert gm.filled("Créer le jeu")["template-d20-points"] == ["beaucoup"]
    assert Campaign.objects.get().rules.edition == 1


def test_the_inbox_leads_back_to_the_choice_and_the_step_remembers_it(newcomer):
    newcomer.open("/admin/").follow("Continuer").follow("Un seul dé").press("Créer le jeu", title="Le d6")
    assert "Votre jeu est « Le d6 »" in newcomer.follow("Votre système").text
    assert "Cela remplace « Le d6 »" in newcomer.follow(D20).text


def test_a_file_can_be_uploaded_in_place_of_a_template(newcomer):
    sent = SimpleUploadedFile("jeu.toml", f"{HEAD}{SWING}".encode())
    gm = newcomer.follow("Un fichier que vous avez").press("Montrer ce qui changerait", file=sent)
    gm.send(gm.filled(gm.page.select_one("button.main").text))
    assert "Votre jeu est « Trial »" in gm.text
    assert gm.follow("Continuer").offers("Jouer ce sujet à la main")


def test_a_gm_who_goes_back_can_change_to_a_shipped_game_and_back(newcomer):
    step = newcomer.address
    assert "Votre système" not in begin(newcomer, ruleset="telvalto").text
    assert newcomer.open(step).address.endswith("/setup/topic/")
    assert begin(newcomer).open("/admin/").follow("Continuer").address == step


def test_starting_again_says_what_is_replaced(campaign):
    gm = start_page(campaign)
    assert "Un modèle remplace « Trial » en entier" in gm.text
    gm.follow("Une poignée de dés").press("Créer le jeu")
    assert (gm.address, game().action[0].name) == (reverse("admin:game", args=[campaign.pk]), "attaque")


def confirmation(gm, **fields):
    return gm.filled(gm.page.select_one("button.main").text, **fields)


def test_with_sheets_nothing_is_replaced_before_the_preview_is_confirmed(campaign):
    add_character(campaign, "Brune", might="7")
    gm = start_page(campaign).follow(D20).press("Montrer ce qui changerait", life="Sang", care=False)
    assert ("Brune" in gm.text, game().name) == (True, "Trial")
    gm.send(confirmation(gm, **{"same-stat:might": "Force"}))
    assert (game().gauge[0].name, [each.name for each in game().action]) == ("Sang", ["attaque", "charge"])
    assert Campaign.objects.get().rules.system.stats["might"].name == "Force"
    assert Character.objects.get().sheet.stats["might"] == "7"


def test_a_preview_that_has_gone_stale_is_shown_again_with_its_answers(campaign):
    add_character(campaign, "Brune", might="7")
    gm = start_page(campaign).follow(D20).press("Montrer ce qui changerait", life="Sang")
    save_game(campaign, game_of(SWING.replace("1d6", "1d8")).system.definition, "Autre")
    gm.send(confirmation(gm))
    assert game().name == "Trial"
    gm.send(confirmation(gm))
    assert (game().gauge[0].name, len(game().action)) == ("Sang", 3)


def test_a_co_gm_who_plays_cannot_replace_the_game(campaign):
    form = start_page(campaign).follow(D20).filled("Créer le jeu")
    co_gm = start_page(campaign, sees_secrets=False)
    assert D20 not in co_gm.text
    co_gm.open(f"{co_gm.address}?template=d20").send(form)
    assert game().name == "Trial"


@pytest.mark.parametrize("route", ["game_start", "game_trial"])
def test_these_pages_are_for_a_board_s_own_game_and_its_gms(campaign, route):
    other = CampaignFactory()
    for asked in (other, campaign):
        gm_of(other).open(reverse(f"admin:{route}", args=[asked.pk]), status=404)
