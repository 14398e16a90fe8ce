"""Marking a whole piece of work: under which cluster numbers, and with what score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from ...running.record import Problem, RunRecord
from ...tracer import IterationRecord
from .attempt import Attempt
from .marks import Marked, Step, mark
from .numbering import other_numberings
from .turn import turns


@dataclass(frozen=True)
class Script:
    """Some work, marked under one numbering."""

    order: list[int]  # The run's label for each of the student's.
    entries: Sequence[Marked]  # Any starting means, and then the iterations.

    @cached_property
    def iterations(self) -> list[Marked]:
        return [each for each in self.entries if each.turn.number > 0]

    @cached_property
    def steps(self) -> list[dict[str, Step]]:
        """Each iteration's steps. Starting means are one more step of the first."""
        first, *rest = (each.steps for each in self.iterations)
        return [self.entries[0].steps | first, *rest]

    @cached_property
    def wrong_steps(self) -> set[tuple[int, str]]:
        """Each step that has a mistake, with its iteration."""
        pairs = ((n, *step) for n, steps in enumerate(self.steps) for step in steps.items())
        return {(n, name) for n, name, step in pairs if step.faults}

    @cached_property
    def mistakes(self) -> int:
        return sum(len(each.faults) for each in self.entries)

    def is_better_than(self, other: "Script") -> bool:
        """Whether fewer steps have a mistake; or the same steps have fewer; or there is one."""
        if self.wrong_steps == other.wrong_steps or self.mistakes == 1:
            return self.mistakes < other.mistakes
        return len(self.wrong_steps) < len(other.wrong_steps)

    @cached_property
    def end(self) -> int | None:
        """The iteration in which the student's own run ends, if the work reaches it."""
        return next((each.turn.number for each in self.iterations if each.ends), None)

    @property
    def is_complete(self) -> bool:
        is_written = all(each.turn.work.has_result for each in self.iterations[: self.end])
        return self.end is not None and is_written

    def due(self, length: int) -> int:
        """How many iterations the score is out of. length is that of the true run."""
        counted = self.steps[: self.end]
        if any(step.faults for steps in counted for step in steps.values()):
            return max(length, len(counted))
        # With no mistake it is a true run, which the other side of a tie may make shorter.
        return self.end or max(length, len(counted) + 1)

    def score(self, length: int) -> Fraction:
        """Written iterations earn, up to the end of the student's run. Each weighs the same."""
        earned = Fraction(0)
        for steps in self.steps[: self.end]:
            weights = sum(step.weight for step in steps.values())
            earned += Fraction(sum(step.share * step.weight for step in steps.values()), weights)
        return earned / self.due(length)


def best_reading(
    record: RunRecord, readings: Sequence[list[Attempt]], *, strict: bool
) -> tuple[list[Attempt], Script]:
    """The one with the fewest mistakes; then under the run's numbers; then with the best score."""

    def standing(pair: tuple[list[Attempt], Script]) -> tuple[int, bool, Fraction]:
        _, one = pair
        return one.mistakes, one.order != sorted(one.order), -one.score(record.last.number)

    return min(((work, _script(record, work, strict=strict)) for work in readings), key=standing)


def _script(record: RunRecord, work: Sequence[Attempt], *, strict: bool) -> Script:
    """The work under the run's numbers, unless others account better for it."""

    def under(order: list[int]) -> Script:
        entries = marked(record.problem, iter(record.iterations), work, order, strict=strict)
        return Script(order, list(entries))

    best = under(list(range(record.problem.options.k)))
    first = next(each.turn for each in best.entries if not each.turn.work.is_blank)
    for other in map(under, other_numberings(first) if best.wrong_steps else ()):
        if other.is_better_than(best):
            best = other
    return best


def marked(
    problem: Problem,
    run: Iterator[IterationRecord],
    work: Sequence[Attempt],
    order: list[int],
    *,
    strict: bool,
) -> Iterator[Marked]:
    """Each entry of the work in turn, against the iterations of a run."""
    renumbered = [attempt.renumbered(order) for attempt in work]
    has_slipped = False
    for turn in turns(problem, run, renumbered, strict=strict):
        entry = mark(turn, has_slipped=has_slipped)
        has_slipped = entry.has_slipped
        yield entry
