from django.urls import include, path

from conteur.chronicle import views
from conteur.chronicle.archive import archive
from conteur.chronicle.feed import feed

app_name = "chronicle"

_campaign = [
    path("", views.story, name="story"),
    path("fights/", views.fights, name="fights"),
    path("fights/<int:pk>/", views.fight, name="fight"),
    path("fights/<int:pk>/record.json", views.record, name="record"),
    path("characters/", views.characters, name="characters"),
    path("characters/<int:pk>/", views.character, name="character"),
    path("rules/", views.rules, name="rules"),
    path("rules/game.toml", views.game_file, name="game_file"),
    path("feed.atom", feed, name="feed"),
    path("archive.html", archive, name="archive"),
]
urlpatterns = [
    path("", views.home, name="home"),
    path("c/<slug:key>/", include(_campaign)),
    path("dice/<slug:token>/", views.dice, name="dice"),
    path("dice/<slug:token>/record.json", views.dice_record, name="dice_record"),
]
