"""Telling a table's titles and header from its data."""

import re
from collections import Counter
from itertools import chain
from typing import NamedTuple

from ..errors import InputError, quoted
from ..exact.numbers import is_number
from .columns import IDENTIFIER, is_missing
from .spelling import readings

_NOUNS = {"student", "subject", "customer", "item", "sample", "country", "city", "region"}
_YEAR = re.compile(r"(19|20)\d\d")


class Row(NamedTuple):
    line: int
    cells: list[str]

    def width(self) -> int:
        """The number of cells, up to the last one that is not empty."""
        return max(j for j, cell in enumerate(self.cells, 1) if cell)

    def is_prose(self) -> bool:
        """Whether this is words, as a title or a footnote is, and not just a point's name."""
        return not self.numbers() and " " in " ".join(self.cells).strip()

    def numbers(self) -> set[int]:
        return {j for j, cell in enumerate(self.cells) if is_number(cell) or readings(cell)}


def commonest(sizes: list[int]) -> int:
    return Counter(sizes).most_common(1)[0][0]


def layout(
    rows: list[Row], delimiter: str, header: bool | None, decimal: str | None
) -> tuple[list[Row], Row | None, list[Row]]:
    """The first rows as titles, header and data."""
    found = [row.numbers() for row in rows]
    counts = Counter(chain.from_iterable(found))
    most = max(counts.values(), default=0)
    numeric = {j for j, count in counts.items() if 2 * count >= most}
    start = next(
        (i for i, js in enumerate(found) if 2 * len(js & numeric) > len(numeric)), len(rows)
    )
    _need_numbers(numeric, rows)
    width = commonest([row.width() for row, js in zip(rows, found) if js])

    def apart(i: int) -> bool:  # A blank line follows.
        return i + 1 < len(rows) and rows[i + 1].line > rows[i].line + 1

    def fit(i: int) -> tuple[bool, ...]:
        cells = rows[i].cells
        prose = len(cells) == 1 and " " in cells[0]
        return (
            rows[i].width() in (width, width - 1) or len(cells) == width,
            not prose,
            not apart(i),
            all(cells[1:width]),
        )

    def is_header(i: int) -> bool:
        words = {j for j, cell in enumerate(rows[i].cells) if not is_missing(cell)} - found[i]
        if len(rows[i].cells) == width - 1 and delimiter.isspace():
            words = {j + 1 for j in words}
        return len(words & numeric) >= min(len(numeric), 2) and (not found[i] or fit(i)[0])

    # Of equal candidates take the first, so that a bad row of data never passes for the header;
    # but between spaces any title splits into cells, so there take the last.
    order = range(start)[:: -1 if delimiter == " " else 1]
    at = max(filter(is_header, order), key=fit, default=None)
    if at is not None and header is not False and (delimiter != " " or fit(at)[0]):
        return rows[:at], rows[at], rows[at + 1 :]
    titles = 0
    for i in range(start):
        row = rows[i]
        alone = sum(map(bool, row.cells)) == 1 or delimiter == " "
        alone = alone and (row.is_prose() or 0 in numeric or len(row.cells) < width)
        if re.match("#( |$)", row.cells[0]) or apart(i) or (alone and not found[i] and titles == i):
            titles = i + 1
    above, rows = rows[:titles], rows[titles:]
    if header is None and above and delimiter == "," and decimal is None and width == 2:
        _ask_about_commas(above[-1], rows)
    if header is None and len(rows) > 1:
        header = _is_header_of_numbers(rows)
    return (above, rows[0], rows[1:]) if header and rows else (above, None, rows)


def _need_numbers(numeric: set[int], rows: list[Row]) -> None:
    if not numeric:
        raise InputError(f"there are no points: no numbers in {quoted(' '.join(rows[-1].cells))}")


def _ask_about_commas(title: Row, rows: list[Row]) -> None:
    digits = all(cell.lstrip("-").isdigit() for row in rows for cell in row.cells)
    if digits and len(title.cells) == 1 and rows and rows[0].line == title.line + 1:
        raise InputError(
            f"line {title.line} could be a title above two columns, or the header of one "
            "column with decimal commas; give the decimal mark with --decimal . or --decimal ,"
        )


def _is_header_of_numbers(rows: list[Row]) -> bool:
    """Whether a first row with numbers in it is a header. Without a sign of that, it is data."""
    first, *below = rows
    positions, labels = sorted(first.numbers()), [row.cells[0] for row in below]
    cells, label = [first.cells[j] for j in positions], first.cells[0]
    if (IDENTIFIER.fullmatch(label) or label.lower() in _NOUNS) and label not in labels:
        return True
    under = [row.cells[j] for row in below for j in positions if j < len(row.cells)]
    numbered = cells == [str(j) for j in range(len(cells))]
    years = len(cells) > 1 and all(map(_YEAR.fullmatch, cells))
    if cells and (numbered or years) and label == "" and all(labels):
        return True  # pandas, with its index.
    whole = all(x.lstrip("-").isdigit() or is_missing(x) for x in under)
    if (numbered and label == "0" and not whole) or (
        years and not any(map(_YEAR.fullmatch, under))
    ):
        raise InputError(
            f"line {first.line}, {quoted(', '.join(first.cells))}, could be a header or a point; "
            "say which with --header or --no-header"
        )
    return False
