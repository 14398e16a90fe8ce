"""The loop of steps.py under a course's rules, with a record of each iteration.

>>> iterations = list(iterate([[1], [2], [9]], [[1], [2]], Options()))
>>> [iteration.labels for iteration in iterations]
[[0, 1, 1], [0, 0, 1], [0, 0, 1]]
>>> iterations[1].moved, iterations[1].update.means
([1], [[1.5], [9.0]])
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from .bulk import assign, converged, update  # As in steps.py, with faster twins for large data.
from .exact.rounding import rounded
from .options import Options  # The course's rules, such as metric, ties and max_iter.
from .steps import Labels, Point


@dataclass(frozen=True)
class Update:
    """The result of moving the centroids."""

    means: Sequence[Point]  # An empty cluster has here whatever the empty rule gave it.
    carried: Sequence[Point]  # What the next iteration uses: the means, unless they are rounded.
    empty: Sequence[int]  # The clusters with no points.
    refills: Sequence[int]  # For empty="farthest", the point that each of those went to.

    @property
    def is_rounded(self) -> bool:
        """Whether carry changed any mean."""
        return self.carried != self.means

    def moves_empty(self, centroids: Sequence[Point]) -> bool:
        """Whether an empty cluster's centroid is no longer where it was."""
        return any(self.carried[j] != centroids[j] for j in self.empty)


@dataclass(frozen=True)
class IterationRecord:
    """One round of assign, update and check. Its distances are worked out when they are shown."""

    number: int
    centroids: Sequence[Point]  # Those that it starts from.
    before: Labels | None  # The previous assignment, if there is one.
    labels: Labels
    update: Update
    stops: bool

    @cached_property
    def moved(self) -> list[int]:
        """The positions of the points that changed cluster."""
        return changes(self.before or self.labels, self.labels)


def iterate(
    points: Sequence[Point],
    centroids: Sequence[Point],
    options: Options,
    labels: Labels | None = None,
) -> Iterator[IterationRecord]:
    """Each iteration from these centroids. labels is the assignment before them, if any."""
    for number in range(1, options.max_iter + 1):
        before = labels
        labels = assign(points, centroids, options.metric, options.ties, before)
        new = move_centroids(points, labels, centroids, options)
        stops = should_stop(before, labels, centroids, new, options)
        yield IterationRecord(number, centroids, before, labels, new, stops)
        if stops:
            break
        centroids = new.carried


def move_centroids(
    points: Sequence[Point], labels: Labels, centroids: Sequence[Point], options: Options
) -> Update:
    """The update step, and then the rules for empty clusters and for rounding."""
    means = update(points, labels, centroids)

    empty = [j for j in range(len(means)) if j not in labels]
    refills = []
    if empty and options.empty == "farthest":
        how_far = [options.metric.total(p, means[label]) for p, label in zip(points, labels)]
        order = sorted(range(len(points)), key=lambda i: how_far[i], reverse=True)
        refills = order[: len(empty)]
        for j, i in zip(empty, refills):
            means[j] = points[i]
    elif options.empty == "zero":
        for j in empty:
            means[j] = [Fraction(0)] * len(means[j])

    carried = list(means)
    if options.carry is not None:
        for j, mean in enumerate(means):
            if j not in empty:
                carried[j] = [rounded(x, options.carry, options.carry_rounding) for x in mean]
    return Update(means, carried, empty, refills)


def should_stop(
    before: Labels | None,
    labels: Labels,
    centroids: Sequence[Point],
    new: Update,
    options: Options,
) -> bool:
    """The check step."""
    if new.moves_empty(centroids):  # In its new place, that centroid may win some points.
        return False
    if options.stop == "assignments":
        return converged(before, labels)
    return converged(centroids, new.carried, options.tol or 0)


def changes(before: Labels, after: Labels) -> list[int]:
    """The positions of the points whose labels differ."""
    return [i for i, (old, new) in enumerate(zip(before, after)) if old != new]
