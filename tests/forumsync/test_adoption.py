import pytest

from forumsync.adoption import adopt_topic
from forumsync.errors import ForumError
from forumsync.models import Forum

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "again",
    [
        "https://marches.invalid/t12p25-autre#340",
        "www.marches.invalid/t12-",
        " <HTTP://Marches.invalid/t12-x> ",
    ],
)
def test_a_topic_is_adopted_once_however_its_address_is_typed(again):
    assert adopt_topic("https://marches.invalid/t12-le-gue") == adopt_topic(again)


def test_the_engine_and_the_board_come_from_the_address():
    thread = adopt_topic("https://marches.invalid/forum/viewtopic.php?f=2&t=7&sid=abc123&start=10")
    assert (thread.forum.engine, thread.forum.base_url) == ("phpbb", "https://marches.invalid/forum/")
    assert thread.url == "https://marches.invalid/forum/viewtopic.php?t=7"


def test_another_address_is_refused_and_leaves_nothing():
    with pytest.raises(ForumError, check=lambda error: error.code == "bad_address"):
        adopt_topic("https://marches.invalid/accueil")
    assert not Forum.objects.exists()


def test_a_forum_with_an_accent_in_its_name_is_the_same_in_punycode(db):
    first = adopt_topic("https://forêt.invalid/t7-pont")
    assert adopt_topic("https://www.xn--fort-ipa.invalid/t7-pont") == first
