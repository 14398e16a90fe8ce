"""A table of unchecked cells, and the checks that turn its chosen columns into points."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any, NamedTuple

from ..errors import InputError, counted, one_of, quoted, some
from ..exact.numbers import checked_number, is_number
from ..options import column_list, listed, whole_number
from .points import Points, checked_column
from .spelling import as_values


class Choice(NamedTuple):
    """The keywords that say which parts of a table to use, and what to call them."""

    columns: Any = None
    drop_missing: bool = False
    names: Any = None
    column_names: Any = None

    def checked(self) -> "Choice":
        """These keywords in plain lists."""
        one_of("drop_missing", self.drop_missing, (False, True))
        names, heads = (
            None if texts is None else list(map(str, listed(option, texts)))
            for option, texts in (("names", self.names), ("column_names", self.column_names))
        )
        columns = None if self.columns is None else column_list("columns", self.columns)
        return Choice(columns, bool(self.drop_missing), names, heads)


class RawTable(NamedTuple):
    """Columns of cells of any kind."""

    columns: Sequence[Sequence[Any]]
    head: Sequence[str] | None = None
    names: Sequence[Any] | None = None
    notes: Sequence[str] = ()
    options: Mapping[str, Any] = {}  # The keywords that it was read with.
    named: bool = False  # The names are settled, whatever the columns hold.
    # For a file: each row's line, the cells before their numbers were respelled, and for each
    # column the first row that reads two ways, with a message.
    lines: Sequence[int] | None = None
    written: Sequence[Sequence[str]] = ()
    doubts: Mapping[int, tuple[int, str]] = {}

    def row(self, i: int) -> str:
        """Row i as a message refers to it."""
        point = f"point {quoted(str(self.names[i])) if self.names else f'P{i + 1}'}"
        if self.lines is None:
            return point
        return f"line {self.lines[i]}" + (f" ({point})" if self.names else "")

    def column(self, j: int) -> str:
        """Column j as a message refers to it."""
        return quoted(self.head[j]) if self.head and self.head[j] else str(j + 1)

    def positions(self, columns: Any) -> list[int]:
        size = len(self.columns)
        return positions(self.head or ([""] * size if self.lines else _plain_names(size)), columns)


def positions(head: Sequence[str], columns: Any) -> list[int]:
    """Where the wanted columns are. An int counts from 0, as in Python; "2" counts from 1."""
    size = len(head)
    keys = ([*head], [_loosely(h) for h in head], [str(j + 1) for j in range(size)])
    result = []
    for want in columns:
        if not isinstance(want, str):
            result.append(whole_number("a column's position", want, 0, size - 1))
            continue
        for key, texts in zip((want, _loosely(want), want.strip()), keys):
            if texts.count(key) > 1:
                raise InputError(f"several columns are named {quoted(want)}; give a position")
            if key in texts:
                result.append(texts.index(key))
                break
        else:
            choices = some([h for h in head if h] or range(1, size + 1))
            raise InputError(f"there is no column {quoted(want)}; choose from {choices}")
    if len(set(result)) < len(result):
        raise InputError("the same column is chosen twice; choose each once")
    return result


def to_points(table: RawTable, choice: Choice, used: Sequence[int] | None = None) -> Points:
    """The used columns of a table (by default those chosen, or all) as checked points."""
    if choice.names:
        table = table._replace(
            names=_one_each("names", choice.names, len(table.columns[0]), "point")
        )
    heads = choice.column_names
    if heads and len(heads) == len(table.columns):  # They may name all columns, or the used ones.
        table, heads = table._replace(head=heads), None
    if used is None:
        used = range(len(table.columns))
        if choice.columns is not None:
            used = table.positions(choice.columns)
            table = table._replace(notes=[*table.notes, column_note(table, used)])
    heads = heads or [
        (table.head and table.head[j]) or x for j, x in zip(used, _plain_names(len(used)))
    ]
    heads = _one_each("column_names", heads, len(used), "column")

    for j in set(used) & set(table.doubts):
        i, doubt = table.doubts[j]
        raise InputError(f"{table.row(i)}, column {table.column(j)}: {doubt}")
    if choice.drop_missing:
        table = _without_gaps(table, used)
    columns = [_checked_column(table, j) for j in used]
    names = None if table.names is None else _checked_names(table)
    given = {option: value for option, value in choice._asdict().items() if value}
    return Points(columns, heads, names, table.notes, {**table.options, **given})


def column_note(table: RawTable, used: Sequence[int], naming: Sequence[int] = ()) -> str:
    """The sentence that says which columns were used and which were not."""
    heads = [x or f"column {j}" for j, x in enumerate(table.head or [""] * len(table.columns), 1)]
    unused = sorted(set(range(len(heads))) - {*used, *naming})
    parts = {"Columns used": used, "Names from": naming, "Not used": unused}
    return " ".join(f"{what}: {_first([heads[j] for j in js])}" for what, js in parts.items() if js)


def _plain_names(size: int) -> list[str]:
    return ["x", "y"][:size] if size <= 2 else [f"x{j + 1}" for j in range(size)]


def _first(texts: list[str]) -> str:
    return ", ".join(texts[:100]) + (
        f" and {len(texts) - 100:,} more." if texts[100:] else "." * (texts[-1][-1] != ".")
    )


def _loosely(text: str) -> str:
    return " ".join(text.casefold().split())


def _one_each(option: str, texts: list[str], size: int, noun: str) -> list[str]:
    if len(texts) != size:
        raise InputError(f"{option} has {len(texts)} for {counted(size, noun)}; give one each")
    return texts


def _without_gaps(table: RawTable, used: Sequence[int]) -> RawTable:
    keep = [all(map(is_number, row)) for row in zip(*(table.columns[j] for j in used))]
    if all(keep):
        return table
    if not any(keep):
        raise InputError("there are no points: every row has a gap in the columns used")
    gone = [i for i, kept in enumerate(keep) if not kept]
    rows = _first(list(map(table.row, gone)))
    names = table.names or [f"P{i + 1}" for i in range(len(keep))]  # Rows keep their numbers.
    return table._replace(
        columns=[list(compress(column, keep)) for column in table.columns],
        names=list(compress(names, keep)),
        lines=table.lines and list(compress(table.lines, keep)),
        notes=[*table.notes, f"Left out {counted(len(gone), 'row')} with a gap: {rows}"],
    )


def _checked_names(table: RawTable) -> list[str]:
    names = list(map(str, table.names or ()))
    if len(set(names)) < len(names) or not all(map(str.strip, names)):
        seen: dict[str, int] = {}
        unit, numbers = (
            ("line", table.lines) if table.lines else ("point", range(1, len(names) + 1))
        )
        for name, number in zip(names, numbers):
            if not name.strip():
                raise InputError(f"{unit} {number} has no name; name every point or none")
            if name in seen:
                where = f"{unit}s {seen[name]} and {number}"
                raise InputError(
                    f"the name {quoted(name)} is repeated ({where}); names must differ"
                )
            seen[name] = number
    return names


def _checked_column(table: RawTable, j: int) -> Sequence[Any]:
    cells = table.columns[j]
    if table.lines:
        cells = as_values(cells)
    try:
        return checked_column(cells)
    except InputError as whole_error:
        for i, cell in enumerate(cells):  # Only now is it worth finding out where.
            try:
                checked_number(cell)
            except InputError as error:
                problem = "the cell is empty" if isinstance(cell, str) and not cell else str(error)
                flag = "--drop-missing" if table.lines else "drop_missing=True"
                fix = "" if is_number(cell) else f"; correct it, or leave such rows out with {flag}"
                fix = fix if any(map(is_number, cells)) else "; use only columns of numbers"
                raise InputError(
                    f"{table.row(i)}, column {table.column(j)}: {problem}{fix}"
                ) from None
        raise InputError(f"column {table.column(j)}: {whole_error}") from None
