"""The check on a table: its delimiter must not have cut a point, or a number, in two."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ...messages.errors import InputError
from ...messages.phrases import quoted
from ..spelling import is_amount
from .names import ProseError
from .rows import Row

_START = r"[-+−–]?\.?\d"
_NUMBER = rf"{_START}[\d.,/]*"
_HALF_A_POINT = re.compile(
    rf"""
      [(\[{{] [ ]* {_START} [^()\[\]{{}}]* $    # A(1
    | (?::[ ]|[=|\t]) [ ]* {_NUMBER} $          # A: 1
    | (?:\d[)\]、，）】]|[①-⒛]) [ ]* {_NUMBER} $  # A list's number before it: 1、21
    | ^ {_NUMBER} , $                           # The 1, of 1, 2
    """,
    re.VERBOSE,
)
# Up to three words, and then only numbers: Tablet A (1, 2)
_POINT = re.compile(rf"\W*(?:[^\W\d]\w*\W+){{0,3}}\d[\d./]*[,;|\t ][,;|\t -]*{_START}[\W\d]*")
_ENDS_IN_NUMBER = re.compile(rf"(.*?)[ \t]({_NUMBER})")
_STARTS_WITH_NUMBER = re.compile(rf"{_NUMBER}[ \t].*")


def refuse_cuts(
    rows: Sequence[Row], head: Sequence[str], aside: Sequence[Row], delimiter: str
) -> None:
    """aside are the titles and the footnote, which hold no point. Bare numbers may top a header."""
    if any(map(_HALF_A_POINT.search, head)):
        aside = [*aside, Row(rows[0].line - 1, list(head))]
    for row in aside:
        line = delimiter.join(row.cells)
        is_title = head and row.line < rows[0].line - 1 and not re.search(r"[(\[]", line)
        if not is_title and _POINT.fullmatch(line) and len(row.cells) >= len(head):
            raise ProseError.at(row.line, line)
    cuts = [(row, x) for row in rows for x in row.cells if _HALF_A_POINT.search(x)]
    if 2 * len(cuts) > len(rows):
        raise ProseError.at(cuts[0][0].line, delimiter.join(cuts[0][0].cells))
    if not head:  # With a header, the number of its cells shows any other cut.
        _refuse_numbers_in_text(rows, delimiter)
    if delimiter == " " or (delimiter == "," and not head):  # A heading may be several words.
        _refuse_thousands(rows, delimiter, "000" if head else "0")
    for heading, cell in zip(head, rows[0].cells):
        if re.fullmatch(r"\(?\w, ?\w\)?", heading) and re.fullmatch(r"-?\d+,\d+", cell):  # x,y
            raise ProseError.at(rows[0].line, cell)


def _refuse_numbers_in_text(rows: Sequence[Row], delimiter: str) -> None:
    """Shop 1 is a name if the same word stands in every row, but A 1 may be half a point."""
    found, words = [], set()
    for row in rows:
        for j, cell in enumerate(row.cells):
            ends = j + 1 in row.numbers and _ENDS_IN_NUMBER.fullmatch(cell)
            starts = j - 1 in row.numbers and _STARTS_WITH_NUMBER.fullmatch(cell)
            if j not in row.numbers and (ends or starts or _POINT.fullmatch(cell)):
                found.append((row.line, cell))
                is_name = ends and ends[2].isdigit() and re.search(r"[^\W\d]", ends[1])
                words.add(ends[1] if ends and is_name else None)
    is_same_word = len(words) == 1 and None not in words and len(rows) > 1
    rises = all((len(a), a) < (len(b), b) for (_, a), (_, b) in pairwise(found))
    if 2 * len(found) > len(rows) and not (is_same_word and (rises or delimiter != ",")):
        line, cell = found[0]
        raise InputError(
            f"line {line}: {quoted(cell)} could be a name, or a name and a coordinate; "
            "add a header, or write each point like A(1, 2)"
        )


def _refuse_thousands(rows: Sequence[Row], delimiter: str, zeros: str) -> None:
    for row in rows:
        for left, right in pairwise(row.cells):
            if right.startswith(zeros) and may_be_thousands(left, right):
                raise InputError(
                    f"line {row.line}: {quoted(left + delimiter + right)} could be one number "
                    "or two; write it with no thousands mark, or use tabs between the cells"
                )


def may_be_thousands(left: str, right: str) -> bool:
    """Whether two cells could be one number, as 45 and 000 could."""
    is_group = re.fullmatch(r"\d{3}(?:[.,]\d+)?", right)
    return bool(is_group and re.fullmatch(r"(?:[^.]*[^\d.])?\d{1,3}", left) and is_amount(left))
