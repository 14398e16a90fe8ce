"""A figure as a student wrote it, and whether it stands for a true value."""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ...exact.numbers import MAX_PLACES, MAX_POWER, is_number
from ...inputs.spelling import SIGNS, plainly

BLANKS = ("", "-", "none", "empty")
_ROOT = re.compile(
    r"""
    (?P<sign>-?) (?P<times>\d*) [ *]* (?:sqrt|√) [ ]*          # The 3√ of 3√13/2
    (?: \( (?P<fraction>[\d.,/]+) | (?P<square>[\d.,]+) ) \)?  # 13, or (13/2)
    (?: / (?P<over>[1-9]\d*) )?                                # /2
    """,
    re.VERBOSE,
)


class Written(NamedTuple):
    """value is NaN if it cannot be read. A fraction or root claims to be exact: no places."""

    text: str
    value: float = math.nan
    places: int | None = None
    slack: float = 0  # How far from the true value it may be, and still be right.

    def fits(self, true: float) -> bool:
        return abs(self.value - true) <= self.slack

    def is_near(self, true: float) -> bool:
        """Whether the last digit is off by one at most."""
        return abs(self.value - true) <= 3 * self.slack

    def is_cut(self, true: float) -> bool:
        """Whether it has decimals, and is the true value with any further ones cut off."""
        lost = (abs(true) - abs(self.value)) * 10.0 ** min(self.places or 0, 300)
        is_shorter = -1e-9 < lost < 1 - 1e-9 and self.value * true >= 0
        return is_shorter and (bool(self.places) or self.fits(true))

    def repeats(self, earlier: "Written | None") -> bool:
        """Whether it is an earlier figure copied down, perhaps to other decimals."""
        if earlier is None:
            return False
        if math.isnan(self.value):
            return self.text == earlier.text
        return self.fits(earlier.value) or (bool(earlier.places) and earlier.fits(self.value))

    def standing_for(self, value: float) -> "Written":
        return Written(self.text, value, None, 1e-15 * abs(value))


SAME = Written("same")  # A mean that has not changed.
WrittenRow = dict[int, Written]  # By position. Whatever was not written is absent.


def row_fits(row: WrittenRow, values: Sequence[float]) -> bool:
    return all(figure.fits(values[j]) for j, figure in row.items())


def most_places(rows: Iterable[WrittenRow]) -> int:
    """The most decimals that any figure is written to, up to the limit for a number."""
    places = (figure.places or 0 for row in rows for figure in row.values())
    return min(max(places, default=0), MAX_PLACES)


def written(cell: Any, spread: float) -> Written | None:
    """The figure in a cell, or None if it is blank. spread is the size of the data."""
    shown = "" if cell is None else str(cell).strip()
    if shown.lower() in BLANKS:
        return None
    if shown.lower() == SAME.text:
        return SAME
    text = re.split("[=~≈]", shown)[-1]  # Of sqrt(13) = 3.61, the end is the answer.
    if not is_number(text):
        text = plainly(text.translate(SIGNS).strip().rstrip(",").replace(" / ", "/"))
    if mixed := re.fullmatch(r"(-?)(\d{1,9}) +(\d{1,9})/(\d{1,9})", text):  # As in 3 1/4.
        text = f"{mixed[1]}{int(mixed[2]) * int(mixed[4]) + int(mixed[3])}/{mixed[4]}"
    root = _ROOT.fullmatch(text)
    value = _root(root) if root else _number(text)
    noise = 1e-15 * abs(value)
    if root or "/" in text or math.isnan(value):
        return Written(shown, value, None, noise)
    digits, _, power = text.lower().partition("e")
    places = max(len(digits.partition(".")[2]) - int(power or 0), 0)
    if places >= 3 and len(digits.replace(".", "").lstrip("-+0")) >= 6:  # A program printed it.
        noise = min(5e-6 * max(abs(value), spread / 10), 0.005)  # Even float32 has five digits.
    return Written(shown, value, places, 0.5 * 0.1 ** max(places, 1) + noise)


def _root(root: re.Match[str]) -> float:
    square = _number(plainly(root["fraction"] or root["square"]))
    times = _number(f"{root['sign']}{root['times'] or 1}/{root['over'] or 1}")
    return times * math.sqrt(square)


def _number(text: str) -> float:
    if len(text) > 100 or not is_number(text) or re.search(r"[eE].{5}", text):
        return math.nan
    value = float(Fraction(text) if "/" in text else text)
    return value if abs(value) < 10**MAX_POWER else math.nan
