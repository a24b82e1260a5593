import pytest

from tests.imitations.discourse import Discourse


@pytest.fixture
def game(played_on):
    return played_on(Discourse)
