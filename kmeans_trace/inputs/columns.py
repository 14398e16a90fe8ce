"""Deciding which columns of a file or data frame are coordinates, and which names the points."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from ..errors import InputError, quoted
from ..exact.numbers import checked_number, is_number
from .points import Points
from .table import Choice, RawTable, column_note, to_points

MISSING = {"", "na", "n/a", "nan", "<na>", "nat", "null", "none", "#n/a", "-", "--", "?", "."}
IDENTIFIER = re.compile(
    r"(?i:.*#|s/n|nr|num|number|index|idx|row|key|names?|point|obs|sno|(.*[\W_])?(id|no|nr)|id[\W_].*"
    r"|(customer|cust|user|student|item|sample|row|subject|product|patient|order"
    r"|roll|employee|serial|account)[\W_]?(id|number))"
    r"\.?|.*[a-z\d](ID|Id|No)"
)
_UNNAMED = re.compile(r"(Unnamed: 0)?")
_COORDINATE = re.compile(
    r"(?i)([a-hj-mo-z]|dim|feature|var|pc|coord|attr(ibute)?)[\W_]*\d*|[xyz][\W_].*"
)
_TOTAL = re.compile(r"(?i)(grand |sub)?(totals?|sum|summe|gesamt|mean|average|avg)\s*:?")
_WITH_UNIT = re.compile(r"[-+]?[\d.,]*\d ?(%|°[CF]?|[a-zA-Z]{1,4})")


def is_missing(cell: Any) -> bool:
    return not is_number(cell) and str(cell).strip().lower() in MISSING


def is_numeric(cells: Sequence[Any]) -> bool:
    """Whether a column is mostly numbers, leaving aside its gaps."""
    if all(map(is_number, cells[:: len(cells) // 200 + 1])):
        return True
    numbers = sum(map(is_number, cells))
    return numbers > 0 and 2 * numbers >= len(cells) - sum(map(is_missing, cells))


def counts_up(cells: Sequence[Any], firsts: Sequence[int] = (0, 1)) -> bool:
    """Whether cells go 1, 2, 3, ... or 0, 1, 2, ..."""
    with suppress(InputError):
        first = checked_number(cells[0])
        pairs = enumerate(map(checked_number, cells), int(first))
        return first in firsts and all(x == n for n, x in pairs)
    return False


def choose(table: RawTable, choice: Choice) -> Points:
    """The points in a table that may also hold identifiers and text."""
    numeric = [j for j, cells in enumerate(table.columns) if is_numeric(cells)]
    used = None if choice.columns is None else table.positions(choice.columns)
    identifiers = _identifiers(table, numeric, used)
    if used is None:
        used = [j for j in numeric if j not in identifiers]
        _refuse_units(table, {*numeric, *identifiers})
    if not used:
        raise InputError("there are no points: no column but the names holds numbers")
    if choice.columns is not None or choice.names is not None:
        identifiers = [j for j in identifiers if _is_distinct(table.columns[j])]
    if naming := identifiers[: 0 if choice.names or table.named else 1]:
        table = table._replace(names=list(map(_name, (table.written or table.columns)[naming[0]])))
    _refuse_totals(table, numeric, used)
    if table.head or len(used) + len(identifiers) < len(table.columns):
        table = table._replace(notes=[*table.notes, column_note(table, used, naming)])
    return to_points(table, choice, used)


def _identifiers(table: RawTable, numeric: list[int], used: list[int] | None) -> list[int]:
    """The columns that identify the rows, with the best one for names first."""
    columns, head = table.columns, table.head or [""] * len(table.columns)
    indexed = bool(table.head) and len(columns) > 1 and bool(_UNNAMED.fullmatch(head[0]))
    lead = 1 if indexed else 0
    found = [
        j
        for j, cells in enumerate(columns)
        if IDENTIFIER.fullmatch(head[j]) and (j not in numeric or _is_whole(cells))
    ]
    cells = columns[lead]
    if lead not in numeric:
        words = [cell for cell in cells if cell != "" and cell is not None]
        if 2 * len(words) > len(cells) and _is_distinct(words) and not _is_amount(cells[0]):
            found.append(lead)
    elif len({*numeric} - {0, lead, *found}) >= 2 and len(cells) > 1 and counts_up(cells):
        if table.head and not _COORDINATE.fullmatch(head[lead]):
            found.append(lead)
        elif not table.head and used is None and len(cells) > 2:
            rest = " ".join(str(j + 1) for j in numeric[1:])
            raise InputError(
                "the first column counts the rows, and no header says whether it is a coordinate; "
                f"choose with --columns {rest} or --columns 1 {rest}"
            )
    found = sorted(set(found))
    if indexed:  # Row numbers that a program added give way to any real identifier.
        found.insert(len(found) if 0 in numeric else 0, 0)
    return [j for j in found if j not in (used or ()) and any(map(_name, columns[j]))]


def _name(cell: Any) -> str:
    text = "" if cell is None else str(cell)
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def _is_amount(cell: Any) -> bool:
    """Whether a cell is like 5% or 7 kg. A name may be like 1A."""
    return bool(_WITH_UNIT.fullmatch(str(cell))) and not str(cell).isalnum()


def _is_distinct(cells: Sequence[Any]) -> bool:
    return len(set(map(str, cells))) == len(cells)


def _is_whole(cells: Sequence[Any]) -> bool:
    return not any("." in _name(cell).rstrip("0").rstrip(".") for cell in cells if is_number(cell))


def _refuse_units(table: RawTable, settled: set[int]) -> None:
    """A column such as 5 kg, 7 kg was meant as numbers, so it must not pass for text."""
    for j, cells in enumerate(table.columns):
        if j not in settled and _WITH_UNIT.fullmatch(str(cells[0])):
            found = [_WITH_UNIT.fullmatch(str(cell)) for cell in cells if not is_missing(cell)]
            if all(found) and len({match[1] for match in found if match}) == 1:
                raise InputError(
                    f"{table.row(0)}, column {table.column(j)}: {quoted(cells[0])} has a unit; "
                    "move the unit to the header, or leave the column out with --columns"
                )


def _refuse_totals(table: RawTable, numeric: list[int], used: list[int]) -> None:
    size = len(table.columns[0])
    for j, cells in enumerate(table.columns if size > 2 else ()):
        for i in range(size) if j == 0 else [size - 1]:
            if isinstance(cell := cells[i], str) and _TOTAL.fullmatch(cell):
                summed = i == size - 1 or "total" in cell.lower()
                if summed and (j == 0 or j in numeric or cells.count(cell) == 1):
                    raise InputError(f"{table.row(i)} is a totals row ({quoted(cell)}); remove it")
    # Otherwise the last row must add up the others, and too well for that to be chance.
    enough = table.lines and len(used) >= 2 and (size - 1) * len(used) >= 8
    hinted = size > 2 and re.search(
        r"(?i)\b(totals?|all)\b", str(table.names[-1] if table.names else "")
    )
    if (enough or hinted) and all(_ends_in_its_sum(table.columns[j]) for j in used):
        raise InputError(
            f"{table.row(size - 1)} looks like a totals row, as it adds up the rows above; "
            "remove it or, if it is a point, move it up"
        )


def _ends_in_its_sum(cells: Sequence[Any]) -> bool:
    with suppress(ValueError, OverflowError):
        *above, last = map(float, cells)
        return math.isclose(math.fsum(above), last, rel_tol=1e-12) and last not in above
    return False
