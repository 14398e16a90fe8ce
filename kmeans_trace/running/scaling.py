"""Putting columns on one scale: each value becomes (value - offset) / width."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction

from .. import bulk
from ..exact.alike import HELD
from ..exact.numbers import MAX_DENOMINATOR, MAX_POWER
from ..exact.rounding import Root, square_root
from ..messages.errors import InputError
from ..steps import Point


@dataclass(frozen=True)
class Scale:
    """How one column is scaled. A constant column has width 0, and scales to 0."""

    offset: Fraction
    width: Fraction
    inexact: bool = False  # The width is irrational, and is rounded: see alike.py.

    @property
    def factor(self) -> Fraction:
        return 1 / self.width if self.width else Fraction(0)


def find_scales(points: Sequence[Point], method: str | None) -> list[Scale]:
    """Each column's Scale; with no method, none."""
    if method is None:
        return []
    if method == "minmax":
        return _min_max(points)
    variances, n = bulk.variances(points), len(points)
    if method == "zscore-sample" and n > 1:
        variances = [variance * n / (n - 1) for variance in variances]
    return list(map(_z_score, bulk.mean(points), variances))


def scale_points(points: Sequence[Point], scales: Sequence[Scale]) -> Sequence[Point]:
    """The points in scaled units."""
    if not scales:
        return points
    result = bulk.rescaled(points, [s.offset for s in scales], [s.factor for s in scales])
    if any(max(-low, high) >= 10**MAX_POWER for low, high in bulk.ranges(result)):
        raise InputError(f"once scaled, a coordinate is past the limit of 1e{MAX_POWER}")
    return result


def in_data_units(point: Point, scales: Sequence[Scale]) -> Point:
    """A scaled point in the data's own units."""
    if not scales:
        return point
    return [x * scale.width + scale.offset for x, scale in zip(point, scales)]


def _min_max(points: Sequence[Point]) -> list[Scale]:
    scales = [Scale(low, high - low) for low, high in bulk.ranges(points)]
    common = 1
    for scale in scales:
        common = math.lcm(common, scale.factor.denominator)
        if common > MAX_DENOMINATOR:  # Exact distances would take thousands of digits.
            return [Scale(s.offset, s.width and _rounded_root(s.width**2, 17)) for s in scales]
    return scales


def _z_score(mean: Fraction, variance: Fraction) -> Scale:
    deviation = square_root(variance)
    if not isinstance(deviation, Root):
        return Scale(mean, deviation)
    return Scale(mean, _rounded_root(variance, HELD), inexact=True)


def _rounded_root(square: Fraction, digits: int) -> Fraction:
    """A width, to so many digits, from its square.

    Only the width is rounded, so equal steps along a column stay equal. It is 1 over it that is
    made a decimal, so that all scaled columns share a small denominator.
    """
    context = Context(digits)
    return 1 / Fraction(context.sqrt(context.divide(square.denominator, square.numerator)))
