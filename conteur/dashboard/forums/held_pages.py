"""Keeping a brought page for an hour, so that its preview has an address and it is sent only once."""

import secrets
import zlib
from datetime import timedelta

from django.http import HttpRequest
from django.utils import timezone

from conteur.dashboard.models import HeldPage
from forumsync.client import MAX_PAGE_BYTES
from forumsync.errors import ForumError, Trouble
from forumsync.manual.pasting import MAX_CHARACTERS, cleaned

KEPT = timedelta(hours=1)
MOST_FOR_A_USER = 5


def hold(request: HttpRequest, data: bytes, text: str = "", *, sent: bool = False) -> HeldPage:
    """Raises ForumError."""
    if len(data) > MAX_PAGE_BYTES:
        raise ForumError(Trouble.TOO_LARGE)
    assert request.user.pk is not None
    held = HeldPage.objects.create(
        user_id=request.user.pk,
        token=secrets.token_urlsafe(12),
        packed=zlib.compress(data),
        text="" if data and len(text) > MAX_CHARACTERS else cleaned(text),
        sent=sent,
    )
    own = HeldPage.objects.filter(user=held.user_id).order_by("-pk")
    own.filter(pk__in=list(own.values_list("pk", flat=True)[MOST_FOR_A_USER:])).delete()
    return held


def named_in(request: HttpRequest) -> HeldPage | None:
    """The user's own that the address names, if it is still kept."""
    token = request.GET.get("page", "")
    if not (token and token.isascii() and token.isprintable()):
        return None
    return HeldPage.objects.filter(user=request.user.pk, token=token, at__gt=timezone.now() - KEPT).first()


def with_page(address: str, held: HeldPage) -> str:
    return f"{address}?page={held.token}"


def forget_old() -> None:
    HeldPage.objects.filter(at__lte=timezone.now() - KEPT).delete()
