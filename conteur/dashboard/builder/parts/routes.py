from functools import partial

from conteur.dashboard.builder.games import Page
from conteur.dashboard.builder.parts import editing, kinds, overview

_GAME = "campaigns/<int:campaign>/game/"

PAGES: list[Page] = [(_GAME, overview.page, "game")]
for _single in kinds.SINGLES:
    PAGES += [(f"{_GAME}edit/{_single.kind}/", partial(editing.page, sort=_single), f"game_{_single.kind}")]
for _listed in kinds.LISTS:
    _view, _kind = partial(editing.page, sort=_listed), _listed.kind
    PAGES += [
        (f"{_GAME}add/{_kind}/", _view, f"game_add_{_kind}"),
        # An action's name, which is its key, may hold a slash.
        (f"{_GAME}edit/{_kind}/<path:key>/", _view, f"game_{_kind}"),
    ]
