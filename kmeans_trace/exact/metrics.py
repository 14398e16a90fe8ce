"""The ways to measure distance, one entry each."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from itertools import pairwise

from ..steps import Number, Point, distance, nearest
from .rounding import Value, square_root

_DIGITS = Context(40)


@dataclass(frozen=True)
class Metric:
    """The sum of each coordinate's difference to a power, perhaps under a square root.

    A z-score is irrational, so scaled points hold it to 17 digits. Each column's correction gives
    it many more, and distances that are equal then agree in the 40 that are kept.
    """

    name: str
    title: str
    power: int
    rooted: bool = False
    corrections: Point = ()

    def total(self, p: Point, q: Point) -> Fraction:
        """The distance before any square root, which is enough for comparing."""
        if not self.corrections:
            return self._total(p, q)
        gaps = [(a - b) * correction for a, b, correction in zip(p, q, self.corrections)]
        return Fraction(_DIGITS.divide(*self._total(gaps, [0] * len(gaps)).as_integer_ratio()))

    def _total(self, p: Point, q: Point) -> Fraction:
        return Fraction(distance(p, q, "squared" if self.rooted else self.name))

    def value(self, p: Point, q: Point) -> Value:
        """The distance, exactly."""
        return self.finished(self.total(p, q))

    def finished(self, total: Fraction) -> Value:
        """The distance that has this total."""
        return square_root(total) if self.rooted else total

    def row(self, point: Point, centroids: Sequence[Point]) -> list[Fraction]:
        """The totals from one point to each centroid."""
        row = [self._total(point, centroid) for centroid in centroids]
        if not self.corrections or row.count(min(row)) > 1:  # A rounded centroid needs none.
            return row
        return [self.total(point, centroid) for centroid in centroids]

    def nearest(self, point: Point, centroids: Sequence[Point]) -> list[int]:
        """The labels of the nearest centroids."""
        if not self.corrections:
            return nearest(point, centroids, self.name)
        row = self.row(point, centroids)
        least = min(row)
        return [label for label, total in enumerate(row) if total == least]

    def evened(self, sums: list[Number]) -> list[Number]:
        """Sums that were worked out with no corrections, made equal where they agree as floats."""
        if not self.corrections:
            return sums
        same: dict[Number, Number] = {}
        for low, high in pairwise(sorted(set(sums))):
            if (high - low) * 10**15 < high:
                same[high] = same.get(low, low)
        return [same.get(value, value) for value in sums]


EUCLIDEAN = Metric("euclidean", "Euclidean distance", power=2, rooted=True)
SQUARED = Metric("squared", "squared Euclidean distance", power=2)
MANHATTAN = Metric("manhattan", "Manhattan distance", power=1)
METRICS = {metric.name: metric for metric in (EUCLIDEAN, SQUARED, MANHATTAN)}
