"""The k-means algorithm. Start from k centroids, then repeat:

1. assign: give each point the label of its nearest centroid;
2. update: move each centroid to the mean of its points;
3. converged: stop if nothing changed.

>>> points, centroids, labels = [1, 2, 4, 9, 11], [1, 2], None
>>> while not converged(labels, labels := assign(points, centroids)):
...     centroids = update(points, labels, centroids)
>>> labels, centroids
([0, 0, 0, 1, 1], [2.3333333333333335, 10.0])

A point is a list of coordinates or, on a line, just a number. A label is an index into centroids.

Floats alone would say that 0.2 is nearer to 0.3 than to 0.1, so the arithmetic is in fractions:
exact(0.1) is 1/10, and exact_mean(2.3333333333333335) is 7/3.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from .errors import InputError, one_of
from .exact import exact, exact_mean, root, shortlists
from .whole import mean

Point = Any  # [1, 5] or 4.5, in ints, floats or Fractions
METRICS = ("euclidean", "squared", "manhattan")
TIES = ("first", "last", "stay")


def distance(p: Point, q: Point, metric: str = "euclidean") -> float | Fraction:
    """How far apart p and q are.

    >>> distance([1, 1], [4, 5]), distance([1, 1], [4, 5], "manhattan")
    (5.0, 7.0)
    """
    one_of("metric", metric, METRICS)
    (p,), (q,) = _as_lists([p], [q])
    total = gap(map(exact_mean, p), map(exact_mean, q), metric)
    if metric == "euclidean":
        return root(total.numerator, total.denominator)
    return total if _has_fractions([p, q]) else float(total)


def gap(p: Iterable[Any], q: Iterable[Any], metric: str = "squared") -> Any:
    """The distance before any square root, which is all it takes to tell what is nearer."""
    if metric == "manhattan":
        return sum(abs(a - b) for a, b in zip(p, q))
    return sum((a - b) ** 2 for a, b in zip(p, q))


def assign(
    points: Sequence[Point],
    centroids: Sequence[Point],
    metric: str = "euclidean",
    ties: str = "first",
    labels: Sequence[int] | None = None,
) -> list[int]:
    """Each point's label: the index of its nearest centroid. ties="stay" uses the present labels.

    >>> assign([[1, 1], [2, 1], [8, 9]], [[0, 0], [9, 9]])
    [0, 0, 1]
    """
    one_of("metric", metric, METRICS)
    one_of("ties", ties, TIES)
    present = [None] * len(points) if labels is None else _checked(labels, points, centroids)
    points, centroids = _as_lists(points, centroids)
    candidates = nearest(points, centroids, metric)
    return [break_tie(near, ties, label) for near, label in zip(candidates, present)]


def nearest(points: Sequence[Point], centroids: Sequence[Point], metric: str) -> list[list[int]]:
    """For each point, the indexes of its nearest centroids. More than one is a tie."""
    result = []
    for point, near in zip(points, shortlists(points, centroids, metric)):
        if len(near) > 1:  # Too close for floats to call, so work it out exactly.
            p = [exact(x) for x in point]
            gaps = [gap(p, map(exact_mean, centroids[j]), metric) for j in near]
            least = min(gaps)
            near = [j for j, g in zip(near, gaps) if g == least]
        result.append(near)
    return result


def break_tie(near: list[int], ties: str, present: int | None) -> int:
    """Which of its nearest centroids a point joins."""
    if ties == "stay" and present in near:
        return present
    return near[-1] if ties == "last" else near[0]


def update(points: Sequence[Point], labels: Sequence[int], centroids: Sequence[Point]) -> list[Any]:
    """The mean of each cluster, in floats unless given Fractions. An empty one keeps its centroid.

    >>> update([[1, 1], [2, 1], [8, 9]], [0, 0, 1], [[0, 0], [9, 9]])
    [[1.5, 1.0], [8.0, 9.0]]
    """
    rows, old = _as_lists(points, centroids)
    clusters: list[list[Point]] = [[] for _ in old]
    for point, label in zip(rows, _checked(labels, points, centroids)):
        clusters[label].append(point)
    means = [
        [mean(values) for values in zip(*cluster)] if cluster else list(map(exact_mean, centroid))
        for cluster, centroid in zip(clusters, old)
    ]
    number = Fraction if _has_fractions(old) or _has_fractions(rows) else float
    result = [[number(x) for x in m] for m in means]
    return result if hasattr(centroids[0], "__len__") else [x for (x,) in result]


def converged(before: Sequence[Any] | None, after: Sequence[Any], tol: Any = 0) -> bool:
    """Whether no label changed or, given centroids, none moved by more than tol.

    >>> converged([0, 0, 1], [0, 1, 1]), converged([[1.5, 1], [8, 9]], [[1.5, 1], [8, 9]])
    (False, True)
    """
    if before is None or len(before) == 0:  # The first iteration has nothing to compare with.
        return False
    if len(before) != len(after):
        raise InputError(f"cannot compare a list of {len(before)} with a list of {len(after)}")
    if not tol and isinstance(before[0], int) and isinstance(after[0], int):
        return list(before) == list(after)
    pairs = zip(*_as_lists(before, after))
    limit = exact(tol) ** 2
    return all(gap(map(exact_mean, p), map(exact_mean, q)) <= limit for p, q in pairs)


def _as_lists(*groups: Sequence[Point]) -> list[list[Point]]:
    """The groups of points with each bare number in a list, once their sizes are seen to agree."""
    lists = [[p if hasattr(p, "__len__") else [p] for p in group] for group in groups]
    sizes = sorted({size for group in lists for size in map(len, group)})
    if not all(lists):
        raise InputError("there must be at least one point and one centroid")
    if len(sizes) > 1 or sizes == [0]:
        raise InputError(f"points and centroids must have one number of coordinates, not {sizes}")
    return lists


def _checked(labels: Sequence[int], points: Sequence[Point], centroids: Sequence[Point]) -> Any:
    if len(labels) != len(points) or not set(labels) <= set(range(len(centroids))):
        raise InputError(f"need {len(points)} labels, each from 0 to {len(centroids) - 1}")
    return labels


def _has_fractions(points: Sequence[Point]) -> bool:
    return Fraction in {type(x) for point in points for x in point}
