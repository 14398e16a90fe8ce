"""Marking the work under one reading: the mistakes, and what each step earns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf

from ... import bulk
from ...record import members
from ...tracer import IterationRecord
from .following import Reading, Turn
from .work import Attempt

STEPS = ("distance", "assign", "update", "sse")


@dataclass(frozen=True)
class Fault:
    """Where a mistake is. at is a point and a cluster, a point, a cluster, or nothing."""

    turn: Turn
    step: str
    at: tuple[int, ...]
    leap: int | None = None  # The later iteration whose answer this step gives.

    @property
    def key(self) -> object:
        return self.turn.number, self.step, self.at


class Marks:
    """A slip costs only its own figure, and what follows from it is right.

    A step with over a third wrong is no slip, nor is a leap to a later answer. Such a step earns
    nothing, and from then on only what matches the true run earns.
    """

    def __init__(
        self, reading: Reading, work: Sequence[Attempt], *, strict: bool, most: float = inf
    ) -> None:
        """Marking is given up once there are more than most mistakes."""
        self.reading, self.strict = reading, strict
        self.faults: list[Fault] = []
        self.earned: list[dict[str, Fraction]] = []  # For each iteration, each step's share.
        self.weights: list[dict[str, Fraction]] = []
        self.lost_at: int | None = None  # The iteration of the first step that was no slip.
        self.leapt_at: int | None = None  # The last iteration with a later one's answer.
        self.finished: int | None = None  # The iteration in which the student's own run ends.
        self.skipped = self.departs = False  # departs: something is right only by follow-through.
        turn = None
        for attempt in work:
            turn = Turn(reading, attempt, turn)
            self._iteration(turn)
            if len(self.faults) > most:
                break

    def _iteration(self, turn: Turn) -> None:
        self.earned.append({"assign": Fraction(0), "update": Fraction(0)})
        self.weights.append({"assign": Fraction(1), "update": Fraction(1)})
        attempt, before = turn.attempt, len(self.faults)
        if attempt.distances or self.strict:
            self._distances(turn)
        if attempt.has_clusters:
            self._assignment(turn)
        if any(attempt.means):
            self._means(turn)
        if attempt.sse:
            self._sse(turn)
        misplaced = any(fault.step == "assign" for fault in self.faults[before:])
        if not attempt.has_clusters and not any(attempt.means):
            self.skipped |= not self.finished
        elif turn.stops() and (not misplaced or turn.number == turn.options.max_iter):
            self.finished = self.finished or turn.number
            if not any(attempt.means) and turn.previous and turn.labels == turn.before:
                self.earned[-1]["update"] = self.earned[-2]["update"]  # No need to copy them out.

    def _step(
        self,
        turn: Turn,
        step: str,
        wrong: list[tuple[int, ...]],
        shares: tuple[Fraction, Fraction],
        matches: Callable[[IterationRecord], bool],
    ) -> None:
        """Record a step. shares is how much of it is right, and how much matches the true run."""
        right, true = shares
        later = self.reading.record.iterations[turn.number :] if wrong or self.lost_at else ()
        leap = next((each.number for each in later if true < 1 and matches(each)), None)
        self.faults += [Fault(turn, step, at, leap) for at in wrong]
        self.departs |= true < right
        if leap:
            self.leapt_at = turn.number
        share = true if self.lost_at else right
        is_slip = share >= Fraction(2, 3) or (len(wrong) == 1 and not self.lost_at)
        if self.leapt_at == turn.number or not is_slip:
            self.lost_at, share = self.lost_at or turn.number, Fraction(0)
        self.earned[-1][step] = share

    def _distances(self, turn: Turn) -> None:
        cells = [(i, j, x) for i, row in turn.attempt.distances.items() for j, x in row.items()]
        part = Fraction(len(cells), len(turn.points) * turn.options.k)
        self.weights[-1]["distance"] = Fraction(1) if self.strict else part
        self.earned[-1]["distance"] = Fraction(0)
        if not cells:
            return

        def matches(other: IterationRecord) -> bool:
            return all(turn.is_distance(x, i, other.centroids[j]) for i, j, x in cells)

        untrue = [
            (i, j, x) for i, j, x in cells if not turn.is_distance(x, i, turn.true.centroids[j])
        ]
        wrong: list[tuple[int, ...]] = [(i, j) for i, j, x in untrue if not turn.follows(x, i, j)]
        shares = 1 - Fraction(len(wrong), len(cells)), 1 - Fraction(len(untrue), len(cells))
        self._step(turn, "distance", wrong, shares, matches)
        if self.strict:
            self.earned[-1]["distance"] *= part

    def _assignment(self, turn: Turn) -> None:
        n, k = len(turn.points), turn.options.k
        wrong: list[tuple[int, ...]] = [
            (i,)
            for i, given in enumerate(turn.given)
            if len(given) != 1 or given[0] not in {*turn.allowed(i), *turn.by_own_table(i)}
        ]
        # A name that no point has is most likely that of a point which is missing.
        missing = sum(not given for given in turn.given)
        wrong += [(n + s,) for s in range(missing, len(turn.attempt.strangers))]
        own = list(map(sorted, turn.attempt.clusters))
        true = sum(a == b for a, b in zip(own, members(turn.true.labels, k)))
        shares = max(1 - Fraction(len(wrong), n), Fraction(0)), Fraction(true, k)
        self._step(
            turn, "assign", wrong, shares, lambda it: sorted(own) == sorted(members(it.labels, k))
        )

    def _means(self, turn: Turn) -> None:
        cells = [(j, c, x) for j, row in enumerate(turn.attempt.means) for c, x in row.items()]

        def agreeing(means: Sequence[Sequence[Fraction]]) -> int:
            return sum(self.reading.accepts(x, means[j][c]) for j, c, x in cells)

        wrong: list[tuple[int, ...]] = [
            (j,) for j, row in enumerate(turn.meant) if None in row.values()
        ]
        right = sum(turn.meant[j][c] is not None for j, c, _ in cells)
        true = max(agreeing(turn.true.update.means), agreeing(turn.true.update.carried))
        several = len(cells) > len(turn.centroids[0])  # One mean alone can match by chance.
        if wrong and several and agreeing(turn.centroids) == len(cells):
            self.lost_at = self.lost_at or turn.number  # Nothing was moved, so nothing slipped.

        def matches(other: IterationRecord) -> bool:
            return several and agreeing(other.update.means) == len(cells)

        shares = Fraction(right, len(cells)), Fraction(true, len(cells))
        self._step(turn, "update", wrong, shares, matches)
        # An empty cluster has no mean to write.
        due = [j for j, row in enumerate(turn.attempt.means) if row or j not in turn.update.empty]
        self.earned[-1]["update"] *= Fraction(len(cells), len(due) * len(turn.centroids[0]))

    def _sse(self, turn: Turn) -> None:
        """Courses take the SSE before the update or after it, and add up rounded terms."""
        figure = turn.attempt.sse
        assert figure

        def is_sse(labels: Sequence[int], places: Sequence[Sequence[Sequence[Fraction]]]) -> bool:
            sums = (bulk.sse(turn.points, labels, centroids) for centroids in places)
            return any(
                self.reading.accepts(figure, x) or figure.is_sum(x, len(labels)) for x in sums
            )

        true = is_sse(turn.true.labels, [turn.true.update.means, turn.true.centroids])
        right = true or is_sse(turn.labels, [turn.update.means, *turn.carried(), *turn.bases])
        if not right:
            self.faults.append(Fault(turn, "sse", ()))
        self.weights[-1]["sse"] = Fraction(1)
        self.earned[-1]["sse"] = Fraction(true if self.lost_at else right)

    @property
    def leaps(self) -> bool:
        return any(fault.leap for fault in self.faults)

    @property
    def complete(self) -> bool:
        return bool(self.finished) and not self.skipped and not self.leaps

    @property
    def needed(self) -> int:
        """How many iterations the work should have."""
        length = self.reading.record.last.number
        if self.finished and not self.lost_at:
            return self.finished
        return length if self.faults else max(length, len(self.earned) + 1)

    def score(self) -> Fraction:
        """Each iteration weighs the same, and so does each whole step within it."""
        lost, count = Fraction(max(self.needed - len(self.earned), 0)), self.needed
        faulty = {fault.turn.number for fault in self.faults}
        for number, (earned, weights) in enumerate(zip(self.earned, self.weights), 1):
            # An iteration beyond the end earns nothing, but its mistakes count.
            if number <= self.needed or number in faulty:
                marks = sum(earned[step] * weight for step, weight in weights.items())
                lost += 1 - Fraction(marks) / sum(weights.values())
                count += number > self.needed
        # A slip that ends the run sooner must not weigh more for that.
        return max(1 - lost / max(count, self.reading.record.last.number), Fraction(0))
