"""The few rules that a GM settles before playing, and who plays whom."""

from functools import partial

import pydantic
from django import forms
from django.contrib import messages
from django.db import transaction
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign import calendar, log
from campaign.models import Campaign, Character
from conteur.access import keeps
from conteur.dashboard.actions import ActionForm, ActionPage, RowForm
from conteur.dashboard.campaigns.rules import set_rules
from conteur.dashboard.campaigns.settings import change
from conteur.dashboard.forums import rehearsal
from conteur.dashboard.forums.obstacles import obstacle_to_posting, obstacle_to_reading
from conteur.dashboard.record_edits import RecordEdit
from referee import accounts, campaign_threads
from referee.models import Account, CampaignThread, Setup
from referee.pastes.unplayed import keep_as_samples
from referee.unit_of_work import unit_of_work
from rulesets.text.spelling import fold
from rulesets.text.validation import faults

MOST_AUTHORS = 60


class KeyRules(RowForm):
    label = _("Continue")
    done = ""
    main = True
    columns = ("review",)
    pace = forms.TypedChoiceField(
        label=_("A story day passes"),
        help_text=_("Each story night, wounds heal or bleed."),
        coerce=int,
        choices=[
            (1, _("every night")),
            (2, _("every two days")),
            (3, _("every three days")),
            (7, _("every week")),
            (0, _("only when I ask")),
        ],
    )

    def __init__(self, action_page: ActionPage, campaign: Campaign) -> None:
        super().__init__(action_page, "rules", campaign)
        self.campaign, self.voice = campaign, campaign.voice(action_page.language)
        self.initial["pace"] = campaign.main_clock.pace
        self.fields["pace"].show_hidden_initial = True
        self.edit = RecordEdit(self, campaign.rules)
        for key in campaign.game.key_rules:
            rule, value = campaign.game.rules_schema[key], getattr(self.edit.shown, key)
            kind = forms.BooleanField if isinstance(value, bool) else forms.CharField
            label, help_text = map(self.voice.translate, (rule.label, rule.help))
            self.fields[key] = kind(label=label, help_text=help_text, initial=value, required=False)

    def clean(self) -> None:
        chosen = {key: self.cleaned_data.get(key) for key in self.campaign.game.key_rules}
        try:
            self.rules = self.campaign.game.rules_type.model_validate(dict(self.edit.shown) | chosen)
        except pydantic.ValidationError as error:
            for place, cause in faults(error):
                self.add_error(str(place[0]) if place else None, self.voice(cause))

    def carry_out(self) -> str:
        with unit_of_work(self.campaign):
            change(self.campaign, self.changes())
            rules = self.edit.applied_to(self.campaign.rules, self.rules)
            set_rules(self.campaign, rules, self.action_page.author)
            if "pace" in self.changed_data:
                calendar.set_pace(self.campaign.main_clock, self.cleaned_data["pace"])
        return reverse("admin:setup_players", args=[self.campaign.pk])


class WhoPlaysWhom(ActionForm):
    """A menu for each of the thread's authors."""

    label = _("Finish")
    done = ""
    main = True

    def __init__(self, action_page: ActionPage, campaign_thread: CampaignThread) -> None:
        super().__init__(action_page, f"who-plays-whom-{campaign_thread.pk}")
        self.campaign_thread, self.campaign = campaign_thread, campaign_thread.campaign
        self.characters = {
            str(each.pk): each for each in self.campaign.characters.filter(npc=False, retired=False)
        }
        kept = campaign_thread.thread.posts.exclude(pasted=True, versions__deleted=True)
        names = set(kept.values_list("author_name", flat=True))
        authors = [each for each in accounts.discover(campaign_thread) if each.name in names]
        self.authors = {f"author{each.pk}": each for each in authors[-MOST_AUTHORS:]}
        roles = [
            ("", gettext("does not play")),
            ("gm", gettext("is the GM")),
            ("new", gettext("plays a new character of this name")),
            *(
                (key, gettext("plays %(name)s") % {"name": each.name})
                for key, each in self.characters.items()
            ),
        ]
        for name, account in self.authors.items():
            if cause := accounts.why_unlinkable(account):
                self.fields[name] = forms.ChoiceField(
                    label=account.name,
                    choices=roles[:1],
                    required=False,
                    help_text="" if self.data.get(self.add_prefix(name)) else escape(cause),
                    error_messages={"invalid_choice": cause.replace("%", "%%")},
                )
                continue
            likely = accounts.likely_characters(account, self.characters.values())
            role = "gm" if account.is_gm else str(likely[0].pk) if likely else ""
            self.fields[name] = forms.ChoiceField(
                label=account.name, choices=roles, initial=role, required=False
            )

    @transaction.atomic
    def carry_out(self) -> str:
        for name, role in self.cleaned_data.items():
            account = self.authors[name]
            if role:
                accounts.link(
                    account, [] if role == "gm" else [self._character(account, role)], is_gm=role == "gm"
                )
        keep_as_samples(self.campaign_thread)
        campaign_threads.follow(self.campaign_thread, partial(keeps, self.action_page.user), catch_up=True)
        Setup.objects.filter(campaign=self.campaign).delete()
        messages.add_message(self.action_page.request, *_verdict(self.campaign_thread))
        rehearsal.offer(self.action_page.request, self.campaign_thread.thread.forum, self.campaign)
        return f"{reverse('admin:combat_encounter_add')}?campaign={self.campaign.pk}"

    def _character(self, account: Account, role: str) -> Character:
        if role != "new":
            return self.characters[role]
        name = account.name[:80]
        if known := next((each for each in self.characters.values() if fold(each.name) == fold(name)), None):
            return known
        newcomer = Character(campaign=self.campaign, name=name, player_name=account.name)
        return log.add_character(
            newcomer, self.campaign.game.plain_sheet(self.campaign.rules), author=self.action_page.author
        )


def _verdict(campaign_thread: CampaignThread) -> tuple[int, str]:
    """The set-up's last word: a message's level, and its text."""
    thread, forum = campaign_thread.thread, campaign_thread.thread.forum
    if forum.bot_reads and thread.trouble:
        unread = gettext("The campaign is saved, but the bot cannot read its topic. %(cause)s")
        return messages.WARNING, unread % {"cause": thread.trouble_text}
    if cause := obstacle_to_posting(thread) or obstacle_to_reading(thread):
        stopped = gettext("The campaign is saved, but cannot be played yet: %(cause)s.")
        return messages.WARNING, stopped % {"cause": cause}
    if not (linked := accounts.linked(campaign_thread.campaign)):
        return messages.WARNING, gettext(
            "The campaign is saved, but no forum account is its GM or plays in it, "
            "so no order is played yet. Link them under Forum, then Players."
        )
    if not any(account.is_gm for account in linked):
        return messages.WARNING, gettext(
            "The campaign is saved, but no forum account is its GM. "
            "To give orders in the topic, link yours under Forum, then Players."
        )
    if forum.bot_reads and not forum.takes_an_account:
        return messages.SUCCESS, gettext(
            "The campaign is ready. The bot reads the topic, and you will copy its reports to the forum."
        )
    if forum.bot_reads and not forum.has_account:
        return messages.INFO, gettext(
            "The campaign is saved. The bot has no account, so you will copy its reports to the forum."
        )
    return messages.SUCCESS, gettext("The campaign is ready. Now name its first fight.")
