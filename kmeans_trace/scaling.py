"""Putting columns on one scale: each value becomes (value - offset) / width."""

import math
from collections.abc import Sequence
from decimal import Context
from fractions import Fraction
from typing import NamedTuple

from .exact import exact_root
from .points import Column, Points


class Scale(NamedTuple):
    """How one column is scaled. A constant column has width 0, and scales to 0."""

    offset: Fraction
    width: Fraction

    def apply(self, value: Fraction) -> Fraction:
        return (value - self.offset) / self.width if self.width else Fraction(0)

    def undo(self, value: Fraction) -> Fraction:
        return value * self.width + self.offset


def scaled(points: Points, method: str | None) -> tuple[Points, Sequence[Scale]]:
    """The scaled points and each column's Scale; with no method, the same points and none."""
    if method is None:
        return points, ()
    scales, columns = [], []
    for j, (name, whole, unit, low, high) in enumerate(points.columns):
        if method == "minmax":
            scale = Scale(Fraction(low, unit), Fraction(high - low, unit))
        else:
            scale = Scale(Fraction(sum(whole), unit * len(whole)), _deviation(points.variance(j)))
        # Scaling is linear, so where 0 and one unit go settles where every integer goes.
        zero = scale.apply(Fraction(0))
        step = scale.apply(Fraction(1, unit)) - zero
        bottom = math.lcm(step.denominator, zero.denominator)
        slope, shift = int(step * bottom), int(zero * bottom)
        scales.append(scale)
        columns.append(Column.of(name, [slope * w + shift for w in whole], bottom))
    return Points(columns, points.given_names), scales


def _deviation(variance: Fraction) -> Fraction:
    """The square root: exact if it can be, or else to double precision.

    Only this is rounded, so equal steps along a column stay equal. It is 1 over it that is made a
    decimal, so that all scaled columns share a small denominator.
    """
    if (deviation := exact_root(variance)) is not None:
        return deviation
    digits = Context(17)
    return 1 / Fraction(digits.sqrt(digits.divide(variance.denominator, variance.numerator)))
