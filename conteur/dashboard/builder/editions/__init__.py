"""A game's versions, its file, and what renaming or removing does to sheets."""
