"""Headings and names between spaces, which may take several words: Mean rent, Shop 1."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise, takewhile

from ...messages.errors import InputError
from ..spelling import is_amount, is_missing
from .first_row import counts_up
from .rows import SAMPLE, Row, commonest


def with_whole_headings(rows: Iterator[Row], text: str, header: bool | None) -> Iterator[Row]:
    """R and pandas print nothing above an index, and end each heading where its cells end."""
    top = list(islice(rows, SAMPLE))
    lines = list(map(str.rstrip, text.split("\n", top[-1].line)))
    for i, (first, second) in enumerate(pairwise(top[:4])):
        body = top[i + 2 : i + 6] or [second]
        line, row, size = lines[first.line - 1], lines[body[0].line - 1], len(body[0].cells)
        if "  " in line.strip() and 0 not in first.numbers and len(first.cells) != size:
            line = line.rjust(len(row))  # A paste may have lost its indent.
        indent = len(line) - len(line.lstrip())
        cuts = [end for end in _ends(row) if end > indent]
        head = ["", *(line[a:b].strip() for a, b in pairwise([0, *cuts]))]
        is_frame = all(x.cells[0].isdigit() and len(lines[x.line - 1]) == len(line) for x in body)
        fits = len(head) == size and {*cuts} <= {*_ends(line)} and "  " not in "|".join(head)
        if is_frame and fits:
            top[i] = Row(first.line, head)
            if len(lines[second.line - 1]) <= indent and not second.numbers:  # The index's name.
                del top[i + 1]
            elif size == 2 and header is None and not counts_up([x.cells[0] for x in top[i + 1 :]]):
                doubt = f"line {first.line} could be a title, or head one column beside an index"
                raise InputError(f"{doubt}; choose --header or --no-header")
            break
    return chain(top, rows)


def _ends(line: str) -> list[int]:
    return [word.end() for word in re.finditer(r"\S+", line)]


def with_whole_names(rows: Iterator[Row]) -> Iterator[Row]:
    """The rows, with the words that start each one as one cell."""
    top = list(islice(rows, SAMPLE))
    size = _cells_after_name(top)
    if not size:
        yield from chain(top, rows)
        return
    usual = commonest([_words(row) for row in top if row.numbers])
    for row in chain(top, rows):
        end = len(row.cells) - size
        if usual > max(end, 1) and _words(row) == usual:
            end = usual  # A row that is too short must not pass a word off as a cell.
        if end > 1 and _words(row) >= end - is_amount(row.cells[end - 1]) and row.numbers:
            yield Row(row.line, [" ".join(row.cells[:end]), *row.cells[end:]])
        else:
            yield row


def _cells_after_name(rows: list[Row]) -> int:
    """How many cells follow a name; or 0, if no words are to be joined."""
    size = commonest([len(row.cells) - _words(row) for row in rows if row.numbers] or [0])
    body = [row for row in rows if row.numbers and len(row.cells) - _words(row) == size]
    if not body or not all(map(_words, body)):
        return 0
    above = [row for row in rows if row.line < body[0].line and not row.numbers][-1:]
    has_header = above and len({len(row.cells) for row in above + body}) == 1
    if len({row.cells[0] for row in body}) > 1 and has_header:
        return 0  # Each word has its own heading.
    numbers = [row.cells[-size] for row in body]
    is_same_word = len({tuple(row.cells[:-size]) for row in body}) == 1 < len(body)
    if is_same_word and size > 1 and all(re.fullmatch("[0-9]{1,9}", x) for x in numbers):
        counts = all(int(b) == int(a) + 1 for a, b in pairwise(numbers))
        return size - 1 if counts else size
    return size


def _words(row: Row) -> int:
    """How many words start a row."""
    words = takewhile(lambda x: re.search(r"[^\W\d]", x) and not is_amount(x), row.cells)
    return sum(1 for _ in takewhile(lambda word: not is_missing(word), words))
