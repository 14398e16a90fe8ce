"""A table of unchecked cells, and the checks that turn its chosen columns into points."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any

from ..arguments import column_list, in_order, listed, one_of, whole_number
from ..errors import InputError
from ..exact.numbers import checked_number, is_number
from ..phrases import as_item, command_line, counted, quoted, sentence, some
from .points import Points, check_size, checked_column
from .spelling import as_numbers, decimal_mark, is_amount, two_readings


@dataclass(frozen=True)
class Choice:
    """The keywords that say which parts of a table to use, and what to call them."""

    columns: Any = None
    drop_missing: bool = False
    names: Any = None
    column_names: Any = None
    transpose: bool | None = None

    def checked(self, index: Sequence[str] = ()) -> "Choice":
        """These keywords in plain lists. index is that of a frame."""
        one_of("drop_missing", self.drop_missing, (False, True))
        one_of("transpose", self.transpose, (None, True, False))
        columns = names = heads = None
        if self.columns is not None:
            columns = column_list("columns", self.columns)
        if self.names is not None:
            names = list(map(str, in_order("names", self.names, index)))
        if self.column_names is not None:
            heads = list(map(str, listed("column_names", self.column_names)))
        return Choice(columns, bool(self.drop_missing), names, heads, self.transpose)


@dataclass(frozen=True)
class RawTable:
    """Columns of cells of any kind."""

    columns: Sequence[Sequence[Any]]
    head: Sequence[str] = ()
    names: Sequence[Any] | None = None
    named: bool = False  # The names are settled, whatever the columns hold.
    notes: Sequence[str] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # The keywords that it was read with.
    lines: Sequence[int] | None = None  # For a file, each row's line.
    delimiter: str = " "
    text: Collection[int] = ()  # The columns that the file itself says are not numbers.
    frame_index: Sequence[str] = ()
    is_list: bool = False  # It is a list of points, with nothing but coordinates in its columns.
    may_be_sideways: bool = True  # Its source does not settle that the rows are the points.
    place: str = "line"  # What lines counts.

    def __len__(self) -> int:
        return len(self.columns[0])

    def row(self, i: int) -> str:
        """Row i as a message refers to it."""
        point = f"point {quoted(str(self.names[i])) if self.names else f'P{i + 1}'}"
        if self.lines is None:
            return point
        return f"{self.place} {self.lines[i]}" + (f" ({point})" if self.names else "")

    def column(self, j: int) -> str:
        """Column j as a message refers to it."""
        return quoted(self.head[j]) if self.head and self.head[j] else str(j + 1)

    def key(self, j: int) -> str:
        """What to write in columns for column j: its name if that is enough, or its position."""
        heads = self._heads()
        return heads[j] if heads[j] and heads.count(heads[j]) == 1 else str(j + 1)

    def _heads(self) -> Sequence[str]:
        size = len(self.columns)
        return self.head or ([""] * size if self.lines else _plain_names(size))

    def positions(self, columns: Any) -> list[int]:
        return positions(self._heads(), columns)

    def as_chosen(self, choice: Choice) -> "RawTable":
        """The table as the user has it. column_names may name all columns, or the used ones."""
        if choice == Choice():
            return self
        table = self._transposed() if choice.transpose else self
        names = choice.names and _one_each("names", choice.names, len(table), "point")
        for_all = len(choice.column_names or ()) == len(table.columns)
        head = choice.column_names if for_all else table.head
        return replace(table, names=names or table.names, head=head)

    def _transposed(self) -> "RawTable":
        """Its header names the points. Its names, or a first column of words, name the columns."""
        skip = int(not self.names and not any(map(is_amount, self.columns[0])))
        head = list(map(str, self.names or (self.columns[0] if skip else ())))
        check_size(len(self.columns), len(self))
        if len(self.columns) == skip:
            raise InputError("there are no points: no cell holds a number")
        return replace(
            self,
            columns=list(zip(*self.columns[skip:])),
            head=head,
            names=self.head[skip:] or None,
            named=bool(self.head),
            lines=self.lines and range(skip + 1, len(self.columns) + 1),
            place="column",
            text=(),
            frame_index=(),
        )

    def offer(self, columns: Sequence[int]) -> str:
        """The option that uses these columns."""
        keys = [self.key(j) for j in columns]
        if self.lines is None:
            return f"columns={keys}"
        if len(keys) > 2 and len(keys) == columns[-1] + 1 - columns[0] and not self.head:
            keys = [f"{keys[0]}-{keys[-1]}"]
        return command_line(["--columns", *map(as_item, keys)])

    def column_note(self, used: Sequence[int], naming: Sequence[int] = ()) -> str:
        """The sentence that says which columns were used and which were not."""
        heads = [x or f"column {j}" for j, x in enumerate(self.head or [""] * len(self.columns), 1)]
        unused = sorted(set(range(len(heads))) - {*used, *naming})
        parts = {"Columns used": used, "Names from": naming, "Not used": unused}
        return " ".join(
            f"{what}: {sentence([heads[j] for j in js])}" for what, js in parts.items() if js
        )


def positions(head: Sequence[str], columns: Any) -> list[int]:
    """Where the wanted columns are. An int counts from 0; "2" and "2-5" count from 1."""
    found: list[int] = []
    loosely = [" ".join(text.casefold().split()) for text in head]
    for want in columns:
        if not isinstance(want, str):
            found.append(whole_number("a column's position", want, 0, len(head) - 1))
            continue
        texts, key = (head, want) if want in head else (loosely, " ".join(want.casefold().split()))
        span = re.fullmatch(r"([1-9]\d{0,5})(?:-([1-9]\d{0,5}))?", key, re.ASCII)
        if texts.count(key) > 1:
            raise InputError(f"several columns are named {quoted(want)}; give a position")
        if key in texts:
            found.append(texts.index(key))
        elif span and int(span[1]) <= int(span[2] or span[1]) <= len(head):
            found += range(int(span[1]) - 1, int(span[2] or span[1]))
        else:
            choices = some([text for text in head if text] or range(1, len(head) + 1))
            raise InputError(f"there is no column {quoted(want)}; choose from {choices}")
    if len(set(found)) < len(found):
        raise InputError("the same column is chosen twice; choose each once")
    return found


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
    heads = [head or plain for head, plain in zip(own, _plain_names(len(used)))]
    if choice.column_names and len(choice.column_names) != len(table.columns):
        heads = _one_each("column_names", choice.column_names, len(used), "column")
    keys = [table.key(j) for j in used] if len(used) <= 1000 else [str(j + 1) for j in used]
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


def _plain_names(size: int) -> list[str]:
    return ["x", "y"][:size] if size <= 2 else [f"x{j + 1}" for j in range(size)]


def _one_each(option: str, texts: list[str], size: int, noun: str) -> list[str]:
    if len(texts) != size:
        raise InputError(f"{option} has {len(texts)} for {counted(size, noun)}; give one each")
    return texts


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
            raise InputError(f"{found} could be {ways}; choose --decimal . or --decimal ,")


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
    """What is wrong with a cell that is no number, and the options that leave it out."""
    whole = [each for each in used if all(map(is_number, table.columns[each]))]
    offers = [table.offer(whole)] if whole and not table.is_list else []
    gaps = sum(not is_amount(x) for x in table.columns[j])
    if is_amount(cell):
        found = f"{quoted(cell)} has a unit or other marks; write plain numbers"
    else:
        found = "the cell is empty" if isinstance(cell, str) and not cell else str(error)
        found += f" ({gaps:,} of {counted(len(table), 'row')}); correct it"
        if gaps < len(table):
            offers.append("--drop-missing" if table.lines else "drop_missing=True")
    return f"{found}, or choose {' or '.join(offers)}" if offers else found
