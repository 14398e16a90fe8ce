"""A figure as a student wrote it, and whether it stands for a true value."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ...errors import InputError
from ...exact.numbers import as_printed, checked_number
from ...exact.rounding import Root, Value, as_float, rounded, square_root

_ROOT = re.compile(r"(\d*)[ *]*(?:sqrt|√) *\(?([\d./]+)\)?")


@dataclass(frozen=True)
class Written:
    """value is None if it cannot be read. A fraction or root claims to be exact: no places."""

    text: str
    value: Value | None = None
    places: int | None = None
    noise: float = 0  # How far off it may be, if a program printed it with all its digits.

    def fits(self, true: Value) -> bool:
        """Whether this is the true value rounded to the places written, or to one at least."""
        if self.places is None or self.value is None:
            return self.value == true
        if self.noise and abs(as_float(self.value) - as_float(true)) <= self.noise:
            return True
        return rounded(true, max(self.places, 1)) == self.value

    def is_cut(self, true: Value) -> bool:
        """Whether this is the true value with any further decimals cut off."""
        return self.value == (true if self.places is None else rounded(true, self.places, "down"))

    def is_sum(self, true: Fraction, count: int) -> bool:
        """Whether this can be a sum of so many terms, each rounded to two places or more."""
        if not isinstance(self.value, Fraction) or not self.places:
            return False
        return abs(self.value - true) <= Fraction(count, 2 * 10 ** max(self.places, 2))

    def order(self) -> Fraction | None:
        """A number that sorts as the value does."""
        if isinstance(self.value, Root):
            return self.value.square
        return None if self.value is None else self.value * abs(self.value)


def written(cell: Any, spread: float) -> Written | None:
    """The figure in a cell, or None if it is blank. spread is the size of the data."""
    shown = "" if cell is None else str(cell).strip()
    text = shown.lstrip("~≈= ").replace("\u2212", "-").replace(",", ".")
    if not shown:
        return None
    try:
        if root := _ROOT.fullmatch(text):
            return Written(shown, square_root(_number(root[1] or "1") ** 2 * _number(root[2])))
        value = _number(text.replace(" / ", "/"))
    except InputError:
        return Written(shown)
    if "/" in text:
        return Written(shown, value)
    _, digits, exponent = Decimal(text).as_tuple()
    places, noise = max(0, -int(exponent)), 0.0
    if places >= 3 and len(digits) >= 6:  # Even float32 gets the first five digits right.
        noise = min(5e-6 * max(abs(float(value)), spread / 10), 0.005)
    return Written(shown, value, places, noise)


def _number(text: str) -> Fraction:
    return as_printed(checked_number(text))
