from referee.models.account import Account
from referee.models.notice import Notice
from referee.models.posts import Reading, Report
from referee.models.pulse import Pulse
from referee.models.table import Challenge, Placement, Table

__all__ = ["Account", "Challenge", "Notice", "Placement", "Pulse", "Reading", "Report", "Table"]
