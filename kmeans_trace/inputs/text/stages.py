"""The order in which text is read. A reading must account for all of it, or it is no reading."""

import re
from contextlib import suppress
from dataclasses import replace

from ...messages.errors import InputError
from ..table import RawTable
from .arff import ARFF, read_arff
from .cells import SAVED, read_table
from .delimiters import find_delimiter
from .lines import left_out, set_aside
from .lists import read_list
from .markers import unmarked
from .names import ProseError
from .undress import UNDER_SERIES, is_latex_table, undressed

_ELLIPSIS = re.compile(r"(?<![^\s\[({,])(?:\.\.\.|…)(?![^\s\])},])")
_MATLAB_PART = re.compile(r"(?m)^ *Columns \d+ through \d+")
_R_PARTS = re.compile(r"(?m)^ *\[1\] .*\n *\[(?!2\])\d+\] ")
_TURNING = re.compile(r"\b(?:cbind|column_stack|zip)\(|\d\]';?\s*\Z")
_COMMAND = re.compile(r"\\[a-zA-Z]+")


def read_text(text: str, header: bool | None, decimal: str | None) -> RawTable:
    """Text is a list of points if all of it fits one, and otherwise a table."""
    if ARFF.match(text):
        return read_arff(text)
    text, comments = set_aside(text)
    if not text.strip():
        cause = "every line starts with # or %; delete those" if comments else "the input is empty"
        raise InputError(f"there are no points: {cause}")
    if SAVED.match(text):
        return read_table(text, comments, header, decimal)
    bare, notes = unmarked(undressed(text))
    try:
        points = read_list(bare, decimal)
    except ProseError:
        # Most of its numbers are in points. Only a header and delimiters make that a table.
        with suppress(InputError):
            table = _table(text, bare, notes, comments, header, decimal)
            if table.head and len(table) > 1 and table.delimiter.strip(" "):
                return table
        _refuse_parts(bare)
        raise
    if points is None:
        return _table(text, bare, notes, comments, header, decimal)
    _refuse_parts(bare)
    return replace(points, notes=[*notes, *points.notes, *left_out(comments, "comment")])


def _table(
    text: str,
    bare: str,
    notes: list[str],
    comments: dict[int, str],
    header: bool | None,
    decimal: str | None,
) -> RawTable:
    """A file with commas, semicolons or tabs keeps its cells as they are. Any other is a paste."""
    is_latex = is_latex_table(text)
    if not is_latex and find_delimiter(text, decimal) in (",", ";", "\t"):
        bare, notes = unmarked(text)
    else:
        _refuse_parts(bare)
    table = read_table(bare, comments, header, decimal)
    for i, row in enumerate(zip(*table.columns) if is_latex else ()):
        if command := _COMMAND.search(" ".join(row)):
            raise InputError(f"{table.row(i)}: cannot read {command[0]}; write the cell without it")
    index = range(len(table.columns) - 1) if re.search(UNDER_SERIES, text) else table.text
    return replace(table, notes=[*notes, *table.notes], text=index)


def _refuse_parts(text: str) -> None:
    """Code, or what it prints, may not show the points whole and in rows."""
    for pattern, problem in [
        (_ELLIPSIS, "... stands for data that is left out; give all of it"),
        (_MATLAB_PART, "the table is printed in parts; save it with writematrix"),
        (_R_PARTS, "R has wrapped one list; put it on one line, without [1] and the like"),
        (_TURNING, "this code turns rows into columns; run it, and give what it prints"),
    ]:
        if found := pattern.search(text):
            line = text.count("\n", 0, found.start()) + 1
            raise InputError(f"line {line}: {problem}")
