"""The ways to measure distance, one entry each."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..steps import Number, Point, distance, nearest
from .alike import DIGITS, evened
from .rounding import Value, square_root


@dataclass(frozen=True)
class Metric:
    """The sum of each coordinate's difference to a power, perhaps under a square root."""

    name: str
    title: str
    power: int
    rooted: bool = False
    inexact: bool = False  # It measures between z-scores: see alike.py.

    @property
    def unrooted(self) -> str:
        """The name of the metric that is this one before any square root."""
        return "squared" if self.rooted else self.name

    def total(self, p: Point, q: Point) -> Fraction:
        """The distance before any square root, which is enough for comparing."""
        return Fraction(distance(p, q, self.unrooted))

    def value(self, p: Point, q: Point) -> Value:
        """The distance, exactly."""
        return self.finished(self.total(p, q))

    def finished(self, total: Fraction) -> Value:
        """The distance that has this total."""
        return square_root(total) if self.rooted else total

    def row(self, point: Point, centroids: Sequence[Point]) -> list[Fraction]:
        """The totals from one point to each centroid."""
        return self.evened([self.total(point, centroid) for centroid in centroids])

    def nearest(self, point: Point, centroids: Sequence[Point]) -> list[int]:
        """The labels of the nearest centroids."""
        if not self.inexact:
            return nearest(point, centroids, self.name)
        row = self.row(point, centroids)
        least = min(row)
        return [label for label, total in enumerate(row) if total == least]

    def evened(self, values: list[Number]) -> list[Number]:
        """Distances or sums of squares, ready to be compared."""
        return evened(values) if self.inexact else values

    def up_to(self, limit: Number) -> Number:
        """The largest distance that counts as no more than this one."""
        return limit + Fraction(limit, 10**DIGITS) if self.inexact else limit


EUCLIDEAN = Metric("euclidean", "Euclidean distance", power=2, rooted=True)
SQUARED = Metric("squared", "squared Euclidean distance", power=2)
MANHATTAN = Metric("manhattan", "Manhattan distance", power=1)
METRICS = {metric.name: metric for metric in (EUCLIDEAN, SQUARED, MANHATTAN)}
