"""Splitting the text of a table into its title, header and cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from ..errors import InputError, counted, quoted
from ..points import check_size
from .columns import IDENTIFIER, counts_up, is_missing
from .spelling import readings
from .table import Table

_SAMPLE = 60  # Rows enough to tell a file's layout from.
_BLANK_LINE = re.compile(r"\n[ \t,;|]*(?=\n)")
_WIDE_GAP = "  "  # As a delimiter: two spaces or more, so that a cell may hold one.


class Row(NamedTuple):
    line: int
    cells: list[str]

    def width(self) -> int:
        """The number of cells, up to the last one that is not empty."""
        return max(j for j, cell in enumerate(self.cells, 1) if cell)

    def numbers(self) -> set[int]:
        return {j for j, cell in enumerate(self.cells) if readings(cell)}


def delimited(text: str, header: bool | None, decimal: str | None) -> tuple[Table, str]:
    """The table in text, and its delimiter."""
    # A rule under a header, as in Markdown, holds nothing. Excel's "sep=" line says nothing new.
    rule = re.compile(r"---|===|:-|-:|\|--?\||sep")
    text = re.sub(r"(?m)^(?:[ \t|:+=-]+|sep=.)$", lambda m: "" if rule.search(m[0]) else m[0], text)
    delimiter = _delimiter(text, decimal)
    rest = _rows(text, delimiter)
    top = list(islice(rest, _SAMPLE))
    if not top:
        raise InputError("there are no points: every cell is empty")
    titles, head, top = _layout(top, delimiter, header, decimal)
    if not top:
        raise InputError("there are no points below the header")
    width = _commonest([row.width() for row in top])
    heads = head and head.cells
    if heads:
        heads = [re.sub(r"^# +(?=\w)|^\*\*|\*\*$", "", cell) for cell in heads]
        firsts = [row.cells[0] for row in top]
        if len(heads) == width - 1 and (
            delimiter.isspace() or counts_up(firsts) or not readings(firsts[0])
        ):
            heads = ["", *heads]  # R and pandas give the row names no heading.
        width = len(heads)
    elif not delimiter.isspace():
        width = max(width, _commonest([len(row.cells) for row in top]))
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
    if len(rows) > 1 and lines[-1] > lines[-2] + 1 and _is_remark(Row(0, rows[-1]), width):
        notes.append(f"Line {lines.pop()} is taken as a footnote.")
        rows.pop()
    columns = list(islice(zip_longest(*rows, fillvalue=""), width))
    columns += [("",) * len(rows)] * (width - len(columns))
    keep = [j for j, cells in enumerate(columns) if any(cells) or (heads and heads[j])]
    kept_heads = [heads[j] for j in keep] if heads else None
    return Table([columns[j] for j in keep], kept_heads, lines=lines, notes=notes), delimiter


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


def _commonest(sizes: list[int]) -> int:
    return Counter(sizes).most_common(1)[0][0]


def _delimiter(text: str, decimal: str | None) -> str:
    """The delimiter that splits the first rows most evenly into numbers."""
    sample = "".join(islice((line for line in io.StringIO(text) if line.strip()), _SAMPLE))
    with_digits = len(re.findall(r"(?m)^.*\d", sample))
    scores: dict[str, float] = {}
    for delimiter in ("\t", ";", "|", ",", " ", _WIDE_GAP):
        if delimiter not in sample or (delimiter == decimal and '"' not in sample):
            continue
        rows = list(_rows(sample, delimiter, strict=False))
        split = [row for row in rows if len(row.cells) > 1 and row.numbers()]
        if 2 * sum(not row.cells[0].endswith(",") for row in split) < max(with_digits - 1, 1):
            continue
        if delimiter in "\t;|":  # These are rare inside cells, as commas and spaces are not.
            return delimiter
        width = _commonest([len(row.cells) for row in split])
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


def _is_remark(row: Row, width: int) -> bool:
    """Whether a row is words on their own, as a title or a footnote is."""
    return width > 1 and not row.numbers()


def _layout(
    rows: list[Row], delimiter: str, header: bool | None, decimal: str | None
) -> tuple[list[Row], Row | None, list[Row]]:
    """The first rows as titles, header and data."""
    found = [row.numbers() for row in rows]
    counts = Counter(chain.from_iterable(found))
    numeric = {j for j, count in counts.items() if 2 * count >= max(counts.values())}
    start = next(
        (i for i, js in enumerate(found) if 2 * len(js & numeric) > len(numeric)), len(rows)
    )
    if not numeric:
        raise InputError(f"there are no points: no numbers in {quoted(' '.join(rows[-1].cells))}")
    width = _commonest([row.width() for row, js in zip(rows, found) if js])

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
        if re.match("#( |$)", row.cells[0]) or apart(i) or (alone and not found[i] and titles == i):
            titles = i + 1
    above, rows = rows[:titles], rows[titles:]
    if header is None and above and delimiter == "," and decimal is None and width == 2:
        digits = all(cell.lstrip("-").isdigit() for row in rows for cell in row.cells)
        if digits and len(above[-1].cells) == 1 and rows and rows[0].line == above[-1].line + 1:
            raise InputError(
                f"line {above[-1].line} could be a title above two columns, or the header of one "
                "column with decimal commas; give the decimal mark with --decimal . or --decimal ,"
            )
    if header is None and len(rows) > 1:
        header = _is_header_of_numbers(rows)
    return (above, rows[0], rows[1:]) if header and rows else (above, None, rows)


def _is_header_of_numbers(rows: list[Row]) -> bool:
    """Whether a first row with numbers in it is a header. Unless it counts up, it is data."""
    first, *below = rows
    positions = sorted(first.numbers())
    cells, label = [first.cells[j] for j in positions], first.cells[0]
    if IDENTIFIER.fullmatch(label):
        return True
    if not cells or not counts_up(cells, (0, *range(1900, 2100))) or not cells[0].isdigit():
        return False
    if label == "" and (
        counts_up([row.cells[0] for row in below]) or all(row.cells[0] for row in below)
    ):
        return True  # pandas, with its index.
    under = [row.cells[j] for row in below for j in positions if j < len(row.cells)]
    if cells[0] == "0":
        doubtful = positions[0] == 0 and not all(
            x.lstrip("-").isdigit() or is_missing(x) for x in under
        )
    else:
        doubtful = len(cells) > 1 and not any(len(x) == 4 and x.isdigit() for x in under[:1])
    if doubtful:
        raise InputError(
            f"line {first.line}, {quoted(', '.join(first.cells))}, could be a header or a point; "
            "say which with --header or --no-header"
        )
    return False
