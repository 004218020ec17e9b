"""The errors that a user can cause. They live here so that every floor can raise them."""


class HidemeError(Exception):
    """The base of every error that a user can cause. Its message names the cause and a remedy."""


class TooLargeError(HidemeError):
    """The work would pass a stated limit on time or memory, so it was not started."""
