import pytest

from tests.conteur.demo.forum.visitor import notice, redirection, soup


def test_logging_in_sets_two_cookies_with_a_redirect(guest):
    assert '_userdata["session_logged_in"] = 0;' in guest.get("/").text
    answer = guest.log_in("aldric ", "player-password", redirect="/t1-")
    assert redirection(answer) == (302, "/t1-")
    assert sorted(cookie.name.rpartition("_")[2] for cookie in answer.cookies) == ["data", "sid"]
    page = guest.get("/").text
    assert '_userdata["session_logged_in"] = 1;' in page
    assert '_userdata["user_id"] = 3;' in page


@pytest.mark.parametrize(("name", "password"), [("Aldric", "faux"), ("Personne", "player-password")])
def test_a_wrong_login_shows_the_form_again(guest, name, password):
    answer = guest.log_in(name, password)
    assert notice(answer).endswith("un mot de passe invalide.")
    assert soup(answer).select_one("form[name=form_login] [name=username]")["value"] == name
    assert list(answer.cookies) == []


@pytest.mark.parametrize("address", ["https://x.invalid/", "//x.invalid", "/\\x.invalid", "/a\r\nB: c", ""])
def test_a_login_leads_only_to_a_local_path(guest, address):
    assert redirection(guest.log_in("Aldric", "player-password", redirect=address)) == (302, "/")


def test_logging_out_ends_the_session(practice, player):
    assert redirection(player.get("/login?logout=1")) == (302, "/")
    assert (practice.board.sessions, list(player.http.cookies)) == ({}, [])


def test_profiles_are_for_members(guest, player):
    assert redirection(guest.get("/u1")) == (302, "/login?redirect=%2Fu1")
    assert player.page("/u1").h1.text == "Maître du jeu"
    assert notice(player.get("/u99")) == "Ce membre n'existe pas."


def test_a_name_stays_text(practice, visitor):
    member = practice.board.add_member('</script><i id="x">', "secret")
    practice.board.add_post(practice.topic, member, "Bonjour")
    page = visitor(member).page(practice.topic.path)
    assert (page.select("#x"), page.select_one("#p2 .postprofile-name").text) == ([], member.name)
