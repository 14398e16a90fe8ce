"""Turning many numbers into integers over one denominator, where sums are exact and fast.

The result is always that of exact() on each number. Floats get there by quicker ways.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from .errors import InputError
from .exact import MAX_PLACES, MAX_POWER, exact, limited


def whole_numbers(values: Sequence[Any], *, limit: bool = False) -> tuple[Sequence[int], int]:
    """The integers and their denominator. limit refuses numbers that are past the limits.

    >>> whole_numbers([0.5, 2, 1.25])
    ([50, 200, 125], 100)
    """
    kinds = set(map(type, values))
    try:
        size = math.hypot(*values) if kinds <= {int, float} else math.inf
    except OverflowError:
        size = math.inf
    if size < 10 ** (MAX_POWER - 1):  # NaN fails this too.
        if kinds == {int}:
            return values, 1
        if found := _short_decimals(values, size):
            return found
        if kinds == {float} or size < 1e15:
            return _long_decimals(values)
    numbers = list(map(limited if limit else exact, values))
    unit = 1
    for denominator in {x.denominator for x in numbers}:
        if (unit := math.lcm(unit, denominator)) > 10**MAX_PLACES and limit:
            raise InputError(f"the common denominator is past the limit of 1e{MAX_PLACES}")
    return [x.numerator * (unit // x.denominator) for x in numbers], unit


def mean(values: Sequence[Any]) -> Fraction:
    """The sum of the values over their count."""
    whole, unit = whole_numbers(values)
    return Fraction(sum(whole), unit * len(whole))


def _short_decimals(values: Sequence[float], size: float) -> tuple[list[int], int] | None:
    """A decimal of up to 15 digits that gives back the float is the one that the float prints."""
    floor, places, scale = math.floor, 0, 1.0
    for sample in (values[:: len(values) // 8 + 1], values):
        for x in sample:  # Find the places from a few values and, if that fails, from all.
            while size * scale < 1e15 and floor(x * scale + 0.5) / scale != x and places < 22:
                places, scale = places + 1, scale * 10  # Exact up to 1e22.
        if size * scale >= 1e15:
            break
        whole = [w for x in values if (w := floor(x * scale + 0.5)) / scale == x]
        if len(whole) == len(values):
            return whole, 10**places
    return None


def _long_decimals(values: Sequence[float]) -> tuple[list[int], int]:
    """What each float prints, without printing it, which takes three times as long.

    A float is m steps of its ulp. Take the most places p at which decimals are still further apart
    than that, so that at most one gives back the float. Python prints that one if there is one,
    and otherwise the nearest decimal of p + 1 places.
    """
    ulps = list(map(math.ulp, values))
    smallest = min(map(abs, filter(None, values)), default=1)
    places = max(0, 17 - math.floor(math.log10(smallest)))
    unit, rules = 10**places, {}
    for ulp in set(ulps):
        p = -math.floor(math.log10(ulp)) - 1
        if 1 <= p <= 21:  # Here x * 10^p is m * 5^p / 2^shift, and 10^p is exact as a float.
            shift, up = 1 - math.frexp(ulp)[1] - p, 10 ** (places - p - 1)
            rules[ulp] = 5**p, shift, 1 << shift - 1, (1 << shift) - 1, float(10**p), up * 10, up
    whole, floor = [], math.floor
    for x, ulp in zip(values, ulps):
        if ulp in rules:
            fives, shift, half, rest, scale, coarse, fine = rules[ulp]
            top = floor(x / ulp) * fives
            if (digits := top + half >> shift) / scale == x:
                whole.append(digits * coarse)
                continue
            if (top := top * 10 + half) & rest:  # Otherwise two decimals are equally near.
                whole.append((top >> shift) * fine)
                continue
        whole.append(int(exact(x) * unit) if x else 0)
    return whole, unit
