"""The forms in which each part of a game is edited."""
