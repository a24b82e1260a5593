from concurrent.futures import ThreadPoolExecutor

import pytest

from conteur.demo.forum.board import Board
from conteur.demo.forum.server import serve_board
from tests.conteur.demo.forum.visitor import Visitor, filled, texts


def test_each_board_has_its_own_port_language_and_topics(guest):
    with serve_board(Board(name="The Table", language="en")) as url:
        english = Visitor(url).page("/")
        french = guest.page("/")
    assert (english.h1.text, len(english.select(".topictitle"))) == ("The gaming table", 0)
    assert (french.h1.text, len(french.select(".topictitle"))) == ("La table de jeu", 1)


def test_the_stylesheet_is_served_by_the_board(guest):
    answer = guest.get(guest.page("/").select_one("link[rel=stylesheet]")["href"])
    assert (answer.status_code, answer.headers["Content-Type"]) == (200, "text/css; charset=utf-8")


def test_of_replies_sent_at_once_only_one_is_up_to_date(practice, visitor):
    players = [visitor(practice.player) for _ in range(4)]
    forms = [filled(player.page(practice.topic.path), "Moi") for player in players]
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda player, form: player.post("/post", form).status_code, players, forms)
    assert (sorted(answers), texts(practice.topic)[1:]) == ([200, 200, 200, 302], ["Moi"])


def test_two_members_cannot_share_a_name(practice):
    with pytest.raises(ValueError, match="'ALDRIC' is already a member"):
        practice.board.add_member("ALDRIC", "secret")
