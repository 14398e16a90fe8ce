"""Telling a table's titles and header from its data."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ...exact.numbers import is_number
from ...messages.errors import InputError
from ...messages.phrases import CHOOSE_DECIMAL
from ..spelling import has_unit, is_missing
from .cut import may_be_thousands
from .first_row import counts_up, is_header_of_numbers
from .rows import Row, commonest

Top = tuple[list[Row], list[str], list[Row]]  # The titles, the header's cells or none, and data.


class Reading(NamedTuple):
    """The text of a table, and what is known of it."""

    text: str
    delimiter: str
    header: bool | None
    decimal: str | None

    def skips_names(self, row: Row) -> bool:
        """Whether the line above is quoted or indented, as R and pandas write a header."""
        *above, _ = self.text.split("\n", row.line - 1)
        start = next(filter(str.strip, reversed(above)), "")[:1]
        return start == '"' or (start.isspace() and self.delimiter.isspace())


def split_top(rows: list[Row], comments: dict[int, Row], reading: Reading) -> Top:
    """The first rows in their parts. A comment that is the header is taken out of comments."""
    titles, head, rows = _parts(rows, comments, reading)
    if not rows:
        raise InputError("there are no points below the header")
    if not head or len(head) != commonest([row.width() for row in rows]) - 1:
        return titles, head, rows
    if reading.delimiter.isspace() and len(rows[0].cells) == 1 and not rows[0].numbers:
        return [*titles, rows[0]], ["", *head], rows[1:]  # pandas names its index on a line below.
    if (
        reading.header
        or reading.skips_names(rows[0])
        or _starts_with_names(rows, reading.delimiter)
    ):
        head = ["", *head]
    return titles, head, rows


def _starts_with_names(rows: list[Row], delimiter: str) -> bool:
    """Whether a header is one cell short because row names come first."""
    are_words = 0 not in rows[0].numbers
    is_index = are_words or counts_up([row.cells[0] for row in rows])
    # The other cause is a number that fell in two at its thousands mark.
    groups = [[b for a, b in pairwise(row.cells) if may_be_thousands(a, b)] for row in rows]
    is_cut = any(group.startswith("0") for row in groups for group in row)
    if is_index and (delimiter == "\t" or (delimiter.isspace() and not all(groups))):
        return True
    if is_cut or not (are_words or delimiter.isspace()):
        return False
    raise InputError(
        f"line {rows[0].line} has one cell more than the line above; write each number as one "
        "word, and delete any title; or, if the first column has no heading, choose --header"
    )


def _parts(rows: list[Row], comments: dict[int, Row], reading: Reading) -> Top:
    _, delimiter, header, _ = reading
    counts = Counter(j for row in rows for j in row.numbers)
    if not counts:
        raise InputError("there are no points: no cell holds a number")
    most = max(counts.values())
    numeric = {j for j, count in counts.items() if 2 * count >= most}
    # Above plain numbers, 100m or GDP 2020 is a word.
    units = Counter(j for row in rows for j in row.numbers if has_unit(row.cells[j]))
    plain = {j for j in numeric if 2 * units[j] <= counts[j] and units[j] < counts[j]}
    rows = [replace(row, plain=plain) for row in rows]
    body = (i for i, row in enumerate(rows) if 2 * len(row.numbers & numeric) > len(numeric))
    start = next(body, len(rows) - 1)
    width = commonest([row.width() for row in rows[start:]])
    has_index = reading.skips_names(rows[start]) and counts_up([x.cells[0] for x in rows[start:]])
    at = _words(rows[: start + 1], numeric, width, delimiter, has_index)
    if at is not None and header is not False:
        return rows[:at], rows[at].cells, rows[at + 1 :]
    # With no header, a row above the numbers is a title only if it cannot be a point with gaps.
    count = 0
    for i, (row, below) in enumerate(pairwise(rows[: start + 1])):
        alone = sum(map(bool, row.cells)) == 1 or delimiter == " "
        unlike = row.is_prose() or 0 in numeric or len(row.cells) < width
        is_set_off = below.line > row.line + 1 and row.cells[0]
        if is_set_off or (alone and unlike and count == i and not row.numbers):
            count = i + 1
    titles, rows = rows[:count], rows[count:]
    if header is None and titles and (delimiter, reading.decimal, width) == (",", None, 2):
        _ask_about_commas(titles[-1], rows, reading.text)
    if header or (header is None and len(rows) > 1 and is_header_of_numbers(rows)):
        return titles, rows[0].cells, rows[1:]
    above = comments.get(rows[0].line - 1) if header is None else None
    head = _from_comment(above.cells, width) if above else []
    if head:
        del comments[rows[0].line - 1]
    return titles, head, rows


def _words(
    rows: list[Row], numeric: set[int], width: int, delimiter: str, has_index: bool
) -> int | None:
    """Of all rows but the last, the one with the most words above the columns of numbers."""
    fits = {}
    for i, (row, below) in enumerate(pairwise(rows)):
        shift = int(len(row.cells) == width - 1)  # The column of names may have no heading.
        words = {j for j, cell in enumerate(row.cells) if not is_missing(cell)} - row.numbers
        if words and (has_index if shift else not row.cells[0] and row.width() == width):
            words.add(-shift)  # An index needs no word above it.
        above = max(len({j + step for j in words} & numeric) for step in {0, shift})
        spans = len(row.cells) == width or row.width() in (width, width - 1)
        if above >= min(len(numeric), 2) and (spans or (delimiter != " " and not row.numbers)):
            prose = row.is_prose() and (len(row.cells) == 1 or row.cells[-1].endswith((":", "=")))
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


def _ask_about_commas(title: Row, rows: list[Row], text: str) -> None:
    digits = all(cell.lstrip("-").isdigit() for row in rows for cell in row.cells)
    is_bare = re.search(r"\d,\d", text)
    if digits and is_bare and len(title.cells) == 1 and rows[0].line == title.line + 1:
        raise InputError(
            f"line {title.line} could be a title above two columns, or the header of one "
            f"column with decimal commas; {CHOOSE_DECIMAL}"
        )
