"""The ways to measure distance, one entry each."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from ..steps import Point, distance, nearest
from .rounding import Value, square_root


@dataclass(frozen=True)
class Metric:
    """The sum of each coordinate's difference to a power, perhaps under a square root."""

    name: str
    title: str
    power: int
    rooted: bool = False

    def total(self, p: Point, q: Point) -> Fraction:
        """The distance before any square root, which is enough for comparing."""
        return Fraction(distance(p, q, "squared" if self.rooted else self.name))

    def value(self, p: Point, q: Point) -> Value:
        """The distance, exactly."""
        return square_root(self.total(p, q)) if self.rooted else self.total(p, q)

    def nearest(self, point: Point, centroids: Sequence[Point]) -> list[int]:
        """The labels of the nearest centroids."""
        return nearest(point, centroids, self.name)


EUCLIDEAN = Metric("euclidean", "Euclidean distance", power=2, rooted=True)
SQUARED = Metric("squared", "squared Euclidean distance", power=2)
MANHATTAN = Metric("manhattan", "Manhattan distance", power=1)
METRICS = {metric.name: metric for metric in (EUCLIDEAN, SQUARED, MANHATTAN)}
