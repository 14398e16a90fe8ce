"""A table of unchecked cells, and the keywords that choose its parts."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from ..messages.arguments import column_list, in_order, listed, one_of, whole_number
from ..messages.errors import InputError, named
from ..messages.phrases import as_item, command_line, counted, quoted, sentence, some
from .points import check_size
from .spelling import is_amount

_ROOM = 50  # Characters, for the columns that a message offers.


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
        name = self._heads[j]
        return name if name and self._head_counts[name] == 1 else self._span(j, j)

    def _span(self, first: int, last: int) -> str:
        """Columns by position. A heading such as 3 would be taken before the position 3."""
        is_plain = first == last and str(first + 1) not in self._head_counts
        return str(first + 1) if is_plain else f"{first + 1}-{last + 1}"

    @cached_property
    def _heads(self) -> Sequence[str]:
        size = len(self.columns)
        return self.head or ([""] * size if self.lines else plain_names(size))

    @cached_property
    def _head_counts(self) -> Counter[str]:
        return Counter(self._heads)

    def positions(self, columns: Any) -> list[int]:
        return positions(self._heads, columns)

    def as_chosen(self, choice: Choice) -> "RawTable":
        """The table as the user has it. column_names may name all columns, or the used ones."""
        if choice == Choice():
            return self
        table = self._transposed() if choice.transpose else self
        names = choice.names and one_each("names", choice.names, len(table), "point")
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
        """The option that uses these columns: by name, or by position if that is much shorter."""
        keys = [self.key(j) for j in columns]
        if len("".join(keys)) > _ROOM or (len(keys) > 2 and not self.head):
            # Neighbours are as far from their own place in the list.
            runs = groupby(enumerate(columns), lambda pair: pair[1] - pair[0])
            spans = ([j for _, j in run] for _, run in runs)
            keys = [self._span(span[0], span[-1]) for span in spans]
        if len("".join(keys)) > 2 * _ROOM:
            return f"the columns that you want with {'--columns' if self.lines else 'columns'}"
        if self.lines is None:
            return f"columns={keys}"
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
    exactly, loosely = defaultdict(list), defaultdict(list)
    for j, text in enumerate(head):
        exactly[text].append(j)
        loosely[loose(text)].append(j)
    for want in columns:
        if not isinstance(want, str):
            found.append(whole_number("a column's position", want, 0, len(head) - 1))
            continue
        matches = exactly[want] or loosely[loose(want)]
        span = re.fullmatch(r"([1-9]\d{0,5})(?:-([1-9]\d{0,5}))?", want.strip(), re.ASCII)
        if len(matches) > 1:
            raise InputError(f"several columns are named {quoted(want)}; give a position")
        if matches:
            found += matches
        elif span and int(span[1]) <= int(span[2] or span[1]) <= len(head):
            found += range(int(span[1]) - 1, int(span[2] or span[1]))
        else:
            choices = some([text for text in head if text] or range(1, len(head) + 1))
            raise InputError(f"there is no column {quoted(want)}; choose from {choices}")
    if len(set(found)) < len(found):
        raise InputError("the same column is chosen twice; choose each once")
    return found


def loose(text: str) -> str:
    return " ".join(text.casefold().split())


def plain_names(size: int) -> list[str]:
    return ["x", "y"][:size] if size <= 2 else [f"x{j + 1}" for j in range(size)]


def one_each(option: str, texts: list[str], size: int, noun: str) -> list[str]:
    if len(texts) != size:
        found = f"{len(texts)} for {counted(size, noun)}"
        raise InputError(f"{named(option)} has {found}; give one each")
    return texts
