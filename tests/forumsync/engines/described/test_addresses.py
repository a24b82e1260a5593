import pytest

from forumsync.engines import recognise_address, same_topic
from forumsync.engines.described.odd_addresses import later_page
from forumsync.errors import ForumError

SITE = "https://jeu.example"


@pytest.mark.parametrize(
    ("path", "name", "folder", "offset", "third"),
    [
        ("/threads/page-2-blanche.7/page-4#post-9", "xenforo", "/", 3, "threads/page-2-blanche.7/page-3"),
        ("/f/threads/2-ans.7/unread", "xenforo", "/f/", 0, "threads/2-ans.7/page-3"),
        ("/threads/7/", "xenforo", "/", 0, "threads/7/page-3"),
        ("/index.php?threads/pont.7/post-9", "xenforo", "/", 0, "index.php?threads/pont.7/page-3"),
        ("/forums/topic/7-pont/page/4/#comments", "invision", "/forums/", 3, "topic/7-pont/?page=3"),
        ("/topic/7-pont/?do=findComment&comment=9", "invision", "/", 0, "topic/7-pont/?page=3"),
        ("/smf/index.php?PHPSESSID=0&topic=7.30", "smf", "/smf/", 30, "index.php?topic=7.2"),
        ("/index.php/topic,7.msg9.html#msg9", "smf", "/", 0, "index.php?topic=7.2"),
        ("/index.php?topic=7", "smf", "/", 0, "index.php?topic=7.2"),
        ("/vb/showthread.php?s=0&t=7&page=4", "vbulletin", "/vb/", 3, "showthread.php?t=7&page=3"),
        ("/showthread.php?7-Pont/page4&s=0", "vbulletin", "/", 3, "showthread.php?t=7&page=3"),
        ("/threads/7-Pont/page4", "vbulletin", "/", 3, "threads/7-Pont/page3"),
        ("/showthread.php?tid=7&pid=9#pid9", "mybb", "/", 0, "showthread.php?tid=7&page=3"),
        ("/mybb/thread-7-page-4.html", "mybb", "/mybb/", 3, "showthread.php?tid=7&page=3"),
        ("/index.php?act=ST&f=2&t=7&st=15", "jcink", "/", 15, "index.php?showtopic=7&st=2"),
        ("/?showtopic=7", "jcink", "/", 0, "index.php?showtopic=7&st=2"),
        ("/thread/7/pont?page=4", "proboards", "/", 3, "thread/7/pont?page=3"),
        ("/forum/t/2-ans/7/41?u=aldric", "discourse", "/forum/", 0, "t/2-ans/7?page=3"),
        ("/t/7", "discourse", "/", 0, "t/7?page=3"),
    ],
)
def test_a_topics_address_is_read_from_any_of_its_pages(path, name, folder, offset, third):
    engine, topic = recognise_address(SITE + path)
    assert (engine.name, topic.base_url, topic.id, topic.offset) == (name, SITE + folder, 7, offset)
    assert engine.page_address(topic, 2) == SITE + folder + third
    assert recognise_address(engine.page_address(topic, 2))[1].offset == 2


@pytest.mark.parametrize(
    "path",
    [
        "/forums/jeux.7/",
        "/members/aldric.7/",
        "/index.php?board=7.0",
        "/forumdisplay.php?fid=7",
        "/showthread.php?p=7",
        "/login/?next=/threads/pont.7/",
        "/t/pont",
        "/threads/pont.7000000000000000000000/",
    ],
)
def test_another_page_is_no_topic(path):
    with pytest.raises(ForumError):
        recognise_address(SITE + path)


def test_a_long_slug_gives_way_to_the_plain_address():
    engine, topic = recognise_address(f"{SITE}/threads/{'%C3%A9' * 100}.7/")
    assert engine.page_address(topic, 0) == f"{SITE}/index.php?threads/7/"


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("/threads/pont.7/", "/threads/gue.7/page-3", True),
        ("/a/threads/pont.7/", "/b/threads/pont.7/", False),
        ("/discussion/7/pont", "/discussion/7/pont/p2#x", True),
        ("/lire.php?f=3&t=7", "/lire.php?f=3&t=7&start=20&sid=ab", True),
        ("/lire.php?f=3&t=7", "/lire.php?f=3&t=8", False),
        ("/sujet-12.html", "/sujet-13.html", False),
        ("/", "/", False),
    ],
)
def test_two_addresses_are_one_topics(one, other, same):
    assert same_topic(SITE + one, f"http://www.jeu.example{other}") is same
    assert not same_topic(SITE + one, f"https://autre.example{other}")


@pytest.mark.parametrize(
    ("first", "second", "fifth"),
    [
        ("/d/2/pont", "/d/2/pont/p2", "/d/2/pont/p5"),
        ("/lire?t=7", "/lire?t=7&start=20&s=0a1b2", "/lire?t=7&start=80&s=0a1b2"),
        ("/7/pont", "/7/pont/1", "/7/pont/4"),
        ("/7-pont.html", "/7-pont-2.html", "/7-pont-5.html"),
        ("/pont", "/pont?after=abc", None),
    ],
)
def test_a_later_page_is_reckoned_from_the_second(first, second, fifth):
    assert later_page(first, second, 4) == fifth
