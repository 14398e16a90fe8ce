"""What a number stands for, and arithmetic that loses nothing.

A float stands for the decimal that it prints as: 0.1 is 1/10, not the nearest binary fraction.
"""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from fractions import Fraction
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
    if abs(number.numerator) >= _TOO_LARGE * number.denominator or number.denominator > _TOO_FINE:
        raise InputError(f"{quoted(value)} {_PAST_LIMIT}")
    return number


def exact_mean(value: Any) -> Fraction:
    """Like exact, for a centroid's coordinate: the float of a simple fraction is that fraction.

    A fraction is simple when it takes clearly fewer digits than the decimal does.

    >>> exact_mean(7 / 3), exact_mean(0.333)
    (Fraction(7, 3), Fraction(333, 1000))
    """
    if not isinstance(value, float) or not math.isfinite(value):
        return exact(value)
    printed = Decimal(text := str(value))
    top, bottom = printed.as_integer_ratio()
    for power in (0, printed.adjusted()) if len(text) > 8 else ():  # 7/3 of 1e-20 counts, too.
        if (places := min(power - int(printed.as_tuple().exponent), 14)) >= 3:
            up, down = 10 ** max(power, 0), 10 ** max(-power, 0)
            p, q = _convergent(top * down, bottom * up, math.isqrt(10 ** (places - 2)))
            if p * up / (q * down) == value:
                return Fraction(p * up, q * down)
    return Fraction(top, bottom)


def _convergent(top: int, bottom: int, most: int) -> tuple[int, int]:
    """The continued fraction of top / bottom, as far as its denominator stays within most."""
    p, q, old_p, old_q = 1, 0, 0, 1
    while bottom and (whole := top // bottom) * q + old_q <= most:
        p, q, old_p, old_q = whole * p + old_p, whole * q + old_q, p, q
        top, bottom = bottom, top - whole * bottom
    return p, q


def root(top: int, bottom: int) -> float:
    """The square root of top / bottom as a float, even where that itself is too small for one."""
    return math.isqrt(top * bottom << 160) / (bottom << 80)


def exact_root(square: Fraction) -> Fraction | None:
    """The square root, if it is a fraction."""
    top, bottom = math.isqrt(square.numerator), math.isqrt(square.denominator)
    return Fraction(top, bottom) if (top**2, bottom**2) == square.as_integer_ratio() else None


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


def shortlists(points: Sequence[Any], centroids: Sequence[Any], metric: str) -> Iterator[list[int]]:
    """For each point, the indexes of the centroids that floats cannot rule out as its nearest.

    Each coordinate, and each of the few operations after it, is off by at most 1.2e-16 of the size
    of the numbers. Fewer than 20 such errors add up, so a lead of 1e-14 of that size is real.
    """
    if not set(map(type, chain.from_iterable([*points, *centroids]))) <= {int, float, Fraction}:
        points, centroids = ([list(map(exact, p)) for p in group] for group in (points, centroids))
    measure = _manhattan if metric == "manhattan" else math.dist
    rough = [tuple(map(float, c)) for c in centroids]
    doubt = 1e-14 * max(measure(c, [0.0] * len(c)) for c in rough) + 1e-300
    rows = list(map(tuple, points))
    for point, row in zip(points, zip(*[map(measure, rows, repeat(c)) for c in rough])):
        if not sum(row) < math.inf:
            raise InputError(f"{quoted(point)} or a centroid is not made of finite numbers")
        reach = min(row) * (1 + 1e-14) + doubt
        yield [j for j, d in enumerate(row) if d <= reach]


def _manhattan(p: Any, q: Any) -> float:
    return math.fsum(map(abs, map(sub, p, q)))
