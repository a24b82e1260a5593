"""Starting to follow a topic."""

from urllib.parse import urlsplit

from django.db import transaction

from forumsync.engines import recognise_address
from forumsync.models import Forum, Thread


@transaction.atomic
def adopt_topic(url: str) -> Thread:
    """The thread of the topic at this address, created with its forum if need be. Raises ForumError."""
    engine, topic = recognise_address(url)
    # One board, however its address is typed: two rows would play every order twice.
    place = topic.base_url.partition("://")[2].removeprefix("www.")
    spellings = [
        f"{scheme}://{www}{path}"
        for scheme in ("http", "https")
        for www in ("", "www.")
        for path in (place, place.rstrip("/"))
    ]
    forum = Forum.objects.filter(base_url__in=spellings).first()
    if forum is None:
        defaults = {"name": urlsplit(topic.base_url).netloc[:200], "engine": engine.name}
        forum, _ = Forum.objects.get_or_create(base_url=topic.base_url, defaults=defaults)
    address = engine.page_address(topic.on(forum.base_url), 0)
    return Thread.objects.get_or_create(forum=forum, topic_id=topic.id, defaults={"url": address})[0]
