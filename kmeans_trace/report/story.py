"""A whole run, or its worksheet, as a list of blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..errors import counted
from ..options import Display
from ..record import IterationRecord, RunRecord
from . import opening
from .blocks import PAD, Block, Heading, Sentence, Table, bold, plain, table
from .iteration import ASSIGN, UPDATE, iteration
from .plot import Panel, Plot, iteration_panel
from .result import result
from .scene import Scene
from .start import start
from .writer import HOW_TO_SEE_ALL, Writer

_BLANK_ITERATIONS = 4  # The same on every worksheet, so that it gives nothing away.


@dataclass(frozen=True)
class Prose:
    """What a bundled example opens and ends with."""

    scenario: str = ""
    lesson: str = ""


class Story:
    """Tells one run, under one set of display options."""

    def __init__(self, record: RunRecord, display: Display) -> None:
        self.record, self.display = record, display
        self.writer = Writer(record.problem, display)
        # A worksheet's axes must not depend on where the centroids go.
        places = [] if record.opening else [each.centroid for each in record.starts]
        if not display.blank:
            places += [c for each in record.iterations for c in each.update.carried]
        self.plot = Plot(self.writer, places)

    def whole(self, prose: Prose) -> Iterator[Block]:
        writer = self.writer
        yield from opening.head(writer, prose.scenario)
        yield from opening.data(writer)
        yield from start(writer, self.record)
        yield self.plot.picture(self._first_panel())
        if self.display.blank:
            yield from _worksheet(writer)
            yield from writer.closing()
            return
        yield from self._iterations()
        yield from result(self.plot, self.record)
        yield from writer.closing()
        if prose.lesson:
            yield Heading("What this shows")
            yield Sentence(prose.lesson)

    def one(self, this: IterationRecord) -> Iterator[Block]:
        if self.display.blank:
            yield from _blank_iteration(self.writer, this.number)
        else:
            yield from iteration(self.plot, self.record, this)
        yield from self.writer.closing()

    def scene(self, footer: str) -> Scene:
        """A panel for each iteration, as one picture."""
        captions = [plain(str(self.display.title))] if self.display.title else []
        if self.display.blank:
            return self.plot.scene([self._first_panel()], [*captions, footer])
        shown = self._chosen(max(self.writer.most_iterations, 6))
        left_out = self.writer.left_out(shown, len(self.record.iterations), "iteration")
        captions += [sentence.text for sentence in left_out]
        return self.plot.scene(list(map(iteration_panel, shown)), [*captions, footer])

    def _chosen(self, most: int) -> list[IterationRecord]:
        """Which iterations to show in full: the first ones and the last."""
        count = len(self.record.iterations)
        return [self.record.iterations[i] for i in self.writer.rows(count, [count - 1], most=most)]

    def _first_panel(self) -> Panel:
        """The points and their starts. On a worksheet, a partition's means would be an answer."""
        first = self.record.iterations[0]
        hidden = self.display.blank and first.before is not None
        return Panel("Start", () if hidden else first.centroids, first.before)

    def _iterations(self) -> Iterator[Block]:
        everything = self.record.iterations
        if self.display.detail == "summary":
            yield Heading("Iterations")
            yield self._summary(everything)
            return
        shown, done = self._chosen(self.writer.most_iterations), 0
        for this in shown:
            if between := everything[done : this.number - 1]:
                first, last = between[0].number, between[-1].number
                yield Heading(
                    f"Iterations {first} to {last}" if last > first else f"Iteration {last}"
                )
                yield self._summary(between)
                yield Sentence(f"The working is left out; {HOW_TO_SEE_ALL}.")
            yield from iteration(self.plot, self.record, this)
            done = this.number

    def _summary(self, iterations: Sequence[IterationRecord]) -> Table:
        """A line for each iteration, with as many of the columns as fit."""
        head = ["Iteration", "Moved", "Ties", "Sizes", "New means", "SSE"]
        full = table(head, list(map(self._summary_row, iterations)), "lllllr")
        fitting = (each for each in (full, full.without(4)) if sum(each.widths()) + 10 <= 76)
        return next(fitting, full.without(3, 4))

    def _summary_row(self, this: IterationRecord) -> list[str]:
        writer = self.writer

        def few(points: Sequence[int]) -> str:
            if len(points) > 3:
                return counted(len(points), "point")
            return writer.names(points) or "none"

        def size(j: int) -> str:
            return str(this.labels.count(j) or "0 (empty)")

        return [
            str(this.number),
            "-" if this.before is None else few(this.moved),
            few(self.record.ties(this)),
            ", ".join(writer.brief(range(len(writer.clusters)), size, writer.few)),
            ", ".join(writer.brief(this.update.means, writer.place, writer.few)),
            writer.figures.square(self.record.sse(this)),
        ]


def _worksheet(writer: Writer) -> Iterator[Block]:
    yield Sentence(
        f"{bold('Task:')} run k-means from this start until it stops. "
        "Use as many iterations as you need, and go on overleaf if you need more."
    )
    for number in range(1, min(_BLANK_ITERATIONS, writer.options.max_iter) + 1):
        yield from _blank_iteration(writer, number)
    yield Heading("Result")
    rows = [[name, PAD * 28, PAD * 16, PAD * 8] for name in writer.clusters]
    yield Table(["Cluster", "Members", "Centroid", "SSE"], rows, "lllr")


def _blank_iteration(writer: Writer, number: int) -> Iterator[Block]:
    yield Heading(f"Iteration {number}")
    yield Heading(ASSIGN, 3)
    yield opening.blank(writer, [*(f"to {name}" for name in writer.clusters), "Cluster"])
    yield Heading(UPDATE, 3)
    rows = [[name, PAD * 28, PAD * 24] for name in writer.clusters]
    yield Table(["Cluster", "Members", "Mean"], rows, "lll")
    yield Sentence(f"{bold('Check:')} stop, or go on?")
