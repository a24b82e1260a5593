from conteur.dashboard.builder.games import Page
from conteur.dashboard.builder.parts import overview

PAGES: list[Page] = [("campaigns/<int:campaign>/game/", overview.page, "game")]
