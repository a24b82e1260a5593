"""A game in plain sentences, for its players."""

from rulesets.homebrew.description.sections import passages, sections

__all__ = ["passages", "sections"]
