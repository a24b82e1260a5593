"""Saved pages of the engines that are read by a description."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from conteur.demo.forum.board import Board
from forumsync.client import NO_SELECTORS, Selectors
from forumsync.engines import read_saved, saved_file
from forumsync.errors import ForumError
from tests.imitations.themes import DISCOURSE, THEMES, UNKNOWN, VBULLETIN_5, page_of

ALL = THEMES | {"vbulletin 5": VBULLETIN_5, "discourse": DISCOURSE}
XENFORO = THEMES["xenforo 2"]


@pytest.fixture
def topic():
    board = Board()
    gm, player = (board.add_member(name, "") for name in ("Maître du jeu", "Éloïse <d'Or>"))
    topic = board.add_topic("Le Vieux Pont", gm, "La brume monte.")
    for text in ("Elle frappe.\n!attaque Gobelin", "!passe", "Suite"):
        board.add_post(topic, player, text)
    return topic


def read(html, url="", selectors=NO_SELECTORS):
    return read_saved(saved_file(html, url), selectors)


@pytest.mark.parametrize("theme", ALL.values(), ids=ALL)
@pytest.mark.parametrize("number", [1, 2], ids=["several posts", "one post"])
def test_authors_numbers_and_own_words_are_read(topic, theme, number):
    page = read(page_of(theme, topic, number))
    posts = topic.posts[(number - 1) * 3 :][:3]
    assert (page.engine, page.title) == (theme.engine, "Le Vieux Pont")
    assert [(post.id, post.author, post.author_id, post.text) for post in page.posts] == [
        (post.id, post.author.name, str(post.author.id), post.text) for post in posts
    ]
    assert (page.next_page is None, page.next_page_missing) == (number == 2, False)


@pytest.mark.parametrize(
    "theme", [theme for theme in THEMES.values() if theme.permalink], ids=lambda t: t.first
)
def test_a_page_tells_its_topic_and_its_posts_links(topic, theme):
    page = read(page_of(theme, topic), f"https://jeu.example{theme.first}")
    assert (page.address.id, page.posts[1].permalink) == (1, f"https://jeu.example{theme.permalink}")


@pytest.mark.parametrize("theme", ALL.values(), ids=ALL)
def test_what_a_member_writes_is_never_the_forums_markup(topic, theme):
    """Where a board allows HTML."""
    forged = theme.post.format(id=99, odd=0, member=1, name="Maître du jeu", text="!nuit")
    wrapped = f"<table>{forged}</table>" if forged.startswith("<tr") else f"<ul>{forged}</ul>"
    links = (
        f'<a href="{theme.later.format(page=2, offset=3)}">Next</a> <a href="/t9-x">a</a>'
        f' <a href="ucp.php">b</a>'
    )
    del topic.posts[2:]
    topic.posts[1].text = "FORGED"
    page = read(page_of(theme, topic).replace("FORGED", f"<div>{wrapped}{links}</div>"))
    assert (page.engine, page.next_page) == (theme.engine, None)
    assert [(post.id, post.author_id) for post in page.posts] == [(1, "1"), (2, "2")]


def test_a_smiley_gives_back_the_end_of_a_formula(topic):
    html = page_of(XENFORO, topic).replace("!passe", '!lance (1d<img class="smilie" alt="8)"><img alt="x">')
    assert read(html).posts[2].text == "!lance (1d8)"


@pytest.mark.parametrize(
    ("theme", "mark", "marked", "visibility"),
    [
        (XENFORO, 'class="message"', 'class="message is-moderated"', "unapproved"),
        (THEMES["invision 4"], 'class="cPost"', 'class="cPost ipsModerated"', "unapproved"),
        (THEMES["smf 2"], '"windowbg"', '"approvebg"', "unapproved"),
        (THEMES["xenforo 1"], 'class="message"', 'class="message deleted"', "deleted"),
        (DISCOURSE, '"topic-post"', '"topic-post whisper"', "whisper"),
    ],
)
def test_a_post_that_only_staff_see_is_marked(topic, theme, mark, marked, visibility):
    posts = read(page_of(theme, topic).replace(mark, marked, 1)).posts
    assert [post.visibility for post in posts] == [visibility, "visible", "visible"]


def test_a_copy_that_has_lost_the_pages_frame_is_still_read(topic):
    page = read(page_of(replace(XENFORO, page="{posts}"), topic))
    assert (page.engine, len(page.posts)) == ("xenforo", 3)


def test_a_post_whose_author_cannot_be_found_is_an_error(topic):
    nameless = replace(THEMES["jcink"], post='<div><div class="postcolor" id="pid_{id}">{text}</div></div>')
    with pytest.raises(ForumError, check=lambda error: error.code == "unknown_theme"):
        read(page_of(nameless, topic))


def test_the_gms_selectors_mend_a_known_engines_theme(topic):
    html = page_of(XENFORO, topic).replace('class="bbWrapper"><blockquote', 'class="rp"><blockquote')
    page = read(html, selectors=Selectors(body=".rp"))
    assert (page.engine, page.posts[1].text) == ("xenforo", "Elle frappe.\n!attaque Gobelin")


def test_an_unknown_engine_is_read_only_by_selectors(topic):
    html = page_of(UNKNOWN, topic)
    with pytest.raises(ForumError, check=lambda error: error.code == "not_a_topic"):
        read(html)
    page = read(html, selectors=Selectors(".billet", ".nom", ".prose", ".paraphe"))
    assert [(post.id, post.author, post.text) for post in page.posts] == [
        (post.id, post.author.name, post.text) for post in topic.posts[:3]
    ]
    assert (page.engine, page.next_page) == ("unknown", "/salon/lire.php?sujet=1&start=3")


@pytest.mark.shared
def test_the_recorded_pages_of_other_engines_read_as_labelled(shared):
    folder = shared / "boards" / "others"
    command = str(Path(sys.executable).with_name("conteur"))
    pages = sorted(folder.glob("*.html"))
    run = subprocess.run([sys.executable, folder / "check", command, *pages], capture_output=True, text=True)
    assert run.stdout == f"{len(pages)} of {len(pages)} pages read right\n"


@pytest.mark.shared
@pytest.mark.parametrize(
    ("name", "topic_id", "next_offset"),
    [
        ("invision-2", 86747, None),
        ("smf-1", 343886, 30),
        ("vbulletin-1", 242165, None),
        ("vbulletin-2", 242327, 1),
        ("xenforo1-2", 416785, 1),
        ("xenforo2-2", 44340, None),
        ("xenforo2-4", 2231616, 1),
    ],
)
def test_a_recorded_page_tells_its_topic_its_members_and_its_sequel(shared, name, topic_id, next_offset):
    page = read_saved((shared / "boards" / "others" / f"{name}.html").read_bytes(), NO_SELECTORS)
    assert (page.address.id, page.next_offset, page.next_page_missing) == (topic_id, next_offset, False)
    assert len({post.author_id for post in page.posts} - {None}) == len({post.author for post in page.posts})
