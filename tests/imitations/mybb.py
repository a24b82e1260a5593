"""MyBB 1.8 as it behaves out of the box. `test_live_mybb` holds the bot to the same against a real one."""

import re
from datetime import timedelta
from html import escape

from django.http import HttpResponse, HttpResponseRedirect
from django.utils import timezone

from tests.imitations import Imitation

MERGES_WITHIN, REFUSES_A_REPEAT_WITHIN = timedelta(minutes=60), timedelta(minutes=10)
POST = """<div class="post" id="post_{id}"><div class="author_information"><span class="largetext">
<a href="member.php?action=profile&amp;uid={author.id}">{name}</a></span></div>
<div class="post_body" id="pid_{id}">{text}</div><div class="signature">!fuit</div></div>"""
DELETED = """<div class="post deleted_post_hidden" id="post_{id}">
<div class="deleted_post_author">{name}</div><div class="post_content">Supprimé.</div></div>"""
SUB_FORUMS_PAGER = """<div id="breadcrumb_multipage_popup" class="pagination">
<a href="forum-2-page-2.html">2</a> <a href="forum-2-page-2.html">Next</a></div>"""


def mycode(text):
    text = re.sub(r"\[(/?)quote[^\]]*\]", r"<\1blockquote>", escape(text)).replace("[hr]", "<hr>")
    return re.sub(r"\[/?(?:b|i|size|color|url)\b[^\]]*\]", "", text).replace("\n", "<br>")


class Mybb(Imitation):
    # Its words, where a test has it speak another language.
    already_posted = "You have already posted this reply to the specified thread."

    soft_deleted = ()

    def address_of(self, topic):
        return f"{self.url}/showthread.php?tid={topic.id}"

    def route_of(self, request):
        routes = {"/newreply.php": "/post", "/member.php": "/login", "/showthread.php": "/t"}
        path = "/last" if "lastpost" in request.path else routes.get(request.path.partition("?")[0], "/")
        return request.method, path

    def answer(self, board, request):
        session = board.sessions.get(request.COOKIES.get("mybbuser", "").partition("_")[2])
        topic = board.topics.get(int(request.GET.get("tid", 0)))
        if request.path == "/member.php":
            shown = self._login(board, request)
        elif request.path == "/forumdisplay.php":
            titles = (f'<span id="tid_{t.id}">{escape(t.title)}</span>' for t in board.topics.values())
            shown = f'<table><tr class="inline_row"><td>{"".join(titles)}</td></tr></table>'
        elif request.path == "/":
            shown = ""
        elif topic is None:
            shown = self._notice("The specified thread does not exist.")
        elif request.path == "/showthread.php":
            shown = self._topic(board, topic, request)
        else:
            shown = self._reply(board, topic, request, session)
        if not isinstance(shown, str):
            return shown
        welcome = "logout&amp;logoutkey=0" if session else "login"
        return f'<html><body><a href="member.php?action={welcome}">Compte</a>{shown}</body></html>'

    def _notice(self, words):
        return f'<table class="tborder"><tr><td class="thead">Forum<tr><td class="trow1">{words}</table>'

    def _leading_to(self, address):
        head = f'<head><meta http-equiv="refresh" content="2;URL={escape(address)}"></head>'
        return HttpResponse(f"<html>{head}<body>{self._notice('Merci.')}</body></html>")

    def _login(self, board, request):
        member = board.member_named(request.POST.get("username", ""))
        if member and member.password == request.POST["password"]:
            response = self._leading_to("index.php")
            response.set_cookie("mybbuser", f"{member.id}_{board.open_session(member)}")
            return response
        error = '<div class="error">Invalid username/password combination.</div>' if request.POST else ""
        return f'{error}<form action="member.php"><input name="username"><input name="password"></form>'

    def _topic(self, board, topic, request):
        if request.GET.get("action") == "lastpost":
            return HttpResponseRedirect(self._link(topic.last_post))
        pages = [topic.posts[at : at + board.page_size] for at in range(0, len(topic.posts), board.page_size)]
        number = int(request.GET.get("page", 1))
        for rank, posts in enumerate(pages, 1):
            number = rank if request.GET.get("pid") in (str(post.id) for post in posts) else number
        number = number if number <= len(pages) else 1
        posts = (
            (DELETED if post in self.soft_deleted else POST).format(
                id=post.id, author=post.author, name=escape(post.author.name), text=mycode(post.text)
            )
            for post in pages[number - 1]
        )
        onward = f'<a href="showthread.php?tid={topic.id}&amp;page={number + 1}">Next</a>' * (
            number < len(pages)
        )
        return (
            f'<div class="navigation"><span class="active">{escape(topic.title)}</span></div>'
            + SUB_FORUMS_PAGER
            + '<a class="closed_button"></a>' * topic.locked
            + f'<div class="pagination">{onward}</div><div id="posts_container">{"".join(posts)}</div>'
        )

    def _link(self, post):
        return f"showthread.php?tid={post.topic.id}&pid={post.id}#pid{post.id}"

    def _reply(self, board, topic, request, session):
        if session is None:
            return self._notice("You are either not logged in or do not have permission to view this page.")
        if topic.locked:
            return self._notice("You cannot post replies here because it has been closed by a moderator.")
        form = (
            f'<form name="input" action="newreply.php?tid={topic.id}"><textarea name="message"></textarea>'
            f'<input type="hidden" name="my_post_key" value="{session.tid}"></form>'
        )
        if request.method == "GET":
            return form
        if request.POST["my_post_key"] != session.tid:
            return self._notice("Authorization code mismatch.")
        member, text, now = session.member, request.POST["message"], timezone.now()
        recent = (post for post in topic.posts if now - post.posted_at < REFUSES_A_REPEAT_WITHIN)
        if any((post.author, post.text) == (member, text) for post in recent):
            return self._notice(self.already_posted)
        if len(text) > board.max_length:
            error = f"The message is too long. Make it shorter than {board.max_length} characters."
            return f'<div class="error">{error}</div>{form}'
        if member.moderated:
            board.hold_post(topic, member, text)
            return self._leading_to(f"showthread.php?tid={topic.id}")
        post = topic.last_post
        if post.author is member and now - post.posted_at < MERGES_WITHIN:
            post.text += f"\n[hr]\n{text}"
        else:
            post = board.add_post(topic, member, text)
        return self._leading_to(self._link(post))
