"""The style, the colours and the frame of a campaign's reports."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from campaign.models import Campaign
from conteur.dashboard.actions import ActionPage, RowForm
from conteur.dashboard.campaigns.settings import change
from conteur.dashboard.reports.colours import ColourField, caution
from forumsync.engines import ENGINES
from forumsync.frames import Frame, check_frame
from forumsync.models import Forum
from forumsync.outbound.fitting import frame_obstacle
from referee.rehearsals import holds_order

COLOURS = ("title_colour", "name_colour", "harm_colour", "relief_colour")


class Look(RowForm):
    main = True
    columns = ("report_style", "fold_sums", *COLOURS, "frame")

    def __init__(self, action_page: ActionPage, campaign: Campaign) -> None:
        super().__init__(action_page, "look", campaign)
        self.campaign, self.done = campaign, gettext("Saved, for the next reports.")
        for name in COLOURS:
            typing = forms.TextInput({"autocapitalize": "none", "spellcheck": "false"})
            self.fields[name] = ColourField(label=self.fields[name].label, required=False, widget=typing)
        self.fields[COLOURS[0]].help_text = gettext(
            "In a story. A code (#b03a2e) or a name (red, gold…). Left empty, words keep the theme's colour."
        )
        self.fields["frame"].widget.attrs |= {"rows": 6, "autocapitalize": "none", "spellcheck": "false"}
        self.carry_shown_values()

    def clean_frame(self) -> str:
        written: str = self.cleaned_data["frame"].replace("\r\n", "\n")
        check_frame(written)
        frame = Frame.of(written)
        if frame and holds_order(self.campaign, "\n".join([frame.source, *frame.words])):
            raise ValidationError(
                gettext("A line of this frame would be read as an order. Put it in quotes, after a word.")
            )
        return written

    def tried(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.columns}

    def carry_out(self) -> None:
        change(self.campaign, self.changes())


def cautions(campaign: Campaign) -> list[str]:
    """What will not show as the GM meant it."""
    colours = dict.fromkeys(getattr(campaign, name) for name in COLOURS)
    said = list(filter(None, map(caution, colours)))
    if campaign.report_style == Campaign.ReportStyle.PLAIN and any(colours):
        said = [gettext("The plain style has no colours.")]
    if frame := Frame.of(campaign.frame):
        forums = Forum.objects.filter(threads__campaign_thread__campaign=campaign).distinct().order_by("pk")
        said += filter(None, (_frame_caution(frame, forum) for forum in forums))
    return said


def _frame_caution(frame: Frame, forum: Forum) -> str:
    if cause := frame_obstacle(frame, forum):
        words = gettext("On %(forum)s, reports are posted without this frame, since %(cause)s.")
        return words % {"forum": forum, "cause": cause}
    engine = ENGINES.get(forum.engine)
    if engine and engine.stock_tags and (unknown := sorted(frame.tags - engine.stock_tags)):
        words = gettext("On %(forum)s, %(tags)s will show as text, unless its administrator has added them.")
        return words % {"forum": forum, "tags": " ".join(f"[{name}]" for name in unknown)}
    if frame.is_html and forum.bot_posts:
        words = gettext(
            "If HTML is off on %(forum)s, the bot will find out as it posts, and leave this frame out."
        )
        return words % {"forum": forum}
    return ""
