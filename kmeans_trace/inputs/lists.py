"""Points pasted as a list: A(1, 1), B(1, 2), or A1=(2,10), or (2,10) (2,5), or 2, 4, 10."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..errors import InputError
from ..phrases import counted, quoted
from .points import check_size
from .spelling import is_amount
from .table import RawTable

_GROUP = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_FIGURE = r"[-+\u2212\u2013]?\.?\d[^\s,;=()\[\]{}]*"
_UNBRACKETED = re.compile(rf"(?:: |=) *({_FIGURE}(?:(?:[,;] *| +){_FIGURE})*)(?= *(?:[,;\n]|$))")
_BARE_POINT = re.compile(r"\W*\w*\W+\d[\d.]*[\s,;|]+-?\d[\W\d]*")

_SYMBOL = re.compile(r"\w?\d*")
_AFTER_WORDS = re.compile(r"\w\w(?: |[^\0-\x7f])[A-Za-z]\d*$")
_FILLER = " \t\n,;.:=&-*•|/\"'()[]{}"


def read_list(text: str) -> RawTable | None:
    """The points in text, or None if it is a table rather than a list."""
    text = text.rstrip()
    one_line, is_bare = "\n" not in text.lstrip(), not _GROUP.search(text)
    if is_bare:
        text = _UNBRACKETED.sub(r"(\1)", text)  # A = 1, 2 is A(1, 2).
    check_size(sum(map(text.count, "([")) - 1, 1)
    groups, strays = _scan(text)
    if not groups:
        return _line_of_numbers(text, text.count("\n") + 1, []) if one_line else None
    lines, leads, insides = zip(*groups)
    if not one_line and _numbers_in(*(s for _, s in strays)) >= _numbers_in(*insides):
        return None
    if len(groups) == 1 and re.search(r"\d[ ,]+[-\d].*;", insides[0]) and "[" in text:
        insides = tuple(insides[0].split(";"))  # MATLAB's [1 2; 3 4].
        lines, leads = lines * len(insides), leads + ("",) * (len(insides) - 1)
    is_point = not is_bare and text.rstrip(". ")[-1] == ")" and insides[0].count(",") <= 3
    if len(insides) == 1 and not is_point:  # [2, 4, 10] is three points.
        return _line_of_numbers(insides[0], lines[0], _title_note(leads[0], strays))
    names = _names(leads)
    strays += [(n, x) for n, x in zip(lines, names) if re.search(r"[,;:)\]]| \d+ \d", x)]
    # Among names like B or P2, more words are a new sentence, such as that which gives the starts.
    if 2 * sum(bool(_SYMBOL.fullmatch(name)) for name in names) >= len(names):
        strays += [(n, x) for n, x in zip(lines[1:], names[1:]) if _AFTER_WORDS.search(x)]
    notes = _title_note(leads[0][: leads[0].rfind(names[0])], strays)
    # Round brackets hold a point. A named list, as in x = [1, 2, 8], may be a column.
    are_lists = re.search(r"(?:=|:|<-) *(?:c\(|[\w.(]*[\[{])", text) or {*names} <= {*"xyzXYZ"}
    table = RawTable([], names=names if any(names) else None, lines=lines, notes=notes)
    columns = list(zip(*_rows(table, insides)))
    return replace(table, columns=columns, may_be_sideways=bool(any(names) and are_lists))


def _names(leads: Sequence[str]) -> list[str]:
    """Words may lead up to the first name. Beside names like B or P2, it is only the last."""
    first, *others = map(_name, leads)
    words = re.split(r"[:\n]", first)[-1].split()
    if others and all(_SYMBOL.fullmatch(name) for name in others):
        words = words[-1:] if any(others) else []
    return [_name(" ".join(words)), *others]


def _title_note(title: str, strays: list[tuple[int, str]]) -> list[str]:
    """The note that the title is left out. Any other stray text, or a point in it, is refused."""
    points = [(n, x) for n, x in enumerate(title.split("\n"), 1) if _BARE_POINT.fullmatch(x)]
    if strays or points:
        line, stray = min(strays + points)
        fix = "give only the points, each like A(1, 2)"
        raise InputError(f"line {line}: cannot read {quoted(stray.strip())}; {fix}")
    title = " ".join(title.split()).strip(_FILLER)
    is_letter = len(title) == 1 and title.isalpha()  # The name of the set, as in D = {...}.
    return [f"Left out the words before the points: {title}."] if title and not is_letter else []


def _rows(table: RawTable, insides: Sequence[str]) -> list[list[str]]:
    """The points' cells, if only one way of reading the commas gives each as many."""
    rows = list(map(_cells, insides))
    check_size(len(rows), len(rows[0]))
    uneven = [i for i, row in enumerate(rows) if len(row) != len(rows[0])]
    # The other way is that of (1,5, 2), where only a comma with a space separates.
    spaced = [row if ";" in x or "," not in x else x.split(", ") for x, row in zip(insides, rows)]
    spaced = [[cell.strip(" ,") for cell in row] for row in spaced]
    fits = spaced != rows and all(
        1 < len(row) == len(spaced[0]) and all(map(is_amount, row)) for row in spaced
    )
    if fits and uneven:
        return spaced
    for i, (row, other) in enumerate(zip(rows, spaced)):
        if row != other and (fits or any(re.match(r"0\d", cell) for cell in row[1:])):
            doubt = "may have decimal commas or thousands marks; write it like (1.5, 50000)"
            raise InputError(f"{table.row(i)}: {quoted(f'({insides[i]})')} {doubt}")
    for i in uneven:
        found = f"{quoted(f'({insides[i]})')} has {counted(len(rows[i]), 'coordinate')}"
        raise InputError(f"{table.row(i)}: {found}, but the first point has {len(rows[0])}")
    return rows


def _scan(text: str) -> tuple[list[tuple[int, str, str]], list[tuple[int, str]]]:
    """Each point's line, what stands before it, and its coordinates; and any other text."""
    groups: list[tuple[int, str, str]] = []
    strays = []
    parts, line, before = _GROUP.split(text), 1, ""
    for between, inside in zip(parts[::2], parts[1::2]):
        line += between.count("\n")
        before += between
        digits, words = re.search(r"\d", inside), re.search(r"[^\W\deE]{2}|=", inside)
        if (digits and not words) or ("," in inside and (groups or (digits and "=" not in inside))):
            above, _, name = before.rpartition("\n")
            if groups and above.strip(_FILLER) not in ("", "and"):
                strays.append((line - before.lstrip(_FILLER).count("\n"), above))
            groups.append((line, name if groups else before, inside))
            before = ""
        else:  # Words in brackets, as in a title.
            before += f"({inside})"
        line += inside.count("\n")
    if (after := before + parts[-1]).strip(_FILLER):
        strays.append((line + after[: -len(after.lstrip(_FILLER))].count("\n"), after))
    return groups, strays


def _numbers_in(*texts: str) -> int:
    return sum(len(re.findall(r"\d[\d.]*", text)) for text in texts)


def _name(text: str) -> str:
    """A point's name, without what separates it from the point before and from its bracket."""
    text = re.sub(r"(?:=|<-) *(?:c|\w+\.array\()$", "", text)
    text = re.sub(
        r"^[^\w#$]*(?:and\b *|[和与及](?=[A-Za-z点])|\w\) +(?=\w))?|[ \t=:,|\"'(\[{<>→–—-]+$",
        "",
        text,
    )
    return re.sub(r"^(\w+)[.)]$", r"\1", text)  # 1) or (a), as in a numbered list.


def _cells(inside: str) -> list[str]:
    """Semicolons come first, so that (1,5; 2,5) has decimal commas."""
    mark = ";" if ";" in inside else "," if "," in inside else None
    return [cell.strip() for cell in inside.strip().rstrip(",;").split(mark)] or [""]


def _line_of_numbers(text: str, line: int, notes: list[str]) -> RawTable | None:
    """One line of bare numbers: points on a line, since one point alone is no exercise."""
    text = text.strip().removesuffix(".")
    if re.search(r"\d,[-\d]", text) and re.search(r"[\d;]\s+[-\d]|;", text):
        raise InputError(
            f"line {line}: in {quoted(text)} the commas could be decimal marks or could separate "
            "coordinates; put each point in brackets, as in (1, 2) (3, 4), or write 1.2 3.4"
        )
    cells = _cells(re.sub(r",? and ", ", " if "," in text else " ", text))
    if not is_amount(cells[0]):
        return None
    check_size(len(cells), 1)
    notes = [
        *notes,
        f"The one list of numbers is read as {counted(len(cells), 'point')} on a line.",
    ]
    return RawTable([cells], lines=[line] * len(cells), notes=notes)
