class NotAllowed(Exception):
    """What the GM asked cannot be done now. The message, already translated, says why."""
