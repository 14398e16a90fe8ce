"""Points from Python objects. NumPy, pandas and polars are known by their methods, not imported."""

from collections.abc import Iterable, Mapping, Set, Sized
from itertools import chain, islice
from os import PathLike
from typing import Any

from ..errors import InputError, counted, quoted
from ..exact.numbers import is_number
from .columns import choose
from .points import MAX_COORDINATES, MAX_DIMENSIONS, MAX_POINTS, Points, check_size
from .table import Choice, RawTable, to_points


def as_points(
    data: Any,
    columns: Any = None,
    drop_missing: bool = False,
    names: Any = None,
    column_names: Any = None,
) -> Points:
    """Whatever trace() was given, as checked points."""
    choice = Choice(columns, drop_missing, names, column_names).checked()
    if isinstance(data, Points):
        if not any(choice):
            return data
        table = RawTable(
            data.columns, data.column_names, data.given_names, data.notes, data.options
        )
        if choice.columns:  # Positions here are not those of the file, but names are the same.
            choice = choice._replace(
                columns=[data.column_names[j] for j in table.positions(choice.columns)]
            )
        return to_points(table, choice)
    if hasattr(data, "to_frame"):
        data = data.to_frame()
    if hasattr(data, "columns") and hasattr(data, "shape"):
        return choose(_frame(data), choice)
    if isinstance(data, Mapping):
        return to_points(_rows(data.values(), data), choice)
    if isinstance(data, str | bytes) or not _is_list(data):
        hint = "; to read a file, use read_points" if isinstance(data, str | PathLike) else ""
        raise InputError(f"points must be a list, dict, array or frame, not {quoted(data)}{hint}")
    return to_points(_rows(data), choice)


def like(data: Points, given: Any, what: str, *, bare: bool = False) -> Points:
    """More points, with the columns of data. With bare, one list of numbers is one point."""
    size = len(data.columns)
    if not _is_list(given):
        given = [given]
    elif bare and size > 1 and not isinstance(given, Mapping) and getattr(given, "ndim", 1) == 1:
        given = list(islice(given, MAX_POINTS + 1)) if not hasattr(given, "columns") else given
        if isinstance(given, list) and all(map(is_number, given)):
            given = [given]
    found = as_points(given)
    if len(found.columns) != size:
        coordinates = counted(len(found.columns), "coordinate")
        raise InputError(f"{what} has {coordinates}, but the points have {size}")
    return found


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) > 0


def _plain(array: Any) -> Any:
    """An array or series as lists. Short floats go through text, to keep what they print as."""
    if any(kind in str(array.dtype).lower() for kind in ("float32", "float16")):
        array = array.cast(str) if hasattr(array, "cast") else array.astype(str)
    return array.to_list() if hasattr(array, "to_list") else array.tolist()


def _rows(data: Any, names: Iterable[Any] | None = None) -> RawTable:
    check_size(len(data) if isinstance(data, Sized) else 0, 1)
    if hasattr(data, "dtype"):
        check_size(len(data), data.size // max(len(data), 1))
        data = _plain(data)
    rest = iter(data)
    rows = [_coordinates(row) for row in islice(rest, 1)]
    if not rows:
        raise InputError("there are no points; give at least one")
    size = len(rows[0])
    check_size(len(data) if isinstance(data, Sized) else 1, size)
    rows += islice(rest, min(MAX_POINTS, MAX_COORDINATES // max(size, 1)))
    check_size(len(rows), size)
    if not set(map(type, rows)) <= {list, tuple}:
        rows = list(map(_coordinates, rows))
    table = RawTable([], names=None if names is None else list(names))
    if size == 0:
        raise InputError(f"{table.row(0)} has no coordinates; each point needs at least one")
    if set(map(len, rows)) != {size}:
        i = next(i for i, row in enumerate(rows) if len(row) != size)
        found = counted(len(rows[i]), "coordinate")
        raise InputError(f"{table.row(i)} has {found}, but {table.row(0)} has {size}")
    flat = list(chain.from_iterable(rows))
    return table._replace(columns=[flat[j::size] for j in range(size)])


def _coordinates(point: Any) -> Any:
    if isinstance(point, int | float | str | bytes | Mapping | Set) or not _is_list(point):
        return [point]
    return _plain(point) if hasattr(point, "dtype") else list(islice(point, MAX_DIMENSIONS + 1))


def _frame(frame: Any) -> RawTable:
    size, width = frame.shape
    check_size(size, width)
    if size == 0 or width == 0:
        raise InputError("there are no points: the data frame is empty")
    head = [str(name).strip() for name in frame.columns]
    if not hasattr(frame, "index"):  # polars
        return RawTable([_plain(series) for series in frame.get_columns()], head)
    columns = [_plain(series) for _, series in frame.items()]
    if list(frame.columns) == list(range(width)):  # Numbered like an array, so all coordinates.
        head = [f"x{j + 1}" for j in range(width)]
    index = frame.index.tolist()
    if frame.index.name is None and index == list(range(size)):
        return RawTable(columns, head)
    # Bare row numbers, as filtering leaves them, give way to a column of names.
    numbered = frame.index.name is None and all(type(x) is int for x in index)
    return RawTable(columns, head, index, named=not numbered)
