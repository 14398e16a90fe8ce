"""exercise(): new problems that suit pencil and paper, found by moving points until all is well."""

import math
from collections.abc import Callable
from typing import NamedTuple

from .api import trace
from .errors import InputError, one_of
from .options import Options, whole_number
from .points import Centroid, Column, Points
from .record import Record, Step
from .results import Trace
from .starts import dice
from .steps import gap
from .tracer import run

_EFFORT = 700_000  # A count of work and not a time, so that a seed's result is the same everywhere.
_PATIENCE = 150  # Tries without progress before starting afresh.

Place = tuple[int, ...]


class Request(NamedTuple):
    n: int
    k: int
    iterations: int
    dimensions: int
    with_tie: bool
    with_empty: bool


def exercise(
    n: int = 8,
    k: int = 2,
    iterations: int = 3,
    dimensions: int = 2,
    with_tie: bool = False,
    with_empty: bool = False,
    seed: int = 0,
) -> Trace:
    """A new problem with small whole coordinates that takes exactly so many iterations.

    It has a tie or an empty cluster exactly when asked, no call so close that working to two
    decimals would flip it, and means with at most two decimals if such a problem is found.

    >>> len(exercise(iterations=4, seed=7).iterations)
    4
    """
    n = whole_number("n", n, 1, 30)
    k = whole_number("k", k, 1, min(n, 8))
    # The first iteration has nothing to compare with, so it is never the last.
    iterations = whole_number("iterations", iterations, 2, 20)
    one_of("with_tie", with_tie, (False, True))
    one_of("with_empty", with_empty, (False, True))
    request = Request(
        n, k, iterations, whole_number("dimensions", dimensions, 1, 6), with_tie, with_empty
    )
    if k == 1 and (iterations > 2 or with_tie or with_empty):
        raise InputError(
            "one cluster takes 2 iterations, with no tie and no empty cluster; raise k"
        )
    places = _search(request, dice(whole_number("seed", seed, 0)))
    points = sorted(places[:n])  # So that the starts are anywhere in the list.
    return trace(points, init=places[n:] or [f"P{points.index(p) + 1}" for p in places[:k]])


def _search(request: Request, draw: Callable[[int], int]) -> list[Place]:
    """The points; the starts are the first k or, where a cluster must be empty, k more."""
    n, k, iterations, dimensions, _, with_empty = request
    size = (
        max(3 * n, 5 * iterations, 20) if dimensions == 1 else max(10, n // 2 + 2, 2 * iterations)
    )
    count = n + k * with_empty

    def fresh(taken: list[Place]) -> Place:
        while (place := tuple(1 + draw(size) for _ in range(dimensions))) in taken:
            pass
        return place

    best: tuple[tuple[int, int], list[Place]] | None = None
    places: list[Place] = []
    faults, stale, spent = (0, 0), _PATIENCE, 0
    # Once a problem lacks only short means, do not keep the user waiting long for a better one.
    while spent < (_EFFORT // 3 if best else _EFFORT):
        if restart := stale >= _PATIENCE:
            trial: list[Place] = []
            while len(trial) < count:
                trial.append(fresh(trial))
        else:
            trial = places[:]
            i = draw(count)  # A nudge tends to keep the course of the run, and a jump to change it.
            nudged = tuple(min(max(x + draw(3) - 1, 1), size) for x in places[i])
            trial[i] = nudged if draw(2) and nudged not in places else fresh(places)
        record = _run(request, trial)
        found = _faults(request, record)
        spent += (len(record.steps) + 1) * (20 + k * (n + 8) * (dimensions + 2) // 8)
        if found == (0, 0):
            return trial
        if found[0] == 0 and (best is None or found < best[0]):
            best = found, trial
        stale = 0 if restart or _cost(found) < _cost(faults) else stale + 1
        if restart or _cost(found) <= _cost(faults):
            places, faults = trial, found
    if best:
        return best[1]
    relax = [
        "fewer iterations" if iterations > 2 else "more iterations",
        "more points" if n < 30 else "a smaller k",
    ]
    relax += ["no tie"] * request.with_tie + ["no empty cluster"] * with_empty
    raise InputError(f"found no such exercise; ask for {', or '.join(relax)}")


def _cost(faults: tuple[int, int]) -> int:
    return 3 * faults[0] + faults[1]


def _run(request: Request, places: list[Place]) -> Record:
    points = Points([Column.of("", whole, 1) for whole in zip(*places[: request.n])], None)
    init = places[request.n :] or points.names[: request.k]
    return run(points, Options(request.k, init, max_iter=request.iterations + 3), quick=True)


def _faults(request: Request, record: Record) -> tuple[int, int]:
    """How far a run is from the request, and how many figures of its means are long."""
    steps = record.steps
    faults = 2 * abs(len(steps) - request.iterations)
    faults += any(step.ties for step in steps) != request.with_tie
    faults += any(0 in step.move.sizes for step in steps) != request.with_empty
    rows = list(zip(*(column.whole for column in record.points.columns)))
    faults += sum(_close_calls(rows, step) for step in steps)
    return faults, sum(_long(mean) for step in steps[:-1] for mean in step.move.means)


def _long(centroid: Centroid) -> int:
    """How many coordinates need more than two decimals."""
    return sum(100 * top % centroid.bottom != 0 for top in centroid.tops)


def _close_calls(rows: list[Place], step: Step) -> int:
    """The points whose cluster two-decimal working could get wrong."""
    if step.ties and any(map(_long, step.centroids)):
        return 1  # Rounding the centroids would break the tie.
    # Cutting a centroid to two decimals shifts a distance by up to 0.01 a coordinate, in
    # quadrature, and rounding the distance by 0.01 more. Only sqrt is used, as it is the same
    # on every machine.
    margin, count = 0.02 * math.sqrt(len(rows[0])) + 0.02, 0
    for i, row in enumerate(rows):
        squares = (
            gap([x * bottom for x in row], tops) / bottom**2 for tops, bottom, _ in step.centroids
        )
        least, *others = sorted(map(math.sqrt, squares))
        count += any(d - least < margin for d in others if d > least or i not in step.ties)
    return count
