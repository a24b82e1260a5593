"""How a campaign's reports read and look."""
