"""The k-means algorithm. Start from k centroids, then repeat three steps:

1. assign: give each point the label of its nearest centroid;
2. update: move each centroid to the mean of its points;
3. converged: stop if nothing changed.

>>> points = [[1], [2], [3], [9], [11]]
>>> centroids = [[1], [2]]
>>> labels = None
>>> while True:
...     before = labels
...     labels = assign(points, centroids)
...     centroids = update(points, labels, centroids)
...     if converged(before, labels):
...         break
>>> labels, centroids
([0, 0, 0, 1, 1], [[2.0], [10.0]])

You can copy this file and run it by itself. The package gives it Fractions, which are exact.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any

Number = Any  # An int, a float or a Fraction.
Point = Sequence[Number]  # A list of coordinates, such as [1, 5]. A centroid is one too.
Labels = Sequence[int]  # For each point, the position of its centroid in the list of centroids.


def distance(p: Point, q: Point, metric: str = "euclidean") -> Number:
    """How far apart p and q are.

    >>> distance([1, 1], [4, 5]), distance([1, 1], [4, 5.5], "manhattan")
    (5.0, 7.5)
    """
    if metric == "manhattan":
        return sum(abs(a - b) for a, b in zip(p, q))
    square = sum((a - b) ** 2 for a, b in zip(p, q))
    if metric == "squared":
        return square
    if metric == "euclidean":
        return math.sqrt(square)
    raise ValueError(f"there is no metric {metric!r}; use euclidean, squared or manhattan")


def distance_table(
    points: Sequence[Point], centroids: Sequence[Point], metric: str = "euclidean"
) -> list[list[Number]]:
    """A row for each point, with its distance to each centroid.

    >>> distance_table([[1, 1], [4, 5]], [[1, 1], [1, 5]])
    [[0.0, 4.0], [5.0, 3.0]]
    """
    return [[distance(point, centroid, metric) for centroid in centroids] for point in points]


def nearest(point: Point, centroids: Sequence[Point], metric: str) -> list[int]:
    """The labels of the nearest centroids. More than one is a tie."""
    if metric == "euclidean":
        metric = "squared"  # The same centroid wins, and there is no square root to round.
    row = [distance(point, centroid, metric) for centroid in centroids]
    least = min(row)
    return [label for label, d in enumerate(row) if d == least]


def break_tie(candidates: list[int], ties: str, present: int | None) -> int:
    """Which of its nearest centroids a point joins. present is the label that it has now."""
    if ties == "stay" and present in candidates:
        return present
    if ties == "last":
        return candidates[-1]
    return candidates[0]


def assign(
    points: Sequence[Point],
    centroids: Sequence[Point],
    metric: str = "euclidean",
    ties: str = "first",
    labels: Labels | None = None,
) -> Labels:
    """The label of each point's nearest centroid. Only ties="stay" needs the present labels.

    >>> assign([[1, 1], [2, 1], [8, 9]], [[0, 0], [9, 9]])
    [0, 0, 1]
    """
    new_labels = []
    for i, point in enumerate(points):
        candidates = nearest(point, centroids, metric)
        present = labels[i] if labels else None
        new_labels.append(break_tie(candidates, ties, present))
    return new_labels


def mean(points: Sequence[Point]) -> Point:
    """The average of each coordinate."""
    columns = zip(*points)  # All the first coordinates, then all the second ones, and so on.
    return [sum(column) / len(points) for column in columns]


def update(points: Sequence[Point], labels: Labels, centroids: Sequence[Point]) -> list[Point]:
    """The mean of each cluster. A cluster with no points keeps its centroid.

    >>> update([[1, 1], [2, 1], [8, 9]], [0, 0, 1], [[0, 0], [9, 9]])
    [[1.5, 1.0], [8.0, 9.0]]
    """
    means = []
    for j, centroid in enumerate(centroids):
        cluster = [point for point, label in zip(points, labels) if label == j]
        means.append(mean(cluster) if cluster else centroid)
    return means


def converged(before: Iterable[Any] | None, after: Iterable[Any], tol: Number = 0) -> bool:
    """Whether no label changed or, given centroids, none moved by more than tol.

    >>> converged([0, 0, 1], [0, 1, 1]), converged([[1, 1]], [[1, 1.25]], tol=0.5)
    (False, True)
    """
    if before is None:  # The first iteration has nothing to compare with.
        return False
    if tol == 0:
        return all(old == new for old, new in zip(before, after))
    return all(distance(old, new, "squared") <= tol**2 for old, new in zip(before, after))
