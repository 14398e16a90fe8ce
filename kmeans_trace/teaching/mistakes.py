"""Describing a mistake: the right value with its working, and a cause where one fits exactly."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..exact.metrics import METRICS
from ..exact.rounding import Value
from ..report.blocks import chain, unmarked
from ..report.writer import Writer
from ..steps import Point, nearest
from .work import Written

METRIC_NAMES = {name: metric.title for name, metric in METRICS.items()}
CUT_OFF = "decimals cut off, not rounded"
_STALE = "the previous iteration's centroid"


class Mistake(NamedTuple):
    """One wrong figure or misplaced point. step is "distance", "assign" or "update"."""

    iteration: int
    step: str
    about: str
    given: str
    right: str
    working: str
    cause: str | None


class Describer(NamedTuple):
    """Describes the mistakes of one iteration, which starts from centroids."""

    w: Writer
    number: int
    centroids: Sequence[Point]
    earlier: Sequence[Sequence[Point]]  # What the iteration before may have started from.
    rounded: Sequence[Point]  # The centroids as the student wrote them.

    def distance(self, i: int, j: int, given: Written) -> Mistake:
        w, metric = self.w, self.w.options.metric
        own = (self.centroids[j], self.rounded[j])

        def causes() -> Iterator[str]:
            if any(given.is_cut(METRICS[metric].value(w.points[i], c)) for c in own):
                yield CUT_OFF
            for other, name in METRIC_NAMES.items():
                if any(given.fits(METRICS[other].value(w.points[i], c)) for c in own):
                    skipped = (metric, other) == ("euclidean", "squared")
                    yield "no square root taken" if skipped else f"another metric, {name}"
            if any(given.fits(METRICS[metric].value(w.points[i], old[j])) for old in self.earlier):
                yield _STALE

        right = self._figure(METRICS[metric].value(w.points[i], own[0]), given)
        working = chain(*w.working(w.points[i], own[0], w.figures.number), right)
        about = f"d({w.name(i)}, {w.clusters[j]})"
        return self._mistake("distance", about, given.text, right, working, causes())

    def assignment(self, i: int, given: int | None, right: int) -> Mistake:
        w, point = self.w, self.w.points[i]

        def fits(centroids: Sequence[Point], metric: str) -> bool:
            return nearest(point, centroids, metric) == [given]

        causes = ["a point left out"] if given is None else []
        causes += [_STALE for old in self.earlier if fits(old, w.options.metric)]
        causes += [
            f"another metric, {n}" for m, n in METRIC_NAMES.items() if fits(self.centroids, m)
        ]
        row = w.distances(point, self.centroids)
        working = [" ".join(chain(f"d({w.name(i)}, {c})", x)) for c, x in zip(w.clusters, row)]
        written = "no cluster" if given is None else w.clusters[given]
        return self._mistake(
            "assign", w.name(i), written, w.clusters[right], [", ".join(working)], causes
        )

    def mean(
        self, j: int, group: Sequence[int], right: Point, wrong: dict[int, Written]
    ) -> Iterator[Mistake]:
        """The wrong coordinates of one mean. A cause must account for all of them."""
        w, mean, n = self.w, right, len(group)

        def fits(place: Sequence[Fraction]) -> bool:
            return all(given.fits(place[c]) for c, given in wrong.items())

        def causes() -> Iterator[str]:
            if all(given.is_cut(mean[c]) for c, given in wrong.items()):
                yield CUT_OFF
            if fits(self.centroids[j]):
                yield _STALE
            for count in range(1, len(w.points) + 1) if group else ():
                if fits([x * n / count for x in mean]):
                    yield f"the wrong count, {count} instead of {n}"
            for i in group if n > 1 else ():
                rest = [x * n - own for x, own in zip(mean, w.points[i])]
                if any(fits([x / count for x in rest]) for count in (n - 1, n)):
                    yield f"a point left out, {w.name(i)}"

        cause = next(causes(), None)
        for c, given in wrong.items():
            figure = self._figure(mean[c], given)
            working = chain(w.average(group, c), figure) if group else ["the cluster is empty"]
            about = f"the mean {w.columns[c]} of {w.clusters[j]}"
            yield self._mistake("update", about, given.text, figure, working, [cause])

    def _figure(self, value: Value, given: Written) -> str:
        return self.w.figures.number(value, max(self.w.figures.places, given.places or 0))

    def _mistake(
        self,
        step: str,
        about: str,
        given: str,
        right: str,
        working: list[str],
        causes: Iterable[str | None],
    ) -> Mistake:
        cause = next(iter(causes), None)
        return Mistake(
            self.number, step, about, given, unmarked(right), unmarked(" ".join(working)), cause
        )
