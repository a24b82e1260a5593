"""Telvalto: a d20 game of hit points, bleeding and stuns. docs/telvalto.md has it rule by rule."""

from rulesets.telvalto.game import Telvalto

__all__ = ["Telvalto"]
