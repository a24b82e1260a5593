"""The site's settings. What an operator may change comes from the environment: see docs/hosting.md."""

from datetime import timedelta
from urllib.parse import urlsplit

import django_stubs_ext

from conteur.base_settings import *  # noqa: F403
from conteur.base_settings import PACKAGE, env
from conteur.data_folder import data_folder, secret_key

# Lets Django's classes take type arguments, as in ModelAdmin[Character].
django_stubs_ext.monkeypatch()

CONTEUR_HOME = data_folder()
SECRET_KEY = secret_key(CONTEUR_HOME)
DEBUG = env.bool("CONTEUR_DEBUG", default=False)
ALLOWED_HOSTS = env.list("CONTEUR_HOSTS", default=["127.0.0.1", "localhost", "[::1]"])

# Where players reach the site, with no final slash. Without it, reports carry no link.
CONTEUR_PUBLIC_URL = env.str("CONTEUR_PUBLIC_URL", default="").rstrip("/")
if CONTEUR_PUBLIC_URL:
    ALLOWED_HOSTS = [*ALLOWED_HOSTS, urlsplit(CONTEUR_PUBLIC_URL).hostname or ""]
    CSRF_TRUSTED_ORIGINS = [CONTEUR_PUBLIC_URL]
# The address of the reverse proxy.
CONTEUR_PROXY = env.str("CONTEUR_PROXY", default="127.0.0.1" if CONTEUR_PUBLIC_URL else "")
if CONTEUR_PUBLIC_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind sites that are not ours to decide for.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CONTEUR_BACKUPS = env.str("CONTEUR_BACKUPS", default="") or CONTEUR_HOME / "backups"
# With 0, no daily backup is made.
CONTEUR_BACKUPS_KEPT = max(env.int("CONTEUR_BACKUPS_KEPT", default=14), 0)

CONTEUR_SENDS_MAIL = bool(env.str("EMAIL_URL", default=""))
if CONTEUR_SENDS_MAIL:
    globals().update(env.email_url("EMAIL_URL"))
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("CONTEUR_MAIL_FROM", default="conteur@localhost")

INSTALLED_APPS = [
    "conteur.dashboard.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "campaign",
    "combat",
    "forumsync",
    "referee",
    "conteur.chronicle",
    "conteur.dashboard",
    "conteur.maintenance",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "conteur.middleware.UnreadableSheetMiddleware",
    "axes.middleware.AxesMiddleware",
]

# No page runs a script or a style that is written in it, or loads anything from another host.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'none'"],
        **{f"{kind}-src": ["'self'"] for kind in ("script", "style", "connect", "font")},
        "img-src": ["'self'", "data:"],
        "form-action": ["'self'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}

CSRF_FAILURE_VIEW = "conteur.dashboard.typed_text.refuse_old_page"
ROOT_URLCONF = "conteur.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel carries the checkout's templates/ inside the package.
_templates = PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_templates],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Served straight from the packages, so that there is no collectstatic step.
STATIC_URL = "static/"
STATICFILES_DIRS = [PACKAGE / "static"]
WHITENOISE_USE_FINDERS = True

if env.str("DATABASE_URL", default=""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": CONTEUR_HOME / "conteur.sqlite3"}
    }
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A deferred transaction that turns to writing fails at once as "locked", whatever the timeout.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Some builds would leave what is deleted readable in the file's free pages.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
    }
else:
    # Celery lets go of its connection after each task, and a new one costs more than most tasks.
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {
        "min_size": 1,
        "max_size": 40,
        "max_idle": 60,
        "timeout": 10,
    }

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", default="") or "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.1} if CELERY_BROKER_URL == "memory://" else {}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# With a limit, a pool of threads can sit idle for a second or two each time that it is reached.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
# The schedule is rebuilt at each start, so beat needs no file.
CELERY_BEAT_SCHEDULER = "conteur.beat:Scheduler"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# Seconds between two looks at what is due.
CONTEUR_TICK = env.float("CONTEUR_TICK", default=5)

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AXES_FAILURE_LIMIT = 8
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_TEMPLATE = "dashboard/locked_out.html"
AXES_ENABLE_ADMIN = False
AXES_DISABLE_ACCESS_LOG = True
PASSWORD_RESET_TIMEOUT = 3600
LOGIN_REDIRECT_URL = "admin:index"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
# A campaign's house rules, with long catalogues, are one form.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": env.str("CONTEUR_LOG_LEVEL", default="WARNING").upper()},
    "loggers": {
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        "kombu.connection": {"level": "ERROR"},
    },
}
