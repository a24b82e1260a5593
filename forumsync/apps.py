from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ForumsyncConfig(AppConfig):
    name = "forumsync"
    verbose_name = _("Forums")
