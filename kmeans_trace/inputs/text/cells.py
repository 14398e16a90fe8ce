"""Reading a table: its rows, what stands above and below them, and their columns."""

import re
from collections.abc import Sequence
from itertools import chain, islice, zip_longest

from ...exact.numbers import is_number
from ...messages.errors import InputError
from ...messages.phrases import counted
from ..points import check_size
from ..table import RawTable
from .cut import refuse_cuts
from .delimiters import find_delimiter, split_rows
from .header import Reading, split_top
from .lines import left_out
from .rows import SAMPLE, Row, commonest
from .spaces import with_whole_headings, with_whole_names

SAVED = re.compile(r"name,.*,cluster\n")  # As save() writes it, whatever its names look like.
_BLANK_LINE = re.compile(r"\n[ \t,;|]*(?=\n)")
_EMPTY_CELLS = re.compile(r' *[,;\t|"][ ,;\t|"]*')
_ROW_NAMES_OF_R = re.compile(r'"\d+"[,;\t ]-?\d')  # R quotes its row numbers, and no others.


def read_table(
    text: str, comments: dict[int, str], header: bool | None, decimal: str | None
) -> RawTable:
    is_saved = SAVED.match(text)
    delimiter = "," if is_saved else find_delimiter(text, decimal)
    delimiter = delimiter or ("\t" if decimal == "," else ",")
    text, remarks = _with_marked_rows(text, comments, delimiter)
    rest = split_rows(text, delimiter)
    if delimiter == " ":
        rest = with_whole_names(with_whole_headings(rest, text, header))
    reading = Reading(text, delimiter, header, decimal)
    titles, head, top = split_top(list(islice(rest, SAMPLE)), remarks, reading)
    # Counting lines is quick, so that far too many are refused at once.
    check_size(text.count("\n") - len(_BLANK_LINE.findall(text)) - SAMPLE, top[0].width())
    numbers, rows = [], []
    for row in chain(top, rest):
        numbers.append(row.line)
        rows.append(row.cells)
    notes = [f"Line {row.line} is taken as a title." for row in titles]
    if len(rows) > 1 and numbers[-1] > numbers[-2] + 1 and top[0].width() > 1 and row.is_prose():
        notes.append(f"Line {numbers.pop()} is taken as a footnote.")
        rows.pop()
        titles = [*titles, row]
    if not is_saved:
        refuse_cuts(top[: len(rows)], head, titles, delimiter)
    head, columns = _columns(head, rows, numbers, delimiter)
    notes += left_out(remarks, "comment") + left_out(_empty_rows(text, numbers), "empty row")
    names = [0] if not head and _ROW_NAMES_OF_R.match(text) else []
    return RawTable(columns, head, lines=numbers, notes=notes, delimiter=delimiter, text=names)


def _empty_rows(text: str, numbers: list[int]) -> list[int]:
    """The lines among those of the rows that have cells, all of them empty."""
    between = set(range(numbers[0], numbers[-1])).difference(numbers)
    lines = text.split("\n") if between else []
    return [n for n in between if _EMPTY_CELLS.fullmatch(lines[n - 1])]


def _with_marked_rows(
    text: str, comments: dict[int, str], delimiter: str
) -> tuple[str, dict[int, Row]]:
    """The text with each comment put back that has a row's cells and a number; and the others."""
    if not comments:
        return text, {}
    rows = islice(split_rows(text, delimiter, strict=False), SAMPLE)
    width, lines, remarks = commonest([len(row.cells) for row in rows] or [0]), text.split("\n"), {}
    for line, comment in comments.items():
        row = next(split_rows(comment, delimiter, strict=False))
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
    width = len(head) or commonest(list(map(len, rows[:SAMPLE])))
    check_size(len(rows), width)
    for line, row in zip(numbers, rows):
        # Between spaces, nothing shows which cell of a short row is missing.
        if any(row[width:]) or (len(row) < width and not delimiter.strip(" ")):
            others = "the header has" if head else "most lines have"
            found = f"line {line} has {counted(len(row), 'cell')}, but {others} {width}"
            fix = "write NA in each gap" if len(row) < width else "write each cell as one word"
            fix = "put quotes around a cell with a comma" if delimiter == "," else fix
            offer = ', or choose --decimal ","' if (delimiter, width) == (",", 1) else ""
            raise InputError(f"{found}; {fix}, or delete the line{offer}")
    columns = list(islice(zip_longest(*rows, [""] * width, fillvalue=""), width))
    keep = [j for j, cells in enumerate(columns) if any(cells) or (head and head[j])]
    return [head[j] for j in keep if head], [columns[j][:-1] for j in keep]
