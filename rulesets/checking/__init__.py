"""A closed fight's record, and how anyone checks it. docs/dice.md describes both."""
