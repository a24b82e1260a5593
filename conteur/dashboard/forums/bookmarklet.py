"""The two ways in which a browser learns to send Conteur a page: a bookmark, and Android's sharing."""

import json
from importlib.resources import files
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext


def bookmarklet(request: HttpRequest) -> str:
    """The same for every GM of this site: it holds only the site's address."""
    path = reverse("admin:receive_page")
    address = (
        settings.CONTEUR_PUBLIC_URL + path
        if settings.CONTEUR_PUBLIC_URL
        else request.build_absolute_uri(path)
    )
    blocked = gettext(
        "This forum does not let its pages be sent. Select the whole page, copy it, and paste it in Conteur."
    )
    source = files(__package__).joinpath("bookmarklet.js").read_text(encoding="utf-8")
    code = " ".join(line for line in map(str.strip, source.splitlines()) if not line.startswith("//"))
    return "javascript:" + quote(
        f"{code}({json.dumps(address)}, {json.dumps(blocked)})", safe="()[]{},.;:=>!&|/ "
    )


def manifest(request: HttpRequest) -> JsonResponse:
    """Once the site is installed as an app, Android lists it where a page, a text or a file can be shared."""
    pages = ["text/html", "multipart/related", "message/rfc822", ".html", ".htm", ".mht", ".mhtml"]
    app = {
        "name": "Conteur",
        "start_url": reverse("admin:index"),
        "scope": "/",
        "display": "minimal-ui",
        "icons": [{"src": static("conteur/icon.svg"), "sizes": "any", "type": "image/svg+xml"}],
        "share_target": {
            "action": reverse("admin:receive_page"),
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"url": "url", "text": "text", "files": [{"name": "file", "accept": pages}]},
        },
    }
    return JsonResponse(app, content_type="application/manifest+json")
