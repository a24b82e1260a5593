"""A player asks to be forgotten."""

import json

import pytest
import requests
from django.apps import apps

from combat.fight_records import fight_record
from conteur.chronicle.links import SiteLinks, address
from conteur.cli import main
from conteur.demo.driver import GM
from forumsync.inbound.threads import read_thread
from forumsync.models import Forum, OutgoingPost, Post
from referee import fights, scenes
from tests.club import CHAMPION, Club
from tests.conteur.dashboard.forums.test_sent_pages import PLAY, send
from tests.ledgers import assert_sheets_agree_with_the_log
from tests.referee.test_moved_posts import move, read
from tests.visitor import Visitor, gm_of

PLAYER, SECRET = "Zoé Martin", "à l'hôpital"


def seat(club):
    """Zoé plays Aldric, and Brune has a player of her own."""
    sheet = CHAMPION if club.campaign.ruleset == "telvalto" else {}
    aldric, brune = club.hero("Aldric", sheet, player_name=PLAYER), club.hero("Brune", sheet)
    club.account("Aldric").delete()
    club.account(PLAYER).characters.add(aldric)
    club.campaign.show_prose = True
    club.campaign.save()
    club.fight(aldric, brune)
    return club


def erase(club, name=PLAYER):
    gm = gm_of(club.campaign).open(club.campaign.accounts.get(name=name))
    return gm.press("Effacer pour toujours", name=name.upper())


def traces(*words):
    """The tables that hold one of these, but for the bot's own posts."""
    found = set()
    for model in apps.get_models():
        rows = model._default_manager.all()
        if model.__name__ == "PostVersion":
            rows = rows.filter(post__from_bot=False)
        text = json.dumps(list(rows.values()), default=str, ensure_ascii=False).casefold()
        if model is not OutgoingPost and any(word.casefold() in text for word in words):
            found.add(model.__name__)
    return found


def is_verified(club, folder):
    fights.close(club.encounter, GM)
    (folder / "record.json").write_text(fight_record(club.encounter), encoding="utf-8")
    return main(["verify", str(folder / "record.json")]) == 0


@pytest.mark.parametrize("ruleset", ["telvalto", "tiers-age"])
def test_nothing_of_theirs_is_left_and_the_history_still_holds(db, practice, traveller, tmp_path, ruleset):
    club = seat(Club(practice, traveller, ruleset=ruleset))
    club.play(PLAYER, f"Je suis {SECRET}.\n!lance 1d6 // {SECRET}\n!jet 2d20kh1 pour aller {SECRET}")
    club.play(PLAYER, f"!conteste je suis {SECRET}")
    order = club.say(PLAYER, f"!attaque Gobelin // {SECRET}")
    club.play("Brune", "Elle tient bon.\n!passe")
    club.edit(order, f"!fuis // toujours {SECRET}")
    if club.round:
        fights.stop(club.encounter, GM)
    club.play(PLAYER, "!repos 3 jours")
    club.wait(days=1)
    assert traces("Martin", "pital") >= {"Account", "Character", "Entry", "Notice", "Post", "Submission"}
    history = list(club.campaign.entries.values_list("pk", "kind")), club["Aldric"].sheet

    assert f"Le compte {PLAYER} est effacé de « {club.campaign} », avec 4 messages." in erase(club).text
    assert read_thread(club.campaign_thread.thread_id, back_to=1)
    assert (club.run(), traces("Martin", "pital")) == ([], set())
    assert (list(club.campaign.entries.values_list("pk", "kind")), club["Aldric"].sheet) == history
    assert_sheets_agree_with_the_log(club.campaign)

    assert is_verified(club, tmp_path)
    page = Visitor().open(SiteLinks(club.campaign).fight(club.encounter)).text
    assert ("!attaque Gobelin Un ancien joueur" in page, "Elle tient bon." in page) == (True, True)
    assert main(["export", str(tmp_path / "campaign.zip")]) == 0


def test_a_remark_that_an_event_quotes_goes_too_and_the_record_still_replays(club, tmp_path):
    club.fight(club.hero("Aldric", CHAMPION), club.hero("Brune", CHAMPION), foe={"max_hp": 1}, foes=3)
    club.play("Aldric", "!attaque Gobelin 1")
    club.play("Brune", f"!approche Gobelin 1 // {SECRET}")
    fights.stop(club.encounter, GM)
    assert traces("pital") >= {"Entry", "Round"}
    erase(club, "Brune")
    assert (traces("pital"), is_verified(club, tmp_path)) == (set(), True)


def test_a_fight_goes_on_with_the_orders_given_and_none_is_played_again(club):
    seat(club).play(PLAYER, "!lance 1d6\n!attaque Gobelin")
    erase(club)
    assert club.run() == []
    [report] = club.play("Brune", "!passe")
    assert "Aldric attaque Gobelin" in report
    assert club.campaign.entries.filter(kind="roll").count() == 1


def test_an_erased_post_is_not_kept_when_it_is_edited_deleted_or_moved(club):
    other = club.open_thread("La tour", "Une porte grince.")
    seat(club)
    edited, deleted, moved = (club.say(PLAYER, f"{SECRET} {rank}\n!lance 1d6") for rank in range(3))
    club.run()
    erase(club)
    club.board.edit_post(edited, f"{SECRET}\n!lance 2d6")
    club.board.delete_post(deleted)
    move(club, [moved], other)
    assert read(club, club.campaign_thread, other) == 0
    assert (traces("Martin", "pital"), club.campaign_thread.thread.trouble) == (set(), "")


def test_a_page_that_the_gm_brings_does_not_bring_it_back(club):
    seat(club).play(PLAYER, f"{SECRET}\n!lance 1d6")
    erase(club)
    Forum.objects.update(reads_by_hand=True)
    club.say("Brune", "!passe")
    url, gm = club.campaign_thread.thread.url, gm_of(club.campaign)
    assert "Son auteur a été effacé" in send(gm, url=url, html=requests.get(url, timeout=5).text).text
    gm.press(PLAY)
    assert not Post.objects.filter(erased=True).exclude(permalink="").exists()
    assert (traces("Martin", "pital"), club.round.submissions.count()) == (set(), 1)


def test_a_stranger_s_roll_loses_their_name(club):
    club.play(PLAYER, "!lance 1d6")
    erase(club)
    assert traces("Martin") == set()
    assert "Un ancien joueur lance" in Visitor().open(address(club.campaign)).text


def test_someone_who_never_gave_an_order_is_found_from_the_thread(club, gm):
    club.play(PLAYER, f"Je suis {SECRET}.")
    post = Post.objects.get(author_name=PLAYER)
    gm.open(club.campaign_thread).press("Voir ce qui serait effacé", post=str(post.pk))
    assert gm.page.select_one("#erase details").has_attr("open")
    gm.press("Effacer pour toujours", name=PLAYER)
    assert traces("Martin", "pital") == set()
    assert SECRET not in gm.open(club.campaign_thread).text


def test_a_wrong_name_erases_nothing_and_a_co_gm_who_plays_is_not_offered_it(club, gm):
    seat(club).play(PLAYER, SECRET)
    account = club.account(PLAYER)
    assert "Ce n'est pas son nom" in gm.open(account).press("Effacer pour toujours", name="Zoé").text
    assert not gm_of(club.campaign, sees_secrets=False).open(account).offers("Effacer pour toujours")
    assert traces("pital") == {"PostVersion"}


def test_another_campaign_keeps_their_posts_and_a_character_keeps_a_name_that_was_theirs(club):
    elsewhere = Club(club.practice, club.traveller)
    elsewhere.play("Aldric", SECRET)
    club.fight()
    club.play("Aldric", "!lance 1d6\n!attaque Gobelin")
    erase(club, "Aldric")
    assert elsewhere.campaign_thread.thread.posts.last().versions.get().text == SECRET
    told = Visitor().open(address(club.campaign)).text
    assert ("Aldric lance" in told, "Aldric attaque" in told) == (True, True)


def test_the_gm_is_told_whom_it_leaves_unplayed_and_where_else_the_player_is(club, gm):
    other, foreign = Club(club.practice, club.traveller), Club(club.practice, club.traveller)
    other.campaign.seats.create(user=gm.user)
    other.account(PLAYER), foreign.account(PLAYER)
    gm.open(seat(club).account(PLAYER))
    assert "Personne ne jouerait plus Aldric dans « Le gué »" in gm.text
    assert [link.text for link in gm.page.select("#erase a")] == [other.campaign.name]
    assert "Ce compte parle en tant que MJ" in gm.open(club.account(GM)).text
    club.account("Brune").characters.add(club["Aldric"])
    assert "Personne ne jouerait" not in gm.open(club.account(PLAYER)).text


def test_a_secret_roll_that_was_revealed_loses_its_comment_both_times(club):
    seat(club).play(PLAYER, f"!jet secret 1d6 pour aller {SECRET}")
    scenes.reveal(club.campaign.notices.get(kind="secret_roll"), GM)
    erase(club)
    assert traces("Martin", "pital") == set()
