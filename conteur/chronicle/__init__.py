"""The players' side of the site: a campaign's history."""
