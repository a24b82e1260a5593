"""Posts in, posts out, with no knowledge of games."""
