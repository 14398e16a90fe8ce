"""Whether a first row that has numbers is a point or a header."""

import re
from collections.abc import Sequence

from ...messages.errors import InputError
from ...messages.phrases import quoted
from ..roles import IDENTIFIER, PENCIL
from ..spelling import is_missing
from .rows import Row

_YEAR = re.compile(r"(19|20)\d\d")
_DECIMALS = re.compile(r"[.,]\d")
_LAST_SYMBOL = re.compile(r"\b\w\d*$|(?<!\d)\d+$")  # The A of Tablet A, or the 12 of Shop12.


def is_header_of_numbers(rows: list[Row]) -> bool:
    """It is a header if its first cell says so, and is asked about if unlike all the rows below."""
    first, *below = rows
    label, labels = first.cells[0], [row.cells[0] for row in below]
    if IDENTIFIER.fullmatch(label) and label not in labels:
        return True
    numbers = [first.cells[j] for j in sorted(first.numbers)]
    is_over_index = (not label and all(labels)) or len(first.cells) == below[-1].width() - 1
    if is_over_index and numbers and (counts_up(numbers) or _are_years(numbers)):
        return not label or numbers[0] == "0"  # As pandas and R write it.
    if numbers and _is_unlike(first, below, numbers):
        line = f"line {first.line}, {quoted(', '.join(first.cells))},"
        if not {len(first.cells), first.width()} & {len(below[0].cells), below[0].width()}:
            raise InputError(f"{line} has not as many cells as the line below; delete it")
        raise InputError(f"{line} could be a header or a point; choose --header or --no-header")
    return False


def _is_unlike(first: Row, below: list[Row], numbers: list[str]) -> bool:
    under = [[row.cells[j] for j in first.numbers if j < len(row.cells)] for row in below]
    if any(_is_text(j, below) for j in first.numbers):
        return True
    if len(first.cells) > 1 and _are_years(numbers):
        return 2 * sum(all(map(_YEAR.fullmatch, cells)) for cells in under) <= len(under)
    has_name = 0 not in first.numbers
    if has_name and _stem(first.cells[0]) == _stem(below[0].cells[0]):
        return False  # A is like B, and Shop 1 like Shop 2.
    are_many = len(below) > PENCIL
    decimals = [any(map(_DECIMALS.search, cells)) for cells in under]
    if are_many and all(decimals) and not any(map(_DECIMALS.search, numbers)):
        return True
    if numbers == ["1"] or not counts_up(numbers):
        return False
    is_set_off = len(below) > 1 and below[0].line - first.line > below[1].line - below[0].line
    is_from_pandas = numbers[0] == "0" and (any(decimals) or len(numbers) > 2)
    if are_many or is_set_off or not has_name:
        return are_many or is_set_off or is_from_pandas
    # Many a first point is (1, 2), so Ann,1,2 is like Bob,3,4.
    name, other = first.cells[0], below[0].cells[0]
    is_small = len(numbers) == 1 or (len(numbers) == 2 and 1 in map(len, under[0]))
    return not (is_small and _stem(other) and name.istitle() == other.istitle())


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells are 0, 1, 2 or 1, 2, 3 and so on."""
    return any([str(start + n) for n in range(len(cells))] == list(cells) for start in (0, 1))


def _are_years(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells) and all(map(_YEAR.fullmatch, cells))


def _is_text(j: int, rows: list[Row]) -> bool:
    cells = (row.cells[j] if j < len(row.cells) and j not in row.numbers else "" for row in rows)
    return len(rows) > 1 and not any(map(is_missing, cells))


def _stem(name: str) -> str:
    return _LAST_SYMBOL.sub("", name)
