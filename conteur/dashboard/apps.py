from django.apps import AppConfig


class DashboardConfig(AppConfig):
    name = "conteur.dashboard"
