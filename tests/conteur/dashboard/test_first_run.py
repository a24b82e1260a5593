import pytest

from campaign.models import Campaign, Character
from forumsync.models import Forum, Thread
from forumsync.outbound import outbox
from referee import processing
from referee.models import Account, CampaignThread, Setup
from tests.factories import UserFactory
from tests.practice import BOT_PASSWORD
from tests.visitor import Visitor

pytestmark = pytest.mark.journey


@pytest.fixture
def newcomer(db, monkeypatch):
    monkeypatch.setattr(Forum._meta.get_field("request_gap"), "get_default", lambda: 0)
    gm = Visitor(UserFactory()).open("/admin/").follow("Créer une campagne")
    return gm.press("Continuer", name="Le Nord", ruleset="tiers-age")


def role(name):
    return f"author{Account.objects.get(name=name).pk}"


def start_a_fight(gm):
    gm.press("Préparer ce combat", name="Le gué").press(
        "Ajouter au combat", characters=[Character.objects.get().pk]
    )
    gm.press("Ajouter au combat", new_name="Orque")
    assert "Victoire" in gm.text
    gm.press("Lancer le combat")


def test_from_an_empty_site_to_a_first_report(newcomer, practice):
    gm = newcomer
    practice.board.add_post(practice.topic, practice.player, "Aldric arrive.\n!jet 1d6")
    assert "Ce n'est pas l'adresse" in gm.press("Suivre ce sujet", url="https://example.org/").text
    assert "Aldric arrive." in gm.press("Suivre ce sujet", url=practice.topic_url).text
    gm.follow("Continuer").press("Enregistrer et tester le compte", bot_username="Conteur", password="faux")
    assert "refusé" in gm.text
    gm.press("Enregistrer et tester le compte", password=BOT_PASSWORD)
    gm.press("Continuer", attack_must_exceed=not Campaign.objects.get().rules.attack_must_exceed, pace="7")
    gm.press("Terminer", **{role("Aldric"): "new", role("Maître du jeu"): "gm"})
    start_a_fight(gm)
    campaign, thread = Campaign.objects.get(), Thread.objects.get()
    outbox.send_pending(thread.forum_id)
    practice.board.add_post(practice.topic, practice.player, "!attaque Orque")
    processing.process_thread(thread.pk)
    gm.press("Résoudre maintenant")
    processing.process_thread(thread.pk)
    outbox.send_pending(thread.forum_id)
    opening, report = (post.text for post in practice.topic.posts if post.author == practice.bot)
    assert ("Combat · Le gué" in opening, "Aldric attaque l'orque" in report) == (True, True)
    assert campaign.rules.attack_must_exceed != campaign.game.rules_type().attack_must_exceed
    assert (campaign.main_clock.pace, Setup.objects.exists()) == (7, False)


def test_a_forum_that_forbids_bots_is_played_by_hand(newcomer):
    gm = newcomer.press("Jouer ce sujet à la main", title="La lande")
    gm.press("Lire ces messages", author="Aldric", text="Il arrive.\n!fuis").press(
        "Garder les messages cochés"
    )
    assert ("Quelques règles" in gm.follow("Continuer").text, "compte du bot" in gm.page.text) == (
        True,
        False,
    )
    gm.press("Continuer").press("Terminer", **{role("Aldric"): "new"})
    start_a_fight(gm)
    assert "[b]Combat · Le gué[/b]" in gm.open("/admin/").text
    gm.press("Je l'ai publié").open(CampaignThread.objects.get())
    gm.press("Lire ces messages", text="Aldric :\nIl frappe.\n!attaque Orque").press(
        "Jouer les messages cochés"
    )
    gm.open("/admin/").follow("Le lire, ou le copier")
    assert ("Aldric attaque l'orque" in gm.text, "**Round 1 · Le gué**" in gm.text) == (True, True)


def test_a_set_up_left_half_way_is_taken_up_from_the_inbox(newcomer, practice):
    newcomer.press("Suivre ce sujet", url=practice.topic_url).open("/admin/").follow("Continuer")
    assert (newcomer.page.h1.text, CampaignThread.objects.get().followed) == ("Ses messages", False)


def test_the_posts_pasted_to_name_the_players_are_never_played(newcomer):
    samples = "Aldric :\n!fuis\n!jet 1d6\n\nBeren :\n!passe\n\nBrume :\nElle monte."
    gm = newcomer.press("Jouer ce sujet à la main", title="La lande")
    gm.press("Lire ces messages", text=samples).press("Garder les messages cochés")
    gm.press("Retirer ce message").follow("Continuer").press("Continuer")
    assert ("Beren" in gm.text, "Brume" in gm.text) == (True, False)
    gm.press("Terminer", **{role("Aldric"): "new"})
    start_a_fight(gm)
    gm.open(CampaignThread.objects.get()).press("Personne d'autre n'a posté")
    round_ = CampaignThread.objects.get().running_fight.current_round
    assert (round_.number, round_.submissions.count(), Thread.objects.get().outgoing_posts.count()) == (
        1,
        0,
        1,
    )
    gm.press("Lire ces messages", text=samples)
    assert (gm.text.count("pendant la création de la campagne"), gm.page.select("[checked]")) == (2, [])
