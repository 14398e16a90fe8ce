"""The one other rule under which the work has no mistake. It is a remark, and changes no mark."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

from ...exact.metrics import METRICS
from ...messages.errors import InputError
from ...options import CHOICES
from ...report.flags import problem_keywords
from ...running.record import Problem, RunRecord
from ...running.runs import clustering_of, pose
from ...running.scaling import scale_points
from ...tracer import IterationRecord, iterate
from .attempt import Attempt
from .scheme import Script, marked
from .written import most_places


def other_rule(record: RunRecord, work: Sequence[Attempt], own: Script) -> dict[str, Any]:
    standing, strict = _standing(own), own.entries[0].turn.key_basis.strict
    present = problem_keywords(record.problem)
    for change in _changes(work, departs=standing[0] or standing[1]) if any(standing) else ():
        if change.items() <= present.items():
            continue
        with suppress(InputError):  # A given start can be out of range once it is scaled.
            other = marked(*_run_with(record, change), work, own.order, strict=strict)
            faultless = list(takewhile(lambda each: not each.faults, other))
            if len(faultless) == len(work) and _standing(Script(own.order, faultless)) < standing:
                return change
    return {}


def _standing(work: Script) -> tuple[bool, bool, bool]:
    """Whether it has mistakes, leaves the run's clusters, and stops short. Less is better."""
    departs = any(each.turn.labels != list(each.turn.key.labels) for each in work.entries)
    return bool(work.wrong_steps), departs, not work.is_complete


def _changes(work: Sequence[Attempt], *, departs: bool) -> Iterator[dict[str, Any]]:
    yield {"stop": "centroids"}
    if departs:
        places = most_places(row for attempt in work for row in attempt.means)
        yield from ({option: value} for option in ("ties", "empty") for value in CHOICES[option])
        yield from ({"carry": places}, {"carry": places, "carry_rounding": "down"})
        yield from ({option: value} for option in ("metric", "scale") for value in CHOICES[option])


def _run_with(
    record: RunRecord, change: dict[str, Any]
) -> tuple[Problem, Iterator[IterationRecord]]:
    """The run from the same start, under other options."""
    data, options = record.problem.data, record.problem.options
    change = change | {"metric": METRICS[change.get("metric", options.metric.name)]}
    problem = pose(data, replace(options, **change))
    if record.opening:
        labels = record.opening.labels
        starts = clustering_of(problem, labels).update.carried
        return problem, iterate(problem.points, starts, problem.options, labels)
    places = [s.given if s.point is None else data.rows[s.point] for s in record.starts]
    return problem, iterate(problem.points, scale_points(places, problem.scales), problem.options)
