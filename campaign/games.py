"""The games named in the settings, and their voices. Needs no database."""

import gettext
import inspect
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.module_loading import import_string

import rulesets
from rulesets.ruleset import AnyRuleset
from rulesets.voice import Voice

_CORE = Path(rulesets.__file__).parent


def games() -> dict[str, AnyRuleset]:
    return _load(tuple(settings.CONTEUR_RULESETS))


def voice_for(game: AnyRuleset | None, language: str, *, reveal: bool = False) -> Voice:
    """With no game, it knows only the sentences that all games share."""
    language = language.partition("-")[0]
    folder = _folder_of(type(game)) if game else _CORE
    return Voice(language, _catalogue(folder, language), game.reasons if game else (), reveal=reveal)


@cache
def _folder_of(game_type: type) -> Path:
    return Path(inspect.getfile(game_type)).parent


@cache
def _load(paths: tuple[str, ...]) -> dict[str, AnyRuleset]:
    return {game.key: game for game in (import_string(path)() for path in paths)}


@cache
def _catalogue(game_folder: Path, language: str) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    for locale in (game_folder / "locale", _CORE / "locale", *sorted(_CORE.glob("**/locale"))):
        chain.add_fallback(gettext.translation("django", locale, [language], fallback=True))
    return chain
