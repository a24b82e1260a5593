"""The host's own pages: who may join the site, and what each campaign may use of it."""
