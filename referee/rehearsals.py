"""A campaign's rehearsal on a forum whose bot it may use. Only its latest is kept."""

from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext

from campaign.errors import NotAllowed
from campaign.models import Campaign
from forumsync.adoption import place_of
from forumsync.client import Engine, Lead, TopicAddress
from forumsync.engines import recognise_address, recognise_lead
from forumsync.messages import Block, Message, Style
from forumsync.models import Forum, Rehearsal
from forumsync.rehearsal import causes, lifecycle, steps
from referee.models import ForumAccess
from referee.quotas import require_not_suspended
from rulesets.orders.stage import Speaker
from rulesets.reading import Reader

# Those of reports, in any language. Some are in no charset but Unicode.
_SIGNS = "é è à ç ô ï œ É « » ’ … · × − → ≥ █ ░"


def sample(campaign: Campaign, forum: Forum) -> Message:
    """With all that a report may use, and nothing of the campaign's."""
    # A report links to this site, and some forums refuse a new member's links to other sites.
    link = f"{settings.CONTEUR_PUBLIC_URL}/" if settings.CONTEUR_PUBLIC_URL else forum.base_url
    with translation.override(campaign.language):
        blocks = (
            Block((gettext("Rehearsal · a sample report"),), Style.HEADING),
            Block(
                (
                    gettext(
                        "This is a test of the bot. Nothing in it is played. It can be deleted, "
                        "unless the forum has joined it to another post."
                    ),
                )
            ),
            Block((gettext("Accents and signs: %(signs)s") % {"signs": _SIGNS},)),
            Block((gettext("An order, quoted:"), gettext("!roll 1d20"))),
            Block((gettext("The sums"), gettext("Sample roll: 14 + 3 − 1 = 16")), Style.FOLDED),
            Block((gettext("This line is in bold."),), Style.STRONG),
            Block((gettext("a sample link"),), Style.SMALL, link),
        )
    return Message(blocks)


def start(access: ForumAccess, url: str, runs: Callable[[Campaign], bool]) -> Rehearsal:
    """In place of the one that `access` was loaded with. `runs` tells the GM's own campaigns.

    Raises NotAllowed or ForumError.
    """
    require_not_suspended(access.campaign)
    topic = _topic_on(access.forum, url)
    if isinstance(topic, TopicAddress) and not all(map(runs, _others_in(access, topic.id))):
        raise NotAllowed(causes.words_for(causes.Cause.TAKEN))
    with transaction.atomic():
        now = ForumAccess.objects.select_for_update().filter(pk=access.pk).first()
        if now is None or not now.holds:
            raise NotAllowed(
                gettext("Those who keep this forum on this site do not let your campaign use it.")
            )
        if now.rehearsal_id != access.rehearsal_id or (now.rehearsal and now.rehearsal.is_running):
            raise NotAllowed(gettext("A rehearsal has just been started on this forum."))
        if cause := causes.obstacle(now.forum):
            raise NotAllowed(causes.words_for(cause))
        lifecycle.forget(Rehearsal.objects.filter(access=now))
        now.rehearsal = lifecycle.start(
            now.forum, topic, sample(now.campaign, now.forum), now.campaign.language
        )
        now.save(update_fields=["rehearsal"])
        return now.rehearsal


def advance(rehearsal_id: int) -> None:
    if access := ForumAccess.objects.filter(rehearsal=rehearsal_id).first():
        game = steps.Game(
            partial(holds_order, access.campaign), lambda topic: _others_in(access, topic).exists()
        )
        steps.advance(rehearsal_id, game)


def holds_order(campaign: Campaign, text: str) -> bool:
    """Even one that would be refused, since the bot would answer it."""
    said = Reader(campaign.game, campaign.rules, None).read(text, Speaker(gm=True))
    return bool(said.orders or said.refusals)


def _others_in(access: ForumAccess, topic_id: int) -> QuerySet[Campaign]:
    played = {
        "campaign_threads__thread__forum": access.forum_id,
        "campaign_threads__thread__topic_id": topic_id,
    }
    return Campaign.objects.filter(**played).exclude(pk=access.campaign_id)


def _topic_on(forum: Forum, url: str) -> TopicAddress | Lead:
    """The forum is not asked here: a worker follows a post's address."""
    if found := recognise_lead(url):
        engine, lead = found
        _require_on(forum, engine, lead.base_url)
        return TopicAddress(lead.base_url, lead.topic_id) if lead.topic_id else lead
    engine, topic = recognise_address(url)
    _require_on(forum, engine, topic.base_url)
    return topic


def _require_on(forum: Forum, engine: Engine, base_url: str) -> None:
    if engine.name != forum.engine or place_of(base_url) != place_of(forum.base_url):
        raise NotAllowed(gettext("This topic is not on %(forum)s.") % {"forum": forum.base_url})
