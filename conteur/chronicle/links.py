"""Where a campaign's pages are, and what each kind of page may link to."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from campaign.models import Campaign, Character, Entry
from combat.models import Encounter


def key_of(campaign: Campaign) -> str:
    """What names the campaign in its addresses. It is a secret only for a campaign with a private link."""
    return campaign.link_token if campaign.audience == Campaign.Audience.LINK else str(campaign.pk)


def address(campaign: Campaign) -> str:
    """The path of its chronicle."""
    return reverse("chronicle:story", args=[key_of(campaign)])


def site_origin(request: HttpRequest) -> str:
    return settings.CONTEUR_PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")


def on_the_web(url: str) -> str:
    """A forum's link, or nothing if it could run a script."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    return url if parts.scheme in ("http", "https") and parts.netloc else ""


def has_a_page(character: Character) -> bool:
    return not (character.hidden or character.extra)


class NoLinks:
    """For the dice page, which leads nowhere else on the site."""

    def fight(self, encounter: Encounter) -> str:
        return ""

    def character(self, character: Character) -> str:
        return ""

    def in_fight(self, encounter: Encounter, entry: Entry) -> str:
        page = self.fight(encounter).partition("#")[0]
        return f"{page}?at={entry.pk}#played-{entry.pk}" if page else f"#played-{entry.pk}"


class Anchors(NoLinks):
    """For the archive, which is one page."""

    def fight(self, encounter: Encounter) -> str:
        return f"#fight-{encounter.pk}"

    def character(self, character: Character) -> str:
        return f"#character-{character.pk}" if has_a_page(character) else ""


class SiteLinks(NoLinks):
    def __init__(self, campaign: Campaign, origin: str = "") -> None:
        self._key, self._origin = key_of(campaign), origin

    def page(self, name: str, *arguments: int) -> str:
        return self._origin + reverse(f"chronicle:{name}", args=[self._key, *arguments])

    def fight(self, encounter: Encounter) -> str:
        return self.page("fight", encounter.pk)

    def character(self, character: Character) -> str:
        return self.page("character", character.pk) if has_a_page(character) else ""

    def entry(self, entry: Entry) -> str:
        return f"{self.page('story')}?after={entry.day}-{entry.pk - 1}#entry-{entry.pk}"
