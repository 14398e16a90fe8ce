"""Splitting points into their numbers. One separator serves all the points of a list."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...messages.errors import InputError
from ...messages.phrases import CHOOSE_DECIMAL, counted, quoted
from ..points import check_size
from ..spelling import is_spelled
from ..table import RawTable

FIGURE = r"(?:[-+][ ]?)?[$€£¥₹]?\.?\d[^ \t\n,;|:=()\[\]{}]*"  # It starts as a number does.

_SEPARATORS = {";": ";", "|": r"\|", ", ": r",[ \t\n]", ",": ",", " ": r"[ \t\n]+"}
_CUT_NUMBER = {",": r"\d,0\d", " ": r"\d 0\d\d"}  # The 000 of 45,000 is no number.
_SPACED_MINUS = re.compile(r"(^|[,;|]) *- +(?=\.?\d)")


class Split(NamedTuple):
    """One way to read some points. With no separator, each is one number."""

    separator: str
    rows: list[list[str]]

    def table(self, lines: list[int], notes: list[str]) -> RawTable:
        check_size(len(self.rows), len(self.rows[0]))
        return RawTable(
            list(zip(*self.rows)),
            lines=lines,
            notes=notes,
            delimiter=self.separator.strip() or " ",
            is_list=True,
            may_be_sideways=False,
        )


def splits(points: Sequence[str], decimal: str | None) -> list[Split]:
    """Each different way in which one separator gives every point as many numbers.

    >>> [split.rows for split in splits(["1,5, 2,5"], None)]
    [[['1,5', '2,5']], [['1', '5', '2', '5']]]
    """
    found: list[Split] = []
    for split in _candidates(points, decimal):
        cells = (cell for row in split.rows for cell in row)
        is_new = all(split.rows != other.rows for other in found) and _is_even(split)
        if is_new and not _is_cut(points, split) and all(is_spelled(x, decimal) for x in cells):
            found.append(split)
    is_plain = decimal or not any("," in point for point in points)  # (1,5) (2) may be a slip.
    if not found and is_plain and all(is_spelled(_tidy(point), decimal) for point in points):
        return [_unsplit(points)]
    return found


def only_split(
    ways: list[Split], points: Sequence[str], lines: Sequence[int], decimal: str | None
) -> Split:
    """The one way that fits. If none does, the likeliest, for a later check to name its fault."""
    if len(ways) == 1 or (ways and decimal):
        return ways[0]
    marks = "may have decimal commas or thousands marks; write it like (1.5, 50000)"
    if ways:
        i = next((i for i, point in enumerate(points) if re.search(r"\d,\d", point)), 0)
        raise InputError(f"line {lines[i]}: {quoted(points[i])} {marks}, or {CHOOSE_DECIMAL}")
    split = likeliest(points, decimal)
    for line, point, row in zip(lines, points, split.rows):
        if _is_cut([point], split):
            raise InputError(f"line {line}: {quoted(point)} {marks}")
        if len(row) != len(split.rows[0]):
            found = f"{quoted(f'({point})')} has {counted(len(row), 'coordinate')}"
            raise InputError(f"line {line}: {found}, but the first point has {len(split.rows[0])}")
    return split


def likeliest(points: Sequence[str], decimal: str | None) -> Split:
    """The points split at the first separator that they have, whether it fits or not."""
    found = (split for split in _candidates(points, decimal) if split.separator != ", " or decimal)
    return next(found, None) or _unsplit(points)


def _candidates(points: Sequence[str], decimal: str | None) -> Iterator[Split]:
    points = list(map(_tidy, points))
    for separator, pattern in _SEPARATORS.items():
        split = re.compile(pattern)
        if separator != decimal and any(map(split.search, points)):
            yield Split(separator, [list(map(str.strip, split.split(x))) for x in points])


def _unsplit(points: Sequence[str]) -> Split:
    return Split("", [[_tidy(point)] for point in points])


def _tidy(point: str) -> str:
    return _SPACED_MINUS.sub(r"\1 -", point).strip().rstrip(",;")


def _is_even(split: Split) -> bool:
    return len(set(map(len, split.rows))) == 1


def _is_cut(points: Sequence[str], split: Split) -> bool:
    pattern = _CUT_NUMBER.get(split.separator)
    return bool(pattern and re.search(pattern, "\n".join(points)))
