"""check(): a student's work against a run, with a score and a short report."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from os import PathLike
from typing import Any

from ...arguments import one_of
from ...errors import InputError
from ...exact.rounding import as_floats
from ...formats.shown import Shown
from ...inputs.content import content
from ...options import Display
from ...phrases import counted, quoted
from ...record import RunRecord
from ...report import opening
from ...report.blocks import Block, Equation, Heading, Sentence, table
from ...report.markup import bold, chain, in_ascii
from ...report.writer import Writer
from ...results import Trace
from ...scaling import in_data_units
from .causes import habit
from .marking import STEPS, Fault
from .mistakes import Describer, Mistake
from .readings import Verdict, best_reading, means_places
from .work import Attempt, attempts, parse

_MOST_SHOWN = 30
_HEADS = {"distance": "Distances", "assign": "Clusters", "update": "Means", "sse": "SSE"}


def check(run: Trace, work: Any, *, strict: bool = False) -> "Feedback":
    """Mark work: a list with a dict for each iteration, or the path of a work file.

    A dict may have distances, clusters or labels, means and sse. With strict, the distances are
    required, and a tie must follow the run's rule.

    >>> from kmeans_trace import trace
    >>> run = trace({"A": 1, "B": 2, "C": 9}, init=["A", "C"])
    >>> slip = check(run, [{"clusters": ["A, B", "C"], "means": ["1", "9"]}]).mistakes[0]
    >>> slip.step, slip.given, slip.right, slip.working
    ('update', '1', '1.5', '(1 + 2) / 2 = 1.5')
    """
    if not isinstance(run, Trace):
        raise InputError(f"run must be a Trace, as from trace(), not {quoted(run)}")
    one_of("strict", strict, (False, True))
    sources: list[str | int] = []
    if isinstance(work, str | PathLike) or hasattr(work, "read"):
        found, sources = content(work)
        work = parse(
            found, os.path.basename(work) if isinstance(work, str | PathLike) else "the work"
        )
    written = attempts(run._record.problem, work)
    verdict = best_reading(run._record, written, strict=bool(strict))
    return Feedback(run._record, written, verdict, sources)


def _percent(share: Fraction | float) -> str:
    return f"{int(share * 100 + 1e-9)}%"


@dataclass(frozen=True, eq=False, repr=False)
class Feedback(Shown):
    """What check() found. It prints as a report, and shows as one in a notebook."""

    _record: RunRecord
    _work: list[Attempt]
    _verdict: Verdict
    _work_files: Sequence[str | int]

    def _sources(self) -> Sequence[str | int]:
        return [*self._record.problem.data.sources, *self._work_files]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """Any habits, and then the other mistakes in order."""
        display, faults = self._display, self._verdict.marks.faults
        found = [*self._habits(display), *self._described(faults, display)]
        return [
            m._replace(
                given=in_ascii(m.given), right=in_ascii(m.right), working=in_ascii(m.working)
            )
            for m in found
        ]

    @property
    def correct(self) -> bool:
        """Whether there are no mistakes."""
        return not self._verdict.marks.faults and not self._verdict.habits

    @property
    def complete(self) -> bool:
        """Whether the work reaches the end of the run, and skips no iteration."""
        return self._verdict.marks.complete

    @property
    def score(self) -> float:
        """From 0 to 1. Each habit costs a tenth of it."""
        return float(self._verdict.marks.score() * Fraction(9, 10) ** len(self._verdict.habits))

    @cached_property
    def marks(self) -> list[dict[str, float]]:
        """For each iteration of the work, the share that each step earned."""
        earned = self._verdict.marks.earned
        return [{step: float(each[step]) for step in STEPS if step in each} for each in earned]

    @cached_property
    def conventions(self) -> dict[str, Any]:
        """The options under which the work has the fewest mistakes, if not the run's own."""
        changes = self._verdict.rules or self._verdict.changes
        options = {key: value for key, value in changes.items() if key != "cut" and value != "any"}
        if options or "cut" not in changes or len(self._work) == 1:
            return options
        # Means that are cut off and used again are a rule, if nothing else differs.
        faults = [*self._verdict.habits.values(), *self._verdict.marks.faults]
        in_means = [fault.step for fault in faults] == ["update"]
        return {"carry": means_places(self._work), "carry_rounding": "down"} if in_means else {}

    def _described(self, faults: list[Fault], display: Display) -> Iterator[Mistake]:
        for turn, own in groupby(faults, key=lambda fault: fault.turn):
            describer = Describer(turn, Writer(turn.problem, display))
            yield from map(describer.describe, own)

    def _habits(self, display: Display) -> Iterator[Mistake]:
        for option, fault in self._verdict.habits.items():
            (first,) = self._described([fault], display)
            value, metric = self._verdict.changes[option], self._record.problem.options.metric.name
            yield first._replace(cause=habit(option, value, metric))

    def _blocks(self, display: Display) -> Iterator[Block]:
        writer, faults = Writer(self._record.problem, display), self._verdict.marks.faults
        yield from opening.title(writer, "Your working, checked")
        starts = [
            " ".join(chain(name, writer.place(start, writer.data_figures.given)))
            for name, start in zip(writer.clusters, self._starts())
        ]
        yield Sentence(f"Marked against the starts {', '.join(writer.brief(starts, str))}.")
        if self.correct:
            yield Sentence("Everything that you wrote is right.")
        else:
            yield Sentence(
                f"{counted(len(faults) + len(self._verdict.habits), 'mistake')} to look at. "
                "Each step is judged from your own earlier values, and clusters are numbered as "
                "in the run."
            )
        for mistake in self._habits(display):
            yield Heading("A habit")
            yield Sentence(f"Throughout: {mistake.cause}. It counts once, and costs a tenth.")
            yield from explained(mistake._replace(cause=None))
        shown = self._described(faults[:_MOST_SHOWN], display)
        for number, own in groupby(shown, key=lambda mistake: mistake.iteration):
            yield Heading(f"Iteration {number}")
            for mistake in own:
                yield from explained(mistake)
        if more := faults[_MOST_SHOWN:]:
            yield Sentence(
                f"Not shown: {len(more):,} more, which are all in the result's mistakes."
            )
        yield from self._overall()

    def _starts(self) -> list[Any]:
        return [in_data_units(s.centroid, self._record.problem.scales) for s in self._record.starts]

    def _overall(self) -> Iterator[Block]:
        marks = self._verdict.marks
        steps = [step for step in STEPS if any(step in each for each in marks.earned)]
        rows = [
            [str(number), *(_percent(each[step]) if step in each else "-" for step in steps)]
            for number, each in enumerate(marks.earned, 1)
        ]
        yield Heading("Marks")
        yield table(["Iteration", *map(_HEADS.__getitem__, steps)], rows, "l" + "r" * len(steps))
        if marks.lost_at:
            yield Sentence(
                f"A step in iteration {marks.lost_at} is more than a slip, so it earns nothing, "
                "and after it only what matches the true run earns."
            )
        if conventions := replace(self).conventions:
            options = ", ".join(f"{option}={value!r}" for option, value in conventions.items())
            yield Sentence(
                f"The working is most like a run with {options}. Is that your course's rule?"
            )
        if marks.complete:
            reach = "reaches the end of the run"
        else:
            reach = "skips an iteration" if marks.finished else "does not show that the run is over"
        yield Sentence(f"The work {reach}. Score: {_percent(self.score)}.")
        if self.correct and self.complete and self.score < 1:
            needed = "distances, clusters" if marks.strict else "clusters"
            yield Sentence(f"For full marks, write the {needed} and means of every iteration.")

    def _json(self) -> dict[str, Any]:
        return {
            "starts": as_floats(self._starts()),
            "score": self.score,
            "correct": self.correct,
            "complete": self.complete,
            "marks": self.marks,
            "conventions": self.conventions,
            "mistakes": [mistake._asdict() for mistake in self.mistakes],
        }


def explained(mistake: Mistake) -> Iterator[Block]:
    right = bold(mistake.right)
    if mistake.step == "assign":
        finding = f"You put {mistake.about} in {mistake.given}; it belongs in {right}."
    else:
        finding = f"For {mistake.about} you have {mistake.given}; it should be {right}."
    yield Sentence(f"{finding} Likely cause: {mistake.cause}." if mistake.cause else finding)
    yield Equation([mistake.working])
