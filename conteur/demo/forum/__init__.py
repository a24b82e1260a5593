"""The practice forum: a small board that speaks Forumactif's protocol."""
