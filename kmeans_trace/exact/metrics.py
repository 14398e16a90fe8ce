"""The ways to measure distance, one entry each."""

from dataclasses import dataclass
from fractions import Fraction

from ..steps import Point, distance
from .rounding import Value, square_root


@dataclass(frozen=True)
class Metric:
    """The sum of each coordinate's difference to a power, perhaps under a square root."""

    title: str
    power: int
    rooted: bool
    unrooted: str  # The metric that gives the sum itself, which is enough for comparing.

    def total(self, p: Point, q: Point) -> Fraction:
        """The distance before any square root."""
        return Fraction(distance(p, q, self.unrooted))

    def value(self, p: Point, q: Point) -> Value:
        """The distance, exactly."""
        return square_root(self.total(p, q)) if self.rooted else self.total(p, q)


METRICS = {
    "euclidean": Metric("Euclidean distance", power=2, rooted=True, unrooted="squared"),
    "squared": Metric("squared Euclidean distance", power=2, rooted=False, unrooted="squared"),
    "manhattan": Metric("Manhattan distance", power=1, rooted=False, unrooted="manhattan"),
}
