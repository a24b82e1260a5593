from conteur.dashboard.builder.editions import removing, renaming, uploading, versions
from conteur.dashboard.builder.games import Page

_GAME = "campaigns/<int:campaign>/game"

PAGES: list[Page] = [
    (f"{_GAME}/rename/<slug:kind>/<path:key>/", renaming.page, "game_rename"),
    (f"{_GAME}/remove/<slug:kind>/<path:key>/", removing.page, "game_remove"),
    (f"{_GAME}/versions/", versions.page, "game_versions"),
    (f"{_GAME}/versions/<int:number>/", versions.restore, "game_restore"),
    (f"{_GAME}/download/", versions.download, "game_download"),
    (f"{_GAME}/upload/", uploading.page, "game_upload"),
]
