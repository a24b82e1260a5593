from django.urls import reverse

from tests.factories import CampaignFactory
from tests.visitor import gm_of


def test_the_game_takes_the_place_of_the_house_rules(campaign, author):
    author.open(campaign).follow("Notre système")
    assert "Jauges Ce qui baisse et remonte : la vie, le mana, l'endurance. PV entre 0 et 20." in author.text
    assert "Règles maison" not in author.text
    assert author.open(reverse("admin:rules", args=[campaign.pk])).address.endswith("/game/")


def test_another_game_has_no_builder(db):
    campaign = CampaignFactory()
    gm_of(campaign).open(reverse("admin:game", args=[campaign.pk]), status=404)


def test_a_part_is_renamed_or_removed_from_the_overview(author):
    assert author.at("game").follow("Renommer").address.endswith("/rename/gauge/pv/")
    assert author.at("game").follow("Retirer").address.endswith("/remove/gauge/pv/")
