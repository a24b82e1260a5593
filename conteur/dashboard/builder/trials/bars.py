"""The rows of a bar chart, which is a table so that it can be read aloud."""

from typing import NamedTuple


class Bar(NamedTuple):
    label: str
    figure: str
    # From 0 to 1.
    share: float
    # Drawn in grey.
    muted: bool = False

    @property
    def length(self) -> int:
        """Out of 1000. What can happen always shows."""
        return max(round(self.share * 1000), 10) if self.share else 0
