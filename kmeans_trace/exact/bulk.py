"""What is worked out for all the points at once, whatever their number.

A few points are a list of lists of Fractions, and each function here is just what it says. Many
points are a Packed, which reads like that list, and its method of the same name stands in.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import singledispatch
from typing import TypeVar, cast

from .. import steps
from ..fast.packed import Packed
from ..steps import Labels, Number, Point
from .metrics import METRICS
from .numbers import exact_column
from .rounding import as_float

PLAIN_POINTS, PLAIN_COORDINATES = 30, 180  # Up to here, a run is small enough to print whole.
Function = TypeVar("Function", bound=Callable[..., object])


def exact_points(columns: Sequence[Sequence[Number]], *, search: bool = False) -> Sequence[Point]:
    """The points that have these coordinates. A search will make many runs on them."""
    n = len(columns[0])
    if search or n > PLAIN_POINTS or n * len(columns) > PLAIN_COORDINATES:
        return Packed.from_numbers(columns)
    return [list(point) for point in zip(*map(exact_column, columns))]


def _with_fast_twin(plain: Function) -> Function:
    either = singledispatch(plain)
    either.register(Packed, getattr(Packed, plain.__name__))
    return cast(Function, either)


assign = _with_fast_twin(steps.assign)
update = _with_fast_twin(steps.update)


@_with_fast_twin
def tied(points: Sequence[Point], centroids: Sequence[Point], metric: str) -> list[int]:
    """The positions of the points that have more than one nearest centroid."""
    return [i for i, p in enumerate(points) if len(steps.nearest(p, centroids, metric)) > 1]


@_with_fast_twin
def sse(points: Sequence[Point], labels: Labels, centroids: Sequence[Point]) -> Fraction:
    """The sum of the squared distances from the points to their own centroids."""
    pairs = zip(points, labels)
    return Fraction(sum(steps.distance(p, centroids[label], "squared") for p, label in pairs))


@_with_fast_twin
def distances(points: Sequence[Point], centroid: Point, metric: str) -> list[float]:
    """Each point's distance to one centroid, as the nearest float."""
    return [as_float(METRICS[metric].value(p, centroid)) for p in points]


@_with_fast_twin
def weights(points: Sequence[Point], i: int, metric: str) -> list[Number]:
    """Exact numbers in proportion to each point's squared distance to point i."""
    entry = METRICS[metric]
    return [entry.total(p, points[i]) ** (2 // entry.power) for p in points]


@_with_fast_twin
def subset(points: Sequence[Point], positions: Sequence[int]) -> Sequence[Point]:
    """Some of the points."""
    return [points[i] for i in positions]


@_with_fast_twin
def rescaled(points: Sequence[Point], offsets: Point, factors: Point) -> Sequence[Point]:
    """The points with each coordinate x changed to (x - offset) * factor."""
    return [[(x - o) * f for x, o, f in zip(p, offsets, factors)] for p in points]


@_with_fast_twin
def ranges(points: Sequence[Point]) -> list[tuple[Fraction, Fraction]]:
    """Each column's least and greatest value."""
    return [(min(column), max(column)) for column in zip(*points)]


@_with_fast_twin
def variances(points: Sequence[Point]) -> list[Fraction]:
    """Each column's mean squared difference from its mean."""
    pairs = zip(zip(*points), steps.mean(points))
    return [Fraction(sum((x - mean) ** 2 for x in xs), len(points)) for xs, mean in pairs]


@_with_fast_twin
def denominators(points: Sequence[Point]) -> list[int]:
    """Each column's least common denominator."""
    return [math.lcm(*(x.denominator for x in column)) for column in zip(*points)]


def mean(points: Sequence[Point]) -> Point:
    """The mean of all the points."""
    return update(points, bytes(len(points)), [points[0]])[0]


def quick_outcome(
    points: Sequence[Point], centroids: Sequence[Point], metric: str, ties: str, max_iter: int
) -> tuple[int, Labels, Fraction] | None:
    """The length, labels and SSE of a run under otherwise default rules, if they are quick."""
    return points.outcome(centroids, metric, ties, max_iter) if isinstance(points, Packed) else None
