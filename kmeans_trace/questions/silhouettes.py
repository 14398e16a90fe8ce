"""Silhouettes: how much nearer each point is to its own cluster than to the next one.

They need the distance between every two points, so they are worked out in floats. Sums use fsum,
since sum() rounds in another way from Python 3.12 on.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import repeat
from operator import mul, sub, truediv

from ..record import Clustering
from ..report.blocks import Block, Equation, Sentence, table
from ..report.limits import left_out
from ..report.markup import GLUE, MAX, MINUS, bold, chain, over, variable
from ..report.writer import Writer
from ..steps import Point

MAX_POINTS, MAX_WORK = 2_000, 100_000_000  # The work is points times points times columns.

NO_SILHOUETTES = (
    f"Silhouettes are left out: they take at most {MAX_POINTS:,} points, and points times points "
    f"times columns of {MAX_WORK:,}. Take a sample."
)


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

    def total(p: Point, q: Point) -> float:
        gaps = list(map(sub, p, q))
        return math.fsum(map(abs, gaps) if metric.power == 1 else map(mul, gaps, gaps))

    rows = [list(map(math.dist if metric.rooted else total, repeat(p), places)) for p in places]
    return [_from_distances(rows, each) for each in clusterings]


def _from_distances(rows: Sequence[Sequence[float]], clustering: Clustering) -> Silhouettes | None:
    clusters = {j: cluster for j, cluster in enumerate(clustering.clusters) if cluster}
    if len(clusters) < 2:
        return None
    # The table is symmetric, so adding a cluster's rows gives every point's sum for that cluster.
    sums = [map(math.fsum, zip(*(rows[i] for i in cluster))) for cluster in clusters.values()]
    found, labels = Silhouettes([], [], []), list(clusters)
    sizes = list(map(len, clusters.values()))
    for label, totals in zip(clustering.labels, zip(*sums)):
        own, means = labels.index(label), list(map(truediv, totals, sizes))
        means[own] = math.inf
        found.a.append(totals[own] / (sizes[own] - 1) if sizes[own] > 1 else None)
        found.b.append(min(means))
        found.neighbours.append(labels[means.index(found.b[-1])])
    return found


def silhouette_working(
    writer: Writer, clustering: Clustering, found: Silhouettes
) -> Iterator[Block]:
    figures, values, clusters = writer.figures, found.values, clustering.clusters
    if writer.display.detail != "summary":
        yield Sentence(
            f"For each point, a is its mean {writer.metric.title} to the others in its cluster, "
            "and b is that to the points of the next nearest cluster. "
            "A point alone in its cluster has silhouette 0."
        )
        s, a, b = map(variable, "sab")
        yield Equation(chain(s, over(f"{b} {MINUS} {a}", f"{MAX}({a},{GLUE}{b})")))
        shown, rows = writer.rows.choose(len(values)), []
        for i in shown:
            own, other, within = clustering.labels[i], found.neighbours[i], found.a[i]
            a, b = "-" if within is None else figures.measured(within), figures.measured(found.b[i])
            names = writer.clusters[own], writer.clusters[other]
            rows.append([writer.name(i), *names, a, b, figures.ratio(values[i])])
            if writer.display.detail == "full":
                yield from _mean_distances(writer, i, "a", clusters[own], a)
                yield from _mean_distances(writer, i, "b", clusters[other], b)
        yield table(["Point", "Cluster", "Next nearest", "a", "b", "s"], rows, "lllrrr")
        yield from left_out(shown, len(values), "point")
    for name, cluster in zip(writer.clusters, clusters):
        if cluster:
            mean = math.fsum(values[i] for i in cluster) / len(cluster)
            yield Equation(chain(f"Mean in {name}", figures.ratio(mean)))
    yield Equation(chain(bold("Mean silhouette"), figures.ratio(found.mean)))


def _mean_distances(
    writer: Writer, i: int, letter: str, cluster: Sequence[int], result: str
) -> Iterator[Block]:
    others = [other for other in cluster if other != i]
    lengths = [writer.metric.value(writer.points[i], writer.points[other]) for other in others]
    if others:
        rational = [length for length in lengths if isinstance(length, Fraction)]
        if rational == lengths:
            result = writer.figures.number(Fraction(sum(rational), len(others)))
        mean = over(" + ".join(writer.brief(lengths, writer.figures.number)), str(len(others)))
        yield Equation(chain(f"{letter}({writer.name(i)})", mean, result))
