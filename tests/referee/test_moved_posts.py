"""A moderator merges and splits topics."""

import io

import pytest
import requests

from combat.models import Round
from conteur.chronicle.prose import prose_by_round
from conteur.demo.driver import GM
from forumsync.inbound.threads import read_thread
from forumsync.manual import by_hand
from forumsync.models import Forum, OutgoingPost
from referee import processing
from referee.models import Notice
from tests.club import CHAMPION, Club

pytestmark = pytest.mark.slow


def move(club, posts, campaign_thread):
    topic = club.topic(campaign_thread)
    for post in list(posts):
        club.board.delete_post(post)
        post.topic, club.board.posts[post.id] = topic, post
        topic.posts.append(post)
    topic.posts.sort(key=lambda post: post.id)


def merge(club, source, into):
    move(club, club.topic(source).posts, into)


def read(club, *campaign_threads):
    """Each twice, as a deletion needs. Returns how many posts the bot has written."""
    before = OutgoingPost.objects.count()
    for campaign_thread in campaign_threads:
        club.settle(campaign_thread)
        club.traveller.shift(120)
        club.settle(campaign_thread)
    return OutgoingPost.objects.count() - before


def day(club):
    return club.campaign.main_clock.day


@pytest.fixture
def moor(club):
    return club.campaign_thread


@pytest.fixture
def tower(club):
    tower = club.open_thread("La tour", "Une porte grince.")
    club.settle(tower)
    return tower


def test_a_merge_plays_nothing_again_and_the_gm_is_told(club, gm, moor, tower):
    club.board.page_size = 2
    moor.takes_nights = True
    moor.save()
    club.play(GM, "!nuit")
    night, today = club.last, day(club)
    merge(club, moor, tower)
    assert (read(club, moor, tower), day(club)) == (0, today)
    assert not tower.thread.posts.filter(versions__deleted=True).exists()
    assert "« La lande » a été fusionné avec « La tour »" in gm.open("/admin/").text
    assert "ne peut pas suivre" not in gm.text
    gm.press("Continuer dans « La tour »")
    assert club.campaign.campaign_threads.filter(followed=True, takes_nights=True).get() == tower
    assert "déplacé ici" in gm.open(tower).text

    # The moved report is no forgotten one, which would have every answer dropped.
    club.board.edit_post(night, "!nuit\n!jet 1d6")
    club.say(GM, "Le jour se lève.", tower)
    assert (read(club, tower), day(club)) == (1, today)
    assert tower.thread.outgoing_posts.get().status == "sent"


@pytest.mark.parametrize("source_first", [True, False])
def test_a_played_order_that_is_split_off_is_no_deletion(club, moor, tower, source_first):
    club.fight()
    club.play("Aldric", "Il frappe.\n!attaque Gobelin")
    order = club.last
    move(club, [order], tower)
    assert read(club, *(moor, tower)[:: 1 if source_first else -1]) == 0
    assert not Notice.objects.filter(settled=False).exists()
    assert [len(each) for each in prose_by_round(Round.objects.all()).values()] == [1]
    club.board.edit_post(order, "!fuis")
    assert read(club, tower) == 0
    assert Notice.objects.values_list("before", "text").get(settled=False) == ("!attaque Gobelin", "!fuis")


@pytest.mark.parametrize("source_first", [True, False])
def test_an_order_leaves_the_open_round_and_comes_back_with_its_post(club, moor, tower, source_first):
    club.fight(club.hero("Aldric", CHAMPION), club.hero("Brune"))
    club.play("Aldric", "!attaque Gobelin\n!jet 1d6")
    for to, held in ((tower, 0), (moor, 1)):
        move(club, [club.last], to)
        assert read(club, *(moor, tower)[:: 1 if source_first else -1]) == 0
        assert club.round.submissions.count() == held


def test_an_order_posted_in_the_wrong_topic_counts_once_moved_unless_it_is_old(club, moor, tower):
    heroes = club.hero("Aldric", CHAMPION), club.hero("Brune")
    club.play("Brune", "!fuis", tower)
    old = club.last
    club.traveller.shift(60)
    club.fight(*heroes)
    club.play("Aldric", "!attaque Gobelin", tower)
    move(club, [old, club.last], moor)
    assert read(club, moor) == 0
    assert [each.author for each in club.round.submissions.all()] == ["Aldric"]


@pytest.mark.parametrize("whole", [True, False])
def test_a_fight_goes_on_where_its_posts_went(club, gm, moor, tower, whole):
    club.fight(club.hero("Aldric", CHAMPION), club.hero("Brune"))
    club.play("Aldric", "!attaque Gobelin")
    move(club, club.topic(moor).posts[0 if whole else 1 :], tower)
    club.say("Brune", "!attaque Gobelin", tower)
    read(club, tower, moor)
    [answer] = club.new_posts()
    assert ("a été déplacé dans ce sujet" in answer, "Personne" in answer) == (True, False)
    assert "« Le gué » ne prend aucun ordre" in gm.open("/admin/").text
    assert not gm.press("Continuer dans « La tour »").offers("Continuer dans « La tour »")
    read(club, tower)
    assert (club.round.number, tower.thread.outgoing_posts.last().status) == (2, "sent")
    assert club.campaign.campaign_threads.get(pk=moor.pk).followed != whole


def test_a_post_from_before_the_start_is_not_played_elsewhere(club, moor, tower):
    post, today = club.say(GM, "!nuit"), day(club)
    moor.thread.store(starts_after=None)
    read(club, moor)
    move(club, [post], tower)
    read(club, tower)
    club.board.edit_post(post, "!nuit 2")
    assert (read(club, tower), day(club)) == (0, today)


def test_a_post_that_is_moved_between_its_read_and_its_turn_is_played_once(club, moor, tower):
    post, today = club.say(GM, "!nuit"), day(club)
    read_thread(moor.thread_id)
    move(club, [post], tower)
    read(club, tower, moor)
    assert day(club) == today + 1


def test_another_campaign_s_post_is_not_played(club, moor):
    south = Club(club.practice, club.traveller, name="Le Sud")
    club.play(GM, "!nuit")
    today = day(south)
    merge(club, moor, south.campaign_thread)
    assert (read(south, south.campaign_thread), day(south)) == (0, today)


def test_a_report_in_doubt_is_found_where_it_was_moved(club, moor, tower):
    club.play(GM, "!jet 1d6")
    OutgoingPost.objects.update(status="sending", doubts=1, remote_id=None, sent_at=None)
    move(club, club.bot_posts, tower)
    read(club, tower)
    assert OutgoingPost.objects.values_list("status", "remote_id").get() == ("sent", club.bot_posts[0].id)


def test_by_hand_a_page_knows_moved_posts_and_a_paste_s_numbers_do_not_collide(club, gm, moor, tower):
    club.play(GM, "!nuit")
    today = day(club)
    Forum.objects.update(reads_by_hand=True)
    tower.refresh_from_db()
    assert by_hand.add_post(tower.thread, GM, "Plus tard.\n!nuit").remote_id == club.last.id
    processing.play_by_hand(tower)
    read(club, tower)
    assert day(club) == today + 1
    tower.thread.posts.filter(pasted=True).delete()
    merge(club, moor, tower)
    page = io.BytesIO(requests.get(tower.thread.url).content)
    assert "Déjà lu dans le sujet" in gm.open(tower).press("Lire cette page", page=page).text
    gm.send(gm.filled(gm.page.select_one(".confirm button").text))
    read(club, tower)
    assert (tower.thread.posts.filter(remote_id=club.last.id).count(), day(club)) == (1, today + 1)


def test_a_topic_that_was_merged_into_an_unknown_one_is_found_once_that_is_followed(club, gm, moor):
    club.play(GM, "!nuit")
    today, tower = day(club), club.open_thread("La tour", "Une porte grince.")
    merge(club, moor, tower)
    read(club, moor)
    assert "suivez ce dernier" in gm.open("/admin/").text
    assert (read(club, tower), day(club)) == (0, today)
    assert gm.open("/admin/").offers("Continuer dans « La tour »")
