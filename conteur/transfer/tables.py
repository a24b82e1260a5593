"""What a campaign's file holds."""

from typing import Any

from django.apps import apps
from django.db.models import Field, Model, Q, QuerySet

from campaign.models import Campaign
from forumsync.models import Forum
from referee.models import FORMER_NAMES

FORMAT = 1
KIND = "campaign"
ROWS = "rows.jsonl"

_BY_FORMER_LABEL = {f"referee.{name.lower()}": model for name, model in FORMER_NAMES.items()}
_THREAD = "thread__campaign_thread__campaign"
# Each table, after those that it points to, with the lookup from its rows to their campaign.
TABLES = {
    "campaign.campaign": "pk",
    "campaign.clock": "campaign",
    "campaign.character": "campaign",
    "campaign.portrait": "character__campaign",
    "campaign.creature": "campaign",
    "campaign.entry": "campaign",
    "campaign.change": "entry__campaign",
    "campaign.undoing": "by__campaign",
    "campaign.injury": "character__campaign",
    "campaign.injurystep": "entry__campaign",
    "campaign.night": "clock__campaign",
    "campaign.downtimeday": "character__campaign",
    "campaign.sheetimport": "campaign",
    "campaign.importedsheet": "sheet_import__campaign",
    "campaign.formerrules": "campaign",
    "campaign.gameversion": "campaign",
    "campaign.ownsentence": "campaign",
    "combat.encounter": "campaign",
    "combat.encounter_entries": "encounter__campaign",
    "combat.participant": "encounter__campaign",
    "combat.round": "encounter__campaign",
    "combat.submission": "round__encounter__campaign",
    "forumsync.forum": "",
    "forumsync.thread": "campaign_thread__campaign",
    "forumsync.skippedpage": _THREAD,
    "forumsync.post": _THREAD,
    "forumsync.postversion": f"post__{_THREAD}",
    "forumsync.outgoingpost": _THREAD,
    "forumsync.section": "watch__campaign",
    "forumsync.foundtopic": "section__watch__campaign",
    "referee.table": "campaign",
    "referee.watch": "campaign",
    "referee.setup": "campaign",
    "referee.placement": "table__campaign",
    "referee.challenge": "table__campaign",
    "referee.calledcheck": "campaign_thread__campaign",
    "referee.account": "campaign",
    "referee.account_characters": "account__campaign",
    "referee.reading": f"version__post__{_THREAD}",
    "referee.report": f"post__{_THREAD}",
    "referee.report_entries": f"report__post__{_THREAD}",
    "referee.report_nights": f"report__post__{_THREAD}",
    "referee.notice": "campaign",
}
# What a file from before a column meant, where that is not the column's default.
FORMER_VALUES = {("campaign.campaign", "report_style"): Campaign.ReportStyle.PLAIN.value}
# These belong to a site, and not to a campaign.
LEFT_BEHIND = {
    "campaign.seat",
    "campaign.invitation",
    "forumsync.host",
    "forumsync.rehearsal",
    "forumsync.rehearsalrequest",
    "forumsync.robotsfile",
    "referee.failure",
    "referee.formerkeeper",
    "referee.quota",
    "referee.leave",
    "referee.pulse",
}
_SECRETS_AND_LEASES = {
    "sealed_password",
    "sealed_cookies",
    "sealed_section_passwords",
    "seed_source",
    "queued_until",
    "sending_until",
    "logging_in_until",
    "reading_until",
    "attempts",
    "restored",
    "routine_read_at",
    "full_read_at",
    "listed_up_to",
    "validator",
}


def model_of(label: str) -> type[Model]:
    """A file knows a model by the name that it first had."""
    return _BY_FORMER_LABEL.get(label) or apps.get_model(label)


def label_of(model: type[Model]) -> str:
    former = (label for label, renamed in _BY_FORMER_LABEL.items() if renamed is model)
    return next(former, model._meta.label_lower)


def columns(model: type[Model]) -> "list[Field[Any, Any]]":
    return [each for each in model._meta.concrete_fields if each.name not in _SECRETS_AND_LEASES]


def rows_of(campaign: Campaign, label: str) -> QuerySet[Any]:
    if TABLES[label]:
        return model_of(label)._default_manager.filter(**{TABLES[label]: campaign.pk}).order_by("pk")
    used = (
        Q(pk__in=campaign.campaign_threads.values("thread__forum"))
        | Q(pk__in=campaign.accounts.values("forum"))
        | Q(pk__in=campaign.watches.values("section__forum"))
    )
    return Forum.objects.filter(used).order_by("pk")
