"""Checks on one argument. Each gives it back in a plain form, or says what is wrong with it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from os import PathLike
from typing import Any

from .errors import InputError, named
from .phrases import quoted, some


def one_of(option: str, value: object, choices: Sequence[object]) -> None:
    """Refuse a value that is not among the choices."""
    if not isinstance(value, str | int | None) or value not in choices:
        raise InputError(f"{named(option)} cannot be {quoted(value)}; choose from {some(choices)}")


def whole_number(option: str, value: Any, low: int, high: int | None = None) -> int:
    """The value as an int, if it is a whole number in range."""
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not whole or value < low or (high is not None and value > high):
        span = f"{low} or more" if high is None else f"from {low} to {high}"
        raise InputError(f"{named(option)} must be a whole number, {span}, not {quoted(value)}")
    return int(value)


def listed(what: str, value: Any) -> list[Any]:
    """A list, tuple, array or the like as a list that is not empty. A set has no order to keep."""
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    unordered = isinstance(value, str | bytes | Mapping | set | frozenset)
    if unordered or not isinstance(value, Iterable) or getattr(value, "ndim", 1) == 0:
        raise InputError(f"{what} must be a list, not the {type(value).__name__} {quoted(value)}")
    if not (items := list(value)):
        raise InputError(f"{named(what)} is empty; it needs at least one item")
    return items


def column_list(option: str, value: Any) -> list[str | int]:
    """Columns by name or position. A single one needs no list."""
    items = [value] if isinstance(value, str | int) else listed(option, value)
    return [str(x) if isinstance(x, str) else whole_number("a position", x, 0) for x in items]


def pandas_index(value: Any) -> list[str]:
    """The index of a frame or Series, as text. Anything else has none."""
    index: Any = value.index if hasattr(type(value), "index") else None
    return list(map(str, index.tolist())) if hasattr(index, "tolist") else []


def in_order(what: str, values: Any, index: Sequence[str], names: Sequence[str] = ()) -> list[Any]:
    """Values as a list. A pandas Series is matched to a frame's index or to names, by its own."""
    items, own = listed(what, values), pandas_index(values)
    by_key = dict(zip(own, items))
    for keys in filter(None, (index, names)):
        if own == keys:
            return items
        if len(by_key) == len(own) and by_key.keys() >= set(keys):
            return [by_key[key] for key in keys]
    if index and own != list(map(str, range(len(own)))):
        fix = "if they are in the same order, add .to_numpy()"
        raise InputError(f"the index of {what} does not match that of the points; {fix}")
    return items


def file_path(what: str, value: Any) -> str:
    """The name of a file."""
    if not isinstance(value, str | bytes | PathLike) or "\0" in os.fsdecode(value):
        raise InputError(f"{what} must be a file's name, not {quoted(value)}")
    return os.fsdecode(value)
