"""The admin site: Django's own, with our home page, routes and theme."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import URLPattern, URLResolver
from django.utils.translation import gettext

from conteur.dashboard.typed_text import keeping_typed_text


class Dashboard(admin.AdminSite):
    site_title = site_header = "Conteur"
    site_url = None
    enable_nav_sidebar = False

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        return super().each_context(request) | {"sends_mail": settings.CONTEUR_SENDS_MAIL}

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # Here, because the site is made before the models are loaded.
        from conteur.dashboard.routes import routes

        return [*routes(self), *super().get_urls()]

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        from conteur.dashboard.resending import once, with_back

        return with_back(keeping_typed_text(super().admin_view(once(view), cacheable)))

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from conteur.dashboard.hosting import sign_ups
        from conteur.dashboard.login import Login

        self.login_form = Login
        return super().login(
            request, {"title": gettext("Game masters' entrance"), "takes_sign_ups": sign_ups.are_open()}
        )

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from conteur.dashboard.inbox.home import home

        return home(request)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")
