import pytest

from forumsync.engines import recognise_address, recognise_section
from forumsync.errors import Trouble
from tests.forumsync.engines.boards import trouble


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        ("https://jeu.example/t12p25-le-pont#340", "https://jeu.example/t12-le-pont"),
        (" « jeu.example/t12- » ", "https://jeu.example/t12-"),
        ("http://jeu.example/combats-f5/le-pont-t12.htm", "http://jeu.example/t12-"),
        ("https://jeu.example/viewtopic?t=12", "https://jeu.example/t12-"),
        (
            "https://jeu.example/bb/viewtopic.php?f=3&amp;t=12&sid=ab",
            "https://jeu.example/bb/viewtopic.php?t=12",
        ),
    ],
)
def test_a_topics_address_is_read_as_people_paste_it(pasted, address):
    engine, topic = recognise_address(pasted)
    assert engine.page_address(topic, 0) == address


@pytest.mark.parametrize(
    "pasted", ["", "jeu.example/t12n-pont", "jeu.example/f2-jeu", "ftp://a/t1-", "a/t1-" * 999]
)
def test_any_other_is_refused(pasted):
    assert trouble(recognise_address, pasted) is Trouble.BAD_ADDRESS


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        ("jeu.example/f2p50-combats", "https://jeu.example/f2-combats"),
        ("http://jeu.example/combats-f2/", "http://jeu.example/f2-"),
        ("<https://jeu.example/bb/viewforum.php?f=2&start=25>", "https://jeu.example/bb/viewforum.php?f=2"),
    ],
)
def test_a_sub_forums_address_is_read_too(pasted, address):
    engine, section = recognise_section(pasted)
    assert engine.section_address(section) == address


@pytest.mark.parametrize("pasted", ["", "jeu.example/t12-pont", "jeu.example/viewtopic.php?f=2&t=3"])
def test_a_topic_is_no_sub_forum(pasted):
    assert trouble(recognise_section, pasted) is Trouble.BAD_SECTION_ADDRESS
