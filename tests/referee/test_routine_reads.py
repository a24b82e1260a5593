"""Polls that nobody asked for: by a sub-forum's list, by a conditional request, or by the last page."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from forumsync.models import Forum, Thread
from referee import processing
from tests.club import Club
from tests.practice import Practice, Status, running_practice
from tests.ticking import tick

LIST = "/f1-la-table-de-jeu"


def settled(club, others=0):
    """Every thread has been read to its end, and is next due in two minutes."""
    club.others = [club.open_thread(f"Scène {rank}", "Il pleut.") for rank in range(others)]
    club.fight()
    Forum.objects.update(poll_interval=120)
    Thread.objects.update(next_read_at=timezone.now())
    tick(club, times=others + 2)
    club.practice.requests.clear()
    return club


@pytest.fixture
def listed(club):
    return settled(club, others=5)


def two_minutes_later(club):
    """The bot's posts, and the pages that it has asked for, reply forms aside."""
    club.practice.requests.clear()
    club.traveller.shift(timedelta(minutes=2))
    posts = tick(club, times=10, seconds=1)
    return posts, [each.path for each in club.practice.requests if not each.path.startswith("/post")]


def path_of(club, campaign_thread):
    return club.topic(campaign_thread).path


def test_one_request_shows_that_six_threads_have_no_news(listed):
    before = timezone.now()
    assert [two_minutes_later(listed) for _ in range(2)] == [([], [LIST])] * 2
    assert Thread.objects.filter(last_read_at__gt=before + timedelta(minutes=4)).count() == 6


def test_only_the_thread_with_news_is_read_and_its_round_is_played(listed):
    listed.say("Aldric", "!attaque Gobelin")
    [report], pages = two_minutes_later(listed)
    assert report.startswith("Round 1 ·")
    assert pages == [LIST, path_of(listed, listed.campaign_thread)]


def test_three_threads_are_each_read(club):
    settled(club, others=2)
    assert sorted(two_minutes_later(club)[1]) == sorted(
        path_of(club, each) for each in [club.campaign_thread, *club.others]
    )


def test_each_sub_forum_has_its_own_list(club):
    for rank in range(4):
        club.topic(club.open_thread(f"Taverne {rank}", "On boit.")).section = 2
    settled(club, others=3)
    tick(club, times=4)
    assert sorted(two_minutes_later(club)[1]) == [LIST, "/f2-la-table-de-jeu"]


def test_an_edit_during_the_grace_period_counts_though_no_list_shows_it(listed):
    listed.campaign.grace_seconds = 200
    listed.campaign.save()
    post = listed.say("Aldric", "!passe")
    assert two_minutes_later(listed)[0] == []
    listed.board.edit_post(post, "!attaque Gobelin")
    assert two_minutes_later(listed) == ([], [LIST])
    assert two_minutes_later(listed)[0] == []  # It is seen as that period ends, which starts it again.
    [report] = two_minutes_later(listed)[0] + two_minutes_later(listed)[0]
    assert "Aldric attaque Gobelin" in report


@pytest.mark.parametrize("mistake", ["!attaque Dragon", "Il attaque le gobelin."])
def test_a_post_that_the_bot_has_asked_to_mend_is_watched_even_pages_back(listed, mistake):
    post = listed.say("Aldric", mistake)
    [answer], _ = two_minutes_later(listed)
    assert answer.startswith("Pour Aldric")
    for rank in range(25):
        listed.say("Passant", f"Il passe pour la {rank}e fois.")
    two_minutes_later(listed)
    listed.board.edit_post(post, "!attaque Gobelin")
    [report], _ = two_minutes_later(listed)
    assert report.startswith("Round 1 ·")


def test_the_watch_ends_after_an_hour(listed):
    listed.say("Aldric", "!attaque Dragon")
    two_minutes_later(listed)
    assert path_of(listed, listed.campaign_thread) in two_minutes_later(listed)[1]
    listed.traveller.shift(timedelta(minutes=80))
    two_minutes_later(listed)
    assert two_minutes_later(listed)[1] == [LIST]


def test_any_other_edit_is_seen_within_eighty_minutes(listed):
    post = listed.say("Aldric", "Il réfléchit.", listed.others[0])
    two_minutes_later(listed)
    listed.board.edit_post(post, "!lance 1d6")
    assert two_minutes_later(listed) == ([], [LIST])
    listed.traveller.shift(timedelta(minutes=76))
    [roll], _ = two_minutes_later(listed)
    assert roll.startswith("Aldric lance les dés")


def test_a_read_that_the_gm_asks_for_takes_no_short_cut(listed):
    listed.others[0].thread.store(next_read_at=timezone.now())
    tick(listed)
    assert [each.path for each in listed.practice.requests] == [path_of(listed, listed.others[0])]


def test_a_deleted_last_post_has_its_thread_read(listed):
    post = listed.say("Aldric", "Il pleut encore.", listed.others[0])
    two_minutes_later(listed)
    listed.board.delete_post(post)
    assert two_minutes_later(listed)[1] == [LIST, path_of(listed, listed.others[0])]


def test_news_that_an_old_copy_of_the_page_lacks_is_looked_for_again(listed):
    listed.practice.inject(listed.practice.old_copy(), "GET", "/t")
    listed.say("Aldric", "!attaque Gobelin")
    assert two_minutes_later(listed)[0] == []
    assert two_minutes_later(listed)[0][0].startswith("Round 1 ·")


@pytest.mark.parametrize("status", [403, 404, 500])
def test_without_its_list_each_thread_is_read_and_nobody_is_alarmed(listed, status):
    listed.practice.inject(Status(status), "GET", "/f1")
    listed.say("Aldric", "!attaque Gobelin")
    [report], pages = two_minutes_later(listed)
    assert (report[:9], len(pages), Thread.objects.exclude(trouble="").count()) == ("Round 1 ·", 7, 0)


def test_a_topic_that_has_moved_is_read_and_leaves_that_list(listed):
    two_minutes_later(listed)
    listed.topic(listed.campaign_thread).section = 2
    listed.say("Aldric", "!attaque Gobelin")
    assert two_minutes_later(listed)[0][0].startswith("Round 1 ·")
    assert Thread.objects.get(pk=listed.campaign_thread.thread_id).section_url.endswith("/f2-la-table-de-jeu")


def crowd_out(club, count):
    for _ in range(count):
        club.board.add_topic("Bavardage", club.member("Passant"), "Bonjour.")


def test_topics_that_sink_below_the_first_page_are_still_accounted_for(listed):
    listed.board.list_size = 8
    for _ in range(4):
        assert two_minutes_later(listed) == ([], [LIST])
        crowd_out(listed, 4)
    listed.say("Aldric", "!attaque Gobelin")
    assert two_minutes_later(listed)[0][0].startswith("Round 1 ·")


def test_news_that_is_pushed_off_the_first_page_between_two_lists_is_found(listed):
    listed.board.list_size = 8
    two_minutes_later(listed)
    listed.say("Aldric", "!attaque Gobelin")
    crowd_out(listed, 8)
    assert two_minutes_later(listed)[0][0].startswith("Round 1 ·")


def test_a_topic_that_its_list_has_never_shown_is_read(listed):
    listed.board.list_size = 8
    crowd_out(listed, 8)
    for _ in range(2):
        assert len(set(two_minutes_later(listed)[1])) == 7


def test_what_a_failed_task_left_unplayed_is_played_by_the_next_poll(listed, monkeypatch):
    listed.say("Aldric", "!attaque Gobelin")
    with monkeypatch.context() as patch:
        patch.setattr(processing, "play_new_posts", lambda *_: 1 / 0)
        assert two_minutes_later(listed)[0] == []
    assert two_minutes_later(listed)[0][0].startswith("Round 1 ·")


def test_a_read_that_is_asked_for_during_another_stays_due(club):
    settled(club)
    thread = club.campaign_thread.thread
    club.traveller.shift(timedelta(minutes=2))
    ask = lambda: thread.store(next_read_at=timezone.now())  # noqa: E731
    with connection.execute_wrapper(once_before('FROM "forumsync_host"', ask)):
        processing.process_thread(thread.pk)
    asked_at = thread.next_read_at
    thread.refresh_from_db()
    assert (len(club.practice.requests), thread.next_read_at) == (1, asked_at)


def once_before(words, action):
    pending = [action]

    def wrapper(execute, sql, *more):
        if words in sql and pending:
            pending.pop()()
        return execute(sql, *more)

    return wrapper


class Validating(Practice):
    """It honours conditional requests, and knows of an edit no more than of a page's look."""

    headers = staticmethod(lambda last: [("ETag", f'W/"{last}"')])

    def __init__(self, board):
        super().__init__(board)
        self.not_modified = 0

    def __call__(self, environ, start_response):
        headers = self.headers(max(self.board.posts))
        if headers[0][1] in (environ.get("HTTP_IF_NONE_MATCH"), environ.get("HTTP_IF_MODIFIED_SINCE")):
            self.not_modified += 1
            start_response("304 Not Modified", [])
            return []
        return super().__call__(environ, lambda status, own: start_response(status, own + headers))


class Dating(Validating):
    headers = staticmethod(lambda last: [("Last-Modified", f"Mon, 01 Feb 2027 10:00:{last:02} GMT")])


class DatingEveryPageNow(Validating):
    NOW = "Mon, 01 Mar 2027 11:00:00 GMT"
    headers = staticmethod(lambda last, now=NOW: [("Last-Modified", now), ("Date", now)])


@pytest.mark.parametrize(("software", "spared"), [(Validating, 1), (Dating, 1), (DatingEveryPageNow, 0)])
def test_a_forum_that_honours_conditional_requests_sends_no_page_until_there_is_news(
    db, traveller, software, spared
):
    with running_practice(software) as practice:
        club = settled(Club(practice, traveller))
        assert (len(two_minutes_later(club)[1]), practice.not_modified) == (1 - spared, spared)
        club.say("Aldric", "!attaque Gobelin")
        assert two_minutes_later(club)[0][0].startswith("Round 1 ·")


def test_a_round_s_posts_are_read_again_with_no_condition(db, traveller):
    with running_practice(Validating) as practice:
        club = settled(Club(practice, traveller))
        club.campaign.grace_seconds = 60
        club.campaign.save()
        post = club.say("Aldric", "!passe")
        two_minutes_later(club)
        club.board.edit_post(post, "!attaque Gobelin")
        assert two_minutes_later(club)[0] == []
        assert "Aldric attaque Gobelin" in two_minutes_later(club)[0][0]


def statements_of_a_poll(club):
    club.traveller.shift(timedelta(minutes=2))
    with CaptureQueriesContext(connection) as queries:
        processing.process_thread(club.campaign_thread.thread_id)
    return [each["sql"] for each in queries if each["sql"] != "COMMIT"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("posts", [0, 60])
def test_an_idle_poll_takes_eight_queries_with_the_gap_kept(club, posts):
    for rank in range(posts):
        club.say("Passant", f"Message {rank}")
    settled(club)
    Forum.objects.update(request_gap=3)
    assert (len(statements_of_a_poll(club)), len(club.practice.requests)) == (8, 1)


@pytest.mark.django_db(transaction=True)
def test_a_round_takes_fifty_queries_at_most_with_the_gap_kept(story_club):
    settled(story_club)
    Forum.objects.update(request_gap=3)
    story_club.say("Aldric", "!attaque Gobelin")
    assert len(statements_of_a_poll(story_club)) <= 50
    assert story_club.round.number == 2
