"""Ways out of a set-up that has gone wrong."""

import io
from datetime import timedelta

import pytest
import requests

from campaign import log
from campaign.models import Campaign
from forumsync.models import Forum, Thread
from referee.models import Account, CampaignThread, ForumAccess, Heartbeat
from tests.conteur.dashboard.test_first_run import newcomer  # noqa: F401
from tests.factories import UserFactory
from tests.practice import BOT_PASSWORD, Status, running_practice
from tests.visitor import Visitor

SAVE, FOLLOW, BY_HAND = "Enregistrer et tester le compte", "Suivre ce sujet", "Jouer ce sujet à la main"
TO_THE_BOT, REMOVE = "Laisser le bot lire ce sujet", "Retirer ce sujet"

pytestmark = pytest.mark.journey


@pytest.fixture
def first(newcomer):  # noqa: F811
    return newcomer


def begin(gm=None, name="Le Sud"):
    gm = (gm or Visitor(UserFactory())).open("/admin/campaign/campaign/add/")
    return gm.press("Continuer", name=name, ruleset="telvalto")


def with_a_bot(gm, practice):
    gm.press(FOLLOW, url=practice.topic_url).follow("Continuer")
    return gm.press(SAVE, bot_username="Conteur", password=BOT_PASSWORD)


def told(gm):
    return " ".join(gm.page.select_one(".messagelist").text.split())


def everyone_as(gm, role):
    """The last step's form."""
    data = gm.follow("Qui joue qui").filled("Terminer")
    return data | {menu["name"]: role for menu in gm.form("Terminer").select("select")}


def finish(gm, role="gm"):
    Heartbeat.beat(timedelta())
    return told(gm.send(everyone_as(gm, role)))


def another_tab(gm):
    return Visitor(gm.user).open(gm.address)


def delete(gm):
    gm.open(Campaign.objects.get(name="Le Nord")).press("Supprimer la campagne pour toujours", name="Le Nord")


def second_topic(practice):
    return practice.url + practice.board.add_topic("La tour", practice.gm, "Une porte grince.").path


def test_it_ends_on_ready_when_the_bot_can_read_and_post(first, practice):
    finish(with_a_bot(first, practice))
    verdict, offer = (" ".join(each.text.split()) for each in first.page.select(".messagelist li"))
    assert verdict == "La campagne est prête. Nommez maintenant son premier combat."
    assert "répétition" in offer


def test_after_a_wrong_password_it_ends_by_saying_who_posts(first, practice):
    first.press(FOLLOW, url=practice.topic_url).follow("Continuer")
    first.press(SAVE, bot_username="Conteur", password="faux")
    assert "Le bot n'a pas de compte" in finish(first)
    assert Forum.objects.values_list("paused", "bot_username").get() == (False, "")


def test_it_does_not_end_on_ready_with_a_topic_that_cannot_be_read(first, practice):
    said = finish(first.press(FOLLOW, url=f"{practice.url}/t99-rien"))
    assert ("prête" in said, "Le sujet n'existe pas" in said) == (False, True)


@pytest.mark.parametrize("read_before", [True, False])
def test_an_account_that_has_posted_in_the_topic_needs_the_gm_s_word(first, practice, read_before):
    if not read_before:
        practice.inject(Status(403), "GET", "/t")
    own = {"bot_username": practice.gm.name, "password": practice.gm.password}
    first.press(FOLLOW, url=practice.topic_url).follow("Continuer").press(SAVE, **own)
    assert ("c'est peut-être le vôtre" in first.text, Forum.objects.get().has_account) == (True, False)
    first.press(SAVE, **own, unused=True)
    assert Forum.objects.get().bot_username == practice.gm.name


def test_a_gm_who_starts_again_keeps_their_bot_and_nobody_else_gets_it(first, practice):
    with_a_bot(first, practice)
    delete(first)
    assert "votre demande" in begin().press(FOLLOW, url=practice.topic_url).text
    assert first.open("/admin/").offers("Leur prêter le bot")
    begin(first, "L'Est").press(FOLLOW, url=practice.topic_url).follow("Continuer").press(SAVE)
    assert "Quelques règles" in first.page.h1.text
    assert ForumAccess.objects.get(campaign__name="L'Est").status == "keeper"
    Campaign.objects.get(name="L'Est").seats.all().delete()
    first.open(Forum.objects.get(), 404)


def test_a_co_gm_kept_from_the_secrets_does_not_inherit_the_bot(first, practice):
    with_a_bot(first, practice)
    player = Visitor(UserFactory())
    Campaign.objects.get().seats.create(user=player.user, sees_secrets=False)
    delete(first)
    player.open(Forum.objects.get(), 404)


def test_a_topic_that_was_tried_is_removed_with_its_posts_and_its_forum(first, practice):
    first.press(FOLLOW, url=practice.topic_url).follow("Qui joue qui").follow("Le sujet").press(REMOVE)
    assert not any(model.objects.exists() for model in (Thread, Account, ForumAccess, Forum))
    assert first.open("/admin/").follow("Continuer").page.h1.text == "Le sujet"


def test_removing_its_last_topic_leaves_a_campaign_its_bot(first, practice):
    with_a_bot(first, practice).follow("Le sujet").press(REMOVE).press(FOLLOW, url=second_topic(practice))
    assert (Thread.objects.get().title, Forum.objects.get().has_account) == ("La tour", True)


def test_a_thread_can_be_removed_until_something_is_played_in_it(club, gm):
    club.hero("Aldric")
    club.play("Aldric", "Il arrive.")
    removal = gm.open(club.campaign_thread).filled(REMOVE)
    club.play("Aldric", "!jet 1d6")
    assert not gm.send(removal).offers(REMOVE)
    gm.open(club.open_thread("La tour", "Une porte grince.")).press(REMOVE)
    assert (Thread.objects.get().title, club.campaign.accounts.count()) == ("La lande", 2)


@pytest.mark.parametrize(
    "address", ["https://discord.example/channels/{}", "https://jeu.forumactif.com/t{}-a"]
)
def test_two_gms_play_by_hand_on_one_host(first, address):
    first.press(BY_HAND, title="La lande", url=address.format(1))
    second = begin().press(BY_HAND, title="La tour", url=address.format(2))
    second.follow("Le sujet").press(BY_HAND, title="La tour", url=address.format(2))
    assert "La campagne est enregistrée, mais aucun compte" in finish(second)
    assert (ForumAccess.objects.count(), Thread.objects.count()) == (1, 2)
    assert Thread.objects.get(title="La tour").url == address.format(2)
    second.follow("Accueil").open("/admin/referee/campaignthread/add/")
    assert "appartient déjà" in second.press(BY_HAND, title="La lande", url=address.format(1)).text


def test_two_gms_upload_pages_of_topics_that_have_the_same_number(first, practice):
    with running_practice() as other:
        other.topic.posts[0].text = "Une autre histoire."
        for gm, forum in ((first, practice), (begin(), other)):
            page = io.BytesIO(requests.get(forum.topic_url).content)
            gm.press(BY_HAND, title="La lande").press("Lire cette page", page=page)
            gm.press("Garder les messages cochés")
    assert [thread.posts.count() for thread in Thread.objects.all()] == [1, 1]


def test_the_set_up_goes_by_hand_and_back(first, practice):
    first.press(FOLLOW, url=practice.topic_url).follow("Continuer").press(BY_HAND)
    assert ("compte du bot" in first.page.text, "La brume monte" in first.text) == (False, True)
    first.press("Lire ces messages", author="Beren", text="!fuis").press("Garder les messages cochés")
    practice.board.add_post(practice.topic, practice.player, "!jet 1d6")
    first.press(TO_THE_BOT)
    thread = Thread.objects.get()
    assert ("compte du bot" in first.page.text, "Beren" in first.text) == (True, False)
    assert (thread.starts_after, thread.forum.posts_by_hand) == (practice.topic.posts[-1].id, False)


def test_going_by_hand_leaves_another_campaign_its_bot(club, gm):
    address = second_topic(club.practice)
    other = begin().press(FOLLOW, url=address)
    gm.open("/admin/").press("Leur prêter le bot")
    other.press(FOLLOW).press(BY_HAND)
    assert [each.thread.forum.bot_reads for each in CampaignThread.objects.all()] == [True, False]
    other.press(TO_THE_BOT)
    assert [each.thread.forum.bot_posts for each in CampaignThread.objects.all()] == [True, True]


def test_a_granted_request_is_announced_and_leads_back_to_its_topic(club, gm):
    other = begin().press(FOLLOW, url=second_topic(club.practice))
    assert "attend une réponse" in other.open(other.address).text
    gm.open("/admin/").press("Leur prêter le bot")
    assert "Vous pouvez utiliser le bot" in other.open("/admin/").text
    assert "Une porte grince." in other.follow("Suivre un sujet").press(FOLLOW).text
    assert "Vous pouvez utiliser le bot" not in other.open("/admin/").text


def test_a_refusal_is_announced_and_stops_the_set_up_s_reads(club, gm):
    other = begin().press(FOLLOW, url=second_topic(club.practice))
    gm.open("/admin/").press("Leur prêter le bot")
    other.press(FOLLOW)
    take_back = gm.open(Forum.objects.get()).form("Reprendre le bot")
    assert "même en plein combat" in take_back.find_parent("details").text
    assert "ne suit plus les sujets de « Le Sud »" in told(gm.press("Reprendre le bot"))
    club.practice.requests.clear()
    assert ("ne laissent pas" in other.press("Le relire").page.text, club.practice.requests) == (True, [])
    assert "vous est refusé" in other.open("/admin/").text
    assert "vous est refusé" not in other.press("C'est vu").text


def test_the_rules_step_saves_only_what_was_changed_in_it(first, practice):
    campaign = Campaign.objects.get()
    first.press(FOLLOW, url=practice.topic_url).follow("Quelques règles")
    flipped = not campaign.rules.attack_must_exceed
    older = first.filled("Continuer", review=not campaign.review)
    first.press("Continuer", attack_must_exceed=flipped, pace="7").follow("Quelques règles").send(older)
    saved = Campaign.objects.get()
    assert (saved.rules.attack_must_exceed, saved.main_clock.pace) == (flipped, 7)
    assert saved.review != campaign.review


def test_the_bot_s_account_cannot_be_linked(first, practice):
    early = another_tab(first.press(FOLLOW, url=practice.topic_url))
    as_gm = everyone_as(early, "gm")
    own = {"bot_username": practice.gm.name, "password": practice.gm.password}
    first.follow("Continuer").press(SAVE, **own).press(SAVE, **own, unused=True).follow("Qui joue qui")
    reason = f"{practice.gm.name} est le compte du bot"
    assert (reason in first.text, "est le MJ" in first.text) == (True, False)
    assert early.send(as_gm).text.count(reason) == 1
    account = Account.objects.get()
    assert reason in first.open(account).text
    assert first.press("Enregistrer", is_gm=True).text.count(reason) == 1
    assert not Account.objects.get().is_gm
    Account.objects.update(is_gm=True)
    assert reason in first.open("/admin/").text


def test_a_step_sent_after_the_end_says_that_it_was_not_saved(first, practice):
    rules = another_tab(with_a_bot(first, practice))
    topic, typing = another_tab(first).follow("Le sujet"), another_tab(first).follow("Le sujet")
    finish(first)
    assert "n'a pas été enregistré" in told(rules.press("Continuer", review=True))
    assert "n'a pas été enregistré" in told(topic.press(REMOVE))
    assert "La tour du guet" in typing.press(BY_HAND, title="La tour du guet").text
    assert (Campaign.objects.get().review, Thread.objects.count()) == (False, 1)


@pytest.mark.parametrize(
    ("step", "button", "cause"),
    [("Le sujet", REMOVE, "a été retiré"), ("Ses messages", BY_HAND, "à la main")],
)
def test_a_step_that_has_gone_says_why(first, practice, step, button, cause):
    late = another_tab(first.press(FOLLOW, url=practice.topic_url).follow("Continuer"))
    first.follow(step).press(button)
    assert cause in told(late.press(SAVE, bot_username="Conteur", password=BOT_PASSWORD))
    assert not Forum.objects.exclude(bot_username="").exists()


def test_going_back_to_choose_another_game_changes_the_game(db):
    gm = begin(name="Oups").open("/admin/campaign/campaign/add/")
    assert "déjà commencé" in told(gm.press("Continuer", name="oups", ruleset="tiers-age"))
    campaign = Campaign.objects.get()
    assert (campaign.ruleset, type(campaign.rules)) == ("tiers-age", campaign.game.rules_type)
    log.add_note(campaign, "Il pleut.", author="MJ")
    assert "Vous avez déjà une campagne" in begin(gm, "Oups").text
    assert Campaign.objects.get().ruleset == "tiers-age"


@pytest.mark.parametrize(("role", "said"), [("", "aucun ordre"), ("new", "liez le vôtre")])
def test_it_does_not_end_on_ready_with_no_gm(first, practice, role, said):
    assert said in finish(with_a_bot(first, practice), role)
    assert ("Personne ne joue encore" in first.open("/admin/").text) == (not role)


def test_asking_for_a_bot_is_no_failure(first, practice):
    with_a_bot(first, practice)
    other = begin().press(FOLLOW, url=second_topic(practice))
    assert ("votre demande" in told(other), "Rien n'a été modifié" in other.page.text) == (True, False)
    stale = another_tab(first.open("/admin/"))
    first.press("Leur prêter le bot")
    stale.press("Refuser")
    assert ForumAccess.objects.get(campaign__name="Le Sud").holds


def test_a_deleted_campaign_s_page_speaks_of_no_private_link(first):
    address = first.address
    delete(first)
    assert ("supprimé" in first.open(address, 404).text, "lien privé" in first.text) == (True, False)
    assert "lien privé" in first.open("/ailleurs/", 404).text


def test_an_empty_list_counts_nothing(first):
    assert "Cette liste est vide" in first.open("/admin/forumsync/forum/").text
    assert "1 campagne" in first.open("/admin/campaign/campaign/").text
