from django.contrib import admin
from django.contrib.auth.models import Group

from campaign.models import Campaign
from conteur.dashboard.campaigns import settings
from conteur.dashboard.scoped import DeskAdmin
from conteur.dashboard.setup import starting

# A seat in a campaign is the only permission.
admin.site.unregister(Group)


@admin.register(Campaign)
class CampaignAdmin(DeskAdmin[Campaign]):
    page = settings.page
    add_page = starting.page
    list_display = ["name", "ruleset", "audience"]
