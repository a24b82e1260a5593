from django.apps import AppConfig
from django.contrib.admin import apps as admin


class DashboardConfig(AppConfig):
    name = "conteur.dashboard"
    default = True


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "conteur.dashboard.site.Dashboard"
