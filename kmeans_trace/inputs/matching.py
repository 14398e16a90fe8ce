"""Starts, centroids and new points, matched to the columns of the points."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice, zip_longest
from typing import Any

from ..exact.numbers import is_number
from ..messages.errors import InputError, without_options
from ..messages.phrases import quoted, some
from .checking import to_points, without_roles
from .frames import as_lists
from .objects import as_table, coordinates, is_list
from .points import MAX_POINTS, Points
from .roles import numeric_columns
from .table import Choice, RawTable, loose, positions


@without_options()
def like(data: Points | None, given: Any, *, bare: bool = False) -> Points:
    """Centroids or new points, with the columns of data: by name, where both have names.

    With bare, one list of numbers is one point.
    """
    wanted = data.headings if data else []
    if isinstance(given, Points):
        table = RawTable(given.columns, given.headings, given.given_names)
    else:
        table = as_table(_as_rows(given, wanted, bare=bare))
    if not table.head:
        return without_roles(table, Choice())
    numbered = [f"x{j + 1}" for j in range(len(table.head))]
    by_name = wanted and (table.head != numbered or set(wanted) <= set(numbered))
    used = _matched(table.head, wanted) if by_name else numeric_columns(table)
    return to_points(table, Choice(), used)


def in_columns(point: Any, columns: list[str]) -> Any:
    """One point. A dict, or a Series with words as its keys, is matched as a frame is."""
    if not columns or not (keys := _keys(point)):
        return point
    if all(map(str.isdigit, keys)) and not {*columns} <= {*keys}:
        return point
    values = _values(point)
    return [values[j] for j in _matched(keys, columns)]


def _as_rows(given: Any, columns: list[str], *, bare: bool) -> Any:
    if not is_list(given):
        return [given]
    if columns and _holds_columns(_keys(given), columns):
        return list(zip_longest(*map(coordinates, in_columns(given, columns))))
    if bare and _keys(given) and any(map(is_number, _values(given))):
        return [in_columns(given, columns)]
    if isinstance(given, Mapping):
        return {name: in_columns(point, columns) for name, point in given.items()}
    if bare and len(getattr(given, "shape", "1")) == 1:
        given = as_lists(given) if hasattr(given, "dtype") else list(islice(given, MAX_POINTS + 1))
        if all(map(is_number, given)):
            return [given]
    return [in_columns(x, columns) for x in given] if isinstance(given, list | tuple) else given


def _keys(given: Any) -> list[str]:
    """Those of a dict or a Series. Anything else has none."""
    has_keys = hasattr(given, "keys") and not hasattr(given, "columns")
    return [str(key).strip() for key, _ in given.items()] if has_keys else []


def _values(given: Any) -> list[Any]:
    return list(given.values() if isinstance(given, Mapping) else as_lists(given))


def _holds_columns(keys: list[str], columns: list[str]) -> bool:
    """A word such as Age shows it. But X and X1 are what points are called beside x and x1."""
    words = {loose(column) for column in columns if not re.fullmatch(r"\w\d*", column)}
    return {*columns} <= {*keys} or not words.isdisjoint(map(loose, keys))


def _matched(head: Sequence[str], columns: list[str]) -> list[int]:
    known = set(map(loose, head))
    for column in (column for column in columns if loose(column) not in known):
        found = f"there is no column {quoted(column)} among {some(head)}"
        raise InputError(f"{found}; use the points' own headings, or give only the numbers")
    return positions(head, columns)
