"""The likely cause of a mistake. One is given only if it fits a whole row or mean."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from ...exact.metrics import METRICS
from ...exact.rounding import Value
from ...steps import Point, nearest
from .following import Turn
from .work import WrittenRow

CUT_OFF = "decimals cut off, not rounded"
_STALE = "the previous iteration's centroid"
_EACH_POINT = "centroids moved after each point, and not once all points are assigned"
_SCALES = {
    None: "no scaling",
    "minmax": "min-max scaling",
    "zscore": "a z-score over n",
    "zscore-sample": "a z-score over n - 1",
}


def habit(option: str, value: str, usual: str) -> str:
    """The cause that another value of an option stands for."""
    if option == "metric":
        skipped = (usual, value) == ("euclidean", "squared")
        return "no square root taken" if skipped else f"another metric, {METRICS[value].title}"
    if option == "scale":
        return _SCALES[value]
    return CUT_OFF if option == "cut" else f"another rule for an empty cluster, {value!r}"


def _fits(row: WrittenRow, values: Callable[[int], Value]) -> bool:
    return all(figure.fits(values(j)) for j, figure in row.items())


class Causes:
    """Each method gives the causes that fit, the likeliest first."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.metric = turn, turn.options.metric.name
        self.earlier = turn.previous.bases if turn.previous else []

    def distances(self, i: int) -> Iterator[str]:
        turn, row = self.turn, self.turn.attempt.distances[i]

        def measured(centroids: Sequence[Point], metric: str) -> Callable[[int], Value]:
            return lambda j: METRICS[metric].value(turn.points[i], centroids[j])

        for basis in turn.bases:
            if all(figure.is_cut(measured(basis, self.metric)(j)) for j, figure in row.items()):
                yield CUT_OFF
            for other in METRICS:
                if _fits(row, measured(basis, other)):
                    yield habit("metric", other, self.metric)
        if any(_fits(row, measured(old, self.metric)) for old in self.earlier):
            yield _STALE
        if any(_fits(row, measured(course[i], self.metric)) for course in self._moving):
            yield _EACH_POINT

    def assignment(self, i: int) -> Iterator[str]:
        turn, given = self.turn, self.turn.given[i]
        if len(given) != 1:
            yield "a point listed twice" if given else "a point left out"
        elif given[0] in nearest(turn.points[i], turn.centroids, self.metric):
            yield "the other side of a tie, against the stated rule"
        elif not turn.by_own_table(i):  # A row of distances would show any of these.
            yield from self._whole_assignment

    @cached_property
    def _whole_assignment(self) -> list[str]:
        """The causes that fit the cluster of every point."""
        turn, n = self.turn, len(self.turn.points)
        ways = [(_STALE, [old] * n, self.metric) for old in self.earlier]
        ways += [(_EACH_POINT, course, self.metric) for course in self._moving]
        ways += [(habit("metric", m, self.metric), [turn.centroids] * n, m) for m in METRICS]
        return [
            cause
            for cause, course, metric in ways
            if all(j in nearest(p, c, metric) for p, c, j in zip(turn.points, course, turn.labels))
        ]

    def mean(self, j: int) -> Iterator[str]:
        turn, row = self.turn, self.turn.attempt.means[j]
        mean, old, n = turn.update.means[j], turn.centroids[j], len(turn.clusters[j])
        if all(figure.is_cut(mean[c]) for c, figure in row.items()):
            yield CUT_OFF
        if _fits(row, old.__getitem__):
            yield _STALE
        if _fits(row, lambda c: (mean[c] * n + old[c]) / (n + 1)):
            yield "the old centroid counted in the mean"
        if n > 0:
            yield from self._sum_or_count(j)
            if any(_fits(row, course[-1][j].__getitem__) for course in self._moving):
                yield _EACH_POINT

    def _sum_or_count(self, j: int) -> Iterator[str]:
        """The slips in adding up a cluster and dividing by its size."""
        turn, row = self.turn, self.turn.attempt.means[j]
        mean, n = turn.update.means[j], len(turn.clusters[j])
        if _fits(row, lambda c: mean[c] * n):
            yield f"the sum, not divided by {n}"
        for count in range(2, len(turn.points) + 1):
            if all(figure.fits(mean[c] * n / count) for c, figure in row.items()):
                yield f"the wrong count, {count} instead of {n}"
        for i in turn.clusters[j]:
            rest = [x * n - own for x, own in zip(mean, turn.points[i])]
            means = ([total / count for total in rest] for count in (n - 1, n))
            if n > 1 and any(_fits(row, each.__getitem__) for each in means):
                yield f"a point left out, {turn.problem.data.names[i]}"

    @cached_property
    def _moving(self) -> list[list[Sequence[Point]]]:
        """The centroids before each point and at the end, in each way of moving them early."""
        turn, courses = self.turn, []
        for way in ("start replaced", "start counted", "start counted once", "halfway"):
            course = [list(turn.centroids)]
            counts = [0 if way == "start replaced" else 1] * turn.options.k
            for point, j in zip(turn.points, turn.labels):
                course.append(list(course[-1]))
                if way != "start counted once" or list(point) != list(turn.centroids[j]):
                    counts[j] = 2 if way == "halfway" else counts[j] + 1
                    course[-1][j] = [c + (x - c) / counts[j] for x, c in zip(point, course[-1][j])]
            courses.append(list[Sequence[Point]](course))
        return courses
