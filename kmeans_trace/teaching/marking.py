"""Marking with follow-through: a step is right if it follows from true values or the student's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, product
from operator import eq

from ..exact import bulk
from ..exact.metrics import METRICS
from ..exact.rounding import Root, rounded
from ..record import IterationRecord, RunRecord, Update, members
from ..report.writer import Writer
from ..steps import Point, break_tie, nearest
from ..tracer import move_centroids, should_stop
from .mistakes import Describer, Mistake
from .work import Attempt, Written


def true_step(record: RunRecord, number: int) -> IterationRecord:
    """An iteration of the run. Past its end, the last one stands, from the final centroids."""
    last = record.iterations[-1]
    return (
        record.iterations[number - 1]
        if number <= last.number
        else replace(last, centroids=last.update.carried)
    )


def coordinates(move: Update, j: int, c: int) -> list[Fraction]:
    """What may be written for a coordinate of a mean: itself, or as it is carried on."""
    return [move.means[j][c], move.carried[j][c]]


class Marker:
    """Follows a student through the work, settling ties that they leave open by the given rule."""

    def __init__(self, w: Writer, record: RunRecord, ties: str) -> None:
        self.record = record
        self.w, self.ties, self.points = w, ties, w.points
        self.rows, self.units = list(w.points), bulk.denominators(w.points)
        first = record.iterations[0]
        # The student's state: centroids at full precision and as written, and the last labels.
        self.precise = self.written = first.centroids
        self.before = first.before
        self.earlier: list[Sequence[Point]] = []
        self.mistakes: list[Mistake] = []
        self.attempts: list[Attempt] = []  # Under the run's cluster numbers.
        self.finished: int | None = None  # The iteration in which the work converges.

    def mark(self, attempt: Attempt) -> None:
        w, points, metric = self.w, self.points, self.w.options.metric
        number, k = len(self.attempts) + 1, len(w.clusters)
        true, earlier_slips = true_step(self.record, number), len(self.mistakes)
        bases = [self.precise, self.written, true.centroids]
        nears = [[nearest(p, basis, metric) for p in self.rows] for basis in bases]
        expected = [self._move(self._labels(near)) for near in nears if attempt.means] + [
            true.update
        ]

        def is_distance(i: int, j: int, figure: Written) -> bool:
            return any(
                figure.fits(METRICS[metric].value(w.points[i], c)) for c in (b[j] for b in bases)
            )

        def is_label(i: int, j: int) -> bool:
            return any(j in near[i] for near in nears)

        attempt = attempt.renumbered(
            k, is_distance, is_label, lambda *cell: bool(_source(expected, *cell))
        )
        describe = Describer(w, number, self.precise, self.earlier, self.written)
        for (i, j), figure in attempt.distances.items():
            if not is_distance(i, j, figure):
                self.mistakes.append(describe.distance(i, j, figure))

        # From here on, is_label also accepts what follows from the student's own distances.
        nears.insert(0, [_least(attempt, i, near, k) for i, near in enumerate(nears[0])])
        misplaced = []
        if attempt.labels:
            own, right = self._labels(nears[0]), self._labels(nears[1])
            labels = [attempt.labels.get(i, label) for i, label in enumerate(own)]
            misplaced = [
                i for i in range(len(labels)) if not is_label(i, attempt.labels.get(i, -1))
            ]
            self.mistakes += (
                describe.assignment(i, attempt.labels.get(i), right[i]) for i in misplaced
            )
        else:  # Take the assignment that best accounts for the means.
            labels = max(
                self._possible(nears, attempt), key=lambda labels: self._credit(labels, attempt)
            )

        move = self._move(labels)
        sources = [move, true.update]
        if self.attempts:  # A cluster that has not changed may have its mean copied down.
            same = map(eq, members(labels, k), members(self.before or (), k))
            copied = [
                old if kept else new for old, new, kept in zip(self.precise, move.carried, same)
            ]
            sources.append(replace(move, means=copied, carried=copied))
        if 0 < len(attempt.labels) < len(labels):  # A point in no cluster is in no mean either.
            listed = [attempt.labels.get(i, k) for i in range(len(labels))]
            options = replace(w.problem, options=replace(w.options, empty="keep"))
            sources.append(move_centroids(options, listed, [*self.precise, points[0]]))
        precise, written = self._means(attempt, labels, sources, describe)

        # The centroid rule may also be met by the student's own means, if they bring no new slip.
        moves = (
            [move, replace(move, carried=precise)]
            if len(self.mistakes) == earlier_slips
            else [move]
        )
        stops = any(should_stop(w.options, self.before, labels, self.precise, m) for m in moves)
        if stops and not misplaced and (attempt.labels or attempt.means):
            self.finished = self.finished or number
        self.earlier, self.precise, self.written, self.before = bases, precise, written, labels
        self.attempts.append(attempt)

    def _labels(self, nears: list[list[int]]) -> list[int]:
        before = self.before or [0] * len(nears)
        return [break_tie(near, self.ties, label) for near, label in zip(nears, before)]

    def _move(self, labels: Sequence[int]) -> Update:
        return move_centroids(self.w.problem, labels, self.precise)

    def _possible(self, nears: list[list[list[int]]], attempt: Attempt) -> Iterator[list[int]]:
        """The assignments that a student who wrote none may have had in mind."""
        yield from map(self._labels, nears)
        yield from map(list, islice(product(*nears[1]), 64 if attempt.means else 0))

    def _credit(self, labels: Sequence[int], attempt: Attempt) -> int:
        move = self._move(labels)
        return sum(bool(_source([move], j, c, figure)) for (j, c), figure in attempt.means.items())

    def _means(
        self, attempt: Attempt, labels: Sequence[int], sources: list[Update], describe: Describer
    ) -> tuple[list[Point], list[Point]]:
        """Mark the means, and give the next centroids at full precision and as written."""
        options = self.w.options
        precise: list[Point] = []
        written: list[Point] = []
        for j, group in enumerate(members(labels, len(self.precise))):
            full, short, wrong = list(sources[0].carried[j]), list(sources[0].carried[j]), {}
            for c in range(len(full)):
                figure = attempt.means.get((j, c))
                if figure is None or isinstance(figure.value, Root):
                    continue
                full[c] = short[c] = figure.value
                if source := _source(sources, j, c, figure):
                    full[c] = source.carried[j][c]
                else:
                    wrong[c] = figure
                    # A slip in the sum may have gone on in the calculator, unrounded.
                    count = max(len(group), 1) * self.units[c]
                    if figure.fits(slipped := Fraction(round(figure.value * count), count)):
                        full[c] = slipped
                    if options.carry is not None:
                        full[c] = rounded(full[c], options.carry, options.carry_rounding)
            if wrong:
                self.mistakes += describe.mean(j, group, sources[0].means[j], wrong)
            precise.append(full)
            written.append(short)
        return precise, written


def _source(moves: Sequence[Update], j: int, c: int, figure: Written) -> Update | None:
    """The first of these updates that the figure follows from."""
    return next((m for m in moves if any(map(figure.fits, coordinates(m, j, c)))), None)


def _least(attempt: Attempt, i: int, near: list[int], k: int) -> list[int]:
    """The nearest centroids by the student's own row of distances, if it is whole; else near."""
    values = [attempt.distances[i, j].value for j in range(k) if (i, j) in attempt.distances]
    if len(values) < k:
        return near
    squares = [x.square if isinstance(x, Root) else x * abs(x) for x in values]
    least = [j for j, square in enumerate(squares) if square == min(squares)]
    if min(squares) == 0 and len(least) > 1:  # Figures rounded away to nothing are not a tie.
        return near
    return sorted(least, key=lambda j: j not in near)
