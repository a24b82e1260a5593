"""Events told as a story: a game turns them into `beats`, which the `narrator` words."""
