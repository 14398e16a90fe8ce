"""The checks that turn a table's chosen columns into points."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress
from typing import Any

from ..exact.numbers import checked_number, is_number
from ..messages.errors import InputError
from ..messages.phrases import CHOOSE_DECIMAL, counted, quoted, sentence, some
from .points import Points, checked_column
from .spelling import as_numbers, decimal_mark, is_amount, is_missing, two_readings
from .table import Choice, RawTable, one_each, plain_names


def without_roles(table: RawTable, choice: Choice) -> Points:
    """The points in a table whose columns are all coordinates, unless some are chosen."""
    table = table.as_chosen(choice)
    if choice.columns is None:
        return to_points(table, choice, range(len(table.columns)))
    used = table.positions(choice.columns)
    return to_points(replace(table, notes=[*table.notes, table.column_note(used)]), choice, used)


def to_points(table: RawTable, choice: Choice, used: Sequence[int]) -> Points:
    """The used columns of a table as checked points."""
    own = [table.head[j] if table.head else "" for j in used]
    heads = [head or plain for head, plain in zip(own, plain_names(len(used)))]
    if choice.column_names and len(choice.column_names) != len(table.columns):
        heads = one_each("column_names", choice.column_names, len(used), "column")
    keys = [table.key(j) for j in used]
    options = {**table.options, **{key: value for key, value in vars(choice).items() if value}}
    if choice.columns:
        options["columns"] = keys
    if choice.transpose is not None:
        options["transpose"] = choice.transpose
    if table.lines:
        table = _with_numbers(table, used)
    if choice.drop_missing:
        table = _without_gaps(table, used)
    columns = [_checked_column(table, j, used) for j in used]
    names, notes = _checked_names(table, strict=bool(choice.names))
    headed = bool(table.head or choice.column_names)
    notes = [*table.notes, *notes]
    points = Points(columns, heads, names, notes, options, keys, headed, table.frame_index)
    is_wide = table.may_be_sideways and len(table) <= 3 and len(table) < len(used)
    if is_wide and replace(choice, drop_missing=False) == Choice():
        return replace(points, doubt=sideways(table, len(used)))
    return points


def sideways(table: RawTable, width: int) -> str:
    """The question whether the rows or the columns are the points."""
    ways = "--transpose or --no-transpose" if table.lines else "transpose=True or transpose=False"
    rows = f"{counted(len(table), 'row')}{f' ({some(table.names)})' if table.names else ''}"
    return f"the points could be the {width} columns or the {rows}; choose {ways}"


def _with_numbers(table: RawTable, used: Sequence[int]) -> RawTable:
    """A file's table, with numbers in place of the text of the used columns."""
    columns = list(table.columns)
    mark = table.options.get("decimal") or decimal_mark([columns[j] for j in used], table.delimiter)
    for j in used:
        if not mark:
            _ask_about_mark(table, j)
        columns[j] = as_numbers(columns[j], mark or ".")
    return replace(table, columns=columns)


def _ask_about_mark(table: RawTable, j: int) -> None:
    for i, cell in enumerate(table.columns[j]):
        if ways := " or ".join(two_readings(cell)):
            found = f"{table.row(i)}, column {table.column(j)}: {quoted(cell)}"
            raise InputError(f"{found} could be {ways}; write it plainly, or {CHOOSE_DECIMAL}")


def _without_gaps(table: RawTable, used: Sequence[int]) -> RawTable:
    keep = [all(map(is_amount, row)) for row in zip(*(table.columns[j] for j in used))]
    if all(keep):
        return table
    if not any(keep):
        raise InputError("there are no points: every row has a gap in the columns used")
    gone = [table.row(i) for i, kept in enumerate(keep) if not kept]
    names = table.names or [f"P{i + 1}" for i in range(len(keep))]  # Rows keep their numbers.
    return replace(
        table,
        columns=[list(compress(column, keep)) for column in table.columns],
        names=list(compress(names, keep)),
        frame_index=list(compress(table.frame_index, keep)),
        lines=table.lines and list(compress(table.lines, keep)),
        notes=[*table.notes, f"Left out {counted(len(gone), 'row')} with a gap: {sentence(gone)}"],
    )


def _checked_names(table: RawTable, *, strict: bool) -> tuple[list[str] | None, list[str]]:
    """The names, with a suffix on any that is repeated; and the note that says so."""
    if table.names is None:
        return None, []
    names = list(map(str, table.names))
    counts: dict[str, int] = {}
    taken, repeated = set(names), []
    for i, name in enumerate(names):
        if not name.strip():
            raise InputError(f"{replace(table, names=None).row(i)} has no name; name all or none")
        if name in counts and strict:
            raise InputError(f"the name {quoted(name)} is repeated; names must differ")
        while name in counts and names[i] in taken:
            counts[name] += 1
            names[i] = f"{name}_{counts[name]}"
        if counts.setdefault(name, 1) > 1:
            taken.add(names[i])
            repeated.append(names[i])
    return names, [f"Repeated names have a suffix: {some(repeated)}."] if repeated else []


def _checked_column(table: RawTable, j: int, used: Sequence[int]) -> Sequence[Any]:
    cells = table.columns[j]
    try:
        return checked_column(cells)
    except InputError as column_error:
        for i, cell in enumerate(cells):  # Only now is it worth finding out where.
            try:
                checked_number(cell)
            except InputError as error:
                problem = str(error) if is_number(cell) else _way_on(table, j, used, cell, error)
                raise InputError(f"{table.row(i)}, column {table.column(j)}: {problem}") from None
        raise InputError(f"column {table.column(j)}: {column_error}") from None


def _way_on(table: RawTable, j: int, used: Sequence[int], cell: Any, error: InputError) -> str:
    """What is wrong with a cell that is no number. Only gaps may be left out, as they hold none."""
    if is_amount(cell):
        return f"{quoted(cell)} has a unit or other marks; write plain numbers"
    others = {each: [x for x in table.columns[each] if not is_number(x)] for each in used}
    found = "the cell is empty" if isinstance(cell, str) and not cell else str(error)
    found += f" ({len(others[j]):,} of {counted(len(table), 'row')}); correct it"
    found += f", or delete the {table.place}" if table.lines and not table.is_list else ""
    are_gaps = (is_missing(x) or not re.search(r"\d", str(x)) for x in chain(*others.values()))
    if table.is_list or not all(are_gaps):
        return found
    whole = [each for each in used if not others[each]]
    offers = [table.offer(whole)] if whole else []
    if len(others[j]) < len(table):
        offers.append("--drop-missing" if table.lines else "drop_missing=True")
    return f"{found}, or choose {' or '.join(offers)}" if offers else found
