"""The one error that bad input raises."""


class InputError(ValueError):
    """Bad input. The message is one line: where, what was found and what is needed."""
