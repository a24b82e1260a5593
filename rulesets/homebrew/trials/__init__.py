"""Tries a game out before anyone plays it: an action's odds, trial fights, and what looks wrong."""
