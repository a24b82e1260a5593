"""Between fights: checks, wounds, belongings and experience, from the dashboard."""
