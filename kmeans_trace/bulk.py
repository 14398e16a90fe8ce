"""What is worked out for all the points at once, and the one switch to fast/.

A few points are a list of lists of Fractions. Many points are a Packed, which reads like that
list, and whose methods give the same answers sooner.
"""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import repeat
from typing import Any

from . import steps
from .exact.metrics import SQUARED, Metric
from .exact.numbers import exact_column
from .exact.rounding import as_float
from .fast.packed import Packed
from .fast.pairs import euclidean_totals, manhattan_totals
from .steps import Labels, Number, Point

PLAIN_POINTS, PLAIN_COORDINATES = 30, 180  # Up to here, a run is small enough to print whole.


def exact_points(columns: Sequence[Sequence[Number]], *, search: bool = False) -> Sequence[Point]:
    """The points that have these coordinates. A search will make many runs on them."""
    n = len(columns[0])
    if search or n > PLAIN_POINTS or n * len(columns) > PLAIN_COORDINATES:
        return Packed.from_numbers(columns)
    return [list(point) for point in zip(*map(exact_column, columns))]


def assign(
    points: Sequence[Point],
    centroids: Sequence[Point],
    metric: Metric,
    ties: str,
    labels: Labels | None,
) -> Labels:
    """The label of each point's nearest centroid."""
    if isinstance(points, Packed):
        return points.assign(centroids, metric, ties, labels)
    if metric.inexact:
        pairs = zip(points, labels or repeat(None))
        return [steps.break_tie(metric.nearest(p, centroids), ties, old) for p, old in pairs]
    return steps.assign(points, centroids, metric.name, ties, labels)


def update(points: Sequence[Point], labels: Labels, centroids: Sequence[Point]) -> list[Point]:
    """The mean of each cluster. A cluster with no points keeps its centroid."""
    if isinstance(points, Packed):
        return points.update(labels, centroids)
    return steps.update(points, labels, centroids)


def converged(before: Iterable[Any] | None, after: Iterable[Any], tol: Number = 0) -> bool:
    """Whether no label changed or, given centroids, none moved by more than tol."""
    if isinstance(before, bytearray):  # The labels of a Packed.
        return before == after
    return steps.converged(before, after, tol)


def mean(points: Sequence[Point]) -> Point:
    """The mean of all the points."""
    return update(points, bytes(len(points)), [points[0]])[0]


def tied(points: Sequence[Point], centroids: Sequence[Point], metric: Metric) -> list[int]:
    """The positions of the points that have more than one nearest centroid."""
    if isinstance(points, Packed):
        return points.tied(centroids, metric)
    return [i for i, point in enumerate(points) if len(metric.nearest(point, centroids)) > 1]


def sse(points: Sequence[Point], labels: Labels, centroids: Sequence[Point]) -> Fraction:
    """The sum of the squared distances from the points to their own centroids."""
    if isinstance(points, Packed):
        return points.sse(labels, centroids)
    return Fraction(sum(SQUARED.total(p, centroids[label]) for p, label in zip(points, labels)))


def distances(points: Sequence[Point], centroid: Point, metric: Metric) -> list[float]:
    """Each point's distance to one centroid, as the nearest float."""
    if isinstance(points, Packed):
        return points.distances(centroid, metric)
    return [as_float(metric.value(point, centroid)) for point in points]


def distance_table(
    points: Sequence[Point], centroids: Sequence[Point], metric: Metric
) -> list[list[float]]:
    """A row for each point, with its distance to each centroid as the nearest float."""
    if isinstance(points, Packed):
        rows = list(map(list, zip(*(points.distances(c, metric) for c in centroids))))
    else:
        totals = steps.distance_table(points, centroids, metric.unrooted)
        rows = [[as_float(metric.finished(Fraction(x))) for x in row] for row in totals]
    if metric.inexact:  # The floats of a tie could differ in the last bit.
        for i in tied(points, centroids, metric):
            rows[i] = [as_float(metric.finished(x)) for x in metric.row(points[i], centroids)]
    return rows


def squared_distances(points: Sequence[Point], i: int, metric: Metric) -> list[Number]:
    """Exact numbers in proportion to the square of each point's distance to point i."""
    if isinstance(points, Packed):
        return points.squared_distances(i, metric)
    return [metric.total(point, points[i]) ** (2 // metric.power) for point in points]


def total_distances(
    points: Sequence[Point], sets: Sequence[Sequence[int]], metric: Metric
) -> Sequence[Sequence[float]]:
    """For each set of positions, every point's total distance to the points there."""
    packed = points if isinstance(points, Packed) else Packed.from_numbers(list(zip(*points)))
    if metric.rooted:
        return euclidean_totals(packed, sets) if sets else []
    if metric.name == "manhattan":
        return [manhattan_totals(packed, members) for members in sets]
    totals = []
    for part in map(packed.subset, sets):  # Its size times the square to its mean, plus its SSE.
        size, spread = len(part), float(len(part) * sum(part.variances()))
        totals.append([size * square + spread for square in packed.distances(mean(part), metric)])
    return totals


def subset(points: Sequence[Point], positions: Sequence[int]) -> Sequence[Point]:
    """Some of the points."""
    if isinstance(points, Packed):
        return points.subset(positions)
    return [points[i] for i in positions]


def rescaled(points: Sequence[Point], offsets: Point, factors: Point) -> Sequence[Point]:
    """The points with each coordinate x changed to (x - offset) * factor."""
    if isinstance(points, Packed):
        return points.rescaled(offsets, factors)
    return [[(x - o) * f for x, o, f in zip(point, offsets, factors)] for point in points]


def ranges(points: Sequence[Point]) -> list[tuple[Fraction, Fraction]]:
    """Each column's least and greatest value."""
    if isinstance(points, Packed):
        return points.ranges()
    return [(min(column), max(column)) for column in zip(*points)]


def variances(points: Sequence[Point]) -> list[Fraction]:
    """Each column's mean squared difference from its mean."""
    if isinstance(points, Packed):
        return points.variances()
    pairs = zip(zip(*points), steps.mean(points))
    return [Fraction(sum((x - mean) ** 2 for x in xs), len(points)) for xs, mean in pairs]


def denominators(points: Sequence[Point]) -> list[int]:
    """Each column's least common denominator."""
    if isinstance(points, Packed):
        return points.denominators()
    return [math.lcm(*(x.denominator for x in column)) for column in zip(*points)]
