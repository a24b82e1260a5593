"""The pages that change nothing: listings, topics, and the addresses that lead to a post."""

from typing import Any

from django.http import HttpResponse, HttpResponsePermanentRedirect, HttpResponseRedirect
from django.template.defaultfilters import linebreaksbr
from django.utils.translation import gettext as _

from conteur.demo.forum import bbcode, permissions
from conteur.demo.forum.contents import Post, Topic
from conteur.demo.forum.visit import Refusal, Visit


def index(visit: Visit) -> HttpResponse:
    return _list_of(visit, visible_topics(visit))


def listing(visit: Visit, section: str) -> HttpResponse:
    visit.section = int(section)
    if visit.request.path != visit.forum_path:
        return HttpResponsePermanentRedirect(visit.forum_path)
    topics = [topic for topic in visible_topics(visit) if topic.section == visit.section]
    return _list_of(visit, topics[: visit.board.list_size])


def _list_of(visit: Visit, topics: list[Topic]) -> HttpResponse:
    rows = [
        {"topic": topic, "replies": len(topic.posts) - 1, "latest": visit.board.permalink(topic.last_post)}
        for topic in topics
    ]
    return visit.render("listing.html", rows=rows)


def visible_topics(visit: Visit) -> list[Topic]:
    """The most recently active comes first."""
    topics = (topic for topic in visit.board.topics.values() if visit.member or not topic.members_only)
    return sorted(topics, key=lambda topic: -topic.last_post.id)


def topic_page(visit: Visit, topic_id: str, offset: str = "0") -> HttpResponse:
    board, topic, start = visit.board, visit.topic(topic_id), int(offset)
    if visit.field("view") == "newest":
        return HttpResponseRedirect(board.permalink(topic.last_post))
    if visit.request.path != topic.path_at(start):
        return HttpResponsePermanentRedirect(topic.path_at(start))
    posts = topic.posts[start : start + board.page_size]
    if not posts:
        raise Refusal(_("No posts exist for this topic."))
    repeated = topic.posts[:1] if board.repeat_first_post and start else []
    return visit.render(
        "topic.html",
        topic=topic,
        repeated=[shown_post(visit, post) for post in repeated],
        posts=[shown_post(visit, post) for post in posts],
        pages=pagination(topic, start, board.page_size),
        may_reply=permissions.may_reply(visit.member, topic),
    )


def shown_post(visit: Visit, post: Post) -> dict[str, Any]:
    reveal = post.topic.shows_hidden_text_to(visit.member)
    return {
        "post": post,
        "permalink": visit.board.permalink(post),
        "body": bbcode.render(post.text, smileys=post.smileys, reveal=reveal)
        if visit.board.takes_bbcode
        else linebreaksbr(post.text),
        "signature": bbcode.render(post.author.signature),
        "may_edit": permissions.may_edit(visit.member, post),
        "may_delete": permissions.may_delete(visit.member, post),
    }


def pagination(topic: Topic, start: int, size: int) -> dict[str, Any]:
    """Long topics leave out their middle pages: a link of None stands for the gap."""
    current, total = start // size + 1, (len(topic.posts) - 1) // size + 1
    near = {1, current - 1, current, current + 1, total}
    paths = {page: topic.path_at((page - 1) * size) for page in sorted(near) if 1 <= page <= total}
    links: list[dict[str, Any] | None] = []
    for page, path in paths.items():
        if page > 1 and page - 1 not in paths:
            links.append(None)
        links.append({"number": page, "path": path})
    return {"current": current, "total": total, "links": links, "next": paths.get(current + 1)}


def neighbour(visit: Visit, topic_id: str, direction: str) -> HttpResponse:
    """`/t12n-` and `/t12p-` look like pages of topic 12, but lead to other topics."""
    topics = visible_topics(visit)
    position = topics.index(visit.topic(topic_id)) + (-1 if direction == "n" else 1)
    if not 0 <= position < len(topics):
        raise Refusal(_("There are no more topics in this direction."))
    return HttpResponseRedirect(topics[position].path)


def go_to_post(visit: Visit, post_id: str) -> HttpResponse:
    return HttpResponseRedirect(visit.board.permalink(visit.post(post_id)))


def view_topic(visit: Visit) -> HttpResponse:
    if visit.field("p"):
        return go_to_post(visit, visit.field("p"))
    return HttpResponseRedirect(visit.topic(visit.field("t")).path)


def latest_post_id(visit: Visit) -> HttpResponse:
    """Not Forumactif's: a topic's page asks for it, to announce new replies."""
    return HttpResponse(str(visit.topic(visit.field("t")).last_post.id), content_type="text/plain")


def stylesheet(visit: Visit) -> HttpResponse:
    response = visit.render("style.css")
    response.headers["Content-Type"] = "text/css; charset=utf-8"
    response.headers["Cache-Control"] = "max-age=3600"
    return response
