"""A column of numbers as integers over one denominator, where sums are exact and quick.

The result is always that of exact_column. Floats get there without being printed, which would
take several times as long.
"""

import math
from collections.abc import Sequence

from ..exact.numbers import SHORT_DIGITS, as_printed, simple_fractions
from ..steps import Number


def as_integers(column: Sequence[Number]) -> tuple[Sequence[int], int]:
    """The integers and their denominator.

    >>> as_integers([0.5, 2, 1.25])
    ([50, 200, 125], 100)
    """
    kinds = set(map(type, column))
    if kinds == {int}:
        return column, 1
    size = max(max(column), -min(column))
    floats = kinds == {float} or (kinds == {int, float} and size < 1e15)
    if floats and (found := _short_decimals(column, size)):
        return found
    fractions = simple_fractions(column)
    if floats and not fractions:
        return _long_decimals(column)
    fractions = fractions or list(map(as_printed, column))
    unit = math.lcm(*{x.denominator for x in fractions})
    return [x.numerator * (unit // x.denominator) for x in fractions], unit


def _short_decimals(column: Sequence[float], size: float) -> tuple[list[int], int] | None:
    """A short decimal that gives back the float is the one that the float prints."""
    floor, longest = math.floor, 10.0**SHORT_DIGITS
    places, scale = 0, 1.0
    few = column[:: len(column) // 8 + 1]
    for sample in (few, column):  # Find the places from a few values and, if that fails, from all.
        for x in sample:
            while size * scale < longest and floor(x * scale + 0.5) / scale != x and places < 22:
                places, scale = places + 1, scale * 10  # Exact up to 1e22.
        if size * scale >= longest:
            break
        integers = [w for x in column if (w := floor(x * scale + 0.5)) / scale == x]
        if len(integers) == len(column):
            return integers, 10**places
    return None


def _long_decimals(column: Sequence[float]) -> tuple[list[int], int]:
    """What each float prints, where that may be 17 digits.

    A float is m steps of its ulp. Take the most places p at which decimals are still further apart
    than that, so that at most one gives back the float. Python prints that one if there is one,
    and otherwise the nearest decimal of p + 1 places.
    """
    ulps = list(map(math.ulp, column))
    smallest = min(map(abs, filter(None, column)))
    places = max(0, 17 - math.floor(math.log10(smallest)))
    unit, rules = 10**places, {}
    for ulp in set(ulps):
        p = -math.floor(math.log10(ulp)) - 1
        if 1 <= p <= 21:  # Here x * 10^p is m * 5^p / 2^shift, and 10^p is exact as a float.
            shift, up = 1 - math.frexp(ulp)[1] - p, 10 ** (places - p - 1)
            rules[ulp] = 5**p, shift, 1 << shift - 1, (1 << shift) - 1, float(10**p), up * 10, up
    integers, floor = [], math.floor
    for x, ulp in zip(column, ulps):
        if ulp in rules:
            fives, shift, half, rest, scale, coarse, fine = rules[ulp]
            top = floor(x / ulp) * fives
            if (digits := top + half >> shift) / scale == x:
                integers.append(digits * coarse)
                continue
            if (top := top * 10 + half) & rest:  # Otherwise two decimals are equally near.
                integers.append((top >> shift) * fine)
                continue
        integers.append(int(as_printed(x) * unit) if x else 0)
    return integers, unit
