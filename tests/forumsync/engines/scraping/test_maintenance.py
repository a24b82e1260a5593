"""A forum that is down for a while, whatever it answers meanwhile."""

import pytest

from forumsync.client import Verdict
from forumsync.engines import ENGINES
from forumsync.engines.scraping.engine import HtmlEngine
from forumsync.html.page import Page
from tests.forumsync.engines.boards import trouble
from tests.forumsync.practice_thread import message
from tests.practice import Maintenance, Notice

KNOWN = [Maintenance(), Maintenance(503), Notice("Forum verrouillé pour maintenance")]
UNKNOWN = [Maintenance(text="Oups"), Maintenance(404, "Oups"), Notice("Nous revenons demain")]
FIRST_PAGE = "/t1-le-vieux-pont"


@pytest.fixture
def long(game):
    """Six pages, all read."""
    game.board.page_size = 2
    game.chat(10)
    game.read()
    game.practice.requests.clear()
    return game


@pytest.mark.parametrize(
    ("page", "times"), [(KNOWN[0], 2), *((page, 2) for page in UNKNOWN), (UNKNOWN[0], 5)]
)
def test_maintenance_pages_do_not_restart_the_reading(long, page, times):
    long.practice.inject(page, "GET", "/t", times)
    long.say("!passe")
    assert any(long.read() for _ in range(3))
    assert (long.played()[10:], long.requests(path="/t1p2-"), long.thread.trouble) == (["!passe"], [], "")


def test_nor_do_they_when_the_first_page_alone_is_served(long):
    long.practice.inject(UNKNOWN[0], "GET", "/t1p", times=4)
    assert (long.read(), long.requests(path="/t1p2-"), long.read()) == (False, [], True)


def test_nor_does_one_on_the_page_before_a_new_post(long):
    long.practice.inject(UNKNOWN[0], "GET", "/t1p8")
    long.say("!passe")
    assert (long.read(), long.played()[10:], long.requests(path=FIRST_PAGE)) == (True, ["!passe"], [])


def test_pages_that_are_truly_gone_are_told_from_maintenance(long):
    for post in long.topic.posts[3:]:
        long.board.delete_post(post)
    assert (long.read_twice(), long.played()[10:]) == (True, [None] * 8)


def test_a_long_read_goes_on_from_where_maintenance_stopped_it(adopted):
    adopted.board.page_size = 2
    adopted.chat(11)
    adopted.practice.inject(Maintenance(), "GET", "/t1p8")
    assert (adopted.read(), adopted.thread.trouble, adopted.thread.last_read_at) == (
        False,
        "board_closed",
        None,
    )
    assert adopted.requests_of(adopted.read)[0] == "/t1p4-le-vieux-pont"
    assert (adopted.thread.posts.count(), adopted.played(), adopted.thread.trouble) == (12, [], "")


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_maintenance_at_login_is_no_wrong_password(adopted, method):
    for page in KNOWN + UNKNOWN:
        adopted.practice.inject(page, method, "/login")
        assert (adopted.read(), adopted.forum.paused) == (False, False), page
    assert adopted.read()


@pytest.mark.parametrize("stored", [False, True])
@pytest.mark.parametrize("code", [200, 503])
def test_a_post_that_meets_maintenance_goes_out_once_without_the_gm(game, code, stored):
    game.practice.inject(Maintenance(code, after=stored))
    game.practice.inject(Maintenance(code), "GET", "/t", times=2)
    post = game.queue("Round 1")
    for _ in range(4):
        game.send_later(post)
        assert post.status != "unsure"
    assert (post.status, game.published()) == ("sent", ["Round 1"])


def page(html, **answer):
    return Page(html.encode(), "https://jeu.example/", **answer)


OWN_PAGES = {
    "phpbb": '<body id="phpbb"><div id="message"><p>{}</p></div></body>',
    "forumactif": '<script>_userdata["session_logged_in"] = 0;</script><div class="panel"><p>{}</p></div>',
}


@pytest.mark.parametrize("name", OWN_PAGES)
def test_each_engine_s_own_notice_at_login_is_no_wrong_password(name):
    check, own = ENGINES[name].check_login, OWN_PAGES[name]
    assert trouble(check, page(own.format("Le forum est actuellement indisponible."))) == "board_closed"
    assert trouble(check, page(own.format("Nous revenons demain"))) == "notice"
    assert trouble(check, page("", location="https://jeu.example/maintenance.html")) == "board_closed"


def test_forumactif_s_notice_about_the_password_is_a_refusal():
    answer = page(OWN_PAGES["forumactif"].format("Votre mot de passe a expiré."))
    assert trouble(ENGINES["forumactif"].check_login, answer) == "password_refused"


@pytest.mark.parametrize("name", [name for name, engine in ENGINES.items() if isinstance(engine, HtmlEngine)])
def test_a_maintenance_page_that_reloads_itself_is_no_post_held_for_approval(name):
    receipt = ENGINES[name].receipt(
        page('<meta http-equiv="refresh" content="60"><p id="message">Maintenance</p>')
    )
    assert (receipt.verdict, receipt.refusal.code) == (Verdict.UNKNOWN, "board_closed")


@pytest.mark.parametrize(
    ("words", "when_replying"),
    [("Nous refaisons la déco, merci de patienter", "board_closed"), ("Verrouillé ce soir", "locked")],
)
def test_a_phpbb_closed_in_its_administrator_s_words_is_no_flood_wait_or_locked_topic(words, when_replying):
    def closed(script):
        return page(OWN_PAGES["phpbb"].replace("<body", f'<body class="section-{script}"').format(words))

    phpbb = ENGINES["phpbb"]
    steps = {"viewtopic": phpbb.read_topic, "viewforum": phpbb.read_section, "ucp": phpbb.check_login}
    assert {trouble(step, closed(script)) for script, step in steps.items()} == {"board_closed"}
    assert trouble(phpbb.reply_form, closed("posting"), message()) == when_replying
    assert phpbb.receipt(closed("posting")).refusal.code == when_replying
