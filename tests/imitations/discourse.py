"""Discourse's API, with the fields that the bot reads. `test_openapi` holds it to its description."""

import json
import re
from datetime import timedelta

from django.http import HttpResponsePermanentRedirect, JsonResponse
from django.utils import timezone
from markdown_it import MarkdownIt

from tests.imitations import Imitation

CHUNK, CATEGORY = 20, 5
REPEATS_ITS_ANSWER_WITHIN, REFUSES_A_REPEAT_WITHIN = timedelta(seconds=120), timedelta(minutes=5)
MARKDOWN = MarkdownIt("commonmark", {"breaks": True, "typographer": True}).enable(
    ["replacements", "smartquotes", "strikethrough"]
)


def cooked(raw):
    raw = re.sub(r"\[quote[^\]]*\]", '<aside class="quote"><blockquote>\n\n', raw)
    return MARKDOWN.render(raw.replace("[/quote]", "\n\n</blockquote></aside>\n\n"))


def refusal(status, words):
    return JsonResponse({"errors": [words]}, status=status)


class Discourse(Imitation):
    """A member's password is their API key. `marks` holds a post's unusual fields, by its number."""

    def __init__(self, board):
        super().__init__(board)
        self.marks, self.most_in_a_row, self.most_mentions, self.may_edit = {}, 3, 10, True
        self._answers = {}

    def address_of(self, topic):
        return f"{self.url}/t/{topic.slug}/{topic.id}"

    def route_of(self, request):
        if request.method != "GET":
            return "POST", "/post"
        return "GET", "/login" if request.path.startswith(
            "/u/"
        ) else "/post" if "_=" in request.path else "/t"

    def answer(self, board, request):
        member = board.member_named(request.headers.get("Api-Username", "").encode("latin-1").decode())
        if "Api-Key" in request.headers and not (member and member.password == request.headers["Api-Key"]):
            return refusal(403, "The API username or key is invalid.")
        kind, _, name = request.path.removesuffix(".json").lstrip("/").partition("/")
        if kind == "u":
            held = sum(post.author is member for post in board.awaiting_approval)
            return JsonResponse({"user": {"id": board.member_named(name).id, "pending_posts_count": held}})
        if kind == "c":
            topics = [{"id": t.id, "title": t.title, "category_id": CATEGORY} for t in board.topics.values()]
            return JsonResponse({"topic_list": {"topics": topics}})
        if kind == "t":
            return self._topic(board.topics.get(int(name)), int(request.GET.get("page", 1)), member)
        if request.method == "GET":
            return JsonResponse(self._post(board.posts[int(name)], raw=True))
        if request.method == "PUT":
            return self._edit(board, board.posts[int(name)], json.loads(request.body)["post"])
        at, answer = self._answers.get(request.body, (None, None))
        if at is None or timezone.now() - at > REPEATS_ITS_ANSWER_WITHIN:
            answer = self._reply(board, member, **json.loads(request.body))
            self._answers[request.body] = timezone.now(), answer
        return answer

    def _post(self, post, *, raw=False):
        fields = {"id": post.id, "post_type": 1, "user_id": post.author.id, "username": post.author.name}
        fields |= {"cooked": cooked(post.text), "created_at": post.posted_at.isoformat()}
        fields |= {"hidden": False, "user_deleted": False, "deleted_at": None}
        return fields | ({"raw": post.text} if raw else {}) | self.marks.get(post.id, {})

    def _topic(self, topic, page, member):
        if topic is None or (topic.members_only and member is None):
            return refusal(404, "The requested URL or resource could not be found.")
        if page > (last := (len(topic.posts) - 1) // CHUNK + 1):
            return HttpResponsePermanentRedirect(f"/t/{topic.id}.json?page={last}")
        posts = [self._post(post) for post in topic.posts[(page - 1) * CHUNK : page * CHUNK]]
        fields = {"id": topic.id, "title": topic.title, "closed": topic.locked, "archived": False}
        stream = {"posts": posts, "stream": [post.id for post in topic.posts]}
        return JsonResponse(fields | {"chunk_size": CHUNK, "post_stream": stream})

    def _reply(self, board, member, topic_id, raw):
        topic = board.topics[topic_id]
        recent = (
            post for post in board.posts.values() if timezone.now() - post.posted_at < REFUSES_A_REPEAT_WITHIN
        )
        if any((post.author, post.text) == (member, raw) for post in recent):
            return refusal(422, "Body is too similar to what you recently posted")
        if len(raw) > board.max_length:
            return refusal(422, f"Body is limited to {board.max_length} characters; you entered {len(raw)}.")
        if len(re.findall(r"@\w", raw)) > self.most_mentions:
            return refusal(422, f"Sorry, new users can only mention {self.most_mentions} users in a post.")
        if not board.takes_links and "](" in raw:
            return refusal(422, "Sorry, new users can't put links in posts.")
        if all(post.author is member for post in topic.posts[-self.most_in_a_row :]):
            return refusal(422, f"No more than {self.most_in_a_row} consecutive replies are allowed.")
        if member.moderated:
            board.hold_post(topic, member, raw)
            return JsonResponse({"action": "enqueued"})
        return JsonResponse(self._post(board.add_post(topic, member, raw)))

    def _edit(self, board, post, edit):
        if edit["original_text"] != post.text:
            return refusal(409, "That post was edited by another user.")
        if not self.may_edit or len(edit["raw"]) > board.max_length:
            return refusal(422, "That post was created too long ago.")
        post.text = edit["raw"]
        return JsonResponse({"post": self._post(post, raw=True)})
