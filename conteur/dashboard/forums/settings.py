"""A forum's settings, for the campaign that keeps it and for the host."""

from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.errors import NotAllowed
from conteur.access import visible
from conteur.dashboard.actions import ActionForm, ActionPage, RowForm
from conteur.dashboard.forums import barriers, picking, rehearsal
from conteur.dashboard.forums.bot_account import BotAccount
from forumsync import checks
from forumsync.adoption import home_of, place_of
from forumsync.client import Selectors, TopicPage
from forumsync.models import Forum, Thread
from referee import forum_access
from referee.models import CampaignThread, ForumAccess

_SELECTORS = ("post", "author", "body", "ignore", "next_page")
# A post may be waiting on one of these.
_HOLDING_POSTS = {"hourly_cap", "paused", "posting_paused", "reads_by_hand", "posts_by_hand"}


class ForumSettings(RowForm):
    columns = (
        *("name", "base_url", "poll_interval", "request_gap", "hourly_cap"),
        *("paused", "posting_paused", "reads_by_hand", "posts_by_hand"),
    )

    def __init__(self, action_page: ActionPage, forum: Forum) -> None:
        super().__init__(action_page, "forum_settings", forum)
        self.forum = forum
        self.fields["base_url"].required = bool(forum.base_url)

    def carry_out(self) -> None:
        changes = self.changes()
        typed = changes.pop("base_url", "")
        # With no engine, nothing tells a board's folder from a page's.
        moved = typed and (home_of(typed) if self.forum.engine else typed.rstrip("/") + "/")
        if moved and moved != self.forum.base_url:
            if any(
                place_of(each.base_url) == place_of(moved) for each in Forum.objects.exclude(pk=self.forum.pk)
            ):
                raise NotAllowed(gettext("Another forum of this site has this address."))
            # Otherwise whoever may change the address could have the password sent to them.
            changes |= {"base_url": moved, "sealed_password": "", "sealed_cookies": ""}
            self.done = gettext("Saved. As the address has changed, enter the bot's password again.")
        self.forum.store(**changes)
        if changes.keys() & _HOLDING_POSTS:
            checks.retry_now(self.forum)


class Accepted(RowForm):
    columns = ("takes_bbcode", "takes_html", "takes_sizes", "links", "min_post_length", "max_post_length")
    label = _("Save these rules")

    def __init__(self, action_page: ActionPage, forum: Forum) -> None:
        super().__init__(action_page, "accepted", forum)
        self.forum = forum

    def carry_out(self) -> None:
        if self.cleaned_data["min_post_length"] > self.cleaned_data["max_post_length"]:
            raise NotAllowed(gettext("The shortest post cannot be longer than the longest."))
        self.forum.store(**self.changes())


class Theme(RowForm):
    columns = tuple(f"{part}_selector" for part in _SELECTORS)
    label = _("Show what the bot reads")
    keep = forms.BooleanField(label=_("Keep these selectors"), required=False)
    read: TopicPage | None = None

    def __init__(self, action_page: ActionPage, forum: Forum, thread: Thread) -> None:
        super().__init__(action_page, "theme", forum)
        self.forum, self.thread = forum, thread

    def carry_out(self) -> None:
        chosen = {part: self.cleaned_data[f"{part}_selector"] for part in _SELECTORS}
        self.read = checks.preview(self.thread, Selectors(**chosen))
        self.stays = not self.cleaned_data["keep"]
        if not self.stays:
            self.forum.store(**{name: self.cleaned_data[name] for name in self.columns})


def resume_button(action_page: ActionPage, forum: Forum) -> ActionForm:
    label = gettext("Resume the forum") if forum.paused or forum.posting_paused else gettext("Try again now")
    return action_page.press(
        f"resume-forum-{forum.pk}", label, partial(checks.resume, forum), gettext("The bot is trying again.")
    )


def access_buttons(action_page: ActionPage, access: ForumAccess) -> list[ActionForm]:
    def button(status: ForumAccess.Status, label: str, done: str) -> ActionForm:
        # Its name holds the present state: an old “Refuse them” must not take back a bot lent since.
        name, answer = (
            f"access-{access.pk}-{access.status}-{status}",
            partial(forum_access.answer, access, status),
        )
        return action_page.press(name, label, answer, done % {"campaign": access.campaign})

    granted, refused = ForumAccess.Status.GRANTED, ForumAccess.Status.REFUSED
    if access.status == ForumAccess.Status.KEEPER:
        return []
    if access.status == granted:
        done = gettext(
            "The bot no longer follows the topics of “%(campaign)s” on this forum. Its GMs are told."
        )
        take_back = button(refused, gettext("Take the bot back"), done)
        take_back.folded = True
        take_back.warning = gettext(
            "The bot will stop following this campaign's topics on this forum, even in the middle of a fight."
        )
        return [take_back]
    lend = button(granted, gettext("Let them use the bot"), gettext("“%(campaign)s” may use the bot."))
    if access.status == refused:
        return [lend]
    return [lend, button(refused, gettext("Refuse them"), gettext("“%(campaign)s” is refused the bot."))]


def page(request: HttpRequest, forum: Forum) -> HttpResponse:
    action_page = ActionPage(request)
    campaign_thread = visible(request.user, CampaignThread).filter(thread__forum=forum).last()
    pick = picking.button(action_page, campaign_thread) if campaign_thread else None
    return action_page.show(
        "forums/settings",
        forum,
        forum=forum,
        resume=resume_button(action_page, forum)
        if forum.paused or forum.posting_paused or forum.trouble
        else None,
        to_hand=barriers.by_hand_button(action_page, forum) if forum.bot_reads else None,
        turned_away=forum.trouble in barriers.TURNED_AWAY,
        section_passwords=barriers.password_forms(action_page, forum),
        robots=barriers.robots_card(forum, forum.threads.order_by("-pk")[: barriers.MOST_SHOWN]),
        read_robots=barriers.read_robots_button(action_page, forum) if forum.engine else None,
        account=BotAccount(action_page, forum) if forum.takes_an_account else None,
        rehearsal=rehearsal.address_for(request.user, forum),
        forum_settings=ForumSettings(action_page, forum),
        accepted=Accepted(action_page, forum),
        pick=pick,
        theme=Theme(action_page, forum, campaign_thread.thread) if campaign_thread and pick else None,
        forum_accesses=[
            (access, access_buttons(action_page, access))
            for access in forum.forum_accesses.select_related("campaign")
        ],
    )
