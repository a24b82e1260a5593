"""A throw-away site with a practice forum and a campaign under way."""
