import pytest
from django.urls import reverse

from campaign.models import Entry
from conteur.dashboard.builder.trials import trial
from rulesets.homebrew.trials import fights
from tests.conteur.dashboard.builder.trials.conftest import add_character, add_creature, campaign_playing
from tests.visitor import gm_of

JAB = '[[action]]\nname = "jab"\neffects = [{ lose = "HP", by = "might" }]'


@pytest.fixture(autouse=True)
def _fewer_fights(monkeypatch):
    monkeypatch.setattr(fights, "RUNS", 10)


def tried(campaign, query="", **seat):
    return gm_of(campaign, **seat).open(f"{reverse('admin:game_trial', args=[campaign.pk])}?{query}")


def test_two_new_sheets_fight_it_out(db):
    shown = tried(campaign_playing(JAB)).text
    assert "Qui gagne Alix 100 % Sacha 0 % Durée d'un combat 5 rounds 100 %" in shown
    assert "Estimation, d'après 10 combats." in shown
    assert "Rien d'anormal avec ces fiches." in shown
    assert "Round 5 Alix utilise « jab » contre Sacha. Sacha perd 2 HP (might)." in shown


def test_a_hero_meets_a_band_and_nothing_is_recorded(db):
    campaign = campaign_playing(JAB)
    hero, rat = add_character(campaign, "Brune", might="10"), add_creature(campaign, "Rat", might="1")
    entries = Entry.objects.count()
    gm = tried(campaign, f"a1=character-{hero.pk}&b1=creature-{rat.pk}&b3=creature-{rat.pk}")
    assert "Qui gagne Brune 100 % Rat et Rat (2) 0 % Durée d'un combat 2 rounds" in gm.text
    assert "Brune contre Rat et Rat (2)" in gm.follow("Montrer un autre combat").text
    assert Entry.objects.count() == entries


def test_a_co_gm_who_plays_cannot_try_a_secret_sheet(campaign):
    ogre = add_creature(campaign, "Ogre")
    shown = tried(campaign, f"b1=creature-{ogre.pk}&fight=²", sees_secrets=False).text
    assert ("Ogre" in shown, "Cette fiche n'est plus là" in shown, "Qui gagne" in shown) == (
        False,
        True,
        True,
    )


def test_another_fight_is_another(campaign):
    gm = tried(campaign)
    assert (
        gm.page.select_one("#sample").text
        != gm.follow("Montrer un autre combat").page.select_one("#sample").text
    )


@pytest.mark.slow
def test_each_warning_leads_to_the_page_that_mends_it(db):
    never = 'outcomes = [{ name = "<i>", when = "HP < 0" }]'
    poison = f'[[condition]]\nname = "poison"\n[condition.each_turn]\n{never}'
    rules = (f"[{kind}]\n{never}" for kind in ("each_turn", "rest", "active", "check"))
    gm = tried(campaign_playing(f"{JAB}\n{never}", poison, *rules))
    assert "L'action « jab » certain, pour toute fiche Le résultat « <i> » n'arrive jamais" in gm.text
    links = [each["href"] for each in gm.page.select("#warnings a")]
    assert len(set(links)) == 6
    for link in links:
        assert gm.open(link).page.select('input[value="<i>"]')


def test_a_fight_that_never_ends_is_cut_short(db):
    shown = tried(campaign_playing(JAB.replace('"might"', '"0"'))).text
    assert "Pas fini après 100 rounds 100 %" in shown
    assert ("87 rounds sont omis ici. Round 100" in shown, "Round 13" in shown) == (True, False)


def test_lengths_are_grouped_to_fit_a_phone(db):
    rows = (
        tried(campaign_playing(JAB.replace('"might"', '"10 * (1d20 = 1)"')))
        .page.select(".bars")[1]
        .select("th")
    )
    assert (len(rows) <= 8, all(" à " in each.text for each in rows)) == (True, True)


def test_a_trial_with_no_time_says_so(campaign, monkeypatch):
    monkeypatch.setattr(trial, "SECONDS", 1e-9)
    shown = tried(campaign).text
    assert "Le temps a manqué pour finir un seul combat" in shown
    assert ("vérifier toutes les règles" in shown, "Rien d'anormal" in shown) == (True, False)
