"""Silhouettes: how much nearer each point is to its own cluster than to the next one.

They need the distance between every two points, so they are worked out in floats. Sums use fsum,
since sum() rounds in another way from Python 3.12 on.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from operator import truediv

from .. import bulk
from ..exact.rounding import Value
from ..report.blocks import Block, Equation, Sentence, table
from ..report.limits import ELLIPSIS, left_out
from ..report.markup import GLUE, MAX, MINUS, bold, chain, over, variable
from ..report.writer import Writer
from ..running.record import Clustering

MAX_POINTS, MAX_WORK = 5_000, 250_000_000  # The work is points times points times columns.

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
        return round(math.fsum(self.values) / len(self.b), 12)  # Beyond that is noise.


def silhouettes(clusterings: Sequence[Clustering]) -> list[Silhouettes | None]:
    """Those of each clustering of the same points; None for one cluster, or too many points."""
    problem = clusterings[0].problem
    n = len(problem.points)
    if n > MAX_POINTS or n * n * len(problem.data.columns) > MAX_WORK:
        return [None] * len(clusterings)
    filled = [[c for c in each.clusters if 0 < len(c) < n] for each in clusterings]
    sets = [cluster for clusters in filled for cluster in clusters]
    totals = iter(bulk.total_distances(problem.points, sets, problem.options.metric))
    return [
        _from_totals(each, list(islice(totals, len(clusters)))) if clusters else None
        for each, clusters in zip(clusterings, filled)
    ]


def _from_totals(clustering: Clustering, sums: Sequence[Sequence[float]]) -> Silhouettes:
    """sums has, for each cluster that is not empty, every point's total distance to it."""
    labels = [j for j, cluster in enumerate(clustering.clusters) if cluster]
    found, sizes = Silhouettes([], [], []), [len(clustering.clusters[j]) for j in labels]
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
    def length(other: int) -> Value:
        return writer.metric.value(writer.points[i], writer.points[other])

    if others := [other for other in cluster if other != i]:
        terms = writer.brief(others, lambda other: writer.figures.addend(length(other)))
        if ELLIPSIS not in terms:  # Where every distance is rational, so is their mean.
            rational = [x for x in map(length, others) if isinstance(x, Fraction)]
            if len(rational) == len(others):
                result = writer.figures.number(Fraction(sum(rational), len(others)))
        mean = over(" + ".join(terms), str(len(others)))
        yield Equation(chain(f"{letter}({writer.name(i)})", mean, result))
