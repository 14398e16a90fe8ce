"""Points from a file, or from text."""

import re
from dataclasses import replace
from typing import Any

from ..arguments import one_of
from ..errors import InputError
from ..keywords import with_hints
from ..phrases import quoted
from .arff import is_arff, read_arff
from .cells import read_table, table_delimiter
from .checking import without_roles
from .content import content
from .lines import comment_note, set_aside
from .lists import read_list
from .points import Points
from .roles import with_roles
from .table import Choice, RawTable
from .undress import undressed

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How .xlsx and .ods files begin, and .xls.

_ELLIPSIS = re.compile(r"(?<![^\s\[({,])(?:\.\.\.|…)(?![^\s\])},])")
_NUMBERED = re.compile(r"(?m)^ *\(?(\d+)[.)] +(?![-\d]+\.(?:\s|$)|[ (\[])")

_WRAPPED = re.compile(r"(?:[-\d., ]+, *\n)+[-\d., ]*\d\.?")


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
    table = read_arff(text) if is_arff(text) else _table(text, header, decimal)
    table = replace(table, options=options)
    if table.is_list and columns is None and sources and not transpose:  # Typed ones need no note.
        table = replace(table, notes=[*table.notes, table.column_note(range(len(table.columns)))])
    return replace((without_roles if table.is_list else with_roles)(table, choice), sources=sources)


def _table(text: str, header: bool | None, decimal: str | None) -> RawTable:
    """A table is taken as it is. Only other text is a paste."""
    text, comments = set_aside(text)
    if not text.strip():
        raise InputError("there are no points: the input is empty")
    if _WRAPPED.fullmatch(text.strip()):  # Each line of a list ends with a comma, but the last.
        text = " ".join(text.split())
    numbers = _NUMBERED.findall(text)
    if len(numbers) > 1 and numbers == [str(n + 1) for n in range(len(numbers))]:
        table = _table(_NUMBERED.sub("", text), header, decimal)
        notes = [*comment_note(comments), "The numbers of the list are left out."]
        return replace(table, notes=[*table.notes, *notes])
    if table_delimiter(text, decimal) in (",", ";", "\t"):  # Between bars, it is Markdown.
        return read_table(text, comments, header, decimal)
    text = undressed(text)
    if table_delimiter(text, decimal):
        return read_table(text, comments, header, decimal)
    if ("..." in text or "…" in text) and (gap := _ELLIPSIS.search(text)):
        line = text.count("\n", 0, gap.start()) + 1
        raise InputError(f"line {line}: ... stands for data that is left out; give all of it")
    if (points := read_list(text)) is None:
        return read_table(text, comments, header, decimal)
    return replace(points, notes=[*points.notes, *comment_note(comments)], is_list=True)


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
