"""The game that a builder's page is about."""

from collections.abc import Callable

from django.http import Http404, HttpResponse
from django.urls import reverse

from campaign.models import Campaign
from rulesets.homebrew.sheet import Rules

# A route, its view and its name.
Page = tuple[str, Callable[..., HttpResponse], str]


def own_rules(campaign: Campaign) -> Rules:
    if not isinstance(rules := campaign.rules, Rules):
        raise Http404
    return rules


def overview(campaign: Campaign) -> str:
    return reverse("admin:game", args=[campaign.pk])
