"""Points from a file, or from text."""

from dataclasses import replace
from typing import Any

from ..messages.arguments import one_of
from ..messages.errors import InputError
from ..messages.phrases import quoted
from ..options import with_hints
from .checking import without_roles
from .content import content
from .points import Points
from .roles import with_roles
from .table import Choice
from .text.stages import read_text

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How .xlsx and .ods files begin, and .xls.


@with_hints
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
    transpose: bool | None = None,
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
    choice = Choice(columns, drop_missing, names, column_names, transpose).checked()
    given = {"header": header, "decimal": decimal, "encoding": str(encoding)}
    options = {key: value for key, value in given.items() if value not in (None, "utf-8")}
    found, sources = content(path)
    text = _text(found, str(encoding)).replace("\r\n", "\n").replace("\r", "\n")
    table = replace(read_text(text, header, decimal), options=options)
    if table.is_list and columns is None and sources and not transpose:  # Typed ones need no note.
        table = replace(table, notes=[*table.notes, table.column_note(range(len(table.columns)))])
    return replace((without_roles if table.is_list else with_roles)(table, choice), sources=sources)


def _text(content: str | bytes, encoding: str) -> str:
    fix = "save it as CSV in UTF-8, or give --encoding and the name of whichever encoding it has"
    examples = "(utf-16 from PowerShell's >; cp1252, cp1251, gbk, shift_jis and so on from Excel)"
    if isinstance(content, bytes):
        if content.startswith(_WORKBOOKS):
            raise InputError("this is a workbook or archive, not a text file; save it as CSV")
        try:
            text = content.decode(encoding)
        except LookupError:
            raise InputError(f"{quoted(encoding)} is not an encoding that Python knows") from None
        except UnicodeError as error:
            line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise InputError(f"line {line} is not {encoding} text; {fix} {examples}") from None
    else:
        text = content
    if "\0" in text:
        raise InputError(f"this is not {encoding} text; {fix} {examples}")
    return text.lstrip("\ufeff")
