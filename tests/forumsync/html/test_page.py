import plistlib
from contextlib import suppress
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forumsync.client import MAX_PAGE_BYTES
from forumsync.engines import ENGINES
from forumsync.engines.scraping.engine import HtmlEngine
from forumsync.errors import ForumError, Trouble
from forumsync.html.page import Page
from forumsync.html.tree import MAX_DEPTH, MAX_TAGS
from tests.forumsync.engines.boards import PAGES, THEMES, VERSIONS, Post, forumactif, phpbb, read, trouble

HTML = forumactif(Post(11, "« Ça suffit ! » Le cœur bat…<br>!attaque l’Orque à 5 €", "Éloïse"), top=PAGES)
URL = "https://jeu.example/t7p15-pont"


def single_file(html):
    message = EmailMessage()
    message["From"] = "<Saved by Blink>"
    message.add_related(html, "html", cte="quoted-printable", headers=[f"Content-Location: {URL}"])
    message.add_related("p {}", "css")
    return bytes(message)


def web_archive(html):
    page = {"WebResourceData": html.encode(), "WebResourceURL": URL}
    return plistlib.dumps({"WebMainResource": page}, fmt=plistlib.FMT_BINARY)


SAVED = {
    "windows-1252": HTML.replace("utf-8", "windows-1252").replace("ú", "u").encode("cp1252"),
    "windows-1252 called latin-1": HTML.replace("utf-8", "iso-8859-1").encode("cp1252"),
    "windows-1252 called UTF-8": HTML.encode("cp1252"),
    "UTF-8 called windows-1252": HTML.replace("utf-8", "windows-1252").encode(),
    "a stray old byte": HTML.encode().replace(b"devise", b"d\xe9vise"),
    "entities": HTML.encode("ascii", "xmlcharrefreplace"),
    "a mark": HTML.encode("utf-8-sig"),
    "UTF-16": HTML.encode("utf-16"),
    "UTF-16 with no mark": HTML.encode("utf-16-le"),
    "CRLF": HTML.replace("\n", "\r\n").encode(),
    "an XML prologue": f'<?xml version="1.0"?>{HTML}'.encode(),
    "Chrome's single file": single_file(HTML),
    "Safari's archive": web_archive(HTML),
}


@pytest.mark.parametrize("body", SAVED.values(), ids=SAVED)
def test_a_page_reads_the_same_however_it_was_saved(body):
    assert read(body) == read(HTML)


@pytest.mark.parametrize(
    "body",
    [single_file(HTML), web_archive(HTML), f"<!-- saved from url=(0030){URL} -->{HTML}".encode()],
    ids=range(3),
)
def test_a_saved_page_remembers_its_address(body):
    assert Page(body).addresses == [URL]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b" " * (MAX_PAGE_BYTES + 1), Trouble.TOO_LARGE),
        (b"<hr>" * (MAX_TAGS + 1), Trouble.TOO_LARGE),
        (forumactif(Post(11, "<b>" * MAX_DEPTH)), Trouble.TOO_DEEP),
        (web_archive(HTML)[:200], Trouble.UNREADABLE_FILE),
        (b"", Trouble.NOT_A_TOPIC),
    ],
    ids=["bytes", "tags", "nesting", "broken archive", "empty"],
)
def test_a_page_past_a_limit_is_refused(body, cause):
    assert trouble(read, body) is cause


def test_nesting_within_the_limit_is_read():
    assert read(forumactif(Post(11, "<b>" * (MAX_DEPTH - 20) + "!passe"))).posts[0].text == "!passe"


SAMPLES = [
    forumactif(Post(11), Post(12), template=shape, top=PAGES).encode()
    for shape in (VERSIONS | THEMES).values()
]
SAMPLES += [phpbb(Post(11), Post(12)).encode(), single_file(HTML), web_archive(HTML)]


@st.composite
def damaged(draw):
    body = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 4))):
        start, length, other = (
            draw(st.integers(0, len(body))),
            draw(st.integers(0, 200)),
            draw(st.sampled_from(SAMPLES)),
        )
        patch = draw(st.binary(max_size=8) | st.just(other[start // 2 : start // 2 + length]))
        body = body[:start] + patch + body[start + length :]
    return body


@settings(max_examples=300)
@given(damaged() | st.binary())
def test_any_bytes_give_posts_or_a_forum_error(body):
    page = Page(body)
    for engine in ENGINES.values():
        with suppress(ForumError):
            numbers = [post.id for post in engine.read_topic(page).posts]
            assert len(set(numbers)) == len(numbers) > 0
        has_forms = isinstance(engine, HtmlEngine)
        of_forms = (engine.read_section, engine.receipt, engine.check_login) if has_forms else ()
        for reading in (*of_forms, engine.recognises):
            with suppress(ForumError):
                reading(page)


@pytest.mark.parametrize(
    ("meta", "charset"), [("", "cp1252"), ("windows-1252", "cp1252"), ("utf-8", "utf-8")]
)
def test_a_utf_8_pair_overrides_the_header_only_if_the_page_says_so_too(meta, charset):
    body = f'<meta charset="{meta}"><p>Un &eacute;t&eacute; collé</p>'.encode()
    assert Page(body, content_type="text/html; charset=windows-1252").charset == charset
