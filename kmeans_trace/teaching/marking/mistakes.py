"""Describing a mistake: what was written, the right value with its working, and a likely cause."""

from collections.abc import Iterable
from typing import NamedTuple

from ... import bulk
from ...exact.rounding import Value
from ...report.figures import bracketed
from ...report.iteration import sum_of_terms
from ...report.markup import chain, plain
from ...report.writer import Writer
from .causes import Causes
from .following import Turn
from .marking import Fault
from .written import Written


class Mistake(NamedTuple):
    """One wrong figure, mean or point. step is "distance", "assign", "update" or "sse"."""

    iteration: int
    step: str
    about: str
    given: str
    right: str
    working: str
    cause: str | None


Parts = tuple[str, str, str, list[str], Iterable[str]]  # about, given, right, working, causes


class Describer:
    """Describes the mistakes of one iteration."""

    def __init__(self, turn: Turn, writer: Writer) -> None:
        self.turn, self.writer, self.causes = turn, writer, Causes(turn)

    def describe(self, fault: Fault) -> Mistake:
        if fault.step == "distance":
            about, given, right, working, causes = self._distance(*fault.at)
        elif fault.step == "assign":
            about, given, right, working, causes = self._assignment(*fault.at)
        elif fault.step == "update":
            about, given, right, working, causes = self._mean(*fault.at)
        else:
            about, given, right, working, causes = self._sse()
        if fault.leap:
            causes = [f"this is the answer of iteration {fault.leap}"]
        cause = next(map(plain, causes), None)
        return Mistake(self.turn.number, fault.step, about, given, right, " ".join(working), cause)

    def _figure(self, value: Value, given: Written) -> str:
        figures = self.writer.figures
        return figures.number(value, max(figures.places, given.places or 0))

    def _distance(self, i: int, j: int) -> Parts:
        writer, point, centroid = self.writer, self.turn.points[i], self.turn.centroids[j]
        given = self.turn.attempt.distances[i][j]
        right = self._figure(writer.metric.value(point, centroid), given)
        working = chain(*writer.working(point, centroid, writer.figures.number), right)
        about = f"d({writer.name(i)}, {writer.clusters[j]})"
        causes = _unread([given]) or self.causes.distances(i)
        return about, plain(given.text), right, working, causes

    def _assignment(self, i: int) -> Parts:
        turn, writer = self.turn, self.writer
        if i >= len(turn.points):
            name = plain(turn.attempt.strangers[i - len(turn.points)])
            return name, "a cluster", "none", ["no point has this name"], []
        row = zip(writer.clusters, writer.distances(turn.points[i], turn.centroids))
        working = ", ".join(" ".join(chain(f"d({writer.name(i)}, {c})", x)) for c, x in row)
        given = " and ".join(writer.clusters[j] for j in turn.given[i]) or "no cluster"
        causes: Iterable[str] = self.causes.assignment(i)
        if not turn.given[i] and turn.attempt.strangers:
            causes = [f"a name or label that cannot be read, {turn.attempt.strangers[0]!r}"]
        return writer.name(i), given, writer.clusters[turn.nearest[0][i][0]], [working], causes

    def _mean(self, j: int) -> Parts:
        turn, writer = self.turn, self.writer
        row, mean, cluster = turn.attempt.means[j], turn.update.means[j], turn.clusters[j]
        wrong = [c for c, meant in turn.meant[j].items() if meant is None]
        which = ", ".join(writer.brief(wrong, writer.columns.__getitem__, writer.across))
        about = f"the mean {which} of {writer.clusters[j]}"
        given = bracketed(writer.brief(wrong, lambda c: plain(row[c].text), writer.across))
        right = bracketed(
            writer.brief(wrong, lambda c: self._figure(mean[c], row[c]), writer.across)
        )
        working = ["the cluster is empty"]
        if cluster:
            sums = writer.brief(wrong, lambda c: writer.average(cluster, c), writer.across)
            working = chain(bracketed(sums), right)
        return about, given, right, working, _unread(row.values()) or self.causes.mean(j)

    def _sse(self) -> Parts:
        turn, given = self.turn, self.turn.attempt.sse
        assert given
        right = self._figure(bulk.sse(turn.points, turn.labels, turn.update.means), given)
        terms = sum_of_terms(self.writer, range(len(turn.points)), turn.labels, turn.update.means)
        return "the SSE", plain(given.text), right, chain(terms, right), _unread([given])


def _unread(figures: Iterable[Written]) -> list[str]:
    advice = "a figure that cannot be read; write it like 2.55, 11/3 or sqrt(13)"
    return [advice for figure in figures if figure.value is None]
