"""Campaigns, characters, downtime, the night and the event log."""
