"""Forms and history lines for any game's sheets and house rules, drawn from their fields."""

from conteur.dashboard.records.field import RecordField
from conteur.dashboard.records.history import differences

__all__ = ["RecordField", "differences"]
