from conteur.dashboard.builder.games import Page
from conteur.dashboard.builder.trials import starting, trial

PAGES: list[Page] = [
    ("campaigns/<int:campaign>/game/start/", starting.page, "game_start"),
    ("campaigns/<int:campaign>/game/trial/", trial.page, "game_trial"),
]
