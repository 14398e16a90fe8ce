"""exercise(): new problems that suit pencil and paper, found by moving points until all is well."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal
from unicodedata import normalize

from .. import bulk
from ..exact.metrics import METRICS
from ..inputs.points import Points
from ..messages.arguments import one_of, whole_number
from ..messages.errors import InputError, named
from ..options import CHOICES, Display, Options, with_hints
from ..results import Trace, trace
from ..running.chance import dice
from ..running.record import Problem, RunRecord, Start
from ..running.runs import run_from_starts
from ..steps import Point
from ..tracer import IterationRecord

# A seed must keep its problem for ever, so none of this search may change what it draws or accepts.
_EFFORT = 700_000  # A count of work and not a time, so that a seed's result is the same everywhere.
_PATIENCE = 150  # Tries without progress before starting afresh.

WholePoint = tuple[int, ...]


@dataclass(frozen=True)
class Request:
    n: int
    k: int
    iterations: int
    dimensions: int
    with_tie: bool
    with_empty: bool
    metric: str

    @property
    def side(self) -> int:
        """The largest coordinate."""
        if self.dimensions == 1:
            return max(3 * self.n, 5 * self.iterations, 20)
        return max(10, self.n // 2 + 2, 2 * self.iterations)


@dataclass(frozen=True)
class Trial:
    """The points, then the starts if a cluster must be empty; and how far they are from right."""

    places: list[WholePoint]
    faults: int
    long_figures: int  # The coordinates of means that need more than two decimals.
    effort: int

    @property
    def cost(self) -> int:
        return 3 * self.faults + self.long_figures


@with_hints
def exercise(
    n: int = 8,
    k: int = 2,
    iterations: int = 3,
    dimensions: int = 2,
    with_tie: bool = False,
    with_empty: bool = False,
    seed: int | str = 0,
    metric: Literal["euclidean", "squared", "manhattan"] = "euclidean",
) -> Trace:
    """A new problem with small whole coordinates that takes exactly so many iterations.

    It has a tie or an empty cluster exactly when asked, no call so close that working to two
    decimals would flip it, and means with at most two decimals if such a problem is found.
    The seed may be text, such as a course's secret followed by a student's id.

    >>> len(exercise(iterations=4, seed=7).iterations)
    4
    """
    n = whole_number("n", n, 1, 30)
    k = whole_number("k", k, 1, min(n, 8))
    # The first iteration has nothing to compare with, so it is never the last.
    iterations = whole_number("iterations", iterations, 2, 20)
    one_of("with_tie", with_tie, (False, True))
    one_of("with_empty", with_empty, (False, True))
    one_of("metric", metric, CHOICES["metric"])
    dimensions = whole_number("dimensions", dimensions, 1, 6)
    if k == 1 and (iterations > 2 or with_tie or with_empty):
        found = "one cluster takes 2 iterations, with no tie and none empty"
        raise InputError(f"{found}; raise {named('k')}")
    request = Request(n, k, iterations, dimensions, with_tie, with_empty, metric)
    places = _search(request, dice(_as_number(seed)))
    points = sorted(places[:n])  # So that the starts are anywhere in the list.
    init: list[Any] = list(places[n:]) or [f"P{points.index(p) + 1}" for p in places[:k]]
    usual = Request(8, 2, 3, 2, False, False, "euclidean")
    asked = {key: value for key, value in vars(request).items() if value != getattr(usual, key)}
    record = trace(points, init=init, metric=metric)._record
    flags = {"exercise": True, "seed": str(seed), **asked}
    return Trace(record, _request=flags, _display=Display(decimals=2))  # As its sheet asks.


def _as_number(seed: int | str) -> int:
    if not isinstance(seed, str):
        return whole_number("seed", seed, 0)
    if re.fullmatch("[0-9]{1,100}", seed):  # The shell cannot tell 7 from "7".
        return int(seed)
    return int.from_bytes(normalize("NFC", seed).encode(errors="replace"), "big")


def _search(request: Request, draw: Callable[[int], int]) -> list[WholePoint]:
    best: Trial | None = None
    present: Trial | None = None
    stale = spent = 0
    # Once a problem lacks only short means, do not keep the user waiting long for a better one.
    while spent < (_EFFORT // 3 if best else _EFFORT):
        trial = _tried(request, _changed(request, present.places if present else [], draw))
        spent += trial.effort
        if trial.cost == 0:
            return trial.places
        if trial.faults == 0 and (best is None or trial.cost < best.cost):
            best = trial
        stale = 0 if present is None or trial.cost < present.cost else stale + 1
        if stale >= _PATIENCE:
            present = None
        elif present is None or trial.cost <= present.cost:
            present = trial
    if best is None:
        raise InputError(f"found no such exercise; ask for {', or '.join(_easier(request))}")
    return best.places


def _easier(request: Request) -> list[str]:
    ways = [
        "fewer iterations" if request.iterations > 2 else "more iterations",
        "more points" if request.n < 30 else "a smaller k",
    ]
    if request.with_tie:
        ways.append("no tie")
    if request.with_empty:
        ways.append("no empty cluster")
    return ways


def _changed(
    request: Request, old: list[WholePoint], draw: Callable[[int], int]
) -> list[WholePoint]:
    """The places with one of them moved; or, from none, all new ones."""
    places, side = list(old), request.side

    def fresh() -> WholePoint:
        while True:
            place = tuple(1 + draw(side) for _ in range(request.dimensions))
            if place not in places:
                return place

    if not old:
        for _ in range(request.n + (request.k if request.with_empty else 0)):
            places.append(fresh())
        return places
    i = draw(len(places))  # A nudge tends to keep the course of the run, and a jump to change it.
    nudged = tuple(min(max(x + draw(3) - 1, 1), side) for x in places[i])
    places[i] = nudged if draw(2) and nudged not in places else fresh()
    return places


def _tried(request: Request, places: list[WholePoint]) -> Trial:
    n, k = request.n, request.k
    data = Points(list(zip(*places[:n])), [""] * request.dimensions)
    options = Options(k=k, metric=METRICS[request.metric], max_iter=request.iterations + 3)
    problem = Problem(data, bulk.exact_points(data.columns, search=True), [], options)
    record = run_from_starts(problem, [Start(place) for place in places[n:] or places[:k]])
    iterations = record.iterations
    ties = list(map(record.ties, iterations))
    faults = 2 * abs(len(iterations) - request.iterations)
    faults += any(ties) != request.with_tie
    faults += any(each.update.empty for each in iterations) != request.with_empty
    faults += sum(_close_calls(record, each, tied) for each, tied in zip(iterations, ties))
    long_figures = sum(_long(mean) for each in iterations[:-1] for mean in each.update.means)
    effort = (len(iterations) + 1) * (20 + k * (n + 8) * (request.dimensions + 2) // 8)
    return Trial(places, faults, long_figures, effort)


def _long(centroid: Point) -> int:
    """How many coordinates need more than two decimals."""
    return sum(100 % x.denominator != 0 for x in centroid)


def _close_calls(record: RunRecord, this: IterationRecord, ties: list[int]) -> int:
    """The points whose cluster two-decimal working could get wrong."""
    if ties and any(map(_long, this.centroids)):
        return 1  # Rounding the centroids would break the tie.
    # Cutting a centroid to two decimals shifts each coordinate by up to 0.01, and rounding the
    # distance shifts it by 0.01 more. Only sqrt is used, as it is the same on every machine.
    metric = record.problem.options.metric
    length = math.sqrt if metric.power == 2 else float
    margin, count = 0.02 * length(len(this.centroids[0])) + 0.02, 0
    unrooted = replace(metric, rooted=False)
    totals = [bulk.distances(record.problem.points, c, unrooted) for c in this.centroids]
    for i, row in enumerate(zip(*totals)):
        least, *others = sorted(map(length, row))
        count += any(d - least < margin for d in others if d > least or i not in ties)
    return count
