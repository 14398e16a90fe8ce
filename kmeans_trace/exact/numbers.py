"""What a number stands for.

A float stands for the decimal that it prints as: 0.1 is 1/10, not the nearest binary fraction.
The exception is a float such as 7 / 3, whose digits ran out: it stands for that fraction.
"""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

from ..messages.errors import InputError
from ..messages.phrases import quoted
from ..steps import Number

MAX_POWER = 150  # Squares of numbers below 1e150 still fit in a float.
MAX_PLACES = 350  # Enough for the smallest float.
MAX_DENOMINATOR: int = 10**MAX_PLACES
_TOO_LARGE: int = 10**MAX_POWER
SHORT_DIGITS = 13  # A float with no more digits than this was written as a decimal.
NUMBER = re.compile(r"[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?|\d+/0*[1-9]\d*)", re.ASCII)


def is_number(value: Any) -> bool:
    """Whether value is a finite number, a boolean, or text such as "2.5" or "7/3"."""
    if isinstance(value, str):
        return NUMBER.fullmatch(value) is not None
    if isinstance(value, Decimal):
        return value.is_finite()
    real = isinstance(value, Real) or type(value).__name__ in ("bool", "bool_")  # NumPy's too.
    return real and bool(-math.inf < value < math.inf)


def checked_number(value: Any) -> Number:
    """The value as one of Python's own kinds of number, if it is one within the limits."""
    if not is_number(value):
        raise InputError(f"{quoted(value)} is not a finite number")
    number: Number = None
    if isinstance(value, float):
        number = float(value)
    elif isinstance(value, Integral) or type(value).__name__ in ("bool", "bool_"):
        number = int(value)
    elif isinstance(value, Fraction):
        number = value
    elif len(text := str(value)) <= 2 * MAX_PLACES:  # Beyond this, even converting could stall.
        with suppress(InvalidOperation):
            number = Fraction(text) if "/" in text else Decimal(text)
    if number is None or not _is_within_limits(number):
        limit = f"a number must be below 1e{MAX_POWER}, with at most {MAX_PLACES} decimals"
        raise InputError(f"{quoted(value)} is past the limit: {limit}")
    return number


def _is_within_limits(number: Number) -> bool:
    if isinstance(number, Decimal) and abs(number.adjusted()) > MAX_PLACES:
        return False
    top, bottom = number.as_integer_ratio()
    return bool(abs(top) < _TOO_LARGE * bottom and bottom <= MAX_DENOMINATOR)


def as_printed(number: Number) -> Fraction:
    """The number that this one prints as.

    >>> as_printed(0.1) + as_printed(0.2) == as_printed(0.3)
    True
    """
    return Fraction(Decimal(repr(number)) if isinstance(number, float) else number)


def is_short(number: Number) -> bool:
    """Whether the number can only stand for what it prints as."""
    return not isinstance(number, float) or float(f"{number:.{SHORT_DIGITS}g}") == number


def exact(number: Number) -> Fraction:
    """The number that this one stands for.

    >>> exact(7 / 3), exact(0.333)
    (Fraction(7, 3), Fraction(333, 1000))
    """
    fraction = _simple_fraction(number)
    return as_printed(number) if fraction is None else fraction


def exact_column(column: Sequence[Number]) -> list[Fraction]:
    """The numbers that one coordinate of every point stands for."""
    return simple_fractions(column) or list(map(as_printed, column))


def simple_fractions(column: Sequence[Number]) -> list[Fraction] | None:
    """The column as fractions, or None if it holds measurements at full precision.

    Among those, a float that looks like a simple fraction does so only by chance.
    """
    known: dict[Number, Fraction] = {}
    denominator = 1
    for number in column:
        if number in known:
            continue
        fraction = _simple_fraction(number)
        if fraction is None:
            return None
        known[number] = fraction
        denominator = math.lcm(denominator, fraction.denominator)
        if denominator > MAX_DENOMINATOR:
            return None
    return [known[number] for number in column]


def _simple_fraction(number: Number) -> Fraction | None:
    """The number, if it is short, or the float of a fraction that takes clearly fewer digits."""
    if is_short(number):
        return as_printed(number)
    printed = Decimal(repr(number))
    top, bottom = printed.as_integer_ratio()
    for power in (0, printed.adjusted()):  # 7/3 of 1e-20 counts, too.
        places = min(power - int(printed.as_tuple().exponent), 14)
        if places >= 3:
            up, down = 10 ** max(power, 0), 10 ** max(-power, 0)
            p, q = _convergent(top * down, bottom * up, math.isqrt(10 ** (places - 2)))
            if p * up / (q * down) == number:
                return Fraction(p * up, q * down)
    return None


def _convergent(top: int, bottom: int, most: int) -> tuple[int, int]:
    """The continued fraction of top / bottom, as far as its denominator stays within most."""
    p, q, old_p, old_q = 1, 0, 0, 1
    while bottom:
        term, rest = divmod(top, bottom)
        if term * q + old_q > most:
            break
        p, old_p = term * p + old_p, p
        q, old_q = term * q + old_q, q
        top, bottom = bottom, rest
    return p, q
