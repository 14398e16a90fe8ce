"""Telling a table's titles and header from its data."""

import re
from collections import Counter
from collections.abc import Container
from itertools import pairwise
from typing import NamedTuple

from ..errors import InputError
from ..exact.numbers import is_number
from ..phrases import quoted
from .roles import IDENTIFIER
from .spelling import has_unit, is_amount, is_missing

_YEAR = re.compile(r"(19|20)\d\d")


class Row(NamedTuple):
    line: int
    cells: list[str]
    plain: Container[int] = ()  # The columns whose numbers have no unit.

    def width(self) -> int:
        """The number of cells, up to the last one that is not empty."""
        return max(j for j, cell in enumerate(self.cells, 1) if cell)

    def is_prose(self) -> bool:
        """Whether this is words, as a title or a footnote is, and not just a point's name."""
        return not self.numbers() and " " in " ".join(self.cells).strip()

    def numbers(self) -> set[int]:
        amounts = {j for j, cell in enumerate(self.cells) if is_amount(cell)}
        return {j for j in amounts if j not in self.plain or not has_unit(self.cells[j])}


def commonest(sizes: list[int]) -> int:
    return Counter(sizes).most_common(1)[0][0]


def split_top(
    rows: list[Row],
    comments: dict[int, Row],
    delimiter: str,
    header: bool | None,
    decimal: str | None,
) -> tuple[list[Row], list[str], list[Row]]:
    """The first rows as titles, the header's cells if there is one, and data.

    A comment that is the header is taken out of comments.
    """
    counts = Counter(j for row in rows for j in row.numbers())
    if not counts:
        raise InputError("there are no points: no cell holds a number")
    numeric = {j for j, count in counts.items() if 2 * count >= max(counts.values())}
    # Above plain numbers, 100m or GDP 2020 is a word.
    units = Counter(j for row in rows for j in row.numbers() if has_unit(row.cells[j]))
    plain = {j for j in numeric if 2 * units[j] <= counts[j] and units[j] < counts[j]}
    rows = [row._replace(plain=plain) for row in rows]
    body = (i for i, row in enumerate(rows) if 2 * len(row.numbers() & numeric) > len(numeric))
    start = next(body, len(rows) - 1)
    width = commonest([row.width() for row in rows[start:]])
    at = None if header is False else _words(rows[: start + 1], numeric, width, delimiter)
    if at is not None:
        return rows[:at], rows[at].cells, rows[at + 1 :]
    # With no header, a row above the numbers is a title only if it cannot be a point with gaps.
    count = 0
    for i, (row, below) in enumerate(pairwise(rows[: start + 1])):
        alone = sum(map(bool, row.cells)) == 1 or delimiter == " "
        unlike = row.is_prose() or 0 in numeric or len(row.cells) < width
        if below.line > row.line + 1 or (alone and unlike and count == i and not row.numbers()):
            count = i + 1
    titles, rows = rows[:count], rows[count:]
    if header is None and titles and (delimiter, decimal, width) == (",", None, 2):
        _ask_about_commas(titles[-1], rows)
    if header or (header is None and len(rows) > 1 and _is_header_of_numbers(rows)):
        return titles, rows[0].cells, rows[1:]
    above = comments.get(rows[0].line - 1) if header is None else None
    head = _from_comment(above.cells, width) if above else []
    if head:
        del comments[rows[0].line - 1]
    return titles, head, rows


def _words(rows: list[Row], numeric: set[int], width: int, delimiter: str) -> int | None:
    """Of all rows but the last, the one with the most words above the columns of numbers."""
    fits = {}
    for i, (row, below) in enumerate(pairwise(rows)):
        shift = int(len(row.cells) == width - 1)  # The column of names may have no heading.
        words = {j for j, cell in enumerate(row.cells) if not is_missing(cell)} - row.numbers()
        above = max(len({j + step for j in words} & numeric) for step in {0, shift})
        spans = len(row.cells) == width or row.width() in (width, width - 1)
        if above >= min(len(numeric), 2) and (spans or (delimiter != " " and not row.numbers())):
            prose = len(row.cells) == 1 and row.is_prose()
            if not (prose and width > 1):
                fits[i] = spans, not prose, below.line == row.line + 1, above
    # Of equals take the first, so that a bad row of data never passes for the header; but between
    # spaces any title splits into cells, so there take the last.
    return max(sorted(fits, reverse=delimiter == " "), key=fits.__getitem__, default=None)


def _from_comment(cells: list[str], width: int) -> list[str]:
    """A comment right above the data is its header if it has a word for each column."""
    if len(cells) == width + 1 and not cells[0].strip("#%"):
        cells = cells[1:]
    elif not any(cell.startswith(("#", "%")) for cell in cells[1:]):
        cells = [cells[0].removeprefix("#").lstrip() or cells[0], *cells[1:]]
    return cells if len(cells) == width and not any(map(is_number, cells)) else []


def _ask_about_commas(title: Row, rows: list[Row]) -> None:
    digits = all(cell.lstrip("-").isdigit() for row in rows for cell in row.cells)
    if digits and len(title.cells) == 1 and rows[0].line == title.line + 1:
        raise InputError(
            f"line {title.line} could be a title above two columns, or the header of one "
            "column with decimal commas; choose --decimal . or --decimal ,"
        )


def _is_header_of_numbers(rows: list[Row]) -> bool:
    """Whether a first row with numbers in it is a header. Without a sign of that, it is data."""
    first, *below = rows
    positions, labels = sorted(first.numbers()), [row.cells[0] for row in below]
    cells, label = [first.cells[j] for j in positions], first.cells[0]
    if IDENTIFIER.fullmatch(label) and label not in labels:
        return True
    under = [row.cells[j] for row in below for j in positions if j < len(row.cells)]
    numbered = cells == [str(j) for j in range(len(cells))]
    different = len(first.cells) > 1 and len(set(cells)) == len(cells)
    years = different and all(map(_YEAR.fullmatch, cells))
    if cells and (numbered or years) and label == "" and all(labels):
        return True  # pandas, with its index.
    decimals = not all(x.lstrip("-").isdigit() or is_missing(x) for x in under)
    few_years = 2 * sum(bool(_YEAR.fullmatch(x)) for x in under) <= len(under)
    # A pivot has a word above the names, and 1, 2, 3 above numbers of another kind.
    counts = len(cells) > 1 and cells == [str(j + (cells[0] != "0")) for j in range(len(cells))]
    unlike = decimals or all(len(x) > 1 for x in under) or _shape(label) != _shape(labels[0])
    is_pivot = counts and unlike and re.fullmatch(r"[^\W\d]\D{2,}", label)
    if (numbered and label == "0" and decimals) or (cells and years and few_years) or is_pivot:
        raise InputError(
            f"line {first.line}, {quoted(', '.join(first.cells))}, could be a header or a point; "
            "choose --header or --no-header"
        )
    return False


def _shape(name: str) -> tuple[bool, ...]:
    return len(name) > 1, name.islower(), name.isupper(), name.isalpha()
