import logging

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ForumsyncConfig(AppConfig):
    name = "forumsync"
    verbose_name = _("Forums")

    def ready(self) -> None:
        # It logs whole addresses, and phpBB puts session ids in them.
        logging.getLogger("urllib3").setLevel(logging.ERROR)
