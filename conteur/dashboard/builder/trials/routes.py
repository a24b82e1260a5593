from conteur.dashboard.builder.games import Page

PAGES: list[Page] = []
