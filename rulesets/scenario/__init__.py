"""A fight in one TOML file, played as a thread would play it. docs/simulate.md has the format."""
