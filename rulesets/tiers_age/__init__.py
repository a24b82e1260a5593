"""Tiers Age: a Middle-earth game of stepped dice and wound boxes. docs/tiers-age.md has it rule by rule."""

from rulesets.tiers_age.game import TiersAge

__all__ = ["TiersAge"]
