"""Finding the reading of the work that has the fewest mistakes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ...errors import InputError
from ...exact.metrics import METRICS
from ...options import CHOICES
from ...record import RunRecord, Start
from ...report.flags import problem_keywords
from ...runs import pose, run_from_labels, run_from_starts
from ...scaling import scale_points
from .following import Reading
from .marking import Fault, Marks
from .work import Attempt

HABITS = ("metric", "scale", "empty", "cut")  # Each is a mistake. Other changes are allowed.


@dataclass(frozen=True)
class Verdict:
    marks: Marks
    changes: dict[str, Any]  # To the run's options; and "cut", for decimals that are cut off.
    habits: dict[str, Fault]  # For each habit, the first mistake that it accounts for.
    rules: dict[str, Any] | None = None  # More changes, which would leave no mistake.

    def rank(self) -> tuple[int, int, bool, bool]:
        mistakes = len(self.marks.faults) + len(self.habits)
        return mistakes, len(self.habits), self.marks.departs, not self.marks.complete


def best_reading(record: RunRecord, work: Sequence[Attempt], *, strict: bool) -> Verdict:
    """Change one rule or habit at a time, for as long as that accounts better for the work."""
    plain = believed = best = Verdict(Marks(Reading(record), work, strict=strict), {}, {})
    while best.marks.faults or best.marks.departs or not best.marks.complete:
        neighbours = sorted(_neighbours(record, work, best), key=Verdict.rank)
        if not neighbours or neighbours[0].rank() >= best.rank():
            # One last mistake is likely a slip, but a rule that explains it is worth naming.
            faultless = [each for each in neighbours if best.marks.faults and not each.marks.faults]
            return replace(believed, rules=faultless[0].changes) if faultless else believed
        best = neighbours[0]
        # A habit that leaves most of the mistakes has only matched a few figures by chance.
        if not best.habits or 2 * len(best.marks.faults) <= len(plain.marks.faults):
            believed = best
    return believed


def _neighbours(record: RunRecord, work: Sequence[Attempt], last: Verdict) -> Iterator[Verdict]:
    for option, value in _changes(work, last):
        if option in last.changes or value == problem_keywords(record.problem).get(option):
            continue
        changes = last.changes | {option: value}
        with suppress(InputError):  # A given start can be out of range once it is scaled.
            reading, most = _reading(record, changes), len(last.marks.faults)
            marks = Marks(reading, work, strict=last.marks.strict, most=most)
            habits, left = dict(last.habits), {fault.key for fault in marks.faults}
            if option in HABITS:
                gone = (fault for fault in last.marks.faults if fault.key not in left)
                habits[option] = next(gone, last.marks.faults[0])
            # With no distances to show it, another metric must account for everything.
            if option != "metric" or not marks.faults or any(each.distances for each in work):
                yield Verdict(marks, changes, habits)


def _changes(work: Sequence[Attempt], last: Verdict) -> Iterator[tuple[str, Any]]:
    """The changes for which the work gives a reason."""
    marks, record = last.marks, last.marks.reading.record
    tied = any(map(record.ties, record.iterations))
    if marks.faults and not marks.strict and (tied or marks.departs):
        yield from (("ties", rule) for rule in (*CHOICES["ties"], "any"))
    if marks.departs:
        yield "carry", means_places(work)
    if not marks.complete and len(work) == 1:  # The stop rules part only if nothing moves at once.
        yield "stop", "centroids"
    if marks.faults:
        yield "cut", True
        yield from (("scale", method) for method in CHOICES["scale"])
        # With no distances to show it, a leap must not pass for another metric.
        if any(attempt.distances for attempt in work) or not marks.leaps:
            yield from (("metric", metric) for metric in CHOICES["metric"])
        if any(each.update.empty for each in record.iterations):
            yield from (("empty", rule) for rule in CHOICES["empty"])


def means_places(work: Sequence[Attempt]) -> int:
    """The decimals to which the means are written."""
    figures = (figure for attempt in work for row in attempt.means for figure in row.values())
    return max((figure.places or 0 for figure in figures), default=0)


def _reading(record: RunRecord, changes: dict[str, Any]) -> Reading:
    """The run from the same start under other options."""
    options, any_tie = dict(changes), changes.get("ties") == "any"
    cut = options.pop("cut", False)
    if any_tie:
        del options["ties"]
    options["metric"] = METRICS[options.get("metric", record.problem.options.metric.name)]
    problem = pose(record.problem.data, replace(record.problem.options, **options))
    if record.opening:
        return Reading(run_from_labels(problem, record.opening.labels), cut, any_tie)
    places = [s.given if s.point is None else problem.data.rows[s.point] for s in record.starts]
    starts = [Start(place) for place in scale_points(places, problem.scales)]
    return Reading(run_from_starts(problem, starts), cut, any_tie)
