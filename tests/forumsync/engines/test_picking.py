"""Selectors from taps."""

from dataclasses import replace

import pytest

from conteur.demo.forum.board import Board
from forumsync.engines import picker_for, read_saved
from forumsync.errors import ForumError
from tests.imitations.themes import THEMES, UNKNOWN, page_of

IN_ROWS = replace(
    UNKNOWN,
    page="<table><tr><td>Menu</td></tr></table><table>{posts}</table>",
    post=(
        '<tr><td><a name="{id}"></a><a class="user">{name}</a> 9:05</td></tr><tr><td>'
        '<div class="narrow">{text}</div></td></tr>'
    ),
)
BARE = replace(
    UNKNOWN,
    page="<h1>Titre</h1><table>{posts}</table>",
    post='<tr id="m{id}"><td><b>{name}</b></td><td>{text}</td></tr>',
)


@pytest.fixture
def topic():
    board = Board()
    members = [board.add_member(name, "") for name in ("Maître du jeu", "Aldric", "Brune")]
    topic = board.add_topic("Le Vieux Pont", members[0], "La brume monte.")
    for number in range(1, 6):
        board.add_post(topic, members[number % 3], f"Coup {number}.\n!attaque Gobelin")
    return topic


def tap(picker, words):
    return next(each.number for each in picker.fragments if each.text.startswith(words))


def posts_of(page):
    return [(post.id, post.author, post.text) for post in page.posts]


@pytest.mark.parametrize("theme", [UNKNOWN, IN_ROWS, BARE], ids=["classes", "rows", "no class"])
def test_taps_in_one_page_read_the_next(topic, theme):
    picker = picker_for(page_of(theme, topic).encode())
    left_out = [tap(picker, "Devise de Brune")] if theme is UNKNOWN else []
    selectors, _ = picker.selectors(tap(picker, "Aldric"), tap(picker, "Coup 1"), left_out)
    page = read_saved(page_of(theme, topic, 2).encode(), selectors)
    assert posts_of(page) == [(post.id, post.author.name, post.text) for post in topic.posts[3:]]


def test_taps_in_a_lone_post_read_the_posts_that_follow(topic):
    picker = picker_for(page_of(UNKNOWN, topic, size=1).encode())
    selectors, _ = picker.selectors(tap(picker, "Maître"), tap(picker, "La brume"), [tap(picker, "Devise")])
    page = read_saved(page_of(UNKNOWN, topic).encode(), selectors)
    assert posts_of(page) == [(post.id, post.author.name, post.text) for post in topic.posts[:3]]


def test_a_tap_in_a_members_own_layout_takes_the_whole_text(topic):
    html = page_of(UNKNOWN, topic).replace(
        "Coup 1.", '</p><div class="cadre"><div class="texte"><b>Coup 1.</b></div></div><p>'
    )
    picker = picker_for(html.encode())
    selectors, page = picker.selectors(tap(picker, "Aldric"), tap(picker, "Coup 1"))
    assert (selectors.body, len(page.posts)) == ("div.prose", 3)


def test_a_known_engine_keeps_its_numbers_and_its_quotes_out(topic):
    picker = picker_for(page_of(THEMES["jcink"], topic).encode())
    _, page = picker.selectors(tap(picker, "Aldric"), tap(picker, "Coup 1"))
    assert (page.engine, page.posts[1].author_id, page.posts[1].text) == ("jcink", "2", topic.posts[1].text)


def test_the_first_tap_narrows_the_page_to_one_post(topic):
    picker = picker_for(page_of(UNKNOWN, topic).encode())
    shown = [each.text for each in picker.post_around(tap(picker, "Coup 1"))]
    assert shown == ["Aldric", "Héros", "Hier, 9:05", "!fuit", "Coup 1. !attaque Gobelin", "Devise de Aldric"]


@pytest.mark.parametrize(("author", "text"), [("Aldric", "Aldric"), ("Accueil", "Coup 1")])
def test_taps_that_are_not_one_posts_are_refused(topic, author, text):
    picker = picker_for(page_of(UNKNOWN, topic).encode())
    with pytest.raises(ForumError, check=lambda error: error.code == "not_one_post"):
        picker.selectors(tap(picker, author), tap(picker, text))
