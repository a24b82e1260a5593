"""Which topics a campaign is played in, and from which post."""

from django.utils import timezone
from django.utils.translation import gettext

from campaign.errors import NotAllowed
from campaign.models import Campaign, Clock
from forumsync import checks
from forumsync.adoption import adopt_topic, follow_lead, known_forum, look_at, thread_at
from forumsync.engines import UNKNOWN, recognise_address, recognise_lead
from forumsync.errors import ForumError, Trouble
from forumsync.inbound import sections
from forumsync.manual import by_hand
from forumsync.models import FoundTopic, Thread
from referee import deleting, fights, forum_access, quotas
from referee.forum_access import Keeps
from referee.models import CampaignThread, Watch
from referee.unit_of_work import unit_of_work

# A campaign has at most one thread with each of these.
_SOLE_ROLES = ("takes_asides", "takes_nights")


def adopt(
    campaign: Campaign, url: str, keeps: Keeps, *, followed: bool = True, look: bool = False
) -> CampaignThread:
    """Like the others that take an address, it may raise ForumError.

    With `look`, the address is of no known shape, and the bot asks its page which topic it is.
    """
    if look:
        site = recognise_address(url, UNKNOWN.name)[1].base_url
        url, engine_name = look_at(url, may_visit=_leave(campaign, site, keeps, followed)["may_visit"])
    else:
        url, engine_name = _plain_address(campaign, url, keeps, followed), ""
    return _adopt(campaign, url, engine_name, keeps, followed)


def _adopt(campaign: Campaign, url: str, engine_name: str, keeps: Keeps, followed: bool) -> CampaignThread:
    with forum_access.asking(campaign, url):
        campaign_thread = _seat(campaign, adopt_topic(url, engine_name), keeps, followed)
        forum = campaign_thread.thread.forum
        # During the set-up, a forum that was first tried by hand goes back to the bot.
        if not followed and forum.reads_by_hand and forum_access.has_to_itself(campaign, forum):
            _hand_to_the_bot(campaign_thread)
        return campaign_thread


def adopt_by_hand(
    campaign: Campaign, title: str, url: str, keeps: Keeps, *, followed: bool = True
) -> CampaignThread:
    """It needs nobody's leave, since it uses no bot."""
    with forum_access.asking(campaign):
        if not url.strip():
            return _seat(campaign, by_hand.new_thread(title), keeps, followed)
        forum, address, topic_id = by_hand.locate(url)
        if forum.bot_reads and forum_access.has_to_itself(campaign, forum):
            checks.leave_to_the_gm(forum)
        kept_apart = Thread.objects.filter(
            campaign_thread__campaign=campaign, forum__base_url="", url=address
        )
        if thread := kept_apart.first():
            return _seat(campaign, thread, keeps, followed)
        if forum.bot_reads or not forum_access.is_open_to(campaign, forum, keeps):
            same = thread_at(address, topic_id, forum)
            _make_way(campaign, CampaignThread.objects.filter(thread=same).first() if same else None)
            # Among the topics that have no forum, where no bot and no other GM's settings reach it.
            thread = by_hand.new_thread(title)
            thread.store(url=address)
        else:
            thread = by_hand.new_thread(title, url)
        return _seat(campaign, thread, keeps, followed)


def switch_to_the_bot(campaign_thread: CampaignThread, keeps: Keeps) -> CampaignThread:
    """For a topic that is being set up by hand. Another row may take its place."""
    campaign, thread = campaign_thread.campaign, campaign_thread.thread
    url = _plain_address(campaign, thread.url, keeps, followed=False)
    with forum_access.asking(campaign, url):
        if not thread.forum.engine:  # Or it would be found again, under a forum that no bot reads.
            thread.store(url="", topic_id=None)
        adopted = _adopt(campaign, url, "", keeps, followed=False)
        if not adopted.thread.forum.bot_reads:
            raise NotAllowed(
                gettext("This forum is read by hand for other games too. That is changed in its settings.")
            )
        if adopted != campaign_thread:
            deleting.remove_thread(campaign_thread)
        return adopted


def adopt_found(found: FoundTopic, keeps: Keeps, *, from_the_start: bool) -> CampaignThread:
    campaign = found.section.watch.campaign
    with forum_access.asking(campaign):
        is_new = not campaign.campaign_threads.filter(
            thread__forum=found.section.forum, thread__topic_id=found.topic_id
        ).exists()
        campaign_thread = _seat(campaign, sections.adopt(found), keeps, True)
        if from_the_start and is_new:
            campaign_thread.thread.store(starts_after=0)
        return campaign_thread


def watch(campaign: Campaign, url: str, keeps: Keeps) -> Watch:
    with forum_access.asking(campaign):
        section = sections.watch(url)
        forum_access.require(campaign, section.forum, keeps)
        found, created = Watch.objects.get_or_create(section=section, defaults={"campaign": campaign})
        if created:
            quotas.require_within_quota(campaign)
        if found.campaign_id != campaign.pk:
            raise NotAllowed(gettext("Another campaign already watches this sub-forum."))
        return found


def set_options(campaign_thread: CampaignThread, **options: bool | Clock | None) -> None:
    """A role that only one thread can have is taken from the others."""
    with unit_of_work(campaign_thread.campaign):
        for role in _SOLE_ROLES:
            if options.get(role):
                campaign_thread.campaign.campaign_threads.update(**{role: False})
        campaign_thread.campaign.campaign_threads.filter(pk=campaign_thread.pk).update(**options)
        campaign_thread.refresh_from_db()


def start_after(campaign_thread: CampaignThread, post_id: int) -> None:
    """Later posts are played at the next read. None is ever played twice."""
    with unit_of_work(campaign_thread.campaign):
        campaign_thread.thread.store(starts_after=post_id, next_read_at=timezone.now())


def stop_following(campaign_thread: CampaignThread) -> None:
    with unit_of_work(campaign_thread.campaign):
        campaign_thread.refresh_from_db(fields=["followed"])
        if campaign_thread.followed:
            fights.require_free(campaign_thread)
            set_options(campaign_thread, followed=False)


def follow(campaign_thread: CampaignThread, keeps: Keeps, *, catch_up: bool) -> None:
    """Without `catch_up`, what was posted meanwhile is kept, but not played."""
    with forum_access.asking(campaign_thread.campaign):
        forum_access.require(campaign_thread.campaign, campaign_thread.thread.forum, keeps)
        if campaign_thread.campaign.campaign_threads.filter(pk=campaign_thread.pk, followed=False).update(
            followed=True
        ):
            quotas.require_within_quota(campaign_thread.campaign)
            campaign_thread.thread.store(next_read_at=timezone.now())
            if not catch_up and campaign_thread.thread.forum.bot_reads:
                campaign_thread.thread.store(starts_after=None)
        campaign_thread.followed = True


def _plain_address(campaign: Campaign, url: str, keeps: Keeps, followed: bool) -> str:
    """The forum may have to be asked, which its bot does only for a campaign that may use it."""
    if (found := recognise_lead(url)) is None:
        return url
    engine, lead = found
    return follow_lead(engine, lead, **_leave(campaign, lead.base_url, keeps, followed))


def _leave(campaign: Campaign, base_url: str, keeps: Keeps, followed: bool) -> dict[str, bool]:
    may_visit, may_log_in = True, False
    if forum := known_forum(base_url):
        with unit_of_work(campaign):
            may_log_in = forum_access.is_open_to(campaign, forum, keeps)
            if forum.reads_by_hand:
                may_visit = not followed and forum_access.has_to_itself(campaign, forum)
    return {"may_visit": may_visit, "may_log_in": may_log_in}


def _hand_to_the_bot(campaign_thread: CampaignThread) -> None:
    """The samples give way to the topic's real posts, of which none is played either."""
    thread = campaign_thread.thread
    thread.forum.store(reads_by_hand=False, posts_by_hand=False)
    if deleting.is_unplayed(campaign_thread):
        thread.posts.filter(page_offset=None).delete()
    thread.store(starts_after=None, last_read_at=None, next_read_at=timezone.now())


def _make_way(campaign: Campaign, twin: CampaignThread | None) -> None:
    """A topic that is in two threads would be played twice."""
    if twin:
        _require_own(campaign, twin)
        if twin.followed or not deleting.is_unplayed(twin):
            raise ForumError(Trouble.NOT_BY_HAND)
        deleting.remove_thread(twin)


def _require_own(campaign: Campaign, campaign_thread: CampaignThread) -> None:
    if campaign_thread.campaign_id != campaign.pk:
        raise NotAllowed(gettext("This topic already belongs to another campaign."))


def _seat(campaign: Campaign, thread: Thread, keeps: Keeps, followed: bool) -> CampaignThread:
    forum_access.require(campaign, thread.forum, keeps)
    defaults = {"campaign": campaign, "followed": followed}
    campaign_thread, created = CampaignThread.objects.get_or_create(thread=thread, defaults=defaults)
    _require_own(campaign, campaign_thread)
    if created:
        quotas.require_within_quota(campaign)
    if created and thread.last_read_at:
        # It was a deleted campaign's, and what has been posted since is not for this one.
        start = None if thread.forum.bot_reads else thread.last_post_id()
        thread.store(starts_after=start, next_read_at=timezone.now())
    return campaign_thread
