"""The subcommands of `conteur`, one module each."""
