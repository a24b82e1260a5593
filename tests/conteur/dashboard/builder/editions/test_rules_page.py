from campaign.models import Campaign
from conteur.chronicle.links import address
from conteur.dashboard.actions import store
from tests.conteur.dashboard.builder.editions.conftest import edit, fresh
from tests.factories import CampaignFactory
from tests.visitor import Visitor


def test_players_read_the_game_in_their_language_and_take_its_file(campaign):
    edit(campaign, "cooldown = 2", "cooldown = 4")
    english = Visitor(language="en").open(address(campaign)).follow("Rules").text
    assert ("it must wait 4 rounds" in english, "House rules" in english) == (True, False)
    player = Visitor().open(address(campaign)).follow("Règles")
    assert "On y {survit} <b>parfois</b>. Voici la version 2 du jeu." in player.text
    assert player.follow("Télécharger le fichier du jeu").content.decode() == fresh(campaign).rules.file
    store(campaign, {"audience": Campaign.Audience.GMS})
    assert player.client.get(player.address).status_code == 404


def test_another_game_has_no_file(db):
    player = Visitor().open(address(CampaignFactory())).follow("Règles")
    assert "Télécharger le fichier" not in player.text
    assert player.client.get(f"{player.address}game.toml").status_code == 404
