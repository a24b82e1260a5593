from django.db.models import Model

from referee.models.account import Account
from referee.models.called_check import CalledCheck
from referee.models.campaign_thread import CampaignThread, Challenge, FightThread
from referee.models.failure import Failure
from referee.models.forums import FormerKeeper, ForumAccess, Watch
from referee.models.heartbeat import Heartbeat
from referee.models.notice import Notice
from referee.models.posts import ProcessedPost, Report
from referee.models.quota import Quota
from referee.models.setup import Setup

__all__ = [
    "FORMER_NAMES",
    "Account",
    "CalledCheck",
    "CampaignThread",
    "Challenge",
    "Failure",
    "FightThread",
    "FormerKeeper",
    "ForumAccess",
    "Heartbeat",
    "Notice",
    "ProcessedPost",
    "Quota",
    "Report",
    "Setup",
    "Watch",
]

# A renamed model keeps its former name: here, as its table, in campaign files, and in the admin's addresses.
Table = CampaignThread
Leave = ForumAccess
Reading = ProcessedPost
Placement = FightThread
Pulse = Heartbeat
FORMER_NAMES: dict[str, type[Model]] = {
    "Table": Table,
    "Leave": Leave,
    "Reading": Reading,
    "Placement": Placement,
    "Pulse": Pulse,
}
