"""The GM's side of the site, built on the Django admin."""
