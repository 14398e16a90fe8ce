"""Finding what divides a table's lines into cells, and splitting them there."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from ...messages.errors import InputError
from ...messages.phrases import CHOOSE_DECIMAL
from ..points import check_size
from ..spelling import is_spelled
from .rows import SAMPLE, Row, commonest

WIDE_GAP = "  "  # Two spaces or more, so that a cell may hold one.
COMMA_AND_SPACE = ", "  # So that a cell may hold a bare comma.
_TWO_CELLS = re.compile(r"[-\d.,]+( [-\d.,]+)+|.* -\d[\d.]*")  # 1 2, or oak -2


def split_rows(text: str, delimiter: str, *, strict: bool = True) -> Iterator[Row]:
    """The rows that are not blank."""
    if delimiter == WIDE_GAP:
        text, delimiter = re.sub(r"(?m)^ +|(?<! ) +$", "", text), "\t"
        text = re.sub(r"[ \t]{2,}", "\t", text)
    elif delimiter == COMMA_AND_SPACE:
        text, delimiter = text.replace(", ", "\t"), "\t"
    elif delimiter == " ":
        text = text.replace("\t", " ")
    elif delimiter == "|":
        text = re.sub(r"(?m)^ *\|(?=.*\| *$)", "", text)  # Markdown's frame is no column.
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


def find_delimiter(text: str, decimal: str | None) -> str | None:
    """A tab, ; or | if it splits most lines; else a comma or spaces, whichever does so better."""
    sample = "".join(islice(filter(str.strip, io.StringIO(text[:2_000_000])), SAMPLE))
    needed = max(len(re.findall(r"(?m)^.*\d", sample)) - 1, 1) / 2
    has_commas = re.search('",|,[" ]', re.sub('"[^"]*"', '""', sample))  # Outside any number.
    scores: dict[str, float] = {}
    for delimiter in ("\t", ";", "|", ",", WIDE_GAP, " "):
        if delimiter == "," and _commas_are_in_numbers(sample, decimal):
            return COMMA_AND_SPACE
        if delimiter not in sample or (delimiter == decimal and not has_commas):
            continue
        rows = list(split_rows(sample, delimiter, strict=False))
        if delimiter.strip(" "):  # Spaces may yet prove to be within cells.
            check_size(1, max((row.width() for row in rows), default=0))
        split = [row for row in rows if len(row.cells) > 1 and row.numbers]
        if sum(not row.cells[0].endswith(",") for row in split) < needed:
            continue
        aligned = delimiter == WIDE_GAP and not scores and _is_aligned(rows, split)
        if aligned or delimiter in "\t;|":
            return delimiter
        width = commonest([len(row.cells) for row in split])
        even = sum(len(row.cells) == width for row in rows) / len(rows)
        filled = sum(bool(cell) for row in split for cell in row.cells)
        numbers = [row.cells[j] for row in split for j in row.numbers]
        if delimiter != WIDE_GAP:  # A cell such as 000 is only the end of a number.
            scores[delimiter] = even * (1 + sum(x[:3] != "000" for x in numbers) / filled)
    return max(scores, key=scores.__getitem__, default=None)


def _commas_are_in_numbers(sample: str, decimal: str | None) -> bool:
    """Whether the rows are like 1,5, 2 where only a comma and a space divide the cells."""
    lines = [line for line in sample.split("\n") if re.search(r"\b\d", line) and "," in line]
    rows = [line.strip().split(", ") for line in lines]
    cells = [cell for row in rows for cell in row if "," in cell]
    is_even = len(set(map(len, rows))) == 1 and len(rows[0]) > 1
    if not cells or not is_even or not all(is_spelled(cell, decimal) for cell in cells):
        return False
    if not decimal and len({line.count(",") for line in lines}) == 1:
        raise InputError(f"'{cells[0]}' could be one number or two; {CHOOSE_DECIMAL}")
    return True


def _is_aligned(rows: list[Row], split: list[Row]) -> bool:
    """Whether wide gaps alone divide the header and rows, with single spaces within cells."""
    first, width = rows.index(split[0]), max(len(row.cells) for row in split)
    pairs = (_TWO_CELLS.fullmatch(cell) for row in split for cell in row.cells)
    body = [row for row in rows[first:] if any(map(str.isdigit, "".join(row.cells)))]
    fits = all(len(row.cells) == width for row in [*rows[first - 1 : first], *body])
    return fits and not any(pairs)
