"""A story day on any page, in the campaign's own calendar if it has one."""

from django import template
from django.utils.translation import gettext

from campaign.models import Campaign

register = template.Library()


@register.filter
def story_day(campaign: Campaign, day: int) -> str:
    return campaign.date_of(day) or gettext("Day %(day)s") % {"day": day}


@register.filter
def story_date(campaign: Campaign, day: int) -> str:
    return campaign.date_of(day)
