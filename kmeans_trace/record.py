"""The exact record of a run: centroids and labels, from which all else is worked out on demand.

Records are named tuples because importing dataclasses would noticeably delay the shell's answer.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import compress, count
from operator import mul, ne
from typing import NamedTuple

from .options import Options
from .points import Centroid, Points
from .scaling import Scale
from .starts import Start
from .steps import gap


class Move(NamedTuple):
    """The result of an update."""

    means: Sequence[Centroid]  # An empty cluster has here whatever the empty rule gave it.
    carried: Sequence[Centroid]  # What the next iteration uses: the means, unless rounded.
    sizes: Sequence[int]
    refills: dict[int, int]  # For empty="farthest", the point that each empty cluster moved to.


class Step(NamedTuple):
    """One iteration."""

    number: int
    centroids: Sequence[Centroid]
    before: Sequence[int] | None  # The labels of the previous assignment, if there is one.
    labels: Sequence[int]
    ties: Sequence[int]
    move: Move
    refilled: bool  # An empty cluster's centroid moved, so the run cannot stop here.
    stops: bool

    def moved(self) -> list[int]:
        """The points that changed cluster."""
        return changes(self.before or self.labels, self.labels)


class Record(NamedTuple):
    """A whole run."""

    data: Points  # As given.
    points: Points  # As clustered: the data, after any scaling.
    scales: Sequence[Scale]
    options: Options
    starts: Sequence[Start]
    opening: Move | None  # The first means, when the run starts from a partition.
    steps: Sequence[Step]
    verified: Sequence[int] | None  # The labels that one more assignment would give, if checked.

    @property
    def stopped_by(self) -> str:
        return self.options.stop if self.steps[-1].stops else "max_iter"

    @property
    def converged(self) -> bool:
        return self.steps[-1].stops and self.verified in (None, self.steps[-1].labels)

    def cluster_names(self) -> list[str]:
        """C1, C2, ..., or with another letter where a point has a name like those."""
        names = self.data.given_names or ()
        taken = {name.rstrip("0123456789") for name in names if name[-1] in "0123456789"}
        letters = (x * size for size in count(1) for x in "CKGM")
        letter = next(x for x in letters if x not in taken)
        return [f"{letter}{j}" for j in range(1, len(self.starts) + 1)]

    def unscaled(self, centroid: Centroid) -> list[Fraction]:
        """A centroid in the data's own units."""
        place = centroid.exact()
        return [scale.undo(x) for scale, x in zip(self.scales, place)] or place

    def sse(self, step: Step) -> Fraction:
        """The sum of squared distances from the points to their clusters' new means."""
        return self._sse(self.points.squares, step.move.means, step.move.sizes)

    def cluster_sse(self, members: Sequence[int], mean: Centroid) -> Fraction:
        """One cluster's share of the SSE."""
        parts = ([column.whole[i] for i in members] for column in self.points.columns)
        return self._sse([sum(map(mul, part, part)) for part in parts], [mean], [len(members)])

    def _sse(self, squares: list[int], means: Sequence[Centroid], sizes: Sequence[int]) -> Fraction:
        # The sum of (x - mean)^2 is the sum of x^2, less the count times mean^2.
        unit, factors = self.points.common
        weights = [factor * factor for factor in factors]
        total = Fraction(sum(map(mul, squares, weights)))
        for (tops, bottom, _), size in zip(means, sizes):
            total -= Fraction(size * sum(map(mul, map(mul, tops, tops), weights)), bottom**2)
        return total / unit**2


def between(points: Points, p: Centroid, q: Centroid, metric: str) -> Fraction:
    """steps.gap between two places, worked in integers because Fractions are slow."""
    unit, factors = points.common
    first = [top * q.bottom * factor for top, factor in zip(p.tops, factors)]
    second = [top * p.bottom * factor for top, factor in zip(q.tops, factors)]
    bottom = p.bottom * q.bottom * unit
    return Fraction(gap(first, second, metric), bottom if metric == "manhattan" else bottom**2)


def changes(before: Sequence[int], after: Sequence[int]) -> list[int]:
    """The points whose labels differ."""
    return list(compress(count(), map(ne, before, after)))


def members(labels: Sequence[int], k: int) -> list[list[int]]:
    """The points of each cluster."""
    clusters: list[list[int]] = [[] for _ in range(k)]
    for i, label in enumerate(labels):
        clusters[label].append(i)
    return clusters
