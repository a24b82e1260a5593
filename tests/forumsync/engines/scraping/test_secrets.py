import logging

from django.core import serializers

from forumsync import vault
from forumsync.engines.scraping.guest import load_cookies
from forumsync.models import Forum
from tests.practice import BOT_PASSWORD, Drop


def test_the_password_and_the_session_are_in_no_row_log_or_repr(adopted, caplog):
    caplog.set_level(logging.DEBUG)
    adopted.practice.inject(Drop(), path="/login")
    adopted.read()
    adopted.read()
    adopted.practice.inject(Drop(after=True))
    post = adopted.queue("Round 1")
    adopted.send(post)
    (session,) = adopted.board.sessions
    assert session in load_cookies(adopted.forum).values()
    assert adopted.forum.bot_password == BOT_PASSWORD
    rows = [adopted.forum, adopted.thread, post]
    seen = serializers.serialize("json", rows) + repr([vars(row) for row in rows]) + caplog.text
    assert post.reference in caplog.text
    assert (BOT_PASSWORD in seen, session in seen) == (False, False)
    assert not [record for record in caplog.records if record.name.startswith("urllib3")]


def test_cookies_serve_no_other_address_or_account(game):
    assert load_cookies(game.forum)
    for change in (
        {"base_url": "https://ailleurs.invalid/"},
        {"bot_username": "Autre"},
        {"bot_password": "x"},
    ):
        forum = Forum.objects.get()
        for name, value in change.items():
            setattr(forum, name, value)
        assert not load_cookies(forum)


def test_a_secret_outlives_a_rotation_of_the_key_only_with_the_old_one_as_fallback(settings):
    sealed, old = vault.seal("sésame"), settings.SECRET_KEY
    settings.SECRET_KEY = "another"
    assert vault.unseal(sealed) == ""
    settings.SECRET_KEY_FALLBACKS = [old]
    assert vault.unseal(sealed) == "sésame"
