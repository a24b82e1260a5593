"""Between fights, in every game: belongings, experience, and what days are spent on."""
