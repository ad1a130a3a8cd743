"""The error that bad input ends in."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause, in words for the person who sent it."""
