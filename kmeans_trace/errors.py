"""The one error that bad input raises, and the phrases that messages share."""

from collections.abc import Collection, Sequence
from itertools import islice


class InputError(ValueError):
    """Bad input. The message is one line: where, what was found and what is needed."""


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    try:
        text = repr(value) if isinstance(value, str) else " ".join(str(value).split())
    except ValueError:  # Python will not print an integer of thousands of digits.
        return "the number"
    return text if len(text) <= 40 else f"{text[:24]}...{text[-12:]}"


def some(values: Collection[object]) -> str:
    """The first few values, for a message that gives the choices."""
    return ", ".join(map(quoted, islice(values, 12))) + (", ..." if len(values) > 12 else "")


def counted(number: int, noun: str) -> str:
    """A count with its noun: 1 point, 2 points."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def one_of(option: str, value: object, choices: Sequence[object]) -> None:
    """Refuse a value that is not among the choices."""
    if not isinstance(value, str | int | None) or value not in choices:
        raise InputError(f"{option} cannot be {quoted(value)}; choose from {some(choices)}")
