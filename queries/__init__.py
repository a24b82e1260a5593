"""Ways to ask less of the database, and of Django's ORM, for the paths that run most often."""
