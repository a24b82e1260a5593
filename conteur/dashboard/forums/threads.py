"""A thread's page, and adopting one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from campaign.models import Campaign
from conteur.access import keeps
from conteur.dashboard.actions import ActionForm, ActionPage, RowForm, page_of
from conteur.dashboard.forums import picking, rehearsal
from conteur.dashboard.forums.corrections import corrections_of
from conteur.dashboard.forums.erasing import FindAuthor
from conteur.dashboard.forums.outbox import decisions, reply_to_copy
from conteur.dashboard.forums.pasting import bringing
from conteur.forms import number_in, offer
from forumsync.engines import UNKNOWN, recognise_address
from forumsync.errors import ForumError, Trouble
from forumsync.forum_dice import forum_roll, members_words
from forumsync.inbound import moved
from forumsync.manual import by_hand
from forumsync.models import OutgoingPost
from referee import campaign_threads, deleting, processing
from referee.forum_access import AccessNeeded
from referee.models import CampaignThread, ForumAccess
from referee.quotas import is_suspended
from rulesets.orders.lines import certain_order_lines

POSTS_SHOWN = 15
COPIES_SHOWN = 5
# Of one post.
CHARACTERS_SHOWN, LINES_SHOWN, ORDERS_SHOWN = 400, 8, 10


class Adopt(ActionForm):
    label = _("Follow this topic")
    done = ""
    main = True
    url = forms.CharField(
        label=_("The topic's address"),
        help_text=_("Open the topic on its forum, and copy its address."),
        widget=forms.TextInput({"inputmode": "url"}),
        max_length=2000,
    )
    # The address that was just refused. Sent again, it has the bot look at its page.
    unknown = forms.CharField(required=False, widget=forms.HiddenInput)
    followed = True

    def __init__(self, action_page: ActionPage, campaign: Campaign, name: str = "adopt") -> None:
        super().__init__(action_page, name)
        self.campaign, self.keeps = campaign, partial(keeps, action_page.user)
        self.then: Callable[[CampaignThread], str] = page_of
        wanted = campaign.forum_accesses.exclude(wanted_url="")
        self.initial["url"] = wanted.values_list("wanted_url", flat=True).last()

    def carry_out(self) -> str:
        url = self.cleaned_data["url"]
        look = url == self.cleaned_data["unknown"]
        try:
            adopted = campaign_threads.adopt(
                self.campaign, url, self.keeps, followed=self.followed, look=look
            )
            return self.then(adopted)
        except ForumError as refusal:
            if refusal.code is Trouble.BAD_ADDRESS and not look and self._offer_to_look(url):
                raise NotAllowed(
                    gettext(
                        "Conteur does not know this kind of address yet. "
                        "If it is your topic's, press “Let the bot look at this page”."
                    )
                ) from None
            raise
        except AccessNeeded as asked:  # No refusal: the request is made.
            messages.info(self.action_page.request, str(asked))
            return ""

    def _offer_to_look(self, url: str) -> bool:
        with suppress(ForumError):
            recognise_address(url, UNKNOWN.name)
            self.data = cast(QueryDict, self.data).copy()
            self.data[self.add_prefix("unknown")] = url
            self.label = _("Let the bot look at this page")
            return True
        return False


class AdoptByHand(Adopt):
    label = _("Play this topic by hand")
    main = False
    title = forms.CharField(label=_("The topic's title"), max_length=300)
    url = forms.CharField(label=_("Its address, if it has one"), required=False, max_length=2000)
    unknown = None  # type: ignore[assignment]  # Django's way to drop a field.
    field_order = ["title"]

    def __init__(self, action_page: ActionPage, campaign: Campaign) -> None:
        super().__init__(action_page, campaign, "by-hand")

    def carry_out(self) -> str:
        return self.then(
            campaign_threads.adopt_by_hand(
                self.campaign, keeps=self.keeps, followed=self.followed, **self.cleaned_data
            )
        )


class ThreadOptions(RowForm):
    columns = ("without_consequence", "takes_asides", "takes_nights")

    def __init__(self, action_page: ActionPage, campaign_thread: CampaignThread) -> None:
        clocks = campaign_thread.campaign.clocks.filter(is_main=False)
        columns = (*self.columns, *["clock"] * clocks.exists(), "outside_time")
        super().__init__(action_page, "options", campaign_thread, columns)
        self.campaign_thread = campaign_thread
        if "clock" in columns:
            offer(self, "clock", clocks)

    def carry_out(self) -> None:
        campaign_threads.set_options(self.campaign_thread, **self.changes())


def new_page(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    action_page = ActionPage(request)
    return action_page.show(
        "forums/adopt", gettext("New thread"), campaign=campaign, **adopting(action_page, campaign)
    )


def adopting(action_page: ActionPage, campaign: Campaign) -> dict[str, Any]:
    """The context of `adopt_forms.html`."""
    return {
        "adopt": Adopt(action_page, campaign),
        "by_hand": AdoptByHand(action_page, campaign),
        "asked": list(
            campaign.forum_accesses.filter(status=ForumAccess.Status.ASKED).select_related("forum")
        ),
    }


def remove_button(
    action_page: ActionPage, campaign_thread: CampaignThread, then: str = ""
) -> ActionForm | None:
    def remove() -> str:
        deleting.remove_thread(campaign_thread)
        return then

    if not deleting.is_unplayed(campaign_thread):
        return None
    done = gettext("“%(thread)s” is no longer in the campaign.") % {"thread": campaign_thread}
    return action_page.press(
        f"remove-thread-{campaign_thread.pk}", gettext("Remove this topic"), remove, done
    )


def page(request: HttpRequest, campaign_thread: CampaignThread) -> HttpResponse:
    action_page, thread = ActionPage(request), campaign_thread.thread
    by_hand = campaign_thread.followed and not thread.forum.bot_reads
    outgoing = thread.outgoing_posts.exclude(status=OutgoingPost.Status.CANCELLED)
    return action_page.show(
        "forums/thread",
        campaign_thread,
        campaign_thread=campaign_thread,
        thread=thread,
        campaign=campaign_thread.campaign,
        keeps=keeps(request.user, thread.forum),
        rehearsal=rehearsal.address_for(request.user, thread.forum, campaign_thread.campaign),
        fight=campaign_thread.running_fight,
        buttons=_buttons(action_page, campaign_thread),
        pick=picking.button_if_lost(action_page, campaign_thread),
        options=ThreadOptions(action_page, campaign_thread),
        remove=remove_button(
            action_page, campaign_thread, reverse("admin:referee_campaignthread_changelist")
        ),
        posts=latest_posts(action_page, campaign_thread),
        find_author=FindAuthor(action_page, campaign_thread),
        outgoing=outgoing.order_by("-batch", "-part")[:POSTS_SHOWN],
        to_copy=[
            {"post": post, "reply": reply_to_copy(post), "buttons": decisions(action_page, post)}
            for post in outgoing.filter(status=OutgoingPost.Status.BY_HAND)[:COPIES_SHOWN]
        ],
        **(bringing(action_page, campaign_thread) if by_hand else {}),
    )


def latest_posts(action_page: ActionPage, campaign_thread: CampaignThread) -> list[dict[str, Any]]:
    """The newest first. One from before the thread's start can become its start."""
    start, rows = campaign_thread.thread.starts_after, []
    posts = (
        campaign_thread.thread.posts.filter(from_bot=False, erased=False)
        .order_by("-remote_id")
        .prefetch_related("versions")
    )
    if before := number_in(action_page.request.GET.get("before")):
        posts = posts.filter(remote_id__lt=before)
    fight = campaign_thread.running_fight
    round_ = fight.current_round if fight else None
    posts = posts[:POSTS_SHOWN]
    brought = set(moved.brought_into(campaign_thread.thread).filter(pk__in=[each.pk for each in posts]))
    for post in posts:
        versions = list(post.versions.all())
        row: dict[str, Any] = {
            "post": post,
            "version": versions[-1],
            "edited": len(versions) > 1,
            "former": versions[-2].text if len(versions) > 1 else "",
            "lines": _excerpt(versions[-1].text),
            "moved": post in brought and campaign_thread.thread.forum.engine,
            "is_a_roll": forum_roll(versions[-1].text),
        }
        if not campaign_thread.thread.forum.bot_reads and not versions[-1].deleted:
            row["fix"] = corrections_of(action_page, campaign_thread, post, round_)
        if (
            start is not None
            and post.remote_id <= start
            and campaign_thread.order_lines(members_words(versions[-1].text))
        ):
            starting = partial(campaign_threads.start_after, campaign_thread, post.remote_id - 1)
            row["start"] = action_page.press(
                f"start-{post.pk}", gettext("Play from this post on"), starting, ActionForm.done
            )
        rows.append(row)
    if len(rows) == POSTS_SHOWN:
        rows[-1]["last"] = True
    return rows


def _excerpt(text: str) -> list[tuple[str, str, str]]:
    """The first lines, then any later order. Each is split in three: before its order, the order, after."""
    orders = certain_order_lines(members_words(text))[:ORDERS_SHOWN]
    # Cut first: `Truncator` takes quadratic time on a run of accents.
    lines = Truncator(text[: 2 * CHARACTERS_SHOWN]).chars(CHARACTERS_SHOWN).splitlines()
    if len(lines) > LINES_SHOWN:
        lines[LINES_SHOWN:] = ["…"]
    shown = []
    for line in lines:
        if order := max((each for each in orders if each in line), key=len, default=""):
            orders.remove(order)
        shown.append(line.partition(order) if order else (line, "", ""))
    return shown + [("", order[:CHARACTERS_SHOWN], "") for order in orders]


def _buttons(action_page: ActionPage, campaign_thread: CampaignThread) -> list[ActionForm]:
    if not campaign_thread.followed:
        follow = partial(campaign_threads.follow, campaign_thread, partial(keeps, action_page.user))
        return [
            action_page.press(
                "follow", gettext("Follow it from now on"), partial(follow, catch_up=False), main=True
            ),
            action_page.press(
                "catch-up",
                gettext("Follow it, and play what was posted meanwhile"),
                partial(follow, catch_up=True),
            ),
        ]
    forum, stop = campaign_thread.thread.forum, partial(campaign_threads.stop_following, campaign_thread)
    unfollow = action_page.press("unfollow", gettext("Stop following"), stop)
    if not forum.bot_reads:
        label, vouch = gettext("Nobody else has posted"), partial(_vouch, campaign_thread)
        return [action_page.press("complete", label, vouch, ActionForm.done), unfollow]
    return [unfollow] if forum.paused else [read_button(action_page, campaign_thread), unfollow]


def read_button(action_page: ActionPage, campaign_thread: CampaignThread) -> ActionForm:
    def soon() -> None:
        campaign_thread.thread.store(next_read_at=timezone.now(), locked=False)
        if is_suspended(campaign_thread.campaign):
            button.done = gettext("It will be read once the campaign is no longer suspended.")

    button = action_page.press(
        f"read-{campaign_thread.pk}",
        gettext("Read it now"),
        soon,
        gettext("The bot will read it in a few seconds."),
        for_any_gm=True,
    )
    return button


def _vouch(campaign_thread: CampaignThread) -> None:
    by_hand.mark_complete(campaign_thread.thread)
    processing.play_by_hand(campaign_thread)
