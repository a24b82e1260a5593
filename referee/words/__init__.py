"""What the bot says. Nothing here writes to the database."""
