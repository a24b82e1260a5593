from django.apps import AppConfig


class UpkeepConfig(AppConfig):
    name = "conteur.upkeep"
