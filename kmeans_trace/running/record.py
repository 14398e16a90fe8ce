"""What a run leaves: exact centroids and labels, from which all else is worked out on demand."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import count

from .. import bulk
from ..exact.metrics import SQUARED
from ..inputs.points import Points
from ..options import Options
from ..steps import Labels, Point
from ..tracer import IterationRecord, Update, changes
from .scaling import Scale


@dataclass(frozen=True)
class Problem:
    """The points and the rules."""

    data: Points  # As given.
    points: Sequence[Point]  # As clustered: in Fractions, and after any scaling.
    scales: Sequence[Scale]
    options: Options

    def cluster_names(self) -> list[str]:
        """C1, C2, ..., or with another letter where a point has a name like those."""
        given = self.options.cluster_names
        if isinstance(given, list):
            return list(given)
        names = self.data.given_names or ()
        taken = {name.rstrip("0123456789") for name in names if name[-1] in "0123456789"}
        letters = (letter * size for size in count(1) for letter in "CKGM")
        letter = next(x for x in letters if x not in taken) if given is None else given
        return [f"{letter}{j}" for j in range(1, self.options.k + 1)]

    def named(self, points: Sequence[int]) -> list[str]:
        return [self.data.names[i] for i in points]


@dataclass(frozen=True)
class Start:
    """Where one centroid starts."""

    centroid: Point
    point: int | None = None  # The point that it sits on, if it was chosen as one.
    given: Point = ()  # Or its coordinates as given, before any scaling.
    chance: Fraction | None = None  # For k-means++, the probability that it had.


@dataclass(frozen=True)
class Clustering:
    """Some clusters, as they are."""

    problem: Problem
    labels: Labels
    update: Update  # Their means.

    @cached_property
    def clusters(self) -> list[list[int]]:
        return members(self.labels, len(self.update.means))

    @cached_property
    def next_labels(self) -> Labels:
        """What one more assignment would give."""
        points, options = self.problem.points, self.problem.options
        return bulk.assign(points, self.update.carried, options.metric, options.ties, self.labels)

    @cached_property
    def moved(self) -> list[int]:
        """The points that it would move."""
        return changes(self.labels, self.next_labels)

    @cached_property
    def cluster_sse(self) -> list[Fraction]:
        return cluster_sse(self.problem.points, self.clusters, self.update.means)

    @cached_property
    def total(self) -> Fraction:
        """The SSE that all the points would have as one cluster."""
        return sum(bulk.variances(self.problem.points), Fraction(0)) * len(self.labels)

    def terms(self) -> list[float]:
        """Each point's squared distance to its cluster's mean."""
        terms: dict[int, float] = {}
        for cluster, mean in zip(self.clusters, self.update.means):
            part = bulk.subset(self.problem.points, cluster)
            terms.update(zip(cluster, bulk.distances(part, mean, SQUARED)))
        return [terms[i] for i in range(len(self.labels))]


@dataclass(frozen=True)
class Try:
    """What is kept of one run among n_init."""

    starts: Sequence[Start]
    iterations: int
    labels: Labels
    sse: Fraction


@dataclass(frozen=True)
class RunRecord:
    """A whole run."""

    problem: Problem
    starts: Sequence[Start]
    opening: Clustering | None  # The clusters that it starts from, if it does.
    iterations: Sequence[IterationRecord]
    tries: Sequence[Try] = ()
    _ties: dict[int, list[int]] = field(default_factory=dict, init=False)

    @property
    def last(self) -> IterationRecord:
        return self.iterations[-1]

    @cached_property
    def clustering(self) -> Clustering:
        return Clustering(self.problem, self.last.labels, self.last.update)

    @cached_property
    def final_sse(self) -> Fraction:
        return self.sse(self.last)

    @property
    def stopped_by(self) -> str:
        return self.problem.options.stop if self.last.stops else "max_iter"

    @property
    def converged(self) -> bool:
        # Centroids that moved only a little can still leave a point nearer to another one.
        return self.last.stops and not self.clustering.moved

    @property
    def is_proved(self) -> bool:
        """Whether it started from the least SSE there is, and stayed there."""
        if self.problem.options.init != "best" or self.opening is None:
            return False
        last, first = self.problem.options.metric.evened(
            [self.final_sse, sum(self.opening.cluster_sse)]
        )
        return bool(last == first)

    @cached_property
    def cycle(self) -> tuple[int, int] | None:
        """If the run can never stop: the first iteration that comes again, and its repeat."""
        seen: dict[object, list[IterationRecord]] = defaultdict(list)
        for this in () if self.last.stops else self.iterations:
            alike = seen[tuple(map(tuple, this.centroids))]
            for earlier in alike:
                if earlier.labels == this.labels:
                    return earlier.number, this.number
            alike.append(this)
        return None

    @property
    def until_repeat(self) -> Sequence[IterationRecord]:
        """All the iterations or, if they go round in a cycle, those up to the first repeat."""
        return self.iterations[: self.cycle[1]] if self.cycle else self.iterations

    def as_try(self) -> Try:
        return Try(self.starts, self.last.number, self.last.labels, self.final_sse)

    def ties(self, iteration: IterationRecord) -> list[int]:
        """The points that had more than one nearest centroid."""
        if iteration.number not in self._ties:
            points, metric = self.problem.points, self.problem.options.metric
            self._ties[iteration.number] = bulk.tied(points, iteration.centroids, metric)
        return self._ties[iteration.number]

    def sse_before(self, iteration: IterationRecord) -> Fraction:
        """The sum of squared distances from the points to the centroids that they have joined."""
        return bulk.sse(self.problem.points, iteration.labels, iteration.centroids)

    def sse(self, iteration: IterationRecord) -> Fraction:
        """The same to their clusters' new means."""
        return bulk.sse(self.problem.points, iteration.labels, iteration.update.means)


def members(labels: Labels, k: int) -> list[list[int]]:
    """The points of each cluster."""
    clusters: list[list[int]] = [[] for _ in range(k)]
    for i, label in enumerate(labels):
        clusters[label].append(i)
    return clusters


def cluster_sse(
    points: Sequence[Point], clusters: Sequence[Sequence[int]], centroids: Sequence[Point]
) -> list[Fraction]:
    """Each cluster's sum of squared distances to its centroid."""
    parts = (bulk.subset(points, cluster) for cluster in clusters)
    return [bulk.sse(part, [0] * len(part), [c]) for part, c in zip(parts, centroids)]
