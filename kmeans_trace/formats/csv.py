"""CSV for a spreadsheet: each point with its cluster."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from io import StringIO

from ..exact.numbers import is_number
from ..inputs.points import Points
from ..running.record import Problem
from ..steps import Labels

_NUMBERED = re.compile(r"(.+?)[1-9][0-9]{0,4}")  # C1, Group 12


def render(parts: Sequence[tuple[Problem, Labels]]) -> str:
    """The points of some problems, which share their columns and clusters."""
    first = parts[0][0]
    rows, clusters = [["name", *first.data.column_names, "cluster"]], first.cluster_names()
    for problem, labels in parts:
        rows += ([*row, clusters[label]] for row, label in zip(point_rows(problem.data), labels))
    return write(rows)


def can_replace(content: bytes, parts: Sequence[tuple[Problem, Labels]]) -> bool:
    """Whether a file is empty, or is one that render() wrote, with no column that would be lost."""
    names, columns = parts[0][0].cluster_names(), parts[0][0].data.column_names
    lines = StringIO(content.decode("utf-8-sig", "replace"), newline="")
    try:
        head, *rows = [*filter(None, csv.reader(lines))] or [["name", "cluster"]]
    except csv.Error:
        return False
    labels = {row[-1] for row in rows}
    prefixes = {numbered and numbered[1] for numbered in map(_NUMBERED.fullmatch, labels)}
    has_one_prefix = len(prefixes) == 1 and all(prefixes) and not any(map(is_number, labels))
    return (
        (head[0], head[-1]) == ("name", "cluster")
        and Counter(head[1:-1]) <= Counter(map(_as_text, columns))
        and (has_one_prefix or labels <= set(map(_as_text, names)))
        and all(len(row) == len(head) and all(map(is_number, row[1:-1])) for row in rows)
    )


def point_rows(points: Points) -> Iterator[list[str]]:
    for name, point in zip(points, zip(*points.columns)):
        # A spreadsheet would take 1/3 for a date.
        figures = (float(x) if isinstance(x, Fraction) else x for x in point)
        yield [name, *(str(x).removesuffix(".0") for x in figures)]


def write(rows: Iterable[Sequence[str]]) -> str:
    file = StringIO()
    csv.writer(file, lineterminator="\n").writerows(map(_as_text, row) for row in rows)
    text = file.getvalue().removesuffix("\n")
    return text if text.isascii() else f"\ufeff{text}"  # Without that mark, Excel misreads UTF-8.


def _as_text(cell: str) -> str:
    """A spreadsheet would take a cell that starts with one of these signs for a formula."""
    cell = cell.replace("\r", "\n")
    return f"'{cell}" if cell.lstrip()[:1] in [*"=+-@"] and not is_number(cell) else cell
