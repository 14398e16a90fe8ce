"""The search for a low SSE at each k. A good answer for one k gives good starts for the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import zip_longest
from operator import add

from ..running.least_sse import least_sse_labels
from ..running.record import Clustering, Problem, RunRecord, Start, Try
from ..running.runs import clustering_of, lowest, run, run_from_labels, run_from_starts
from ..running.scaling import in_data_units
from ..running.starts import distinct, starting_centroids
from ..steps import Point

_QUICK_POINTS, _QUICK_EFFORT = 30, 300_000  # How far the least SSE is searched for unasked.


@dataclass(frozen=True)
class Finding:
    """The lowest SSE so far for one k."""

    problem: Problem
    lowest: Try
    proof: RunRecord | None = None

    def clustering(self) -> Clustering:
        return clustering_of(self.problem, self.lowest.labels)

    def record(self) -> RunRecord:
        """The whole run that reached it."""
        if self.proof:
            return self.proof
        starts, names = self.lowest.starts, self.problem.data.names
        init = [start.given or names[start.point or 0] for start in starts]
        return run_from_starts(_starting(self.problem, init), starts)

    def improved(self, starts: Sequence[Start]) -> "Finding":
        new = run_from_starts(self.problem, starts).as_try()
        return replace(self, lowest=lowest(self.problem, [self.lowest, new]))


def search(widest: Problem, ks: Sequence[int]) -> list[Finding]:
    """A finding for each k. widest is the problem with the largest."""
    # The starts for a smaller k are the first of those for a larger one.
    drawn = [] if widest.options.init == "best" else starting_centroids(widest)
    found = [_first(replace(widest, options=replace(widest.options, k=k)), drawn) for k in ks]
    tries = max(4, 125_000 // len(widest.points) ** 2)  # Few points get stuck more, and cost less.
    for n in range(1, len(ks)):
        if found[n].proof:
            continue
        for count, starts in enumerate(_grown(found[n - 1], ks[n])):
            # Such a start lowers the SSE at once, unless a rule such as carry undoes it.
            if count >= tries and found[n].lowest.sse <= found[n - 1].lowest.sse:
                break
            found[n] = found[n].improved(starts)
    return found


def _starting(problem: Problem, init: object) -> Problem:
    return replace(problem, options=replace(problem.options, init=init, n_init=1, picks=None))


def _first(problem: Problem, drawn: Sequence[Sequence[Start]]) -> Finding:
    """The least SSE there is, if that is quick to find; or else the least of the drawn starts."""
    k, record = problem.options.k, None
    if not drawn:
        record = run(problem)
    elif k == 1 or len(problem.points) <= _QUICK_POINTS:
        labels = least_sse_labels(problem.points, k, _QUICK_EFFORT)
        record = run_from_labels(_starting(problem, "best"), labels) if labels else None
    if record and record.is_proved:
        return Finding(problem, record.as_try(), record)
    tries = [starts[:k] for starts in drawn]
    if record:
        tries.append([_at(problem, start.centroid) for start in record.starts])
    results = [run_from_starts(problem, starts).as_try() for starts in tries]
    return Finding(problem, lowest(problem, results))


def _at(problem: Problem, place: Point) -> Start:
    return Start(place, given=in_data_units(place, problem.scales))


def _grown(smaller: Finding, k: int) -> Iterator[Sequence[Start]]:
    """The means for a smaller k, with new starts at points that are far from them."""
    clustering, points = smaller.clustering(), smaller.problem.points
    terms = clustering.terms()
    # Take the clusters in turns, the one with the largest SSE first, and their farthest points.
    ranked = [sorted(each, key=terms.__getitem__, reverse=True) for each in clustering.clusters]
    # sum() would not do: from Python 3.12 it rounds floats in another way.
    ranked.sort(key=lambda cluster: -reduce(add, map(terms.__getitem__, cluster), 0.0))
    order = [i for turn in zip_longest(*ranked) for i in turn if i is not None and terms[i]]
    kept = [_at(smaller.problem, mean) for mean in clustering.update.means]
    for skipped in range(min(len(order), 80)):
        new = distinct(points, order[skipped:], k - len(kept))
        if len(kept) + len(new) == k:
            yield kept + [Start(points[i], i) for i in new]
