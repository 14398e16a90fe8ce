"""What a number stands for, and arithmetic that loses nothing.

A float stands for the decimal that it prints as: 0.1 is 1/10, not the nearest binary fraction.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Context, Decimal, InvalidOperation
from fractions import Fraction
from functools import lru_cache
from itertools import chain, repeat
from numbers import Real
from operator import sub
from typing import Any

from .errors import InputError, quoted

MAX_POWER = 150  # Squares of numbers below 1e150 still fit in a float.
MAX_PLACES = 350  # Enough for the smallest float.
NUMBER = re.compile(r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?|\d+/0*[1-9]\d*)", re.ASCII)
_TOO_LARGE, _TOO_FINE = 10**MAX_POWER, 10**MAX_PLACES
_PAST_LIMIT = (
    f"is past the limit: a number must be below 1e{MAX_POWER}, with at most {MAX_PLACES} decimals"
)


def is_number(value: Any) -> bool:
    """Whether value is a finite number, or text such as "2.5" or "7/3" that spells one."""
    if isinstance(value, str):
        return NUMBER.fullmatch(value) is not None
    if isinstance(value, Decimal):
        return value.is_finite()
    real = isinstance(value, Real) and not isinstance(value, bool)
    return real and bool(-math.inf < value < math.inf)


def exact(value: Any) -> Fraction:
    """The number that value stands for.

    >>> exact(0.1) + exact("0.2") == exact(0.3)
    True
    """
    if isinstance(value, Fraction):
        return value
    if not is_number(value):
        raise InputError(f"{quoted(value)} is not a finite number")
    if isinstance(value, int):
        return Fraction(value)
    if len(text := str(value)) <= 2 * MAX_PLACES:  # Beyond these, even converting could stall.
        if "/" in text:
            return Fraction(text)
        with suppress(InvalidOperation):
            if abs((number := Decimal(text)).adjusted()) <= MAX_PLACES:
                return Fraction(number)
    raise InputError(f"{quoted(value)} {_PAST_LIMIT}")


def limited(value: Any) -> Fraction:
    """Like exact, for a number at the entrance, where the limits apply."""
    number = exact(value)
    if abs(number) >= _TOO_LARGE or number.denominator > _TOO_FINE:
        raise InputError(f"{quoted(value)} {_PAST_LIMIT}")
    return number


def exact_mean(value: Any) -> Fraction:
    """Like exact, for a centroid's coordinate: the float of a simple fraction is that fraction.

    >>> exact_mean(7 / 3), exact_mean(0.333)
    (Fraction(7, 3), Fraction(333, 1000))
    """
    return _simplest(value) if isinstance(value, float) else exact(value)


@lru_cache(maxsize=4096)
def _simplest(value: float) -> Fraction:
    """A fraction with this float that takes clearly fewer digits than the decimal, or else that."""
    number, printed = exact(value), Decimal(str(value))
    for power in (0, printed.adjusted()):  # The second finds 7/3 of 1e-20, too.
        places = min(power - int(printed.as_tuple().exponent), 14)
        if places >= 3:
            unit = Fraction(10) ** power
            simple = (number / unit).limit_denominator(math.isqrt(10 ** (places - 2))) * unit
            if float(simple) == value:
                return simple
    return number


def whole_numbers(values: Sequence[Any], *, limit: bool = False) -> tuple[Sequence[int], int]:
    """The values as integers over one denominator, in which sums are exact and fast.

    >>> whole_numbers([0.5, 2, 1.25])
    ([50, 200, 125], 100)
    """
    kinds = set(map(type, values))
    if kinds == {int} and max(map(abs, values)) < _TOO_LARGE:
        return values, 1
    if kinds == {int, float} and all(-1e15 < x < 1e15 for x in values):
        values, kinds = list(map(float, values)), {float}
    if kinds == {float} and (size := math.hypot(*values)) < _TOO_LARGE:  # NaN fails this.
        return _short_decimals(values, size) or _long_decimals(values)
    numbers = list(map(limited if limit else exact, values))
    unit = 1
    for denominator in {x.denominator for x in numbers}:
        if (unit := math.lcm(unit, denominator)) > _TOO_FINE and limit:
            raise InputError(f"the common denominator is past the limit of 1e{MAX_PLACES}")
    return [x.numerator * (unit // x.denominator) for x in numbers], unit


def _short_decimals(values: Sequence[float], size: float) -> tuple[list[int], int] | None:
    """The quick way: a decimal of up to 15 digits that gives back the float is what it prints."""
    sample, floor = values[:: len(values) // 16 + 1], math.floor
    for places in range(23):  # Larger powers of ten are not exact as floats.
        unit = 10**places
        scale = float(unit)
        if size * scale >= 1e15:
            break
        if all(floor(x * scale + 0.5) / scale == x for x in sample):
            whole = [w for x in values if (w := floor(x * scale + 0.5)) / unit == x]
            if len(whole) == len(values):
                return whole, unit
    return None


def _long_decimals(values: Sequence[float]) -> tuple[list[int], int]:
    """The general way: print each float, which takes 17 digits at most, and shift the point."""
    smallest = min(map(abs, filter(None, values)))
    places = max(0, 16 - Decimal(repr(smallest)).adjusted())
    printed = map(Decimal, map(repr, values))
    return list(map(int, map(Context(17).scaleb, printed, repeat(Decimal(places))))), 10**places


def mean(values: Sequence[Any]) -> Fraction:
    """The sum of the values over their count."""
    whole, unit = whole_numbers(values)
    return Fraction(sum(whole), unit * len(whole))


def root(square: Fraction) -> float:
    """The square root as a float, even where the square itself is too small for one."""
    top, bottom = square.as_integer_ratio()
    return math.isqrt(top * bottom << 256) / (bottom << 128)


def rounded(value: Fraction, places: int, rule: str, *, of_root: bool = False) -> Fraction:
    """The value, or its square root, rounded "half-up", "half-even" or "down" (towards zero).

    >>> float(rounded(Fraction("71.625"), 2, "half-up"))
    71.63
    """
    power = 2 if of_root else 1
    halves, rest = divmod(abs(value.numerator) * (2 * 10**places) ** power, value.denominator)
    if of_root:
        halves, rest = (whole := math.isqrt(halves)), rest + halves - whole * whole
    digits, half = divmod(halves, 2)
    if half and (rule == "half-up" or (rule == "half-even" and (rest or digits % 2))):
        digits += 1
    return Fraction(-digits if value < 0 else digits, 10**places)


# Floats are quick, and may settle a comparison that their rounding cannot change.


def rough_distance(metric: str) -> Callable[[Any, Any], float]:
    """A float distance that puts centroids in the same order as the metric does."""
    if metric == "manhattan":
        return lambda p, q: math.fsum(map(abs, map(sub, p, q)))
    return math.dist


def doubt(size: float) -> float:
    """More than rounding can shift a difference of two rough distances.

    size bounds the points' and centroids' distances from the origin. Each coordinate, and each
    of the few operations after it, is off by at most 1.2e-16 of that; under 20 such errors add up.
    """
    return 1e-14 * size + 1e-300


def shortlists(points: Sequence[Any], centroids: Sequence[Any], metric: str) -> Iterator[list[int]]:
    """For each point, the indexes of the centroids that are not clearly farther than another."""
    measure = rough_distance(metric)
    if not set(map(type, chain.from_iterable([*points, *centroids]))) <= {int, float, Fraction}:
        points, centroids = ([list(map(exact, p)) for p in group] for group in (points, centroids))
    rough = [tuple(map(float, c)) for c in centroids]
    size = max(measure(c, [0.0] * len(c)) for c in rough)
    for point in points:
        row = list(map(measure, repeat(tuple(point)), rough))
        if not sum(row) < math.inf:
            raise InputError(f"{quoted(point)} or a centroid is not made of finite numbers")
        least = min(row)
        reach = least + doubt(size + least)
        yield [j for j, d in enumerate(row) if d <= reach]
