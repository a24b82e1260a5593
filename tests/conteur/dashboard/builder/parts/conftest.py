import pytest

from tests.factories import CampaignFactory
from tests.visitor import gm_of


@pytest.fixture
def campaign(db):
    return CampaignFactory(ruleset="homebrew")


@pytest.fixture
def author(campaign):
    return gm_of(campaign)
