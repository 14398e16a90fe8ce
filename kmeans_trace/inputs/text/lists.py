"""A list of points, in one of three shapes. All of the text must fit that shape.

- Points in brackets: A(1, 1), B(2, 1)
- Points after a colon or an equals sign: A: 1, 1; B = 2, 1
- One list of values, bare or in one bracket: 2, 4, 10 or [1 1; 2 1]
"""

import re
from dataclasses import replace
from itertools import accumulate

from ..points import check_size
from ..table import RawTable
from .names import PUNCTUATION, ProseError, count_numbers, point_names, title_note
from .separators import FIGURE, only_split, splits
from .values import bare_values, read_values

_BRACKET = re.compile(r"(?<![\^_])(\([^()\[\]{}]*\)|\[[^()\[\]{}]*\]|\{[^()\[\]{}]*\})")
AFTER_NAME = re.compile(
    rf"""
    (?:=|:(?!(?<=\d:)\d\d\b)) [ \t]*          # The colon of A: 1, 2, but not that of 12:30.
    ({FIGURE} (?:[,;|\t ]+{FIGURE})*)   # Its numbers,
    (?![^\s,;|] | [ ]*[:=])               # up to the next name, even if that is a number.
    """,
    re.VERBOSE,
)
# A table of two columns, with whole points in the second: A | 1, 2
_POINT_IN_CELL = re.compile(r"(?m)^([| ]*(?! )[^|\t\n,]+)[|\t] *(?=-?[\d.]+(, -?[\d.]+)+[| ]*$)")
_TIGHT_COLON = re.compile(r":(?:(?<=\b[^\W\d]\d:)|(?<=\b[^\W\d]\d\d:))")  # P1:20 is no time.


def read_list(text: str, decimal: str | None) -> RawTable | None:
    """The points in text; or None, if they stand in rows and columns.

    Text that does not fit raises a ProseError, if most of its numbers are in points.
    """
    text = text.rstrip()
    leads, points, rest = _in_brackets(text)
    if not points:
        leads, points, rest = _after_names(text)
    if len(points) > 1 or (points and points[0][0] != " "):
        try:
            return _points(leads, points, rest, decimal)
        except ProseError:
            if count_numbers(*leads, rest) > count_numbers(*points) and "\n" in text.lstrip():
                return None
            raise
    return bare_values(text, decimal)


def _in_brackets(text: str) -> tuple[list[str], list[str], str]:
    """What stands before each point, the points in their brackets, and what follows the last."""
    if not any(bracket in text for bracket in "([{"):
        return [], [], text
    leads, points, start = [], [], 0
    for bracket in _BRACKET.finditer(text):
        if _is_point(bracket[0]):
            leads.append(text[start : bracket.start()])
            points.append(bracket[0])
            start = bracket.end()
            check_size(len(points) - 1, 1)
    return leads, points, text[start:]


def _is_point(bracket: str) -> bool:
    """Whether it is meant as one, as (?, 2) is, but not (x1, x2), (k = 2) or (10 marks)."""
    has_words = re.search(r"[^\W\deE]{2}", bracket) and not re.search(r"[,;|]|\d -?\d", bracket)
    is_from_r = re.fullmatch(r"\[\d+,\]|\[,\d+\]", bracket)  # A row or a column of a matrix.
    return count_numbers(bracket) > 0 and "=" not in bracket and not (has_words or is_from_r)


def _after_names(text: str) -> tuple[list[str], list[str], str]:
    """The same for points like A: 1, 2. Each has spaces in the place of brackets."""
    if ", " in text:
        text = _POINT_IN_CELL.sub(r"\1: ", text)
    if ":" not in text and "=" not in text:
        return [], [], text
    *parts, rest = AFTER_NAME.split(_TIGHT_COLON.sub(": ", text))
    return parts[::2], [f" {point.removesuffix('.')} " for point in parts[1::2]], rest


def _points(leads: list[str], points: list[str], rest: str, decimal: str | None) -> RawTable:
    ends = accumulate((lead + point).count("\n") for lead, point in zip(leads, points))
    lines = [1 + end - point.count("\n") for end, point in zip(ends, points)]
    title, names = point_names(leads, lines)
    if words := rest.lstrip(PUNCTUATION):
        line = lines[-1] + (points[-1] + rest[: -len(words)]).count("\n")
        raise ProseError.at(line, words.split("\n")[0])
    insides = [point[1:-1] for point in points]
    is_round = points[0][0] == "("
    if len(points) == 1 and not (is_round and insides[0].count(",") <= 3):  # [2, 4] is two points.
        return read_values(leads[0], insides[0], decimal, is_matrix=points[0][0] == "[")
    notes = title_note(title, points)
    _refuse_starts(names, points, lines)
    split = only_split(splits(insides, decimal), insides, lines, decimal)
    # Round brackets hold a point. A named list, as in x = [1, 2, 8], may be a column.
    is_column = {*names} <= {*"xyzXYZ"} or (not is_round and ("=" in leads[-1] or names[0][3:]))
    table = split.table(lines, notes)
    return replace(table, names=names, may_be_sideways=bool(is_column)) if names[0] else table


def _refuse_starts(names: list[str], points: list[str], lines: list[int]) -> None:
    """A question may go on to k = 2, or give a point again as a start."""
    seen, before = set(), ""
    for name, point, line in zip(names, points, lines):
        numbers = re.sub(r"[^-\d]", "", point)  # However they are set out.
        is_k = name.lower() == "k" and before.lower() != "j" and point.strip().isdigit()
        if is_k or (name and (name, numbers) in seen):
            raise ProseError.at(line, name + point)
        seen.add((name, numbers))
        before = name
