"""The bot's tests are only worth what these faults are."""

import pytest
import requests

from tests.conteur.demo.forum.visitor import filled, soup, texts
from tests.practice import Captcha, Drop, Hold, Stall, Status

REPLY = "/post?t=1&mode=reply"
before_and_after = pytest.mark.parametrize(("after", "stored"), [(False, []), (True, ["Un"])])


@before_and_after
def test_a_dropped_connection_strikes_once(practice, player, after, stored):
    practice.inject(Drop(after=after))
    with pytest.raises(requests.ConnectionError):
        player.send(REPLY, "Un")
    player.send(REPLY, "Deux")
    assert texts(practice.topic)[1:] == [*stored, "Deux"]


@before_and_after
def test_a_server_error_may_hide_a_stored_post(practice, player, after, stored):
    practice.inject(Status(502, after=after))
    assert (player.send(REPLY, "Un").status_code, texts(practice.topic)[1:]) == (502, stored)


def test_a_stalled_request_times_out(practice, player):
    practice.inject(Stall(), path="/login")
    with pytest.raises(requests.ReadTimeout):
        player.post("/login", timeout=0.1)


def test_a_held_post_lands_after_its_sender_gave_up(practice, player):
    practice.inject(hold := Hold())
    with pytest.raises(requests.ReadTimeout):
        player.post("/post", filled(player.page(REPLY), "Un"), timeout=0.2)
    assert texts(practice.topic)[1:] == []
    hold.release.set()
    assert hold.handled.wait(10)
    assert texts(practice.topic)[1:] == ["Un"]


def test_a_captcha_replaces_the_post(practice, player):
    practice.inject(Captcha())
    assert len(soup(player.send(REPLY, "Un")).select("#funcaptcha")) == 1
    assert texts(practice.topic)[1:] == []


def test_only_matching_requests_are_struck_and_all_are_logged(practice, guest):
    practice.inject(Status(429, retry_after=8), method="GET", path="/t", times=2)
    paths = ["/?a=1", *[practice.topic.path] * 3]
    answers = [(answer.status_code, answer.headers.get("Retry-After")) for answer in map(guest.get, paths)]
    assert answers == [(200, None), (429, "8"), (429, "8"), (200, None)]
    assert [request.path for request in practice.requests] == paths
