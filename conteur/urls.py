from django.contrib import admin
from django.urls import include, path

from conteur.dashboard.forums.bookmarklet import manifest
from conteur.maintenance.diagnostics import health

handler404 = "conteur.dashboard.not_found.page"

urlpatterns = [
    path("admin/", admin.site.urls),
    path("health/", health, name="health"),
    path("manifest.json", manifest, name="manifest"),
    path("i18n/", include("django.conf.urls.i18n")),
    path("", include("conteur.chronicle.urls")),
]
