"""Checks on one argument. Each gives it back in a plain form, or says what is wrong with it."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

from .errors import InputError
from .phrases import quoted, some


def one_of(option: str, value: object, choices: Sequence[object]) -> None:
    """Refuse a value that is not among the choices."""
    if not isinstance(value, str | int | None) or value not in choices:
        raise InputError(f"{option} cannot be {quoted(value)}; choose from {some(choices)}")


def whole_number(option: str, value: Any, low: int, high: int | None = None) -> int:
    """The value as an int, if it is a whole number in range."""
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not whole or value < low or (high is not None and value > high):
        span = f"{low} or more" if high is None else f"from {low} to {high}"
        raise InputError(f"{option} must be a whole number, {span}, not {quoted(value)}")
    return int(value)


def listed(what: str, value: Any) -> list[Any]:
    """A list, tuple, array or the like as a list that is not empty. A set has no order to keep."""
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    unordered = isinstance(value, str | bytes | Mapping | set | frozenset)
    if unordered or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        raise InputError(f"{what} must be a list, not the {type(value).__name__} {quoted(value)}")
    if not (items := list(value)):
        raise InputError(f"{what} is empty; it needs at least one item")
    return items


def column_list(option: str, value: Any) -> list[str | int]:
    """Columns by name or position. A single one needs no list."""
    items = [value] if isinstance(value, str | int) else listed(option, value)
    return [str(x) if isinstance(x, str) else whole_number("a position", x, 0) for x in items]
