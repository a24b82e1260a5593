import pytest

from tests.conteur.demo.forum.visitor import Visitor


@pytest.fixture
def visitor(practice):
    """Makes visitors: `visitor()` is a guest, `visitor(member)` is logged in."""
    made = []

    def make(member=None):
        made.append(Visitor(practice.url))
        if member:
            made[-1].log_in(member.name, member.password)
        return made[-1]

    yield make
    for each in made:
        each.http.close()


@pytest.fixture
def guest(visitor):
    return visitor()


@pytest.fixture
def player(visitor, practice):
    return visitor(practice.player)
