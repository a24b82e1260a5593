"""Fights: runs a ruleset against the database."""
