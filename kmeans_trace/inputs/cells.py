"""The second stage of reading a table: splitting its lines into cells."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from ..errors import InputError
from ..exact.numbers import is_number
from ..phrases import counted, quoted
from .header import Row, commonest, split_top
from .lines import comment_note
from .points import check_size
from .table import RawTable

_SAMPLE = 60  # Rows enough to tell a file's layout from.
_BLANK_LINE = re.compile(r"\n[ \t,;|]*(?=\n)")
_WIDE_GAP = "  "  # As a delimiter: two spaces or more, so that a cell may hold one.

_CUT_POINT = re.compile(r"[(\[{] *[-+\u2212]?[\d.]+$|(?:: |=) *[-+\u2212]?[\d.]+$|^[-*+•] ")


def table_delimiter(text: str, decimal: str | None) -> str | None:
    """The comma, semicolon, tab or bar that splits text into rows which agree, if one does."""
    if "\n" not in text.strip():
        return None
    delimiter = _delimiter(text, decimal)
    rows = list(islice(_rows(text[:1_000_000], delimiter, strict=False), _SAMPLE))
    body = [[*filter(None, row.cells)] for row in rows if row.numbers() and len(row.cells) > 1]
    if not delimiter.strip(" ") or 2 * len(body) < len(rows) - 1 or not body:
        return None
    # It is none if it cuts a point, as in A(1, 2), or only sets off the name of a whole one.
    cut = sum(any(map(_CUT_POINT.search, row.cells)) for row in rows)
    whole = sum(len(x) == 2 and bool(re.fullmatch(r"\(.*,.*\)", x[1])) for x in body)
    return None if 2 * (cut + whole) >= len(body) else delimiter


def read_table(
    text: str, comments: dict[int, str], header: bool | None, decimal: str | None
) -> RawTable:
    delimiter = _delimiter(text, decimal)
    text, remarks = _with_marked_rows(text, comments, delimiter)
    rest = _rows(text, delimiter)
    titles, head, top = split_top(list(islice(rest, _SAMPLE)), remarks, delimiter, header, decimal)
    if not top:
        raise InputError("there are no points below the header")
    short = head and len(head) == commonest([row.width() for row in top]) - 1
    if short and (delimiter.isspace() or text.lstrip().startswith('"')):
        head = ["", *head]  # R and pandas give the row names no heading.
    # Counting lines is quick, so that far too many are refused at once.
    check_size(text.count("\n") - len(_BLANK_LINE.findall(text)) - _SAMPLE, top[0].width())
    numbers, rows = [], []
    for row in chain(top, rest):
        numbers.append(row.line)
        rows.append(row.cells)
    notes = [f"Line {row.line} is taken as a title." for row in titles]
    if len(rows) > 1 and numbers[-1] > numbers[-2] + 1 and top[0].width() > 1 and row.is_prose():
        notes.append(f"Line {numbers.pop()} is taken as a footnote.")
        rows.pop()
    head, columns = _columns(head, rows, numbers, delimiter)
    notes += comment_note(remarks)
    return RawTable(columns, head, lines=numbers, notes=notes, delimiter=delimiter)


def _with_marked_rows(
    text: str, comments: dict[int, str], delimiter: str
) -> tuple[str, dict[int, Row]]:
    """The text with each comment put back that has a row's cells and a number; and the others."""
    if not comments:
        return text, {}
    rows = islice(_rows(text, delimiter, strict=False), _SAMPLE)
    width, lines, remarks = commonest([len(row.cells) for row in rows] or [0]), text.split("\n"), {}
    for line, comment in comments.items():
        row = next(_rows(comment, delimiter, strict=False))
        if delimiter.strip(" ") and len(row.cells) == width and any(map(is_number, row.cells)):
            lines[line - 1] = comment
        else:
            remarks[line] = row
    return "\n".join(lines), remarks


def _columns(
    head: list[str], rows: list[list[str]], numbers: list[int], delimiter: str
) -> tuple[list[str], list[Sequence[str]]]:
    """The header and the columns, once every row is seen to have the same ones."""
    everything = [head, *rows] if head else rows
    uneven = delimiter == "\t" and len(set(map(len, everything))) > 1
    if uneven and len({len(row) - row.count("") for row in everything}) == 1:  # Doubled tabs.
        head, *rows = (list(filter(None, row)) for row in [head, *rows])
    width = len(head) or commonest(list(map(len, rows[:_SAMPLE])))
    check_size(len(rows), width)
    for line, row in zip(numbers, rows):
        # Between spaces, nothing shows which cell of a short row is missing.
        if any(row[width:]) or (len(row) < width and not delimiter.strip(" ")):
            others = "the header has" if head else "most lines have"
            hint = "; put quotes around a cell with a comma, or add --decimal ,"
            if len(row) < width or delimiter != ",":
                hint = "; write NA in each gap, or put one list of values on one line"
            raise InputError(
                f"line {line} has {counted(len(row), 'cell')}, but {others} {width}{hint}"
            )
    columns = list(islice(zip_longest(*rows, [""] * width, fillvalue=""), width))
    glued = [re.fullmatch(r"(.*\S) +[-\d.]+", row[0]) for row in rows[:_SAMPLE]]
    if not head and delimiter == "," and all(glued) and len({m[1] for m in glued if m}) > 1:
        raise InputError(
            f"line {numbers[0]}: {quoted(rows[0][0])} could be a name, or a name and a "
            "coordinate; add a header, or write each point like A(1, 2)"
        )
    keep = [j for j, cells in enumerate(columns) if any(cells) or (head and head[j])]
    return [head[j] for j in keep if head], [columns[j][:-1] for j in keep]


def _rows(text: str, delimiter: str, *, strict: bool = True) -> Iterator[Row]:
    """The rows that are not blank."""
    if delimiter == _WIDE_GAP:
        text, delimiter = re.sub(r"(?m)^ +|(?<! ) +$", "", text), "\t"
        text = re.sub(r"[ \t]{2,}", "\t", text)
    elif delimiter == " ":
        text = text.replace("\t", " ").replace("\xa0", " ")
    if delimiter != " ":
        text = re.sub(rf'" +(?=[{delimiter}\n])', '"', text)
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
    """A tab, ; or | if it splits most lines; else a comma or spaces, whichever does so better."""
    sample = "".join(islice((line for line in io.StringIO(text) if line.strip()), _SAMPLE))
    needed = max(len(re.findall(r"(?m)^.*\d", sample)) - 1, 1) / 2
    scores: dict[str, float] = {}
    for delimiter in ("\t", ";", "|", ",", _WIDE_GAP, " "):
        if delimiter not in sample or (delimiter == decimal and '"' not in sample):
            continue
        rows = list(_rows(sample, delimiter, strict=False))
        if delimiter.strip(" "):  # Spaces may yet prove to be within cells.
            check_size(1, max((row.width() for row in rows), default=0))
        split = [row for row in rows if len(row.cells) > 1 and row.numbers()]
        if sum(not row.cells[0].endswith(",") for row in split) < needed:
            continue
        aligned = delimiter == _WIDE_GAP and not scores and _is_aligned(rows, split)
        if aligned or delimiter in "\t;|":
            return delimiter
        width = commonest([len(row.cells) for row in split])
        even = sum(len(row.cells) == width for row in rows) / len(rows)
        filled = sum(bool(cell) for row in split for cell in row.cells)
        if delimiter != _WIDE_GAP:
            scores[delimiter] = even * (1 + sum(len(row.numbers()) for row in split) / filled)
    return max(scores, key=scores.__getitem__, default="\t" if decimal == "," else ",")


def _is_aligned(rows: list[Row], split: list[Row]) -> bool:
    """Whether wide gaps alone divide the header and rows, with single spaces within cells."""
    first, width = rows.index(split[0]), max(len(row.cells) for row in split)
    pairs = (re.fullmatch(r"[-\d.,]+( [-\d.,]+)+", cell) for row in split for cell in row.cells)
    body = [row for row in rows[first:] if any(map(str.isdigit, "".join(row.cells)))]
    fits = all(len(row.cells) == width for row in [*rows[first - 1 : first], *body])
    return fits and not any(pairs)
