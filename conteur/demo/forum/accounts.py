"""Logging in and out, and members' profiles."""

from django.http import HttpResponse, HttpResponseRedirect
from django.utils.crypto import constant_time_compare
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from conteur.demo.forum.visit import Refusal, Visit

YEAR = 365 * 24 * 3600


def login(visit: Visit) -> HttpResponse:
    if visit.field("logout"):
        return logout(visit)
    destination = local_path(visit.field("redirect"))
    if not visit.submitted:
        return visit.render("login.html", redirect=destination)
    name = visit.field("username")
    member = visit.board.member_named(name)
    if member is None or not constant_time_compare(member.password, visit.field("password")):
        problem = _("You have specified an incorrect or inactive username, or an invalid password.")
        return visit.render("login.html", redirect=destination, username=name, problem=problem)
    response = HttpResponseRedirect(destination)
    lifetime = YEAR if visit.field("autologin") else None
    for suffix, value in {"data": str(member.id), "sid": visit.board.open_session(member)}.items():
        response.set_cookie(f"{visit.cookie_prefix}_{suffix}", value, lifetime, httponly=True, samesite="Lax")
    return response


def logout(visit: Visit) -> HttpResponse:
    visit.board.sessions.pop(visit.session_key, None)
    response = HttpResponseRedirect("/")
    for suffix in ("data", "sid"):
        response.delete_cookie(f"{visit.cookie_prefix}_{suffix}")
    return response


def local_path(address: str) -> str:
    is_local = address.startswith("/") and url_has_allowed_host_and_scheme(address, allowed_hosts=None)
    return address if is_local and address.isprintable() else "/"


def profile(visit: Visit, member_id: str) -> HttpResponse:
    visit.require_session()
    shown = visit.board.members.get(int(member_id))
    if shown is None:
        raise Refusal(_("This member does not exist."))
    post_count = sum(post.author is shown for post in visit.board.posts.values())
    return visit.render("profile.html", shown=shown, post_count=post_count)
