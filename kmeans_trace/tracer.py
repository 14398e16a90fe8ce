"""The loop of steps.py under a course's rules, with a record of each iteration.

>>> iterations = list(iterate([[1], [2], [9]], [[1], [2]], Rules()))
>>> iterations[0].distances()
[[0.0, 1.0], [1.0, 0.0], [8.0, 7.0]]
>>> [iteration.labels for iteration in iterations]
[[0, 1, 1], [0, 0, 1], [0, 0, 1]]
>>> iterations[1].moved, iterations[1].update.means
([1], [[1.5], [9.0]])
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

# These four are those of steps.py, with faster twins for large data.
from .bulk import assign, converged, distance_table, update
from .exact.metrics import EUCLIDEAN, Metric
from .exact.rounding import rounded
from .steps import Labels, Point


@dataclass(frozen=True)
class Rules:
    """The small rules in which courses differ."""

    metric: Metric = EUCLIDEAN  # Where steps.py has "euclidean": that name, with exact methods.
    ties: str = "first"  # Which of its nearest centroids a point joins: see steps.break_tie.
    stop: str = "assignments"  # Stop when these no longer change; or "centroids".
    tol: Fraction | None = None  # With "centroids", the largest move that counts as none.
    max_iter: int = 300  # Stop after so many iterations, whatever else happens.
    empty: str = "keep"  # An empty cluster keeps its centroid; or "zero", or "farthest".
    carry: int | None = None  # Round each mean to so many decimals before it is used again,
    carry_rounding: str = "half-up"  # and in this way.


def iterate(
    points: Sequence[Point],
    centroids: Sequence[Point],
    rules: Rules,
    labels: Labels | None = None,
) -> Iterator[IterationRecord]:
    """Each iteration from these centroids. labels is the assignment before them, if any."""
    for number in range(1, rules.max_iter + 1):
        before = labels
        labels = assign(points, centroids, rules.metric, rules.ties, before)
        new = move_centroids(points, labels, centroids, rules)
        stops = should_stop(before, labels, centroids, new, rules)
        yield IterationRecord(number, points, rules, centroids, before, labels, new, stops)
        if stops:
            break
        centroids = new.carried


@dataclass(frozen=True)
class IterationRecord:
    """One round of assign, update and check."""

    number: int
    points: Sequence[Point]
    rules: Rules
    centroids: Sequence[Point]  # Those that it starts from.
    before: Labels | None  # The previous assignment, if there is one.
    labels: Labels
    update: Update  # It has the new means.
    stops: bool

    def distances(self) -> list[list[float]]:
        """The distance table: a row for each point, with its distance to each centroid.

        It is worked out when it is asked for, so that the record of a large run stays small.
        """
        return distance_table(self.points, self.centroids, self.rules.metric)

    @cached_property
    def moved(self) -> list[int]:
        """The positions of the points that changed cluster."""
        return changes(self.before or self.labels, self.labels)


def changes(before: Labels, after: Labels) -> list[int]:
    """The positions of the points whose labels differ."""
    return [i for i, (old, new) in enumerate(zip(before, after)) if old != new]


# The rest of this file is for special rules. With the usual ones, move_centroids is steps.update,
# and should_stop is steps.converged.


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


def move_centroids(
    points: Sequence[Point], labels: Labels, centroids: Sequence[Point], rules: Rules
) -> Update:
    """The update step, and then the rules for empty clusters and for rounding."""
    means = update(points, labels, centroids)

    empty = [j for j in range(len(means)) if j not in labels]
    refills = []
    if empty and rules.empty == "farthest":
        # total is the distance before any square root, which puts the points in the same order.
        how_far = [rules.metric.total(p, means[label]) for p, label in zip(points, labels)]
        how_far = rules.metric.evened(how_far)  # So that noise in z-scores breaks no tie.
        order = sorted(range(len(points)), key=lambda i: how_far[i], reverse=True)
        refills = order[: len(empty)]
        for j, i in zip(empty, refills):
            means[j] = points[i]
    elif rules.empty == "zero":
        for j in empty:
            means[j] = [Fraction(0)] * len(means[j])

    carried = list(means)
    if rules.carry is not None:
        for j, mean in enumerate(means):
            if j not in empty:
                carried[j] = [rounded(x, rules.carry, rules.carry_rounding) for x in mean]
    return Update(means, carried, empty, refills)


def should_stop(
    before: Labels | None,
    labels: Labels,
    centroids: Sequence[Point],
    new: Update,
    rules: Rules,
) -> bool:
    """The check step."""
    if new.moves_empty(centroids):  # In its new place, that centroid may win some points.
        return False
    if rules.stop == "assignments":
        return converged(before, labels)
    tol = rules.metric.up_to(rules.tol or 0)  # tol itself; for z-scores, with room for noise.
    return converged(centroids, new.carried, tol)
