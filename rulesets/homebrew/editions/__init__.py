"""From one version of a game to the next: what keeps its key, and what is rewritten."""
