"""The forum software that the bot speaks to, and how it is recognised."""

from urllib.parse import urlsplit

from forumsync.engines.base import Engine, TopicAddress, trouble_for_status
from forumsync.engines.forumactif import Forumactif
from forumsync.engines.phpbb import Phpbb
from forumsync.errors import ForumError, Trouble
from forumsync.http.addresses import origin
from forumsync.pages.page import Page

MAX_ADDRESS = 2000
MAX_BASE_URL = 300

# Forumactif comes first: it descends from phpBB, and its pages bear phpBB's marks too.
ENGINES: dict[str, Engine] = {engine.name: engine for engine in (Forumactif(), Phpbb())}


def recognise_address(url: str) -> tuple[Engine, TopicAddress]:
    """Reads an address as people paste it: in quotes, with no scheme, or from any page of the topic."""
    url = url.strip().strip("<>\"'«» \xa0").replace("&amp;", "&")
    if "://" not in url:
        url = f"https://{url}"
    if len(url) <= MAX_ADDRESS:
        site = origin(url)
        for engine in ENGINES.values():
            topic = engine.parse_address(site, urlsplit(url))
            if topic and len(topic.base_url) <= MAX_BASE_URL:
                return engine, topic
    raise ForumError(Trouble.BAD_ADDRESS)


def recognise_page(page: Page) -> Engine:
    for engine in ENGINES.values():
        if engine.recognises(page):
            return engine
    raise ForumError(trouble_for_status(page.status, Trouble.NOT_A_TOPIC))
