"""What a run leaves: exact centroids and labels, from which all else is worked out on demand."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import compress, count
from operator import ne

from .exact import bulk
from .inputs.points import Points
from .options import Options
from .scaling import Scale
from .steps import Labels, Point


@dataclass(frozen=True)
class Problem:
    """The points and the rules."""

    data: Points  # As given.
    points: Sequence[Point]  # As clustered: in Fractions, and after any scaling.
    scales: Sequence[Scale]
    options: Options

    def cluster_names(self) -> list[str]:
        """C1, C2, ..., or with another letter where a point has a name like those."""
        names = self.data.given_names or ()
        taken = {name.rstrip("0123456789") for name in names if name[-1] in "0123456789"}
        letters = (letter * size for size in count(1) for letter in "CKGM")
        letter = next(letter for letter in letters if letter not in taken)
        return [f"{letter}{j}" for j in range(1, self.options.k + 1)]


@dataclass(frozen=True)
class Start:
    """Where one centroid starts."""

    centroid: Point
    point: int | None = None  # The point that it sits on, if it was chosen as one.
    given: Point = ()  # Or its coordinates as given, before any scaling.
    chance: Fraction | None = None  # For k-means++, the probability that it had.


@dataclass(frozen=True)
class Update:
    """The result of moving the centroids."""

    means: Sequence[Point]  # An empty cluster has here whatever the empty rule gave it.
    carried: Sequence[Point]  # What the next iteration uses: the means, unless rounded.
    empty: Sequence[int]  # The clusters with no points.
    refills: Sequence[int]  # For empty="farthest", the point that each of those moved to.

    def moves_empty(self, centroids: Sequence[Point]) -> bool:
        """Whether an empty cluster's centroid moved from where it was."""
        return any(self.carried[j] != centroids[j] for j in self.empty)


@dataclass(frozen=True)
class IterationRecord:
    """One round of assign, update and check."""

    number: int
    centroids: Sequence[Point]
    before: Labels | None  # The previous assignment, if there is one.
    labels: Labels
    update: Update
    stops: bool

    def moved(self) -> list[int]:
        """The points that changed cluster."""
        return changes(self.before or self.labels, self.labels)


@dataclass(frozen=True)
class RunRecord:
    """A whole run."""

    problem: Problem
    starts: Sequence[Start]
    opening: Update | None  # The first means, when the run starts from a partition.
    iterations: Sequence[IterationRecord]

    @property
    def last(self) -> IterationRecord:
        return self.iterations[-1]

    @property
    def stopped_by(self) -> str:
        return self.problem.options.stop if self.last.stops else "max_iter"

    @cached_property
    def next_labels(self) -> Labels:
        """What one more assignment would give."""
        points, options = self.problem.points, self.problem.options
        centroids = self.last.update.carried
        return bulk.assign(points, centroids, options.metric, options.ties, self.last.labels)

    @property
    def converged(self) -> bool:
        # Centroids that moved only a little can still leave a point nearer to another one.
        return self.last.stops and not changes(self.last.labels, self.next_labels)

    def ties(self, iteration: IterationRecord) -> list[int]:
        """The points that had more than one nearest centroid."""
        return bulk.tied(self.problem.points, iteration.centroids, self.problem.options.metric)

    def sse(self, iteration: IterationRecord) -> Fraction:
        """The sum of squared distances from the points to their clusters' new means."""
        return bulk.sse(self.problem.points, iteration.labels, iteration.update.means)


def changes(before: Labels, after: Labels) -> list[int]:
    """The points whose labels differ."""
    return list(compress(count(), map(ne, before, after)))


def members(labels: Labels, k: int) -> list[list[int]]:
    """The points of each cluster."""
    clusters: list[list[int]] = [[] for _ in range(k)]
    for i, label in enumerate(labels):
        clusters[label].append(i)
    return clusters


def cluster_sse(points: Sequence[Point], cluster: Sequence[int], mean: Point) -> Fraction:
    """One cluster's share of the SSE."""
    return bulk.sse(bulk.subset(points, cluster), [0] * len(cluster), [mean])
