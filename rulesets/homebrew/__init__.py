"""A board's own game, played from its description. docs/game-file.md has the format."""

from rulesets.homebrew.game import Homebrew

__all__ = ["Homebrew"]
