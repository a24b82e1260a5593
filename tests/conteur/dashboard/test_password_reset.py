"""A GM who has forgotten their password."""

import re
from datetime import timedelta

import pytest
from django.core.cache import cache

from tests.factories import SeatFactory
from tests.visitor import Visitor

NEW = {"new_password1": "un autre secret", "new_password2": "un autre secret"}
pytestmark = pytest.mark.django_db


@pytest.fixture
def user(settings):
    settings.CONTEUR_SENDS_MAIL = True
    cache.clear()
    user = SeatFactory().user
    Visitor(user).open("/admin/").follow("Mon adresse").press("Enregistrer", email="lea@jeu.example")
    return user


def ask(who):
    return Visitor().open("/admin/").follow("Mot de passe oublié").press("Recevoir un lien", who=who)


def link_in(letter):
    return re.search(r"/admin/\S+", letter.body)[0]


def test_the_link_sets_a_password_once_and_lifts_the_block(user, mailoutbox):
    for _ in range(8):
        Visitor().client.post("/admin/login/", {"username": user.username, "password": "faux"})
    ask("LEA@jeu.example")
    [letter] = mailoutbox
    assert Visitor().open(link_in(letter)).press("Enregistrer", **NEW).address == "/admin/"
    assert "a déjà servi" in Visitor().open(link_in(letter)).text
    again = (
        Visitor().open("/admin/").press("Se connecter", username=user.username, password="un autre secret")
    )
    assert again.address == "/admin/"


def test_the_link_lasts_an_hour(user, mailoutbox, traveller):
    ask(user.username)
    traveller.shift(timedelta(minutes=61))
    assert "a expiré" in Visitor().open(link_in(mailoutbox[0])).text


def test_the_page_says_the_same_of_anyone_and_floods_nobody(user, mailoutbox):
    answers = {
        ask(who).text for who in (user.username, user.username, "personne", SeatFactory().user.username)
    }
    assert (len(answers), len(mailoutbox)) == (1, 1)


def test_an_account_that_may_not_log_in_gets_no_link(user, mailoutbox):
    type(user).objects.update(is_active=False)
    ask(user.username)
    assert mailoutbox == []


def test_a_mail_that_cannot_leave_is_said_and_can_be_asked_for_again(user, mailoutbox, settings):
    usual, settings.EMAIL_BACKEND = settings.EMAIL_BACKEND, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", 1
    assert "n'a pas pu envoyer" in ask(user.username).text
    settings.EMAIL_BACKEND = usual
    ask(user.username)
    assert len(mailoutbox) == 1


def test_a_site_with_no_mail_sends_the_gm_to_its_host():
    page = Visitor().open("/admin/").follow("Mot de passe oublié")
    assert ("n'envoie pas d'e-mails" in page.text, page.offers("Recevoir un lien")) == (True, False)
