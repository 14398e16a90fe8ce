"""Points pasted as a list: A(1, 1), B(1, 2), or A1=(2,10), or (2,10) (2,5), or 2, 4, 10."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..errors import InputError
from ..phrases import counted, quoted
from .objects import are_columns
from .points import check_size
from .spelling import is_amount
from .table import RawTable

_GROUP = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_FIGURE = r"[-+\u2212\u2013]?\.?\d[^\s,;=()\[\]{}]*"
_UNBRACKETED = re.compile(rf"(?:: |=) *({_FIGURE}(?:(?:[,;] *| +){_FIGURE})*)(?= *(?:[,;\n]|$))")
_BARE_POINT = re.compile(r"\w+\W+\d[\d.]*[ ,]+-?\d[\W\d]*")
# Some commas have a space after them and some do not; or one is followed by 000.
_COMMA_IN_NUMBER = re.compile(r"\d,\d.*, |, .*\d,\d|\d,0\d")
_FILLER = " \t\n,;.:=&-*•|\"'()[]{}"


def read_list(text: str) -> RawTable | None:
    """The points in text, or None if it is a table rather than a list."""
    text = text.rstrip()
    one_line = "\n" not in text.lstrip()
    if not _GROUP.search(text):
        text = _UNBRACKETED.sub(r"(\1)", text)  # A = 1, 2 is A(1, 2).
    check_size(sum(map(text.count, "([")) - 1, 1)
    title, groups, strays = _scan(text)
    if not groups:
        return _line_of_numbers(text, text.count("\n") + 1) if one_line else None
    lines, names, insides = zip(*groups)
    if not one_line and _numbers_in(*(s for _, s in strays)) >= _numbers_in(*insides):
        return None
    strays += [(n, name) for n, name in zip(lines, names) if re.search(r"[,;:)\]]| \d+ \d", name)]
    strays += [(n, s) for n, s in enumerate(title, 1) if _BARE_POINT.fullmatch(s)]
    if strays:
        line, stray = min(strays)
        fix = "give only the points, each like A(1, 2)"
        raise InputError(f"line {line}: cannot read {quoted(stray.strip())}; {fix}")
    if len(groups) == 1 and re.search(r"\d[ ,]+[-\d].*;", insides[0]) and "[" in text:
        insides = tuple(insides[0].split(";"))  # MATLAB's [1 2; 3 4].
        lines, names = lines * len(insides), ()
    elif len(groups) == 1 and (text.rstrip(". ")[-1] != ")" or insides[0].count(",") > 3):
        return _line_of_numbers(insides[0], lines[0])  # [2, 4, 10] is three points.
    notes = [f"Line {n} is taken as a title." for n, s in enumerate(title, 1) if s.strip(_FILLER)]
    table = RawTable([], names=names if any(names) else None, lines=lines, notes=notes)
    return _filled(table, insides)


def _filled(table: RawTable, insides: Sequence[str]) -> RawTable:
    rows = list(map(_cells, insides))
    check_size(len(rows), len(rows[0]))
    if len(rows) > 1 and table.names and are_columns(table.names, len(rows[0])):
        raise InputError(
            "these lists look like columns; give a table, or points like (1, 2) (3, 4)"
        )
    for i, (row, inside) in enumerate(zip(rows, insides)):
        where = f"{table.row(i)}: {quoted(f'({inside})')}"
        if ";" not in inside and _COMMA_IN_NUMBER.search(inside):
            doubt = "may have decimal commas or thousands marks"
            raise InputError(f"{where} {doubt}; write it like (1.5, 50000)")
        if len(row) != len(rows[0]):
            found = counted(len(row), "coordinate")
            raise InputError(f"{where} has {found}, but the first point has {len(rows[0])}")
    return replace(table, columns=list(zip(*rows)))


def _scan(text: str) -> tuple[list[str], list[tuple[int, str, str]], list[tuple[int, str]]]:
    """The lines above the list; each point's line, name and coordinates; and any other text."""
    title: list[str] = []
    groups: list[tuple[int, str, str]] = []
    strays = []
    parts, line, before = _GROUP.split(text), 1, ""
    for between, inside in zip(parts[::2], parts[1::2]):
        line += between.count("\n")
        before += between
        digits, words = re.search(r"\d", inside), re.search(r"[^\W\deE]{2}|=", inside)
        if (digits and not words) or ("," in inside and (groups or (digits and "=" not in inside))):
            above, _, name = before.rpartition("\n")
            if not groups:  # Only the first point may have words that lead up to it.
                title, name = above.split("\n"), name.rstrip(" :").rpartition(": ")[2]
            elif above.strip(_FILLER) not in ("", "and"):
                strays.append((groups[-1][0], above))
            groups.append((line, _name(name), inside))
            before = ""
        else:  # Words in brackets, as in a title.
            before += f"({inside})"
        line += inside.count("\n")
    if (after := before + parts[-1]).strip(_FILLER):
        strays.append((line + after[: -len(after.lstrip(_FILLER))].count("\n"), after))
    return title, groups, strays


def _numbers_in(*texts: str) -> int:
    return sum(len(re.findall(r"\d[\d.]*", text)) for text in texts)


def _name(text: str) -> str:
    """A point's name, out of what stands before its bracket."""
    text = re.sub(r"^[\s,;&•|]*(and |[-*] |\d+\. (?=\w))?", "", re.split(r"[(\[{]", text)[-1])
    text = text.strip(" \t=:,|\"'")
    return re.sub(r"^(\w+)\)$", r"\1", text)  # 1) or (a), as in a numbered list.


def _cells(inside: str) -> list[str]:
    """Semicolons come first, so that (1,5; 2,5) has decimal commas."""
    inside = inside.strip().removesuffix(",")
    mark = ";" if ";" in inside else "," if "," in inside else None
    return [cell.strip() for cell in inside.split(mark)] or [""]


def _line_of_numbers(text: str, line: int) -> RawTable | None:
    """One line of bare numbers: points on a line, since one point alone is no exercise."""
    text = text.strip()
    if re.search(r"\d,[-\d]", text) and re.search(r"[\d;]\s+[-\d]|;", text):
        raise InputError(
            f"line {line}: in {quoted(text)} the commas could be decimal marks or could separate "
            "coordinates; put each point in brackets, as in (1, 2) (3, 4), or write 1.2 3.4"
        )
    cells = _cells(re.sub(r",? and ", ", " if "," in text else " ", text))
    if not is_amount(cells[0]):
        return None
    check_size(len(cells), 1)
    notes = [f"The one list of numbers is read as {counted(len(cells), 'point')} on a line."]
    return RawTable([cells], lines=[line] * len(cells), notes=notes)
