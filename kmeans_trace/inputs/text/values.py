"""One list of values: 2, 4, 10. They are points on a line, since one point is no exercise."""

import re
from itertools import chain, filterfalse

from ...exact.numbers import NUMBER
from ...messages.errors import InputError
from ...messages.phrases import counted, quoted
from ..points import check_size
from ..spelling import is_amount, is_missing
from ..table import RawTable
from .names import AND, SHORT_WORD, ProseError, title_note
from .separators import FIGURE, Split, only_split, splits

_AND = rf"[,; ]*(?:&|{AND}|{SHORT_WORD}) *"
_FIRST_VALUE = re.compile(
    rf"""
    (?<![^\s:=]) {FIGURE}                   # A number that stands by itself,
    (?: (?:,\s+|[,;|\t ]+) {FIGURE}         # before another one: 2, 4
      | (?=.{{,99}}$) (?-x:{_AND}) {FIGURE} $ | $ )  # or at the end: 2 and 4
    """,
    re.VERBOSE,
)
_LAST_VALUE = re.compile(rf"(?<=\d){_AND}(?=-?\.?\d\S*$)")
_LINE_END = re.compile(r"(?<![,\s])\s*\n")  # After a comma, a line goes on.
_ROW_NAME = re.compile(r"\s*(?:\w\d* +)+|.*[,;|\t] *")  # What stands before the numbers of N 3 4.


def bare_values(text: str, decimal: str | None) -> RawTable | None:
    """Values on one line, or on several if each but the last ends with a comma."""
    first = _FIRST_VALUE.search(text)
    if not first or _LINE_END.search(text, first.start()):
        return None
    title, values = text[: first.start()], text[first.start() :]
    is_header = "\n" in title.lstrip() and not title.rstrip().endswith((":", "="))
    if is_header or _ROW_NAME.fullmatch(title) or ("\n" in values and values.endswith(",")):
        return None
    return read_values(title, values, decimal, is_matrix=False)


def read_values(title: str, text: str, decimal: str | None, *, is_matrix: bool) -> RawTable:
    """The values after a title. A semicolon may end a row, and in a matrix so may a line."""
    notes, line = title_note(title, [text]), title.count("\n") + 1
    text = _without_and(text.strip().removesuffix(".").rstrip(",;"))
    rows = re.split(r";[;\s]*", _LINE_END.sub(";", text) if is_matrix else text)
    check_size(len(rows), 1)
    split = _as_rows(rows, line, decimal, is_matrix) if rows[1:] else _as_line(text, line, decimal)
    for cell in filterfalse(NUMBER.fullmatch, chain(*split.rows)):
        if not is_amount(cell) and not is_missing(cell):
            raise ProseError.at(line, cell)
    if ";" not in text and len(rows) <= 3 and len(rows) < len(split.rows[0]):
        fix = "end each row with a semicolon, or put the list on one line"
        raise InputError(f"line {line}: the lines could be rows, or parts of one list; {fix}")
    if len(split.rows[0]) == 1:
        count = counted(len(split.rows), "point")
        notes.append(f"The one list of numbers is read as {count} on a line.")
    return split.table([line] * len(split.rows), notes)


def _as_rows(rows: list[str], line: int, decimal: str | None, is_matrix: bool) -> Split:
    """Rows as in 1 2; 3 4, or values as in 3; 4,5. In square brackets, 1,2; 3,4 is rows."""
    ways = splits(rows, decimal)
    for values in splits([";".join(rows)], decimal):
        column = [[cell] for cell in values.rows[0]]
        if not ways or (not is_matrix and ways[0].separator):
            ways.insert(0, Split(";", column))
    return only_split(ways, rows, [line] * len(rows), decimal)


def _as_line(text: str, line: int, decimal: str | None) -> Split:
    check_size(max(text.count(",") // 2, text.count(", "), len(text.split()) // 3), 1)  # At least.
    ways = [way for way in splits([text], decimal) if way.separator or " " not in text]
    separator, (cells,) = only_split(ways, [text], [line], decimal)
    if separator == " " and not decimal and all("," in cell for cell in cells):
        doubt = f"in {quoted(text)} the commas could be decimal marks or could separate coordinates"
        fix = 'put each point in brackets, as in (1, 2) (3, 4), or choose --decimal ","'
        raise InputError(f"line {line}: {doubt}; {fix}")
    return Split(separator, [[cell] for cell in cells])


def _without_and(values: str) -> str:
    """The values with their own separator in place of a word before the last."""
    last = _LAST_VALUE.search(values, max(len(values) - 99, 0))
    if not last:
        return values
    before, after = values[: last.start()], values[last.end() :]
    separators = [";", "|", ", ", " "] if "," in after else [";", "|", ", ", " ", ","]
    return before + next((x for x in separators if x in before), " ") + after
