"""Splitting the text of a table into cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from ..errors import InputError, counted, quoted
from .layout import Row, commonest, layout
from .points import check_size
from .table import RawTable

_SAMPLE = 60  # Rows enough to tell a file's layout from.
_BLANK_LINE = re.compile(r"\n[ \t,;|]*(?=\n)")
_WIDE_GAP = "  "  # As a delimiter: two spaces or more, so that a cell may hold one.


def delimited(text: str, header: bool | None, decimal: str | None) -> tuple[RawTable, str]:
    """The table in text, and its delimiter."""
    # A rule under a header, as in Markdown, holds nothing. Excel's "sep=" line says nothing new.
    rule = re.compile(r"---|===|:-|-:|\|--?\||sep")
    text = re.sub(r"(?m)^(?:[ \t|:+=-]+|sep=.)$", lambda m: "" if rule.search(m[0]) else m[0], text)
    delimiter = _delimiter(text, decimal)
    rest = _rows(text, delimiter)
    top = list(islice(rest, _SAMPLE))
    if not top:
        raise InputError("there are no points: every cell is empty")
    titles, head, top = layout(top, delimiter, header, decimal)
    if not top:
        raise InputError("there are no points below the header")
    width = commonest([row.width() for row in top])
    heads = head and head.cells
    if heads:
        heads = [re.sub(r"^# +(?=\w)|^\*\*|\*\*$", "", cell) for cell in heads]
        if len(heads) == width - 1 and (delimiter.isspace() or text.lstrip().startswith('"')):
            heads = ["", *heads]  # R and pandas give the row names no heading.
        width = len(heads)
    elif not delimiter.isspace():
        width = max(width, commonest([len(row.cells) for row in top]))
    # Counting lines is quick, so that far too many are refused at once.
    check_size(text.count("\n") - len(_BLANK_LINE.findall(text)) - _SAMPLE, width)
    rows, lines = [], []
    for row in chain(top, rest):
        rows.append(row.cells)
        lines.append(row.line)
        check_size(len(rows), width)
        if len(row.cells) > width and row.width() > width:
            hint = "; for decimal commas, add --decimal ," if delimiter == "," else ""
            others = "the header has" if heads else "most lines have"
            found = counted(row.width(), "cell")
            raise InputError(f"line {row.line} has {found}, but {others} {width}{hint}")
    notes = [f"Line {row.line} is taken as a title." for row in titles]
    if len(rows) > 1 and lines[-1] > lines[-2] + 1 and width > 1 and Row(0, rows[-1]).is_prose():
        notes.append(f"Line {lines.pop()} is taken as a footnote.")
        rows.pop()
    columns = list(islice(zip_longest(*rows, fillvalue=""), width))
    columns += [("",) * len(rows)] * (width - len(columns))
    keep = [j for j, cells in enumerate(columns) if any(cells) or (heads and heads[j])]
    glued = [re.fullmatch(r"(.*\S) +[-\d.]+", cell) for cell in columns[0][:_SAMPLE]]
    if not heads and delimiter == "," and all(glued) and len({m[1] for m in glued if m}) > 1:
        raise InputError(
            f"line {lines[0]}: {quoted(columns[0][0])} could be a name, or a name and a "
            "coordinate; add a header, or write each point like A(1, 2)"
        )
    kept_heads = [heads[j] for j in keep] if heads else None
    return RawTable([columns[j] for j in keep], kept_heads, lines=lines, notes=notes), delimiter


def _rows(text: str, delimiter: str, *, strict: bool = True) -> Iterator[Row]:
    """The rows that are not blank."""
    if delimiter == _WIDE_GAP:
        text, delimiter = re.sub(r"(?m)^ +", "", text).replace("\t", "  "), "\t"
        text = re.sub(r"  +", "\t", text)
    elif delimiter == " ":
        text = text.replace("\t", " ").replace("\xa0", " ")
    text = re.sub(rf'" +(?=[{delimiter}\n])', '"', text) if delimiter != " " else text
    lines = (line.rstrip(" \n") + "\n" for line in io.StringIO(text))
    escape = "\\" if delimiter == "|" else None
    reader = csv.reader(
        lines, delimiter=delimiter, skipinitialspace=True, strict=strict, escapechar=escape
    )
    line = 1
    try:
        for cells in reader:
            if any(cells := list(map(str.strip, cells))):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: check its quotation marks and length ({error})") from None


def _delimiter(text: str, decimal: str | None) -> str:
    """The delimiter that splits the first rows most evenly into numbers."""
    sample = "".join(islice((line for line in io.StringIO(text) if line.strip()), _SAMPLE))
    with_digits = len(re.findall(r"(?m)^.*\d", sample))
    scores: dict[str, float] = {}
    for delimiter in ("\t", ";", "|", ",", " ", _WIDE_GAP):
        if delimiter not in sample or (delimiter == decimal and '"' not in sample):
            continue
        rows = list(_rows(sample, delimiter, strict=False))
        if delimiter.strip(" "):  # Spaces may yet prove to be within cells.
            check_size(1, max((row.width() for row in rows), default=0))
        split = [row for row in rows if len(row.cells) > 1 and row.numbers()]
        if 2 * sum(not row.cells[0].endswith(",") for row in split) < max(with_digits - 1, 1):
            continue
        if delimiter in "\t;|":  # These are rare inside cells, as commas and spaces are not.
            return delimiter
        width = commonest([len(row.cells) for row in split])
        if delimiter == _WIDE_GAP:
            if (
                _is_aligned(rows, split, width)
                and max(scores, key=scores.__getitem__, default=" ") == " "
            ):
                return delimiter
        else:
            even = sum(len(row.cells) == width for row in rows) / len(rows)
            filled = sum(bool(cell) for row in split for cell in row.cells)
            scores[delimiter] = even * (1 + sum(len(row.numbers()) for row in split) / filled)
    return max(scores, key=scores.__getitem__, default="\t" if decimal == "," else ",")


def _is_aligned(rows: list[Row], split: list[Row], width: int) -> bool:
    """Whether wide gaps alone divide the header and rows, with single spaces within cells."""
    first = rows.index(split[0])
    body = [row for row in rows[first:] if any(map(str.isdigit, "".join(row.cells)))]
    pairs = (re.fullmatch(r"[-\d.,]+( [-\d.,]+)+", cell) for row in body for cell in row.cells)
    head = rows[first - 1 : first] if first else []
    return all(len(row.cells) == width for row in [*head, *body]) and not any(pairs)
