"""Marking one iteration: what each step earns, and where its mistakes are.

A figure earns 1 if it matches the key or follows from the student's own figures, a half if it
nearly does, and otherwise 0.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ... import bulk
from ...exact.metrics import SQUARED
from ...exact.rounding import as_floats
from ...running.record import members
from ...steps import Labels, Number, Point
from .turn import Turn
from .written import Written, most_places

HALF = Fraction(1, 2)


class Fault(NamedTuple):
    """Where a mistake is. at is a point and a cluster, a point, a cluster, or nothing."""

    step: str
    at: tuple[int, ...]


Earned = list[tuple[Fault | None, Number]]  # For each figure: where, if it can be a new mistake.


class Step(NamedTuple):
    share: Fraction  # From 0 to 1.
    faults: list[Fault]
    weight: Fraction = Fraction(1)


@dataclass(frozen=True)
class Marked:
    """One iteration, marked."""

    turn: Turn
    steps: dict[str, Step]
    has_slipped: bool = False  # A distance, cluster or mean has been wrong, here or earlier.

    @property
    def ends(self) -> bool:
        """Whether the student's run ends here: by its figures or, after a slip, with the key."""
        turn, key = self.turn, self.turn.key
        is_last = key.stops and turn.number == key.number and turn.labels == list(key.labels)
        return (turn.stops or (self.has_slipped and is_last)) and turn.work.has_result

    @property
    def faults(self) -> list[Fault]:
        return [fault for step in self.steps.values() for fault in step.faults]


def mark(turn: Turn, *, has_slipped: bool = False) -> Marked:
    """Clusters and means are always due, and the other steps as far as they are written."""
    if turn.number == 0:
        start = _step(*_means(turn))
        return Marked(turn, {"start": start}, bool(start.faults))
    steps = {}
    if turn.work.distances or turn.key_basis.strict:
        steps["distance"] = _distances(turn)
    steps["assign"] = _clusters(turn) if turn.work.has_clusters else Step(Fraction(0), [])
    earned, due = _means(turn)
    has_slipped |= any(step.faults for step in [*steps.values(), _step(earned, due)])
    if turn.work.stop is not None:  # The answer to "Stop?" is one more figure among the means.
        earned.append((Fault("stop", ()), int(turn.work.stop in _stop_answers(turn, has_slipped))))
        due += 1
    steps["update"] = _step(earned, due)
    if turn.work.sse:
        steps["sse"] = _sse(turn)
    return Marked(turn, steps, has_slipped)


def _stop_answers(turn: Turn, has_slipped: bool) -> set[bool]:
    """Work with no slip is a true run of its own, so the key has no say in whether it stops."""
    own = {turn.stops, turn.stops_with(turn.own_update)}
    by_key = turn.key.stops or turn.number == turn.problem.options.max_iter
    return {*own, by_key} if has_slipped else own


def _step(earned: Earned, due: int) -> Step:
    """A step from what each written figure earned. A mean with several wrong ones is one fault."""
    faults = dict.fromkeys(fault for fault, mark in earned if fault and mark < 1)
    return Step(Fraction(sum(mark for _, mark in earned), due or 1), list(faults))


def _figure(figure: Written, right: Sequence[float]) -> Number:
    if any(map(figure.fits, right)):
        return 1
    return HALF if any(map(figure.is_near, right)) else 0


def _copied(figure: Written) -> tuple[None, Number]:
    """What is copied down is no new mistake. It earns, unless it cannot be read."""
    return None, 0 if math.isnan(figure.value) else 1


def _distances(turn: Turn) -> Step:
    bases, old = [turn.key_basis, *turn.bases], turn.previous

    def earns(figure: Written, i: int, j: int) -> tuple[Fault | None, Number]:
        for basis in bases:
            if basis.gives(figure, i, j):
                return None, 1
        is_unmoved = old and old.centroids[j] == turn.centroids[j]
        if old and is_unmoved and figure.repeats(old.work.distances.get(i, {}).get(j)):
            return _copied(figure)
        is_near = any(basis.nearly_gives(figure, i, j) for basis in bases)
        return Fault("distance", (i, j)), HALF if is_near else 0

    rows = turn.work.distances.items()
    earned = [earns(x, i, j) for i, row in rows for j, x in row.items()]
    whole = len(turn.labels) * len(turn.centroids)
    if turn.key_basis.strict:
        return _step(earned, whole)
    return _step(earned, len(earned))._replace(weight=Fraction(len(earned), whole))


def _clusters(turn: Turn) -> Step:
    """Clusters earn their share above chance."""
    bases, n, k = [turn.key_basis, *turn.bases], len(turn.listed), len(turn.centroids)

    def is_right(i: int, j: int) -> bool:
        return any(j in basis.allowed[i] for basis in bases) or j in turn.by_own_table(i)

    wrong = [i for i, js in enumerate(turn.listed) if len(js) != 1 or not is_right(i, js[0])]
    # A name that no point has is most likely that of a point which is missing.
    extras = max(len(turn.work.strangers) - turn.listed.count([]), 0)
    wrong += range(n, n + extras)
    right = 1 - Fraction(len(wrong), n + extras)
    chance = Fraction(1, k) if k > 1 else 0
    share = max((right - chance) / (1 - chance), Fraction(0))
    return Step(share, [Fault("assign", (i,)) for i in wrong])


def _means(turn: Turn) -> tuple[Earned, int]:
    """What each figure earns, and how many are due."""
    old, size, due = turn.previous, len(turn.centroids[0]), 0
    earned: Earned = []
    for j, row in enumerate(turn.means):
        means = as_floats(turn.right_means(j))
        above = old.means[j] if old and old.clusters[j] == turn.clusters[j] else {}
        for c, figure in row.items():
            if figure.repeats(above.get(c)):
                earned.append(_copied(figure))
            else:
                earned.append((Fault("update", (j,)), _figure(figure, [x[c] for x in means])))
        due += size if turn.clusters[j] else len(row)  # An empty cluster has no mean to write.
    return earned, due


def wrong_coordinates(turn: Turn, j: int) -> list[int]:
    """Where the written mean of cluster j is not that of the student's own cluster."""
    mean = turn.update.means[j]
    return [c for c, figure in turn.means[j].items() if not figure.fits(float(mean[c]))]


def _sse(turn: Turn) -> Step:
    k, row, bases = len(turn.centroids), turn.work.sse, [*turn.next_bases, *turn.bases]
    # Courses take the SSE before the update or after it.
    ways = [(turn.key.labels, x) for x in (turn.key.update.means, turn.key.centroids)]
    ways += [(turn.labels, x) for x in (turn.update.means, *(basis.centroids for basis in bases))]
    sums = [each for labels, centroids in ways for each in _sums(turn, labels, centroids)]
    sums.append(_sums_of_table(turn))
    sums = [[*each, sum(each)] for each in sums]
    parts = [row.get(j, Written("")).value for j in range(k) if j in row or turn.clusters[j]]
    sums.append([math.nan] * k + [sum(parts)])  # The total of their own parts, if all are written.
    blur = max(max(basis.blur, default=0) for basis in bases)
    earned: Earned = []
    for j, figure in row.items():
        terms = len(turn.clusters[j] if j < k else turn.labels)
        slack = terms * 0.5 * 0.1 ** max(figure.places, 2) if figure.places else 0  # Rounded terms.
        slack = max(slack, figure.slack) + 2 * blur * math.sqrt(terms * abs(figure.value))
        right = [each[j] for each in sums]
        earned.append((Fault("sse", (j,)), _figure(figure._replace(slack=slack), right)))
    return _step(earned, len(earned))


def _sums(turn: Turn, labels: Labels, centroids: Sequence[Point]) -> list[list[float]]:
    """Each cluster's SSE: exactly, from two-decimal distances, and from rounded squares."""
    parts = [bulk.subset(turn.problem.points, x) for x in members(labels, len(centroids))]
    squares = [bulk.distances(part, c, SQUARED) for part, c in zip(parts, centroids)]
    by_hand = [math.fsum(round(math.sqrt(x) + 1e-9, 2) ** 2 for x in terms) for terms in squares]
    sums, own = [list(map(math.fsum, squares)), by_hand], most_places([turn.work.sse])
    # Among more points, the roundings cancel to well within the slack that _sse allows.
    for places in {max(own, 1), max(own, 2)} if len(labels) <= 100 else ():
        sums.append([_rounded_squares(part, c, places) for part, c in zip(parts, centroids)])
    return sums


def _rounded_squares(points: Sequence[Point], centroid: Point, places: int) -> float:
    (centre,), rows = as_floats([centroid]), as_floats(points)
    return math.fsum(round((x - c) ** 2 + 1e-9, places) for p in rows for x, c in zip(p, centre))


def _sums_of_table(turn: Turn) -> list[float]:
    """Each cluster's SSE by the student's own table. It is NaN where that lacks a distance."""
    metric, table = turn.problem.options.metric, turn.work.distances
    if metric.power == 1:
        return [math.nan] * len(turn.clusters)
    power, blank = 2 if metric.rooted else 1, Written("")
    return [
        sum(table.get(i, {}).get(j, blank).value ** power for i in cluster)
        for j, cluster in enumerate(turn.clusters)
    ]
