"""check(): a student's work against a run, with a score and a short report."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from os import PathLike
from typing import Any

from ...exact.rounding import as_floats
from ...formats.shown import Shown
from ...inputs.content import content
from ...inputs.points import Points
from ...messages.arguments import one_of
from ...messages.errors import InputError
from ...messages.phrases import counted, quoted
from ...options import Display, with_hints
from ...report import opening
from ...report.blocks import Block, Equation, Heading, Sentence, table
from ...report.limits import left_out
from ...report.markup import GAP, bold, chain, in_ascii
from ...report.writer import Writer
from ...results import Trace
from ...running.record import RunRecord, members
from ...running.scaling import in_data_units
from ...steps import Point
from .attempt import Attempt
from .causes import Causes
from .conventions import other_rule
from .marks import Fault
from .mistakes import Mistake, described, other_way
from .scheme import Script, best_reading
from .turn import Turn
from .work import parse, readings

_MOST_TOLD = 3  # Causes in a report, so that it fits a screen.
_HEADS = {"start": "Starting means", "distance": "Distances", "assign": "Clusters"}
_HEADS |= {"update": "Means", "sse": "SSE"}


@with_hints
def check(run: Trace, work: Any, *, strict: bool = False) -> "Feedback":
    """Mark work: a list with a dict for each iteration, or the path of a work file.

    A dict may have distances, clusters or labels, means, stop, cluster_sse and sse. With strict,
    the distances are required, and a tie must follow the run's rule.

    >>> from kmeans_trace import trace
    >>> run = trace({"A": 1, "B": 2, "C": 9}, init=["A", "C"])
    >>> slip = check(run, [{"clusters": ["A, B", "C"], "means": ["1", "9"]}]).mistakes[0]
    >>> slip.step, slip.given, slip.right, slip.working
    ('update', '1', '1.5', '(1 + 2) / 2 = 1.5')
    """
    if not isinstance(run, Trace):
        raise InputError(f"run must be a Trace, as from trace(), not {quoted(run)}")
    one_of("strict", strict, (False, True))
    record, sources = run._record, list(run._sources())
    if isinstance(work, str | PathLike) or hasattr(work, "read"):
        found, files = content(work)
        work, sources = parse(found), sources + files
    entries, script = best_reading(record, readings(record, work), strict=strict)
    return Feedback(record, entries, script, sources)


def _percent(share: Fraction | float) -> str:
    return f"{int(share * 100 + 1e-9)}%"


@dataclass(frozen=True, eq=False, repr=False)
class Feedback(Shown):
    """What check() found. It prints as a report, and shows as one in a notebook."""

    _record: RunRecord
    _work: list[Attempt]
    _script: Script
    _files: Sequence[str | int]

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """The mistakes, in order."""
        writer = Writer(self._record.problem, self._display)
        found = (described(writer, self._script.order, *each) for each in self._faults)
        return [
            m._replace(
                right=in_ascii(m.right), working=in_ascii(m.working), about=in_ascii(m.about)
            )
            for m in found
        ]

    @property
    def correct(self) -> bool:
        """Whether there are no mistakes."""
        return not self._script.wrong_steps

    @property
    def complete(self) -> bool:
        """Whether the work reaches the end of the student's own run, and skips no iteration."""
        return self._script.is_complete

    @property
    def score(self) -> float:
        """The share of the working that is right, from 0 to 1."""
        return float(self._script.score(self._record.last.number))

    @cached_property
    def marks(self) -> list[dict[str, float]]:
        """For each iteration of the work, the share that each step earned."""
        return [{name: float(x.share) for name, x in steps.items()} for steps in self._script.steps]

    @cached_property
    def conventions(self) -> dict[str, Any]:
        """One other rule under which the work has no mistake, if that accounts better for it."""
        return dict(self._other_rule)

    @cached_property
    def _other_rule(self) -> dict[str, Any]:
        return other_rule(self._record, self._work, self._script)

    @cached_property
    def _faults(self) -> list[tuple[Turn, Fault, str | None]]:
        """Each mistake's iteration, place and cause."""
        pairs = ((each, Causes(each)) for each in self._script.entries)
        return [(each.turn, x, causes.of(x)) for each, causes in pairs for x in each.faults]

    def _starts(self) -> list[Point]:
        return [in_data_units(s.centroid, self._record.problem.scales) for s in self._record.starts]

    def _blocks(self, display: Display) -> Iterator[Block]:
        writer = Writer(self._record.problem, display)
        yield from opening.title(writer, "Your working, checked")
        if self._other_rule:
            rule = ", ".join(f"{option}={value!r}" for option, value in self._other_rule.items())
            yield Sentence(f"With {rule}, this work has no mistake. Is that your course's rule?")
        starts = self._starts()
        places = [
            " ".join(chain(name, writer.place(starts[j], writer.data_figures.given)))
            for name, j in zip(writer.clusters, self._script.order)
        ]
        yield Sentence(f"Marked against the starts {', '.join(writer.brief(places, str))}.")
        if self.correct:
            yield Sentence("Everything that you wrote is right.")
            yield from self._other_ending(writer)
        else:
            count = counted(self._script.mistakes, "mistake")
            yield Sentence(f"{count} to look at. What follows from your own figures is no mistake.")
            yield from self._told(writer)
        yield from self._overall(writer)

    def _other_ending(self, writer: Writer) -> Iterator[Block]:
        """A tie, or rounding, can lead work with no mistake to other clusters."""
        script, k = self._script, len(writer.clusters)
        turns = [each.turn for each in script.iterations[: script.end]]
        true = self._record.last.labels if script.end else turns[-1].key.labels
        parted = [turn for turn in turns if turn.labels != list(turn.key.labels)]
        if parted and sorted(turns[-1].clusters) != sorted(members(true, k)):
            how = other_way(writer, script.order, parted[0])
            has = "ends in" if script.end else "so far has"
            yield Sentence(f"But your work {has} other clusters than the true run. {how}")

    def _told(self, writer: Writer) -> Iterator[Block]:
        """The first mistake of each cause. Those with none are grouped by their step."""
        groups = defaultdict(list)
        for turn, fault, cause in self._faults:
            groups[cause or (turn.number, fault.step)].append((turn, fault, cause))
        most = _MOST_TOLD if writer.display.max_rows == "auto" else writer.rows.whole
        for first, *more in islice(groups.values(), most):
            mistake = described(writer, self._script.order, *first)
            about, given, right = mistake.about, mistake.given, bold(mistake.right)
            if mistake.step == "assign":
                text = f"you put {about} in {given}; it belongs in {right}."
            else:
                text = f"for {about} you have {given}; it should be {right}."
            if mistake.cause:
                text += f" Likely cause: {mistake.cause}."
            if more:
                text += f" {len(more):,} more {'like it' if mistake.cause else 'in this step'}."
            when = f"Iteration {mistake.iteration}:" if mistake.iteration else "Start:"
            yield Sentence(f"{bold(when)} {text}")
            yield Equation([mistake.working])
        if rest := sum(map(len, islice(groups.values(), most, None))):
            yield Sentence(f"{GAP}Left out: {counted(rest, 'later mistake')}.")

    def _overall(self, writer: Writer) -> Iterator[Block]:
        steps = self._script.steps
        shown = writer.across.choose(len(steps))
        rows = [
            [head, *(_percent(steps[n][name].share) if name in steps[n] else "-" for n in shown)]
            for name, head in _HEADS.items()
            if any(name in steps[n] for n in shown)
        ]
        yield Heading("Marks")
        yield table(["Iteration", *(str(n + 1) for n in shown)], rows, "l" + "r" * len(shown))
        yield from left_out(shown, len(steps), "iteration")
        yield Sentence(f"{self._reach()} Score: {_percent(self.score)}.")
        if self.correct and self.complete and self.score < 1:
            is_strict = self._script.entries[0].turn.key_basis.strict
            needed = "distances, clusters" if is_strict else "clusters"
            yield Sentence(f"For full marks, write the {needed} and means of every iteration.")

    def _reach(self) -> str:
        end, due = self._script.end, self._script.due(self._record.last.number)
        if end is None:
            return "The work does not show that the run is over."
        if end < due:
            return (
                f"A slip cut the run short: yours ends in iteration {end}, but the true run takes "
                f"{due}, and only iterations up to your end earn marks."
            )
        reach = "reaches the end of the run" if self.complete else "skips an iteration"
        return f"The work {reach}."

    def _data(self) -> Sequence[Points]:
        return [self._record.problem.data]

    def _sources(self) -> Sequence[str | int]:
        return self._files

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
