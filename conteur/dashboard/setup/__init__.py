"""The first run: from an empty site to a first fight, a step a page."""
