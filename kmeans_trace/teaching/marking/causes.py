"""The likely cause of a mistake. One is given only if it fits a whole row, mean or step."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from ...exact.metrics import METRICS, SQUARED
from ...exact.rounding import as_floats
from ...steps import distance
from .basis import Basis
from .marks import Fault, Marked, wrong_coordinates
from .written import Written, row_fits

_CUT_OFF = "decimals cut off, not rounded"
_STALE = "the previous iteration's centroid"
_EACH_POINT = "centroids moved after each point, and not once all points are assigned"


class Causes:
    """Each method gives the causes that fit, the likeliest first."""

    def __init__(self, marked: Marked) -> None:
        self.turn, self.wrong = marked.turn, Counter(fault.step for fault in marked.faults)
        self.known: dict[object, str | None] = {}

    @cached_property
    def _other_ways(self) -> list[tuple[str, Basis]]:
        """Other ways to measure, each with the cause that it stands for."""
        turn, ways = self.turn, []
        for metric in METRICS.values():
            skipped = turn.problem.options.metric.rooted and metric is SQUARED
            cause = "no square root taken" if skipped else f"another metric, {metric.title}"
            problem = replace(turn.problem, options=replace(turn.problem.options, metric=metric))
            if metric.name != turn.problem.options.metric.name:
                ways += [(cause, replace(basis, problem=problem)) for basis in turn.bases]
        return ways + [(_STALE, basis) for basis in (turn.previous.bases if turn.previous else ())]

    def of(self, fault: Fault) -> str | None:
        if fault.step not in ("distance", "assign", "update"):
            return None
        place = fault.step, fault.at[0]  # The distances of one row have one cause.
        if place not in self.known:
            causes = {"distance": self.distance, "assign": self.assignment, "update": self.mean}
            self.known[place] = next(causes[fault.step](fault.at[0]), None)
        return self.known[place]

    def distance(self, i: int) -> Iterator[str]:
        row = self.turn.work.distances[i]
        yield from _unread(row.values())
        if any(all(x.is_cut(b.table[i][j]) for j, x in row.items()) for b in self.turn.bases):
            yield _CUT_OFF
        for cause, basis in self._other_ways:
            if all(basis.gives(x, i, j) for j, x in row.items()):
                yield cause
        yield from self._moved_early["distance"]

    def assignment(self, i: int) -> Iterator[str]:
        turn, given = self.turn, self.turn.listed[i] if i < len(self.turn.listed) else []
        if not given and turn.work.strangers:
            yield f"a name or label that cannot be read, {turn.work.strangers[0]!r}"
        elif len(given) != 1:
            yield "a point listed twice" if given else "a point left out"
        elif given[0] in turn.bases[0].nearest(i):
            yield "the other side of a tie, against the stated rule"
        elif self.wrong["assign"] > 1:
            yield from self._whole_assignment

    @cached_property
    def _whole_assignment(self) -> list[str]:
        turn, labels = self.turn, self.turn.labels
        tables = (basis.table for basis in turn.bases)
        if any(all(row[j] == max(row) for row, j in zip(table, labels)) for table in tables):
            return ["the farthest centroid, and not the nearest"]
        ways = [] if turn.work.distances else self._other_ways  # A table would show these.
        fitting = [c for c, basis in ways if all(j in x for j, x in zip(labels, basis.allowed))]
        return fitting + self._moved_early["assign"]

    def mean(self, j: int) -> Iterator[str]:
        turn, row, n = self.turn, self.turn.means[j], len(self.turn.clusters[j])
        mean, old = as_floats([turn.update.means[j], turn.centroids[j]])
        if any(x.text.lower() == "nan" for x in row.values()):
            yield "an empty cluster's sum divided by 0; such a cluster has no mean"
        yield from _unread(row.values())
        if all(x.is_cut(mean[c]) for c, x in row.items()):
            yield _CUT_OFF
        if row_fits(row, old):
            yield _STALE
        # One wrong coordinate would too often fit this by chance.
        are_several = len(wrong_coordinates(turn, j)) > 1
        if are_several and row_fits(row, [(m * n + x) / (n + 1) for m, x in zip(mean, old)]):
            yield "the old centroid counted in the mean"
        sums = [m * n for m in mean]
        for count in range(1, len(turn.labels) + 1) if n else ():
            if all(x.fits(sums[c] / count) for c, x in row.items()):
                wrong = f"the wrong count, {count} instead of {n}"
                yield wrong if count > 1 else f"the sum, not divided by {n}"
        for i in turn.clusters[j] if n > 1 else ():
            rest = [total - x for total, x in zip(sums, self._points[i])]
            if any(row_fits(row, [total / count for total in rest]) for count in (n - 1, n)):
                yield f"a point left out, {turn.problem.data.names[i]}"
        yield from self._moved_early["update"]

    @cached_property
    def _points(self) -> list[list[float]]:
        return as_floats(self.turn.problem.points)

    @cached_property
    def _moved_early(self) -> dict[str, list[str]]:
        """That cause, for each step that has several mistakes and fits it throughout."""
        turn, found = self.turn, defaultdict(list)
        for start_counts in (0, 1):  # A start may be replaced by the first point, or count as one.
            centroids, counts = as_floats(turn.centroids), [start_counts] * turn.problem.options.k
            fits = {"distance": bool(turn.work.distances), "assign": True}
            for i, (point, j) in enumerate(zip(self._points, turn.labels)):
                if any(fits.values()):
                    row = [distance(point, c, turn.problem.options.metric.name) for c in centroids]
                    fits["distance"] &= row_fits(turn.work.distances.get(i, {}), row)
                    fits["assign"] &= row[j] == min(row)
                if counts[j] != 1 or point != centroids[j]:  # A start is not counted again.
                    counts[j] += 1
                    centroids[j] = [c + (x - c) / counts[j] for x, c in zip(point, centroids[j])]
            fits["update"] = all(map(row_fits, turn.means, centroids))
            for step in (step for step in fits if fits[step] and self.wrong[step] > 1):
                found[step].append(_EACH_POINT)
        return found


def _unread(figures: Iterable[Written]) -> list[str]:
    advice = "a figure that cannot be read; write it like 2.55, 11/3 or sqrt(13)"
    return [advice for figure in figures if math.isnan(figure.value)]
