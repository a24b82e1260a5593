import json

import pytest

from conteur.cli import main
from tests.forumsync.engines.boards import PAGES, THEMES, Post, forumactif, phpbb


@pytest.fixture
def inspect(tmp_path, capsys):
    def run(html, *flags, status=0):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        assert main(["inspect", str(tmp_path / "page.html"), "--lang", "en", *flags]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_json_follows_the_contract(inspect):
    page = forumactif(
        Post(11, "Il court.<br>!attaque Gobelin"), Post(12, "Bravo !", "Invité", None), top=PAGES
    )
    shown = json.loads(inspect(page, "--json"))
    assert (shown["engine"], shown["next_page"]) == ("forumactif", "/t7p30-pont")
    assert [
        [post[key] for key in ("id", "author", "author_id", "text", "orders")] for post in shown["posts"]
    ] == [
        ["11", "Beren", "4", "Il court.\n!attaque Gobelin", ["!attaque Gobelin"]],
        ["12", "Invité", None, "Bravo !", []],
    ]


def test_the_listing_shows_posts_and_orders(inspect):
    assert inspect(forumactif(Post(11, "Il court.<br>!passe"), top=PAGES)).splitlines() == [
        "Le Pont",
        "",
        "#11 · Beren (member 4) · Hier à 9:05",
        "  │ Il court.",
        "  │ !passe",
        "  Order: !passe",
        "",
        "forumactif · 1 post · 1 order",
        "Next page: /t7p30-pont",
    ]


def test_deleted_and_unapproved_posts_never_look_playable(inspect):
    page = phpbb(Post(11, state="deleted"), Post(12, notice='<p class="unapproved"></p>'))
    posts = json.loads(inspect(page, "--json"))["posts"]
    assert [(post["visibility"], post["orders"]) for post in posts] == [("deleted", []), ("unapproved", [])]
    assert "!passe" not in inspect(page)


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_forum_text_cannot_drive_the_terminal(inspect, flags):
    trap = "\x1b[2J\x9b\x07\u202e[red]:smile:"
    printed = inspect(forumactif(Post(11, f"!action {trap}", f"A{trap}")), *flags)
    assert not {"\x1b", "\x9b", "\x07", "\u202e"} & set(printed)
    assert "[red]:smile:" in printed


def test_selectors_replace_a_guess(inspect):
    page = forumactif(Post(11), template=THEMES["renamed parts"])
    assert "theme is unknown" in inspect(page)
    assert "theme is unknown" not in inspect(page, "--author", ".rp-pseudo", "--body", ".rp-texte")


def test_a_bad_selector_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["inspect", "page.html", "--body", "<div>", "--lang", "en"])
    assert "not a CSS selector" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ('<form name="form_login"></form>', "login form"),
        ("", "holds no post"),
        (forumactif(Post(11))[:-20], "incomplete"),
    ],
    ids=["login", "empty", "cut short"],
)
def test_a_page_that_is_no_topic_fails_with_its_cause(inspect, page, cause):
    assert cause in inspect(page, "--json", status=1)


def test_a_missing_file_is_named(capsys):
    assert main(["inspect", "nulle-part.html"]) == 1
    assert "nulle-part.html" in capsys.readouterr().err


def test_an_address_is_read_as_a_guest_and_shown_in_french(practice, capsys):
    assert main(["inspect", practice.topic_url, "--lang", "fr"]) == 0
    printed = capsys.readouterr().out
    assert "│ La brume monte de la rivière." in printed
    assert "C’est la dernière page." in printed
