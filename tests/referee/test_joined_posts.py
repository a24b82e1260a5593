"""A forum joins a reply to its author's post from before the thread's start."""

import pytest


@pytest.fixture
def before_the_start(club):
    def post(text):
        club.hero("Aldric")
        written = club.say("Aldric", text)
        club.campaign_thread.thread.store(starts_after=written.id)
        assert club.run() == []
        return written

    return post


def test_its_order_is_played_once(club, before_the_start):
    post = before_the_start("Il arrive.")
    (answer,) = club.edit(post, "Il arrive.\n!lance 1d6")
    assert (answer.startswith("Aldric lance les dés"), club.run()) == (True, [])


def test_its_author_is_told_once_if_an_old_order_would_be_played_too(club, before_the_start):
    post = before_the_start("!lance 1d20")
    (answer,) = club.edit(post, "!lance 1d20\n!lance 1d6")
    assert ("Publiez-les de nouveau" in answer, "1d20" in answer, club.run()) == (True, False, [])


@pytest.mark.parametrize("text", ["!lance 1d20\nIl attend.", "!lance 1d6"])
def test_another_edit_changes_nothing(club, before_the_start, text):
    assert club.edit(before_the_start("!lance 1d20"), text) == []
