"""The subcommands of `conteur`."""


class Failure(Exception):
    """Ends a command with its message, already translated, and no traceback."""
