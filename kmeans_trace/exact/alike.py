"""The one rule for z-scores: figures made of them that agree to 30 digits are equal.

A z-score is irrational, so a scaled point holds it to 34 digits. What is worked out from such
points is exact but for noise in its last few digits, and that noise must decide nothing.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from ..steps import Number
from .rounding import Root, Value, square_root

HELD, DIGITS = 34, 30
_SHORT = 10  # A figure that agrees with a decimal of so few digits is that decimal.


def evened(values: Sequence[Number]) -> list[Number]:
    """Numbers of 0 or more, with those that agree made the same.

    >>> evened([3 + Fraction(1, 10**33), 2, 3])
    [3, 2, 3]
    """
    same: dict[Number, Number] = {}
    for low, high in pairwise(sorted(set(values))):
        if (high - low) * 10**DIGITS <= high:
            same[high] = same.get(low, low)
    return [same.get(value, value) for value in values]


def short(value: Value) -> Value | None:
    """The short decimal, or root of one, that a figure agrees with, if there is one.

    >>> short(3 - Fraction(1, 10**33)), short(Fraction(1, 3))
    (Fraction(3, 1), None)
    """
    if isinstance(value, Root):
        square = short(value.square)
        return square_root(square) if isinstance(square, Fraction) else None
    number = float(value)
    digits = f"{number:.{_SHORT - 1}e}"
    if not math.isclose(float(digits), number, rel_tol=1e-14):  # Most figures fail this quick test.
        return None
    return Fraction(digits) if abs(Fraction(digits) - value) * 10**DIGITS <= abs(value) else None
