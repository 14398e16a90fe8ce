"""Tables from frames and arrays. NumPy, pandas and polars are known by their methods."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..exact.numbers import is_number
from ..messages.errors import InputError
from .points import check_size
from .table import RawTable

# Other tables are known by the method that turns them into one of those.
_CONVERSIONS = ("collect", "toarray", "to_pandas", "detach", "numpy", "compute")


def refuse_others(data: Any) -> None:
    methods = [name for name in _CONVERSIONS if hasattr(type(data), name)]
    if isinstance(data, Mapping) and "data" in data and "DESCR" in data:
        raise InputError("this holds a whole data set; give its .data")
    if methods and not hasattr(type(data), "to_dummies"):  # That would be polars, which is known.
        way = "detach().numpy" if methods[0] == "detach" else methods[0]
        raise InputError(f"cannot read a {type(data).__name__}; convert it first with .{way}()")


def frame_table(frame: Any) -> RawTable:
    """A pandas or polars frame, or a structured array."""
    # These are asked of the type, since a column's name is an attribute of its frame too.
    is_pandas = hasattr(type(frame), "items")
    if is_pandas:
        labels, series = list(frame.columns), [column for _, column in frame.items()]
    elif hasattr(type(frame), "get_columns"):
        labels, series = list(frame.columns), frame.get_columns()
    else:
        labels, series = list(frame.dtype.names), [frame[name] for name in frame.dtype.names]
    size, head = len(frame), [str(label).strip() for label in labels]
    check_size(size, len(head))
    if size == 0 or not head:
        raise InputError("there are no points: the data frame is empty")
    if any(labels == [form(j) for j in range(len(head))] for form in (int, "column_{}".format)):
        head = [f"x{j + 1}" for j in range(len(head))]  # Numbered like an array: all coordinates.
    columns = list(map(as_lists, series))
    strings = [not any(is_number(x) and not isinstance(x, str) for x in xs) for xs in columns]
    text = [j for j, each in enumerate(series) if is_text(each) or strings[j]]
    table = RawTable(columns, head, text=text, may_be_sideways=0 in text)
    if not is_pandas:
        return table
    index = frame.index.tolist()
    # Bare row numbers, as filtering leaves them, give way to a column of names.
    numbered = frame.index.name is None and all(type(x) is int for x in index)
    if numbered and (index == list(range(size)) or len(set(index)) < size):
        return table
    return replace(table, names=index, named=not numbered, may_be_sideways=not numbered)


def as_lists(array: Any) -> Any:
    """An array or series as lists. Short floats go through text, to keep what they print as."""
    refuse_others(array)
    if short := re.match(r"(?:sparse\[)?(?:float(16|32)|float\[|(half))", str(array.dtype).lower()):
        if hasattr(array, "cast"):  # polars, which may be without NumPy.
            return array.cast(str).cast(float).to_list()
        array = array.to_numpy(na_value=math.nan) if hasattr(array, "to_numpy") else array
        kind = "float16" if short[1] == "16" or short[2] else "float32"
        return array.astype(kind).astype(str).astype(float).tolist()
    return array.to_list() if hasattr(array, "to_list") else array.tolist()


def is_text(array: Any) -> bool:
    """Whether its type is one of categories, strings or times."""
    kinds = r"(?i)categor|enum|dictionary|(large_)?str|[<>|][US]|date|time|duration"
    return bool(re.match(kinds, str(array.dtype)))
