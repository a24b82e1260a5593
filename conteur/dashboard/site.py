"""The admin site: Django's own, with our home page and theme."""

from django.contrib import admin


class Dashboard(admin.AdminSite):
    site_title = site_header = "Conteur"
    site_url = None
    enable_nav_sidebar = False
