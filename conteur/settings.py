"""The site's settings. What an operator may change comes from the environment: see docs/hosting.md."""

import django_stubs_ext

from conteur.base_settings import *  # noqa: F403
from conteur.base_settings import PACKAGE, env
from conteur.home import data_folder, secret_key

# Lets Django's classes take type arguments, as in ModelAdmin[Character].
django_stubs_ext.monkeypatch()

CONTEUR_HOME = data_folder()
SECRET_KEY = secret_key(CONTEUR_HOME)
DEBUG = env.bool("CONTEUR_DEBUG", default=False)
ALLOWED_HOSTS = env.list("CONTEUR_HOSTS", default=["127.0.0.1", "localhost", "[::1]"])

# Where players reach the site, with no final slash. Without it, reports carry no link.
CONTEUR_PUBLIC_URL = env.str("CONTEUR_PUBLIC_URL", default="").rstrip("/")

INSTALLED_APPS = [
    "conteur.dashboard.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "campaign",
    "combat",
    "forumsync",
    "referee",
    "conteur.chronicle",
    "conteur.dashboard",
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
        "init_command": "PRAGMA journal_mode=WAL",
    }

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", default="") or "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.1} if CELERY_BROKER_URL == "memory://" else {}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# Seconds between two looks at what is due.
CONTEUR_TICK = env.float("CONTEUR_TICK", default=5)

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
    "loggers": {"django.request": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
