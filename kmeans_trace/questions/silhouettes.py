"""Silhouettes: how much nearer each point is to its own cluster than to the next one.

They need the distance between every two points, so they are worked out in floats.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat
from operator import truediv

from ..record import Clustering
from ..steps import distance

MAX_POINTS, MAX_WORK = 2_000, 100_000_000  # The work is points times points times columns.


@dataclass(frozen=True)
class Silhouettes:
    """Each list has an item for each point."""

    a: list[float | None]  # The mean distance to the rest of its cluster, if there is any.
    b: list[float]  # The least mean distance to the points of another cluster.
    neighbours: list[int]  # That cluster.

    @property
    def values(self) -> list[float]:
        pairs = zip(self.a, self.b)
        return [0.0 if a is None or a == b else (b - a) / max(a, b) for a, b in pairs]

    @property
    def mean(self) -> float:
        return math.fsum(self.values) / len(self.b)


def silhouettes(clusterings: Sequence[Clustering]) -> list[Silhouettes | None]:
    """Those of each clustering of the same points; None for one cluster, or too many points."""
    points, metric = clusterings[0].problem.points, clusterings[0].problem.options.metric
    n, origin = len(points), points[0]
    if n > MAX_POINTS or n * n * len(origin) > MAX_WORK:
        return [None] * len(clusterings)
    # Measuring from one of the points keeps the digits of data that lies far from 0.
    places = [tuple(float(x - o) for x, o in zip(point, origin)) for point in points]
    measure = math.dist if metric == "euclidean" else partial(distance, metric=metric)
    rows = [list(map(measure, repeat(place), places)) for place in places]
    return [_from_distances(rows, each) for each in clusterings]


def _from_distances(rows: Sequence[Sequence[float]], clustering: Clustering) -> Silhouettes | None:
    clusters = {j: cluster for j, cluster in enumerate(clustering.clusters) if cluster}
    if len(clusters) < 2:
        return None
    # The table is symmetric, so adding a cluster's rows gives every point's sum for that cluster.
    sums = [map(sum, zip(*(rows[i] for i in cluster))) for cluster in clusters.values()]
    found, labels = Silhouettes([], [], []), list(clusters)
    sizes = list(map(len, clusters.values()))
    for label, totals in zip(clustering.labels, zip(*sums)):
        own, means = labels.index(label), list(map(truediv, totals, sizes))
        means[own] = math.inf
        found.a.append(totals[own] / (sizes[own] - 1) if sizes[own] > 1 else None)
        found.b.append(min(means))
        found.neighbours.append(labels[means.index(found.b[-1])])
    return found
