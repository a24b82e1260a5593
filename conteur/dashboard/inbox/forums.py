"""Forums in trouble, posts to settle, topics to adopt."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from textwrap import shorten

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from combat.models import Encounter
from conteur.access import keeps
from conteur.chronicle.links import on_the_web
from conteur.dashboard.actions import ActionForm, ActionPage, page_of
from conteur.dashboard.forums import picking
from conteur.dashboard.forums.barriers import TURNED_AWAY, SectionPassword, by_hand_button
from conteur.dashboard.forums.bot_account import BotAccount
from conteur.dashboard.forums.obstacles import FAILURES_WORTH_TELLING, next_try
from conteur.dashboard.forums.outbox import decisions, outlook, remedies, reply_to_copy
from conteur.dashboard.forums.settings import resume_button
from conteur.dashboard.forums.threads import read_button
from conteur.dashboard.inbox.item import Campaigns, Item, oldest
from forumsync.errors import Trouble, describe
from forumsync.inbound import sections, skipping
from forumsync.messages import as_text
from forumsync.models import Forum, OutgoingPost, SkippedPage, Thread
from forumsync.models.forum import LACKS_PASSWORD
from forumsync.outbound.references import unsigned
from referee import campaign_threads, moved_threads
from referee.models import CampaignThread, FightThread
from rulesets import storage

EXCERPT = 200
_ASK_ITS_KEEPER = _("The GM who set this forum up, or the site's host, can mend it.")


def _forums_of(campaigns: Campaigns) -> QuerySet[Forum]:
    used = CampaignThread.objects.filter(campaign__in=campaigns, followed=True).values("thread__forum")
    return Forum.objects.filter(pk__in=used)


def missing_passwords(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    for forum in oldest(_forums_of(campaigns).filter(LACKS_PASSWORD)):
        mine = keeps(action_page.user, forum)
        why = gettext(
            "It does not come with an imported campaign, and is forgotten if the forum's address changes. "
            "The bot's posts wait for it. To copy them yourself instead, clear the user name."
        )
        yield Item(
            f"password-{forum.pk}",
            None,
            gettext("The bot's password is needed for %(forum)s") % {"forum": forum.name},
            [why] if mine else [why, str(_ASK_ITS_KEEPER)],
            [BotAccount(action_page, forum)] if mine else [],
            urgent=True,
        )


def stopped_forums(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    for forum in oldest(_forums_of(campaigns).filter(Q(paused=True) | Q(posting_paused=True))):
        if forum.lacks_password:  # Its own item comes first: resuming would send nothing.
            continue
        mine = keeps(action_page.user, forum)
        title = (
            gettext("The bot has stopped on %(forum)s")
            if forum.paused
            else gettext("Posting is paused on %(forum)s")
        )
        after_a_move = gettext(
            "If this site was restored or imported, stop the other copy first. No report is posted twice."
        )
        yield Item(
            f"forum-{forum.pk}-{forum.trouble}",
            None,
            title % {"forum": forum.name},
            [
                *filter(None, [forum.trouble_text, "" if forum.paused else after_a_move]),
                *([] if mine else [str(_ASK_ITS_KEEPER)]),
            ],
            _ways_out(action_page, forum) if mine else [],
            [(gettext("The forum's settings"), page_of(forum))] if mine else [],
            urgent=forum.paused,
        )


def _ways_out(action_page: ActionPage, forum: Forum) -> list[ActionForm]:
    resume = resume_button(action_page, forum)
    if forum.bot_reads and forum.trouble in TURNED_AWAY:
        return [resume, by_hand_button(action_page, forum)]
    if forum.has_account and forum.trouble == Trouble.PASSWORD_EXPIRED:
        return [BotAccount(action_page, forum), resume]
    return [resume]


def unread_threads(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    fought_in = FightThread.objects.filter(encounter__status=Encounter.Status.RUNNING).values("table")
    troubled = Q(thread__failures__gte=FAILURES_WORTH_TELLING) | Q(thread__locked=True, pk__in=fought_in)
    followed = CampaignThread.objects.filter(
        campaign__in=campaigns, followed=True, thread__forum__paused=False
    ).select_related("campaign", "thread__forum")
    read_by_the_bot = followed.filter(thread__forum__reads_by_hand=False).exclude(thread__forum__engine="")
    for campaign_thread in oldest(read_by_the_bot.exclude(thread__unreadable_page=None)):
        yield _unreadable_page(action_page, campaign_thread, campaign_thread.thread.unreadable_page or 0)
    last_pages = SkippedPage.objects.filter(before_post=None, thread__campaign_thread__in=read_by_the_bot)
    # Until the next read, nothing tells whether the topic goes on.
    last_pages = last_pages.filter(thread__trouble__in=("", Trouble.ENDS_UNREAD))
    for page in oldest(last_pages.select_related("thread__campaign_thread__campaign")):
        yield Item(
            f"thread-{page.thread.campaign_thread.pk}-{Trouble.ENDS_UNREAD}",
            page.thread.campaign_thread.campaign,
            gettext("The bot cannot follow “%(thread)s”") % {"thread": page.thread.campaign_thread},
            [describe(Trouble.ENDS_UNREAD)],
            links=[_link_to_page(page.thread, page.offset)],
        )
    for campaign_thread in oldest(read_by_the_bot.filter(thread__trouble=Trouble.SECTION_PASSWORD)):
        yield _password_needed(action_page, campaign_thread)
    others = followed.filter(troubled, thread__unreadable_page=None)
    told = (Trouble.ENDS_UNREAD, Trouble.SECTION_PASSWORD)
    for campaign_thread in oldest(others.exclude(thread__trouble__in=told)):
        if moved_threads.is_gone(campaign_thread) and moved_threads.destination(campaign_thread):
            continue  # It was merged, and has an item of its own.
        yield Item(
            f"thread-{campaign_thread.pk}-{campaign_thread.thread.trouble}",
            campaign_thread.campaign,
            gettext("The bot cannot follow “%(thread)s”") % {"thread": campaign_thread},
            _why_unread(campaign_thread),
            [
                *filter(None, [picking.button_if_lost(action_page, campaign_thread)]),
                read_button(action_page, campaign_thread),
            ],
            [(gettext("Open the thread's page"), page_of(campaign_thread))],
        )


def _password_needed(action_page: ActionPage, campaign_thread: CampaignThread) -> Item:
    thread = campaign_thread.thread
    mine = keeps(action_page.user, thread.forum)
    why = gettext(
        "Its sub-forum has a password of its own, which the bot does not have, or which has changed."
    )
    return Item(
        f"thread-{campaign_thread.pk}-{thread.trouble}",
        campaign_thread.campaign,
        gettext("The bot cannot follow “%(thread)s”") % {"thread": campaign_thread},
        [why] if mine else [why, str(_ASK_ITS_KEEPER)],
        [SectionPassword(action_page, thread)] if mine else [],
        urgent=True,
    )


def _why_unread(campaign_thread: CampaignThread) -> list[str]:
    thread = campaign_thread.thread
    if thread.locked:
        return [gettext("The topic is locked, so the bot no longer reads it. Unlock it, then have it read.")]
    lines = [thread.trouble_text, next_try(thread.next_read_at, campaign_thread.campaign.zone)]
    if moved_threads.is_gone(campaign_thread) and thread.last_read_at:
        merged = gettext(
            "If it was merged into a topic that the bot does not follow, "
            "follow that one: nothing is played twice."
        )
        lines.insert(1, merged)
    return lines


def _unreadable_page(action_page: ActionPage, campaign_thread: CampaignThread, offset: int) -> Item:
    thread = campaign_thread.thread
    names = {"thread": campaign_thread, "number": skipping.page_number(thread, offset)}
    skip = action_page.press(
        f"skip-{campaign_thread.pk}-{offset}",
        gettext("Go past page %(number)d") % names,
        partial(skipping.skip_page, thread, offset),
        gettext("The bot will go on from the next page."),
    )
    return Item(
        f"page-{campaign_thread.pk}-{offset}",
        campaign_thread.campaign,
        gettext("The bot cannot read page %(number)d of “%(thread)s”") % names,
        [
            describe(thread.trouble, thread.trouble_detail if thread.trouble == Trouble.BROKEN_POST else ""),
            gettext(
                "Nothing further is read until you shorten or delete the post at fault, or go past the page."
            ),
            gettext(
                "If you go past it, its posts are not played: ask the players to post their orders again "
                "on a later page. Those that were read before still count."
            ),
        ],
        [read_button(action_page, campaign_thread), skip],
        [_link_to_page(thread, offset)],
        urgent=True,
    )


def _link_to_page(thread: Thread, offset: int) -> tuple[str, str]:
    label = gettext("Open page %(number)d") % {"number": skipping.page_number(thread, offset)}
    return label, on_the_web(skipping.page_address(thread, offset))


def unsent_posts(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    failing = Q(~Q(trouble=""), failures__gte=FAILURES_WORTH_TELLING) | Q(trouble=Trouble.HOURLY_CAP)
    stuck = Q(status__in=OutgoingPost.WAITING_FOR_GM) | Q(failing, status__in=OutgoingPost.IN_PROGRESS)
    posts = OutgoingPost.objects.filter(stuck, thread__campaign_thread__campaign__in=campaigns)
    for post in oldest(posts.select_related("thread__forum", "thread__campaign_thread__campaign")):
        by_hand = post.status == OutgoingPost.Status.BY_HAND
        title = (
            gettext("A post to copy into “%(thread)s”")
            if by_hand
            else gettext("A post is held up for “%(thread)s”")
        )
        yield Item(
            f"post-{post.pk}-{post.status}",
            post.thread.campaign_thread.campaign,
            title % {"thread": post.thread},
            _about(post),
            decisions(action_page, post),
            [
                (gettext("Open the topic"), on_the_web(post.thread.url)),
                (gettext("Read it, or copy it in another form"), reverse("admin:post", args=[post.pk])),
                *remedies(action_page, post),
            ],
            template="copy" if by_hand else "",
            more={"reply": reply_to_copy(post) if by_hand else None},
        )


def _about(post: OutgoingPost) -> list[str]:
    lines = []
    with suppress(*storage.UNREADABLE):
        words = " ".join(as_text(unsigned(post.message)).split())
        lines.append(gettext("It says: “%(words)s”") % {"words": shorten(words, EXCERPT, placeholder="…")})
    if post.status != OutgoingPost.Status.BY_HAND:
        reference = gettext("Its reference: %(reference)s") % {"reference": post.reference}
        lines += filter(None, [post.trouble_text, outlook(post), reference])
    if post.is_answer:
        lines.append(gettext("It only answers players. If you drop it, what their orders did stays done."))
    return lines


def new_topics(action_page: ActionPage, campaigns: Campaigns) -> Iterator[Item]:
    offered = sections.offered_topics().filter(section__watch__campaign__in=campaigns)
    for found in oldest(offered.select_related("section__watch__campaign")):
        adopt = partial(campaign_threads.adopt_found, found, partial(keeps, action_page.user))
        yield Item(
            f"topic-{found.pk}",
            found.section.watch.campaign,
            gettext("A new topic: %(title)s") % {"title": found},
            actions=[
                action_page.press(
                    f"adopt-all-{found.pk}",
                    gettext("Play it from its first post"),
                    partial(adopt, from_the_start=True),
                    ActionForm.done,
                ),
                action_page.press(
                    f"adopt-{found.pk}",
                    gettext("Follow it from now on"),
                    partial(adopt, from_the_start=False),
                    ActionForm.done,
                ),
                action_page.press(
                    f"dismiss-{found.pk}", gettext("Ignore it"), partial(sections.dismiss, found)
                ),
            ],
            links=[(gettext("Open the topic"), on_the_web(found.url))],
        )
