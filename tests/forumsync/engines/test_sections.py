import pytest
import requests

from forumsync.client import ListedTopic, TopicAddress
from forumsync.engines import ENGINES
from forumsync.errors import Trouble
from forumsync.html.page import Page
from tests.forumsync.engines.boards import Post, forumactif, phpbb, trouble

HEADING = '<h1><a href="/f2-jeu">Jeu</a></h1>'
WIDGET = '<div class="module"><h3><a class="topictitle" href="/t9-ailleurs">Ailleurs</a></h3></div>'
PHPBB_HEADING = '<h2 class="forum-title">Jeu</h2>'


def listed(engine, html, url=""):
    return ENGINES[engine].read_section(Page(html.encode(), url))


def phpbb_box(number, row="row", header=""):
    link = f'<a class="topictitle" href="./viewtopic.php?t={number}&amp;sid=ab">Sujet {number}</a>'
    return (
        f'<div class="forumbg"><dl><dt id="{header}"></dt></dl><ul><li class="{row}">{link}</li></ul></div>'
    )


@pytest.mark.parametrize(
    "title", ['<a class="topictitle" {}', "<h3><a {}</h3>", '<div class="rp-titre"><a {}</div>']
)
def test_forumactif_lists_its_own_topics_and_no_widgets(title):
    row = (
        title.format('href="/t7-pont"> Le Pont </a>')
        + '<a href="/t7p15-pont">2</a><a href="/t8-bas#4">Dernier</a>'
    )
    assert listed("forumactif", WIDGET + HEADING + row * 2) == (ListedTopic(7, "Le Pont", "pont"),)


def test_phpbb_lists_its_own_topics_and_no_others():
    others = phpbb_box(1, row="row global-announce") + phpbb_box(3, header="active_topics")
    assert listed("phpbb", PHPBB_HEADING + others + phpbb_box(7)) == (ListedTopic(7, "Sujet 7"),)


def test_an_empty_sub_forum_lists_nothing():
    assert listed("forumactif", HEADING + WIDGET) == listed("phpbb", PHPBB_HEADING) == ()


@pytest.mark.parametrize(
    ("engine", "html", "cause"),
    [
        ("forumactif", forumactif(Post(11)), Trouble.NOT_A_SECTION),
        ("forumactif", WIDGET, Trouble.NOT_A_SECTION),
        ("forumactif", '<form name="form_login"></form>', Trouble.LOGIN_REQUIRED),
        ("forumactif", '<div class="msg">Désolé, mais seuls les MJ entrent</div>', Trouble.FORBIDDEN),
        ("phpbb", phpbb(Post(11)), Trouble.NOT_A_SECTION),
        ("phpbb", phpbb_box(7), Trouble.NOT_A_SECTION),
        ("phpbb", PHPBB_HEADING + '<input id="password">', Trouble.LOGIN_REQUIRED),
        (
            "phpbb",
            PHPBB_HEADING + '<p class="panel">You lack the required permissions</p>',
            Trouble.FORBIDDEN,
        ),
    ],
    ids=range(8),
)
def test_a_page_that_is_no_listing_is_an_error(engine, html, cause):
    assert trouble(listed, engine, html, "https://jeu.example/f2-jeu") is cause


def test_the_practice_forum_is_listed(practice):
    (topic,) = listed("forumactif", requests.get(f"{practice.url}/f1-", timeout=5).text)
    assert topic.title == "Le Vieux Pont"
    assert topic.address(practice.url) == TopicAddress(f"{practice.url}/", practice.topic.id, "le-vieux-pont")


def test_a_list_gives_each_topic_s_last_post_whatever_else_links_to_the_topic():
    row = '<a class="topictitle" href="/t7-pont">Le Pont</a>'
    row += '<a href="/t7-pont#12">Non lu</a><a href="/t7p15-pont#40">»</a>'
    assert listed("forumactif", HEADING + row + '<a href="/t7-pont#9">Récent</a>')[0].last_post == 40
    links = '<a href="./viewtopic.php?t=7&amp;view=unread#unread">!</a>'
    links += '<a href="./viewtopic.php?p=40#p40">»</a></li>'
    boxes = phpbb_box(7).replace("</li>", links) + phpbb_box(8)
    assert [each.last_post for each in listed("phpbb", PHPBB_HEADING + boxes)] == [40, None]
