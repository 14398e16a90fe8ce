"""Square roots that stay exact until they are shown, and rounding."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from ..steps import Point


@dataclass(frozen=True)
class Root:
    """An irrational square root."""

    square: Fraction


Value = Fraction | Root


def square_root(square: Fraction) -> Value:
    """The square root, as a Fraction if it is one."""
    top, bottom = math.isqrt(square.numerator), math.isqrt(square.denominator)
    if (top**2, bottom**2) == square.as_integer_ratio():
        return Fraction(top, bottom)
    return Root(square)


def float_root(top: int, bottom: int) -> float:
    """The square root of top / bottom as a float, even where that itself is too small for one."""
    return math.isqrt(top * bottom << 160) / (bottom << 80)


def as_float(value: Value) -> float:
    """The nearest float."""
    if isinstance(value, Root):
        return float_root(*value.square.as_integer_ratio())
    return float(value)


def as_floats(points: Iterable[Point]) -> list[list[float]]:
    """Points with the nearest float for each coordinate."""
    return [list(map(float, point)) for point in points]


def rounded(value: Value, places: int, rule: str = "half-up") -> Fraction:
    """The value rounded "half-up", "half-even" or "down" (towards zero).

    >>> float(rounded(Fraction("71.625"), 2))
    71.63
    """
    scale = 2 * 10**places  # Count halves of the last place.
    if isinstance(value, Root):
        top, bottom = value.square.as_integer_ratio()
        halves, rest = math.isqrt(top * scale**2 // bottom), 1  # A Root never ends.
    else:
        top, bottom = value.as_integer_ratio()
        halves, rest = divmod(abs(top) * scale, bottom)
    digits, half = divmod(halves, 2)
    if half and (rule == "half-up" or (rule == "half-even" and (rest or digits % 2))):
        digits += 1
    return Fraction(-digits if top < 0 else digits, 10**places)


def magnitude(value: Value) -> int:
    """The power of ten of the first digit of a value that is not 0."""
    if isinstance(value, Root):
        return magnitude(value.square) // 2
    power = round(math.log10(abs(value.numerator)) - math.log10(value.denominator))
    return power if abs(value) >= Fraction(10) ** power else power - 1
