import pytest
from django.utils import translation

from forumsync.errors import MAX_DETAIL, ForumError, Trouble, describe


@pytest.mark.parametrize("code", Trouble)
def test_every_trouble_has_words_in_both_languages(code):
    with translation.override("en"):
        english = describe(code)
    with translation.override("fr"):
        assert len({code, english, describe(code)}) == 3


def test_a_forum_s_words_are_kept_short_and_on_one_line():
    detail = ForumError(Trouble.NOTICE, "Fermé\r\n\x00ici " + "x" * 1000).detail
    assert (detail[:10], len(detail) <= MAX_DETAIL) == ("Fermé ici ", True)
