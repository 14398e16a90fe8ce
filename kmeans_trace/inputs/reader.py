"""Points from a file, or from text."""

import re
from contextlib import nullcontext
from typing import Any

from ..errors import InputError, one_of, quoted
from .columns import choose
from .delimited import delimited
from .pasted import pasted
from .points import Points
from .spelling import respelled
from .table import Choice, to_points

MAX_BYTES = 250_000_000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How .xlsx and .ods files begin, and .xls.


def read_points(
    path: Any,
    columns: Any = None,
    *,
    drop_missing: bool = False,
    names: Any = None,
    column_names: Any = None,
    header: bool | None = None,
    decimal: str | None = None,
    encoding: str = "utf-8",
) -> Points:
    """The points in a table or pasted list, from a path or an open file, ready for trace().

    header says whether the first row is one, and decimal is "." or ","; both are needed only
    where the file leaves it open. The other options are those of trace().

    >>> from io import StringIO
    >>> dict(read_points(StringIO("name;x;y\\nA;1,5;2\\nB;3;4")))
    {'A': [1.5, 2.0], 'B': [3.0, 4.0]}
    """
    one_of("header", header, (None, True, False))
    one_of("decimal", decimal, (None, ".", ","))
    text = read_text(path, encoding).replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"(?m)^```.*", "", text)  # The fence around a pasted block.
    if not text.strip():
        raise InputError("there are no points: the input is empty")
    listing = pasted(text)
    table, delimiter = (listing, " ") if listing else delimited(text, header, decimal)
    given = {
        "header": header,
        "decimal": decimal,
        "encoding": None if encoding == "utf-8" else encoding,
    }
    table = table._replace(
        options={key: value for key, value in given.items() if value is not None}
    )
    choice = Choice(columns, drop_missing, names, column_names).checked()
    cells, doubts = respelled(table.columns, delimiter, decimal)
    table = table._replace(columns=cells, written=table.columns, doubts=doubts)
    return to_points(table, choice) if listing else choose(table, choice)


def read_text(path: Any, encoding: str) -> str:
    """The text of a path or an open file."""
    with nullcontext(path) if hasattr(path, "read") else open(path, "rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(f"too much data: the limit for a file is {MAX_BYTES // 10**6} MB")
    if isinstance(content, bytes):
        if content.startswith(_WORKBOOKS):
            raise InputError("this is a workbook or archive, not a text file; save it as CSV")
        try:
            content = (raw := content).decode(encoding)
        except LookupError:
            raise InputError(
                f"{quoted(encoding)} is not an encoding; try cp1252 or utf-16"
            ) from None
        except UnicodeError as error:
            line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise InputError(
                f"line {line} is not {encoding} text; save the file as UTF-8, or name its "
                "encoding, as in --encoding cp1252 or --encoding utf-16"
            ) from None
    if "\0" in content:
        raise InputError("this is not plain text; save it as CSV, or try --encoding utf-16-le")
    return str(content).lstrip("\ufeff")
