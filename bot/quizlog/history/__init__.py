"""The read side of the log. Whatever it shows of a match has passed through `secrets_gate`."""


class NotFound(Exception):
    """The log has no such match, round or player, or none that may be shown yet."""
