"""The pages on which a GM writes the board's own game."""
