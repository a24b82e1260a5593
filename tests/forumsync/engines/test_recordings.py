"""Real pages, from ../shared/forums."""

import email
import json
import re

import pytest

from conteur.cli import main
from forumsync.client import TopicAddress, Verdict
from forumsync.engines import ENGINES, recognise_page
from forumsync.errors import ForumError, Trouble
from forumsync.html.page import Page
from forumsync.inspection import inspect_page
from forumsync.messages import Block, Message
from tests.conftest import SHARED
from tests.forumsync.engines.boards import trouble

pytestmark = pytest.mark.shared

FORUMS = SHARED / "forums"
PHPBB, FORUMACTIF = ENGINES["phpbb"], ENGINES["forumactif"]
MESSAGE = Message((Block(("Touché",)),))
PAGES = sorted(FORUMS.glob("*/*.html"))
TOPICS = [page for page in PAGES if page.with_suffix(".expected.json").exists()]
# The first that fits a page's name.
CAUSES = {
    "board_disabled": Trouble.BOARD_CLOSED,
    "forbidden_topic|no_permission|not_own_post": Trouble.FORBIDDEN,
    "missing_topic|_post_id": Trouble.MISSING_TOPIC,
    "reply_locked": Trouble.LOCKED,
    "held_for_moderation": Trouble.NOTICE,
    "success|logged_in": Trouble.NOT_A_TOPIC,
    "login|as_guest|expired_session": Trouble.LOGIN_REQUIRED,
    "^reply|^edit": Trouble.NOT_A_TOPIC,
}


def answer(name):
    status, _, headers = (FORUMS / "phpbb" / f"{name}.headers.txt").read_text().partition("\n")
    headers = email.message_from_string(headers)
    return Page(
        (FORUMS / "phpbb" / f"{name}.html").read_bytes(),
        url="http://127.0.0.1:8733/posting.php",
        status=int(status.split()[1]),
        content_type=headers["Content-Type"],
        location=headers.get("Location", ""),
        sets_cookies="Set-Cookie" in headers,
    )


def test_the_recordings_are_there():
    assert len(TOPICS) >= 26


@pytest.mark.parametrize("path", TOPICS, ids=lambda path: path.stem)
def test_inspect_reads_a_topic_as_its_expected_file_says(path, capsys):
    expected = json.loads(path.with_suffix(".expected.json").read_text())
    assert main(["inspect", str(path), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)

    assert (shown["engine"], shown["next_page"], shown["guessed"]) == (
        path.parent.name,
        expected["next_page"],
        False,
    )
    for post, right in zip(shown["posts"], expected["posts"], strict=True):
        member = right["author_id"] and str(right["author_id"])
        assert (post["id"], post["author"], post["author_id"]) == (str(right["id"]), right["author"], member)
        if "own_text" in right:
            assert post["text"] == right["own_text"]
        else:
            assert " ".join(post["text"].split()).startswith(right["text_starts"])


@pytest.mark.parametrize(
    "path", [page for page in TOPICS if page.parent.name == "forumactif"], ids=lambda p: p.stem
)
def test_forumactif_dates_are_as_shown(path):
    expected = json.loads(path.with_suffix(".expected.json").read_text())["posts"]
    assert [post.date_text for post in inspect_page(str(path)).posts] == [
        post["date_text"] for post in expected
    ]


@pytest.mark.parametrize(
    "path",
    [page for page in PAGES if page not in TOPICS and "sampler" not in page.name],
    ids=lambda p: p.stem,
)
def test_a_page_that_is_no_topic_is_an_error_with_its_cause(path):
    cause = next(cause for names, cause in CAUSES.items() if re.search(names, path.stem))
    assert trouble(inspect_page, str(path)) is cause


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_no_recorded_page_passes_for_a_sub_forum(path):
    with pytest.raises(ForumError):
        ENGINES[path.parent.name].read_section(Page(path.read_bytes()))


@pytest.mark.parametrize(
    ("name", "hidden"),
    [
        ("topic_p1_moderator_fr", {10: "deleted"}),
        ("topic_p2_moderator_fr", {14: "unapproved"}),
        ("topic_p2_pending_author_fr", {14: "unapproved"}),
        ("topic_p2_member_fr", {}),
    ],
)
def test_deleted_and_unapproved_posts_are_marked(name, hidden):
    posts = PHPBB.read_topic(answer(name)).posts
    assert {post.id: post.visibility for post in posts if post.visibility != "visible"} == hidden


def test_only_the_locked_topics_are_locked():
    assert [path.stem for path in TOPICS if inspect_page(str(path)).locked] == [
        "phpbb3-locked",
        "topic_locked_fr",
    ]


def test_neither_language_nor_session_changes_a_post():
    names = [
        "topic_p1_guest_en",
        "topic_p1_member_fr",
        "topic_p1_guest_first_visit_fr",
        "expired_session_topic_fr",
    ]
    readings = {
        tuple((post.id, post.text) for post in PHPBB.read_topic(answer(name)).posts) for name in names
    }
    assert len(readings) == 1


@pytest.mark.parametrize(
    "name", ["phpbb/topic_p2_member_fr", "forumactif/phpbb3-quotes-edits", "forumactif/modernbb-member"]
)
def test_a_page_reads_the_same_in_windows_1252(name):
    body = (FORUMS / f"{name}.html").read_bytes()
    old = Page(body.decode().encode("cp1252", "xmlcharrefreplace"))
    assert recognise_page(old).read_topic(old) == recognise_page(old).read_topic(Page(body))


def test_a_session_that_expired_shows():
    assert PHPBB.logged_in(answer("topic_p1_member_fr"))
    assert not PHPBB.logged_in(answer("expired_session_topic_fr"))


@pytest.mark.parametrize("name", ["login_success_fr", "index_logged_in_fr"])
def test_a_login_succeeds(name):
    assert PHPBB.check_login(answer(name)) is None


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("login_wrong_password_en", Trouble.PASSWORD_REFUSED),
        ("login_wrong_password_fr", Trouble.PASSWORD_REFUSED),
        ("login_unknown_user_fr", Trouble.PASSWORD_REFUSED),
        ("login_too_fast_fr", Trouble.STALE_FORM),
        ("login_captcha_fr", Trouble.CAPTCHA),
    ],
)
def test_a_refused_login_is_told_apart(name, cause):
    assert trouble(PHPBB.check_login, answer(name)) is cause


def test_login_forms_are_filled():
    fields = dict(PHPBB.login_form(answer("login_form_fr"), "Conteur", "secret").fields)
    assert {"creation_time", "form_token", "login", "autologin"} <= fields.keys()
    page = Page((FORUMS / "forumactif/login.html").read_bytes(), url="https://jeu.example/login")
    assert dict(FORUMACTIF.login_form(page, "Conteur", "secret").fields)["password"] == "secret"


@pytest.mark.parametrize("name", ["reply_form_en", "reply_form_fr", "reply_new_post_meanwhile_fr"])
def test_a_reply_carries_the_tokens_and_one_button(name):
    fields = dict(PHPBB.reply_form(answer(name), MESSAGE).fields)
    assert fields["message"] == "Touché"
    assert {"post", "creation_time", "form_token", "topic_cur_post_id", "disable_smilies"} <= fields.keys()
    assert not {"preview", "save", "add_file", "attach_sig", "disable_bbcode"} & fields.keys()


def test_a_forumactif_reply_keeps_both_tokens():
    page = Page((FORUMS / "forumactif/modernbb-member.html").read_bytes(), url="https://jeu.example/t1-")
    names = [name for name, _ in FORUMACTIF.reply_form(page, MESSAGE).fields]
    assert (names.count("auth[]"), names.count("lt"), names.count("preview")) == (2, 1, 0)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("reply_form_as_guest_fr", Trouble.LOGIN_REQUIRED),
        ("reply_locked_form_fr", Trouble.LOCKED),
        ("reply_no_permission_fr", Trouble.FORBIDDEN),
        ("reply_missing_topic_fr", Trouble.MISSING_TOPIC),
        ("board_disabled_member_fr", Trouble.BOARD_CLOSED),
    ],
)
def test_a_missing_reply_form_is_explained(name, cause):
    assert trouble(PHPBB.reply_form, answer(name), MESSAGE) is cause


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("reply_flood_en", Trouble.FLOOD),
        ("reply_flood_fr", Trouble.FLOOD),
        ("reply_too_fast_en", Trouble.STALE_FORM),
        ("reply_too_fast_fr", Trouble.STALE_FORM),
        ("reply_invalid_token_en", Trouble.STALE_FORM),
        ("reply_invalid_token_fr", Trouble.STALE_FORM),
        ("reply_new_post_meanwhile_fr", Trouble.POSTED_MEANWHILE),
        ("reply_too_long_en", Trouble.TOO_LONG),
        ("reply_too_long_fr", Trouble.TOO_LONG),
        ("reply_too_short_fr", Trouble.TOO_SHORT),
        ("reply_below_minimum_fr", Trouble.TOO_SHORT),
        ("reply_forbidden_bbcode_en", Trouble.BBCODE),
        ("reply_locked_post_fr", Trouble.LOCKED),
        ("reply_no_permission_fr", Trouble.FORBIDDEN),
        ("board_disabled_member_fr", Trouble.BOARD_CLOSED),
        ("expired_session_reply_post_fr", Trouble.LOGIN_REQUIRED),
    ],
)
def test_a_refused_reply_is_told_apart(name, cause):
    receipt = PHPBB.receipt(answer(name))
    assert (receipt.verdict, receipt.refusal.code) == (Verdict.REFUSED, cause)


def test_a_stored_reply_is_told_from_a_held_one():
    stored, held = (
        PHPBB.receipt(answer("reply_success_fr")),
        PHPBB.receipt(answer("reply_held_for_moderation_fr")),
    )
    assert (stored.verdict, stored.post_id, held.verdict) == (Verdict.STORED, 38, Verdict.HELD)


def test_phpbb_s_reply_form_names_the_topic_s_last_post():
    shown = PHPBB.read_topic(answer("topic_p3_member_fr")).posts[-1].id
    assert PHPBB.last_post(PHPBB.reply_form(answer("reply_form_fr"), MESSAGE)) == shown


@pytest.mark.parametrize("name", ["board_disabled_guest_fr", "board_disabled_member_fr"])
def test_phpbb_s_closed_board_is_named(name):
    assert PHPBB.closure(answer(name)).code is Trouble.BOARD_CLOSED


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("forums/forumactif/invision-guest-misnested", 27),
        ("forums/forumactif/modernbb-guest-advert", None),
        ("forums/forumactif/modernbb-member", 1),
        ("forums/forumactif/phpbb3-locked", 19),
        ("forums/phpbb/members_only_as_member_fr", 4),
        ("boards/phpbb-setups/seo-framework-ascii", 2),
        ("boards/others/phpbb-1", 12),
        ("boards/others/phpbb-4", 261),
    ],
)
def test_a_topic_s_breadcrumbs_name_its_sub_forum(name, number):
    page = Page((SHARED / f"{name}.html").read_bytes())
    section = recognise_page(page).section_of(page, TopicAddress("https://jeu.example/", 1))
    assert (section and section.id) == number
