"""Errors whose message is written for a player."""


class BadInput(Exception):
    """A file or value cannot be used. The message is one line that names it and the cause."""


class Refused(Exception):
    """The rules do not allow this. The message names the rule, and nothing has changed."""
