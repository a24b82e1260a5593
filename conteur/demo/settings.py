"""The site's settings on a throw-away folder, whatever the environment says of a real one."""

import atexit
import os
import shutil
import tempfile

_home = tempfile.mkdtemp(prefix="conteur-demo-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)
for _name in [
    name for name in os.environ if name.startswith(("CONTEUR_", "CELERY_", "DATABASE_URL", "EMAIL_URL"))
]:
    if _name != "CONTEUR_LOG_LEVEL":
        del os.environ[_name]
os.environ["CONTEUR_HOME"] = _home

from conteur.settings import *  # noqa: E402, F403

CONTEUR_ALLOW_PRIVATE_FORUMS = True
CONTEUR_TICK = 1
CONTEUR_BACKUPS_KEPT = 0
# Browsers share cookies between ports, and a real site may be running on another.
SESSION_COOKIE_NAME = "conteur_demo_session"
CSRF_COOKIE_NAME = "conteur_demo_csrf"
