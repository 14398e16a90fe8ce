"""Centroids that an iteration may go on from, and the distances and clusters that follow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ... import bulk
from ...exact.rounding import rounded
from ...running.record import Problem
from ...steps import Labels, Point
from .written import Written


@dataclass(frozen=True)
class Basis:
    problem: Problem
    centroids: Sequence[Point]
    before: Labels | None
    strict: bool
    blur: Sequence[float] = ()  # How far each may be from a wrong mean that was written rounded.

    @cached_property
    def table(self) -> list[list[float]]:
        return bulk.distance_table(self.problem.points, self.centroids, self.problem.options.metric)

    @cached_property
    def allowed(self) -> list[list[int]]:
        """For each point, the clusters that it may join; first, the one that the rules give."""
        points, metric = self.problem.points, self.problem.options.metric
        labels = bulk.assign(points, self.centroids, metric, self.problem.options.ties, self.before)
        allowed = [[label] for label in labels]
        if not self.strict:
            for i in bulk.tied(points, self.centroids, metric):
                allowed[i] += set(self.nearest(i)) - {labels[i]}
        for i, row in enumerate(self.table if self.blur else ()):
            most = row[labels[i]] + self._leeway(i, labels[i])
            near = (j for j, d in enumerate(row) if d - self._leeway(i, j) < most)
            allowed[i] += [j for j in near if j not in allowed[i]]
        return allowed

    def nearest(self, i: int) -> list[int]:
        return self.problem.options.metric.nearest(self.problem.points[i], self.centroids)

    def _leeway(self, i: int, j: int) -> float:
        """How much a distance can change within its centroid's blur."""
        blur = self.blur[j]
        is_squared = self.problem.options.metric.name == "squared"
        return blur * (2 * math.sqrt(self.table[i][j]) + blur) if is_squared else blur

    def gives(self, figure: Written, i: int, j: int) -> bool:
        """Whether it is that distance, perhaps with the squares or their sum rounded on the way."""
        true, metric = self.table[i][j], self.problem.options.metric
        leeway = self._leeway(i, j) if self.blur else 0
        if abs(figure.value - true) <= figure.slack + leeway:
            return True
        is_close = abs(figure.value - true) < 0.1 * len(self.problem.data.columns)
        if metric.power == 1 or figure.places is None or not is_close:
            return False
        squares = [(x - c) ** 2 for x, c in zip(self.problem.points[i], self.centroids[j])]
        total, totals = Fraction(sum(squares)), []
        for places in {max(figure.places, 1), max(figure.places, 2)}:
            totals += [sum(rounded(x, places) for x in squares), rounded(total, places)]
        return any(x and figure.fits(math.sqrt(x) if metric.rooted else float(x)) for x in totals)

    def nearly_gives(self, figure: Written, i: int, j: int) -> bool:
        """Whether its last digit is off by one, or it is left squared."""
        true, rooted = self.table[i][j], self.problem.options.metric.rooted
        return figure.is_near(true) or (rooted and figure.fits(true * true))
