"""Finding the rules under which the work is just what trace() gives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from ..errors import InputError
from ..exact.metrics import METRICS
from ..options import CHOICES, ROUNDINGS
from ..record import RunRecord
from ..starts import pose
from ..tracer import run
from .marking import coordinates, true_step
from .work import Attempt, Written


def conventions(record: RunRecord, work: Sequence[Attempt]) -> dict[str, Any]:
    """The fewest changed options that reproduce the work; none if it needs none, or none do."""
    if any(0 < len(attempt.labels) < len(record.problem.data) for attempt in work):
        return {}  # No rule leaves a point out.
    # Decimals cut off are a habit that the report names, unless they are the only difference.
    best = _fewest(record, work, cut=True)
    if best == {}:
        best = _fewest(record, work, cut=False) or {}
    if best is not None and len(work) == 1 and not record.iterations[0].stops:
        # The two stop rules part only where the very first update moves nothing.
        early = best | {"stop": "centroids"}
        if work[0].means and _rerun(record, early, 1).converged:
            return early
    return best or {}


def _fewest(record: RunRecord, work: Sequence[Attempt], *, cut: bool) -> dict[str, Any] | None:
    best = None
    for changes in _candidates(record, work):
        if best is not None and len(changes) >= len(best):
            break
        for more, other in _variants(record, changes, len(work)):
            shorter = best is None or len(more) < len(best)
            if shorter and all(
                _agrees(other, n, attempt, cut) for n, attempt in enumerate(work, 1)
            ):
                best = more
    return best


def _candidates(record: RunRecord, work: Sequence[Attempt]) -> list[dict[str, Any]]:
    """Every change of metric, scale and carry, smallest first."""
    written = [x.places for attempt in work for x in attempt.means.values() if x.places is not None]
    # Only a later iteration can show that a mean was rounded before it was used again.
    places = [p for p in dict.fromkeys([max(written, default=2), 2, 1]) if p <= 6 and work[1:]]
    own = record.problem.options.carry, record.problem.options.carry_rounding
    carries = dict.fromkeys([own, (None, "half-up"), *product(places, ROUNDINGS)])
    options = (
        {"metric": metric, "scale": scale, "carry": carry, "carry_rounding": rule}
        for (carry, rule), scale, metric in product(carries, CHOICES["scale"], CHOICES["metric"])
    )
    return sorted((_changed(record, new) for new in options), key=len)


def _variants(
    record: RunRecord, changes: dict[str, Any], length: int
) -> Iterator[tuple[dict[str, Any], RunRecord]]:
    """The run under these changes, and under other rules for any ties and empty clusters."""
    try:
        plain = _rerun(record, changes, length)
    except InputError:  # A given start can be out of range once it is scaled.
        return
    yield changes, plain
    if any(plain.ties(step) or step.update.empty for step in plain.iterations):
        for ties, empty in product(CHOICES["ties"], CHOICES["empty"]):
            if more := _changed(record, {"ties": ties, "empty": empty}):
                yield changes | more, _rerun(record, changes | more, length)


def _changed(record: RunRecord, options: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value
        for key, value in options.items()
        if value != getattr(record.problem.options, key)
    }


def _rerun(record: RunRecord, changes: dict[str, Any], length: int) -> RunRecord:
    return run(
        pose(record.problem.data, replace(record.problem.options, **changes, max_iter=length))
    )


def _agrees(record: RunRecord, number: int, attempt: Attempt, cut: bool) -> bool:
    """Whether the attempt is this very iteration, but for cluster numbers and any cut decimals."""
    step = true_step(record, number)

    def is_distance(i: int, j: int, figure: Written) -> bool:
        value = METRICS[record.problem.options.metric].value(
            record.problem.points[i], step.centroids[j]
        )
        return figure.fits(value) or (cut and figure.is_cut(value))

    def is_label(i: int, j: int) -> bool:
        return step.labels[i] == j

    def is_mean(j: int, c: int, figure: Written) -> bool:
        return any(
            figure.fits(x) or (cut and figure.is_cut(x)) for x in coordinates(step.update, j, c)
        )

    k = len(step.centroids)
    if not all(
        any(is_distance(i, j, x) for j in range(k)) for (i, _), x in attempt.distances.items()
    ):
        return False  # Most candidates end here, before the cost of renumbering.
    attempt = attempt.renumbered(k, is_distance, is_label, is_mean)
    return (
        all(is_distance(*cell, x) for cell, x in attempt.distances.items())
        and all(is_label(i, j) for i, j in attempt.labels.items())
        and all(is_mean(*cell, x) for cell, x in attempt.means.items())
    )
