"""The settings that need no data folder. `conteur inspect` runs on these alone."""

from pathlib import Path

import environ

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent

USE_TZ = True
TIME_ZONE = env.str("CONTEUR_TIME_ZONE", default="Europe/Paris")
LANGUAGE_CODE = "fr"
LANGUAGES = [("fr", "Français"), ("en", "English")]
LOCALE_PATHS = [
    *sorted(PACKAGE.rglob("locale")),
    *(PACKAGE.parent / app / "locale" for app in ("campaign", "combat", "forumsync", "referee")),
]

# The games, each as the dotted path of its Ruleset class.
CONTEUR_RULESETS = [
    "rulesets.tiers_age.TiersAge",
    "rulesets.telvalto.Telvalto",
    "rulesets.homebrew.Homebrew",
    *env.list("CONTEUR_EXTRA_RULESETS", default=[]),
]

# Whether a forum may live at a loopback or private address.
CONTEUR_ALLOW_PRIVATE_FORUMS = env.bool("CONTEUR_ALLOW_PRIVATE_FORUMS", default=False)
