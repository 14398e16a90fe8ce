"""Rules 1 to 4 of the mark scheme: the mistakes, what each step earns, and the score."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from ...exact.rounding import as_floats
from ...record import Problem, cluster_sse, members
from ...steps import Labels, Point
from ...tracer import IterationRecord
from .attempt import Attempt
from .basis import Basis
from .turn import Turn
from .written import Written, WrittenRow

Share = Any  # From 0 to 1: a Fraction or, since that adds up sooner, an int.


class Fault(NamedTuple):
    """Where a mistake is. at is a point and a cluster, a point, a cluster, or nothing."""

    step: str
    at: tuple[int, ...]


def credit(earned: Share) -> Share:
    """What a figure earns that only follows from a step which earned so much."""
    return min(1, earned * Fraction(4, 3))


class Marked:
    """One iteration, marked."""

    def __init__(self, turn: Turn, previous: "Marked | None") -> None:
        self.turn, self.previous, work = turn, previous, turn.work
        self.faults: dict[Fault, None] = {}  # In order, and each once.
        self.marks: dict[str, Share] = {"assign": 0, "update": 0}
        self.weights: dict[str, Share] = {"assign": 1, "update": 1}
        self.carried: Share = previous.credit if previous else 1  # For what follows the centroids.
        self.credit: Share = self.carried  # For what follows the last step that was written.
        if work.distances or turn.truth.strict:
            self._distances()
        if work.has_clusters:
            self._clusters()
        if any(work.means) or work.stop is not None:
            self._means()
        if work.sse:
            self._sse()

    def _wrong(
        self, step: str, at: tuple[int, ...], near: bool = False, own: bool = False
    ) -> Share:
        """Record a mistake. It earns half if it nearly matches the true run, or their own."""
        self.faults[Fault(step, at)] = None
        return Fraction(1 if near else self.credit, 2) if near or own else 0

    def _figure(self, step: str, j: int, x: Written, true: list[float], own: list[float]) -> Share:
        if any(map(x.fits, true)):
            return 1
        if any(map(x.fits, own)):
            return self.credit
        return self._wrong(step, (j,), any(map(x.is_near, true)), any(map(x.is_near, own)))

    def _distances(self) -> None:
        turn, truth, old = self.turn, self.turn.truth, self.turn.previous
        unmoved = [j for j, c in enumerate(turn.centroids) if old and old.centroids[j] == c]
        earned: list[Share] = []
        for i, row in turn.work.distances.items():
            for j, x in row.items():
                if truth.gives(x, i, j):
                    earned.append(1)
                elif any(basis.gives(x, i, j) for basis in turn.bases):
                    earned.append(self.credit)
                elif j in unmoved and old and x.text == _text(old.work.distances.get(i, {}), j):
                    earned.append(self._copied("distance"))
                else:
                    own = any(basis.nearly_gives(x, i, j) for basis in turn.bases)
                    earned.append(self._wrong("distance", (i, j), truth.nearly_gives(x, i, j), own))
        share = Fraction(sum(earned), len(earned) or 1)
        part = Fraction(len(earned), len(turn.given) * turn.options.k)
        self.marks["distance"] = share * part if truth.strict else share
        self.weights["distance"] = 1 if truth.strict else part
        if earned:
            self.credit = credit(share)

    def _copied(self, step: str) -> Share:
        """A figure that is copied down follows from its step in the iteration before."""
        return min(credit(self.previous.marks[step]), self.credit) if self.previous else 0

    def _clusters(self) -> None:
        turn, k = self.turn, self.turn.options.k
        true, follows = 0, []
        for i, given in enumerate(turn.given):
            j = given[0] if len(given) == 1 else None
            if j in turn.truth.allowed[i]:
                true += 1
            elif any(j in basis.allowed[i] for basis in turn.bases):
                follows.append(self.carried)
            elif j in turn.by_own_table(i):
                follows.append(self.credit)
            else:
                self._wrong("assign", (i,))
        # A name that no point has is most likely that of a point which is missing.
        count = len(turn.given) + max(len(turn.work.strangers) - turn.given.count([]), 0)
        for extra in range(len(turn.given), count):
            self._wrong("assign", (extra,))

        def above_chance(right: int) -> Share:
            chance = Fraction(k > 1, k)
            return max((Fraction(right, count) - chance) / (1 - chance), Fraction(0))

        more = above_chance(true + len(follows)) - above_chance(true)
        self.marks["assign"] = above_chance(true) + more * sum(follows) / (len(follows) or 1)
        self.credit = credit(self.marks["assign"])

    def _means(self) -> None:
        turn, old, work = self.turn, self.turn.previous, self.turn.work
        earned: list[Share] = []
        for j, row in enumerate(work.means):
            true, own = as_floats(turn.true_means(j)), as_floats(turn.own_means(j))
            is_same = old and old.clusters[j] == turn.clusters[j]
            for c, x in row.items():
                right, follows = [mean[c] for mean in true], [mean[c] for mean in own]
                is_new = any(map(x.fits, right + follows))
                if old and is_same and not is_new and x.text == _text(old.work.means[j], c):
                    earned.append(self._copied("update"))
                else:
                    earned.append(self._figure("update", j, x, right, follows))
            if turn.clusters[j]:  # An empty cluster has no mean to write.
                earned += [0] * (len(true[0]) - len(row))
        if work.stop == (turn.true.stops or turn.number == turn.options.max_iter):
            earned.append(1)
        elif work.stop is not None:
            earned.append(self.credit if work.stop == turn.stops else self._wrong("stop", ()))
        self.marks["update"] = Fraction(sum(earned), len(earned))
        if any(work.means):
            self.credit = credit(self.marks["update"])

    def _sse(self) -> None:
        """Courses take the SSE before the update or after it, and add up rounded terms."""
        turn, k, row = self.turn, self.turn.options.k, self.turn.work.sse
        places = [turn.update.means, *turn.carried, *(basis.centroids for basis in turn.bases)]
        true = [
            self._sums(turn.true.labels, c) for c in (turn.true.update.means, turn.true.centroids)
        ]
        own = [self._sums(turn.labels, centroids) for centroids in places]
        own.append([math.nan] * k + [sum(x.value for j, x in row.items() if j < k) or math.nan])
        earned = []
        for j, x in row.items():
            terms = len(turn.clusters[j] if j < k else turn.labels)
            if x.places:
                x = x._replace(slack=max(x.slack, terms * 0.5 * 0.1 ** max(x.places, 2)))
            right, follows = [sums[j] for sums in true], [sums[j] for sums in own]
            earned.append(self._figure("sse", j, x, right, follows))
        self.marks["sse"], self.weights["sse"] = Fraction(sum(earned), len(earned)), 1

    def _sums(self, labels: Labels, centroids: Sequence[Point]) -> list[float]:
        sums = cluster_sse(self.turn.points, members(labels, len(centroids)), centroids)
        return list(map(float, [*sums, sum(sums)]))

    def share(self, worth: Callable[[Share], Share] = Fraction) -> Fraction:
        """What the iteration earns, if each step is worth so much for its mark."""
        earned = sum(worth(self.marks[step]) * weight for step, weight in self.weights.items())
        return Fraction(earned) / sum(self.weights.values())


def _text(row: WrittenRow, at: int) -> str:
    return row[at].text if at in row else ""


def mark(
    problem: Problem, run: Iterator[IterationRecord], work: Sequence[Attempt], *, strict: bool
) -> Iterator[Marked]:
    """Each iteration of the work in turn, against the iterations of a run."""
    true, marked = next(run), None
    for attempt in work:
        truth = Basis(problem, true.centroids, true.before, strict)
        marked = Marked(Turn(truth, true, attempt, marked.turn if marked else None), marked)
        yield marked
        # Past the run's end, its last iteration stands.
        true = next(run, replace(true, centroids=true.update.carried, before=true.labels))


def ending(work: Sequence[Marked]) -> int | None:
    """The iteration in which the student's own run ends, if the work reaches it."""
    turns = (each.turn for each in work if each.turn.work.has_result)
    return next((turn.number for turn in turns if turn.ends), None)


def is_complete(work: Sequence[Marked]) -> bool:
    end = ending(work)
    return end is not None and all(each.turn.work.has_result for each in work[:end])


def score(work: Sequence[Marked], length: int) -> Fraction:
    """Each iteration weighs the same. length is that of the true run."""
    end = ending(work)
    due = max(end or len(work), length)
    counted = [each for each in work if each.turn.number <= due or each.faults]
    earned, missing = sum(each.share() for each in counted), max(due - len(work), 0)
    if end:  # The iterations that a slip made needless follow from the last one.
        earned += missing * work[-1].share(credit)
    elif not any(each.faults for each in work):
        missing = max(missing, 1)
    return Fraction(earned) / (len(counted) + missing)
