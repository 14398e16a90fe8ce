"""check(): a student's work against a run, with a score and a short report."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..errors import InputError, counted, quoted
from ..formats import html, text
from ..options import CHOICES, Display
from ..report.blocks import Block, Equation, Heading, Sentence, bold
from ..report.writer import Writer
from ..results import Trace
from .conventions import conventions
from .marking import Marker
from .mistakes import CUT_OFF, Mistake
from .work import Attempt, attempts

_MOST_SHOWN = 30


@dataclass(frozen=True, repr=False)
class Feedback:
    """What check() found. It prints as a report, and shows as one in a notebook."""

    mistakes: list[Mistake]
    complete: bool
    score: float
    conventions: dict[str, Any]

    @property
    def correct(self) -> bool:
        """Whether there are no mistakes."""
        return not self.mistakes

    def __repr__(self) -> str:
        return text.render(self._blocks())

    def _repr_html_(self) -> str:
        return html.render(self._blocks())

    def _blocks(self) -> Iterator[Block]:
        yield Heading("Your working, checked", 1)
        if self.correct:
            yield Sentence("Everything that you wrote is right.")
        else:
            found = counted(len(self.mistakes), "mistake")
            yield Sentence(
                f"{found} to look at. Each step is judged from your own earlier values, "
                "and clusters are numbered as in the run."
            )
        number = None
        for m in self.mistakes[:_MOST_SHOWN]:
            if m.iteration != number:
                yield Heading(f"Iteration {(number := m.iteration)}")
            if m.step == "assign":
                finding = f"You put {m.about} in {m.given}; it belongs in {bold(m.right)}."
            else:
                finding = f"For {m.about} you have {m.given}; it should be {bold(m.right)}."
            yield Sentence(finding + (f" Likely cause: {m.cause}." if m.cause else ""))
            yield Equation([m.working])
        yield Heading("Overall")
        if more := self.mistakes[_MOST_SHOWN:]:
            yield Sentence(
                f"Not shown: {len(more):,} more, which are all in the result's mistakes."
            )
        if any(m.cause == CUT_OFF for m in self.mistakes):
            yield Sentence("Some decimals are cut off. Round them instead: 2.666... is 2.67.")
        if self.conventions:
            options = ", ".join(f"{option}={value!r}" for option, value in self.conventions.items())
            yield Sentence(f"The working matches a run with {options}. Is that your course's rule?")
        reach = (
            "reaches the end of the run"
            if self.complete
            else "stops before it shows that k-means has converged"
        )
        yield Sentence(f"The work {reach}. Score: {int(self.score * 100 + 1e-9)}%.")
        if self.correct and self.complete and self.score < 1:
            yield Sentence("For full marks, write the clusters and the means of every iteration.")


def check(run: Trace, work: Any) -> Feedback:
    """Mark work, a list with a dict of distances, clusters and means for each iteration.

    >>> from kmeans_trace import trace
    >>> run = trace({"A": 1, "B": 2, "C": 9}, init=["A", "C"])
    >>> slip = check(run, [{"clusters": [["A", "B"], ["C"]], "means": ["1", "9"]}]).mistakes[0]
    >>> slip.step, slip.given, slip.right, slip.working
    ('update', '1', '1.5', '(1 + 2) / 2 = 1.5')
    """
    if not isinstance(run, Trace):
        raise InputError(f"run must be a Trace, as from trace(), not {quoted(run)}")
    record, markers = run._record, []
    written, w = attempts(record, work), Writer(record.problem, Display())
    for ties in dict.fromkeys([record.problem.options.ties, *CHOICES["ties"]]):
        markers.append(marker := Marker(w, record, ties))
        for attempt in written:
            marker.mark(attempt)
        if not marker.mistakes or all(attempt.labels for attempt in written):
            break
    marker = min(markers, key=lambda m: len(m.mistakes))
    complete = marker.finished is not None
    if not record.converged:  # The run itself was cut short, so the work need go no further.
        complete = complete or any(
            a.labels or a.means for a in written[len(record.iterations) - 1 :]
        )
    return Feedback(marker.mistakes, complete, _score(marker), conventions(record, written))


def _score(marker: Marker) -> float:
    """The share that is right of each iteration's clusters and means, and any distances."""
    record = marker.record
    n, k, size = len(record.problem.data), len(record.starts), len(record.problem.data.columns)
    # Faultless work may take the other side of a tie, and so a different number of iterations.
    length = (not marker.mistakes and marker.finished) or len(record.iterations)
    work, wrong = marker.attempts[:length], Counter(m.iteration <= length for m in marker.mistakes)
    distances = sum(len(attempt.distances) for attempt in work)
    means = [_means_given(attempt, k, size) for attempt in work]
    given = distances + sum(means) + sum(n for attempt in work if attempt.labels)
    if marker.finished == len(work) > 1 and work[-1].labels and not work[-1].means:
        # Once no point has moved, the means need not be copied out again.
        slips = sum(m.iteration == len(work) - 1 and m.step == "update" for m in marker.mistakes)
        given += means[-2] - means[-1] - slips
    # Iterations beyond the end earn nothing, but their mistakes count.
    return (given - wrong[True]) / (length * (n + k * size) + distances + wrong[False])


def _means_given(attempt: Attempt, k: int, size: int) -> int:
    """The coordinates written. An empty cluster has no mean to write, so its own count too."""
    empty = set(range(k)) - set(attempt.labels.values()) if attempt.labels else ()
    return len({*attempt.means, *((j, c) for j in empty for c in range(size))})
