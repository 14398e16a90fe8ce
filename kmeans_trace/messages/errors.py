"""The one error that bad input raises."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

_MARKED = re.compile("\ufdd1(.*?)\ufdd2")  # Unicode keeps these two out of all text.
_OFFER = re.compile(
    r"""
    (?:;|,[ ]or)[ ] (?:(?!;|,[ ]or[ ])[^'])*               # The clause: , or choose
    (?:--[a-z] | \b(?:columns|drop_missing|transpose)(?:=|$)) .*  # drop_missing=True
    """,
    re.VERBOSE,
)


def named(option: str) -> str:
    """An option's name in a message, marked so that the shell can write its flag there."""
    return f"\ufdd1{option}\ufdd2"


class InputError(ValueError):
    """Bad input. The message is one line: where, what was found and what is needed.

    >>> error = InputError(f"{named('k')} is too large")
    >>> str(error), error.with_flags({"k": "-k"})
    ('k is too large', '-k is too large')
    """

    def __init__(self, message: str = "") -> None:
        super().__init__(_MARKED.sub(r"\1", message))
        self._marked = message

    def with_flags(self, flags: Mapping[str, str]) -> str:
        """The message, with each option that it names as its flag."""
        return _MARKED.sub(lambda match: flags.get(match[1], match[1]), self._marked)


@contextmanager
def without_options(where: str = "") -> Iterator[None]:
    """For reading points to which no option applies, so that a message must offer none."""
    try:
        yield
    except InputError as error:
        message, offers = _OFFER.subn("", str(error))
        if offers and "; " not in message:
            message += "; give only the coordinates, with each point like (1.5, 2)"
        raise InputError(f"{named(where)}: {message}" if where else message) from None
