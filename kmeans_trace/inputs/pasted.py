"""Points pasted as a list: A(1, 1), B(1, 2), or A1=(2,10), or (2,10) (2,5), or 2, 4, 10."""

import re

from ..errors import InputError, counted, quoted
from ..points import check_size
from .spelling import readings
from .table import Table

_GROUP = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_ASSIGNMENT = re.compile(r"=\s*([-+\u2212]?\.?\d[^\s,;()\[\]{}]*)")
_FILLER = " \t\n,;.:=&-*•\"'()[]{}"


def pasted(text: str) -> Table | None:
    """The points in text, or None if it is a table rather than a list."""
    text = text.rstrip()
    one_line = "\n" not in text.lstrip()
    if not _GROUP.search(text):
        text = _ASSIGNMENT.sub(r"(\1)", text)  # A = 2 is A(2).
    check_size(sum(map(text.count, "([")) - 1, 1)
    parts = _GROUP.split(text)
    groups: list[tuple[int, str, str]] = []  # Line, name, coordinates.
    strays: list[tuple[int, str]] = []
    line, before = 1, ""
    for between, inside in zip(parts[::2], parts[1::2]):
        line += between.count("\n")
        before += between
        if re.match(r"\s*[-+\u2212\u2013]?\.?\d", inside) or (groups and "," in inside):
            above, _, name = before.rpartition("\n")
            if groups and above.strip(_FILLER) not in ("", "and"):
                strays.append((groups[-1][0], above))
            groups.append((line, _name(name), inside))
            before = ""
        else:  # Words in brackets, as in a title.
            before += f"({inside})"
        line += inside.count("\n")
    if not groups:
        return _line_of_numbers(text, text.count("\n") + 1) if one_line else None
    if (after := before + parts[-1]).strip(_FILLER):
        strays.append((line, after))
    if not one_line and sum(len(re.findall(r"\d+", s)) for _, s in strays) >= len(groups):
        return None
    strays += [(line, name) for line, name, _ in groups if re.search(r"[,;)\]]", name)]
    if strays:
        line, stray = min(strays)
        raise InputError(
            f"line {line}: cannot read {quoted(stray.strip())}; write a point as A(1, 2)"
        )
    lines, names, insides = zip(*groups)
    if len(groups) == 1 and (text.rstrip(". ")[-1] != ")" or insides[0].count(",") > 3):
        return _line_of_numbers(insides[0], lines[0])  # [2, 4, 10] is three points.
    rows = list(map(_cells, insides))
    table = Table([], names=names if any(names) else None, lines=lines)
    check_size(len(rows), len(rows[0]))
    for i, row in enumerate(rows):
        if len(row) != len(rows[0]):
            found = f"{quoted(f'({insides[i]})')} has {counted(len(row), 'coordinate')}"
            raise InputError(f"{table.row(i)}: {found}, but the first point has {len(rows[0])}")
    return table._replace(columns=list(zip(*rows)))


def _name(text: str) -> str:
    """A point's name, out of what stands before its bracket."""
    text = re.split(r"[(\[{]", text)[-1].rstrip(" \t=:")
    text = text.rpartition(": ")[2].lstrip(" \t,;&•").removeprefix("and ")
    return "" if text in ("and", "-", "*") else re.sub(r"^[-*] +", "", text).strip(" \"'")


def _cells(inside: str) -> list[str]:
    """Semicolons come first, so that (1,5; 2,5) has decimal commas."""
    inside = inside.strip().removesuffix(",")
    mark = ";" if ";" in inside else "," if "," in inside else None
    return [cell.strip() for cell in inside.split(mark)] or [""]


def _line_of_numbers(text: str, line: int) -> Table | None:
    """One line of bare numbers: points on a line, since one point alone is no exercise."""
    text = text.strip()
    if re.search(r"\d,[-\d]", text) and re.search(r"[\d;]\s+[-\d]|;", text):
        raise InputError(
            f"line {line}: in {quoted(text)} the commas could be decimal marks or could separate "
            "coordinates; put each point in brackets, as in (1, 2) (3, 4), or write 1.2 3.4"
        )
    cells = _cells(re.sub(r",? and ", ", " if "," in text else " ", text))
    if not readings(cells[0]):
        return None
    check_size(len(cells), 1)
    notes = [f"The one list of numbers is read as {counted(len(cells), 'point')} on a line."]
    return Table(
        [cells],
        names=[f"P{i + 1}" for i in range(len(cells))],
        lines=[line] * len(cells),
        notes=notes,
    )
