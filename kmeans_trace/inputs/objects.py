"""Points from Python objects."""

import math
import re
from collections.abc import Iterable, Mapping, Set, Sized
from dataclasses import replace
from itertools import chain, islice
from os import PathLike
from typing import Any

from ..exact.numbers import is_number
from ..messages.arguments import pandas_index
from ..messages.errors import InputError
from ..messages.phrases import counted, quoted
from .checking import sideways, without_roles
from .frames import as_lists, frame_table, is_text, refuse_others
from .points import MAX_COORDINATES, MAX_DIMENSIONS, MAX_POINTS, Points, check_size
from .roles import with_roles
from .table import Choice, RawTable


def as_points(data: Any, choice: Choice | None = None) -> Points:
    """Whatever trace() was given, as checked points."""
    index = pandas_index(data)
    choice = (choice or Choice()).checked(index)
    if isinstance(data, Points):
        return data if choice == Choice() else _chosen_again(data, choice)
    table = replace(as_table(data), frame_index=index)
    if table.head or (table.names and choice.transpose):
        return with_roles(table, replace(choice, columns=_by_label(data, choice.columns)))
    if not table.names or choice != Choice():
        return without_roles(table, choice)
    # A dict may hold columns: of words, or far longer than it has keys.
    question, rows = sideways(table, len(table.columns)), islice(zip(*table.columns), 100)
    if any(row[1:] and not any(map(is_number, row)) for row in rows):
        raise InputError(question)
    points = without_roles(table, choice)
    is_long = len(table.columns) >= max(10, 3 * len(table))
    return replace(points, doubt=question) if is_long else points


def _chosen_again(data: Points, choice: Choice) -> Points:
    head = data.column_names if data.headed or not choice.transpose else ()
    table = RawTable(data.columns, head, data.given_names, True, data.notes)
    table = replace(table, may_be_sideways=bool(data.doubt))
    points = without_roles(table, choice)
    if choice.transpose:
        return replace(points, options={**data.options, **points.options}, sources=data.sources)
    used = table.as_chosen(choice).positions(choice.columns or range(len(data.columns)))
    keys = [data.keys_in_source[j] for j in used]
    options = {**data.options, **points.options}
    if choice.columns:  # The options must still fit the file that the points came from.
        options["columns"] = keys
    if "column_names" in options:
        options["column_names"] = points.column_names
    return replace(
        points,
        options=options,
        keys_in_source=keys,
        sources=data.sources,
        headed=data.headed or bool(choice.column_names),
    )


def _by_label(frame: Any, columns: list[str | int] | None) -> list[str | int] | None:
    """A whole number is a position, unless it can only be the label of a frame's column."""
    labels = list(getattr(frame, "columns", ()))
    labelled = [x for x in columns or () if isinstance(x, int) and x in labels]
    if not columns or all(labels.index(x) == x for x in labelled):
        return columns
    if all(x < len(labels) for x in labelled):
        ways = f"frame[{columns}] or frame.iloc[:, {columns}]"
        raise InputError(f"columns={columns} could be labels or positions; give {ways} instead")
    return [labels.index(x) if x in labelled else x for x in columns]


def as_table(data: Any) -> RawTable:
    refuse_others(data)
    if hasattr(data, "to_frame") and not hasattr(data, "columns"):
        data = data.to_frame()
    has_fields = getattr(getattr(data, "dtype", None), "names", None) and is_list(data)
    if has_fields or (hasattr(data, "columns") and hasattr(data, "shape")):
        return frame_table(data)
    if isinstance(data, Mapping):
        return _rows(data.values(), list(data))
    if isinstance(data, str | bytes) or not is_list(data):
        hint = "; to read a file, use read_points(path)" if isinstance(data, str | PathLike) else ""
        if isinstance(data, str) and re.search(r"\d[ ,)\]]", data):
            hint = "; for typed points, use read_points(io.StringIO(text))"
        raise InputError(f"points must be a list, dict, array or frame, not {quoted(data)}{hint}")
    return _rows(data)


def is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def _rows(data: Any, names: list[Any] | None = None) -> RawTable:
    check_size(len(data) if isinstance(data, Sized) else 0, 1)
    if hasattr(data, "dtype"):
        check_size(len(data), math.prod(data.shape[1:]))
        if is_text(data):
            raise InputError("the array holds text or times; for numbers, add .astype(float)")
        data = as_lists(data)
    rest = iter(data)
    rows = [coordinates(row) for row in islice(rest, 1)]
    if not rows:
        raise InputError("there are no points; give at least one")
    size = len(rows[0])
    check_size(len(data) if isinstance(data, Sized) else 1, size)
    rows += islice(rest, min(MAX_POINTS, MAX_COORDINATES // max(size, 1)))
    check_size(len(rows), size)
    if not set(map(type, rows)) <= {list, tuple}:
        rows = list(map(coordinates, rows))
    table = RawTable([], names=names, may_be_sideways=bool(names))
    if size == 0:
        raise InputError(f"{table.row(0)} has no coordinates; each point needs at least one")
    if set(map(len, rows)) != {size}:
        i = next(i for i, row in enumerate(rows) if len(row) != size)
        found = counted(len(rows[i]), "coordinate")
        raise InputError(f"{table.row(i)} has {found}, but {table.row(0)} has {size}")
    flat = list(chain.from_iterable(rows))
    return replace(table, columns=[flat[j::size] for j in range(size)])


def coordinates(point: Any) -> Any:
    if isinstance(point, Mapping):
        raise InputError("a point must be a list of numbers; make a DataFrame of such dicts first")
    if isinstance(point, int | float | str | bytes | Set) or not is_list(point):
        return [point]
    return as_lists(point) if hasattr(point, "dtype") else list(islice(point, MAX_DIMENSIONS + 1))
