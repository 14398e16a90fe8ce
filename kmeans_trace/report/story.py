"""A whole run, or its worksheet, as a list of blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..messages.phrases import counted
from ..options import Display
from ..running.record import RunRecord
from ..tracer import IterationRecord
from . import opening
from .blocks import Block, Heading, Sentence, Table, table
from .ending import final_panel, result
from .first_centroids import start
from .iteration import iteration, slide
from .limits import left_out
from .markup import GAP, plain
from .pictures.plot import Panel, Plot, iteration_panel
from .pictures.scene import Scene
from .sheet import iteration_table, sheet
from .writer import Writer


@dataclass(frozen=True)
class Prose:
    """What a bundled example opens and ends with."""

    scenario: str = ""
    lesson: str = ""


class Story:
    """Tells one run, under one set of display options."""

    def __init__(self, record: RunRecord, display: Display, *, whole: bool = True) -> None:
        self.record, self.display = record, display
        self.writer = Writer(record.problem, display)
        # A worksheet's axes must not depend on where the centroids go.
        places = [] if record.opening else [each.centroid for each in record.starts]
        if not display.blank:
            places += [c for each in record.iterations for c in each.update.carried]
        self.is_summary = whole and display.detail == "summary" and not display.blank
        if self.is_summary:  # Its only picture is the last one.
            places = list(record.last.update.carried)
        self.plot = Plot(self.writer, places, own_units=self.is_summary)

    def whole(self, prose: Prose) -> Iterator[Block]:
        writer = self.writer
        if self.display.blank:
            yield from sheet(self.plot, self.record, prose.scenario)
            return
        yield from opening.head(writer, prose.scenario)
        yield from opening.data(writer)
        yield from start(writer, self.record)
        if not self.is_summary:
            yield self.plot.picture(self._first_panel(), on_paper=False)
        yield from self._iterations()
        yield from result(self.plot, self.record)
        if prose.lesson:
            yield Heading("What this shows")
            yield Sentence(prose.lesson)

    def one(self, this: IterationRecord) -> Iterator[Block]:
        if self.display.blank:
            yield iteration_table(self.writer, this.number)
        elif self.display.detail == "summary":
            yield from slide(self.plot, this)
        else:
            yield from iteration(self.plot, self.record, this)

    def scene(self, footer: str, only: IterationRecord | None = None) -> Scene:
        """A panel for each iteration, as one picture."""
        captions = [plain(self.display.title or "")]
        if self.display.blank:
            panels = [self._first_panel()]
        elif only:
            panels = [iteration_panel(only)]
        elif self.is_summary:
            panels = [final_panel(self.record)]
        else:
            shown = self._chosen(6)
            missing = left_out(shown, len(self.record.iterations), "iteration")
            captions += [sentence.text for sentence in missing]
            panels = list(map(iteration_panel, shown))
        return self.plot.scene(panels, [*captions, footer])

    def _chosen(self, least: int) -> list[IterationRecord]:
        """Which iterations to show in full: the first ones and the last. Many points get few."""
        limit, iterations = self.writer.rows, self.record.until_repeat
        if self.writer.is_big:
            limit = limit.only(max(limit.kept // 5, least))
        return [iterations[i] for i in limit.choose(len(iterations), [len(iterations) - 1])]

    def _first_panel(self) -> Panel:
        """The points and their starts. On a worksheet, a partition's means would be an answer."""
        first = self.record.iterations[0]
        hidden = self.display.blank and first.before is not None
        return Panel("Start", () if hidden else first.centroids, first.before)

    def _iterations(self) -> Iterator[Block]:
        everything = self.record.until_repeat
        if self.display.detail == "summary":
            yield Heading("Iterations")
            yield self._summary(everything)
            return
        shown, done = self._chosen(3), 0
        for this in shown:
            if between := everything[done : this.number - 1]:
                first, last = between[0].number, between[-1].number
                span = f"Iterations {first} to {last}" if last > first else f"Iteration {last}"
                yield Heading(span)
                yield self._summary(between)
                yield Sentence(f"{GAP}The working is left out.")
            yield from iteration(self.plot, self.record, this)
            done = this.number

    def _summary(self, iterations: Sequence[IterationRecord]) -> Table:
        """A line for each iteration, with as many of the columns as fit."""
        head = ["Iteration", "Moved", "Ties", "Sizes", "New means", "SSE"]
        full = table(head, list(map(self._summary_row, iterations)), "lllllr")
        no_ties = [] if any(map(self.record.ties, iterations)) else [2]
        tables = [full.without(*no_ties, *more) for more in ((), (4,), (3, 4))]
        # The names of the points that moved may wrap.
        fitting = (x for x in tables if sum(x.without(1).widths()) + min(x.widths()[1], 30) <= 66)
        return next(fitting, tables[-1])

    def _summary_row(self, this: IterationRecord) -> list[str]:
        writer = self.writer

        def few(points: Sequence[int]) -> str:
            if len(points) > max(writer.rows.kept, 10):
                return counted(len(points), "point")
            return (writer.names if writer.by_value else writer.called)(points) or "none"

        def size(j: int) -> str:
            return str(this.labels.count(j) or "0 (empty)")

        return [
            str(this.number),
            "-" if this.before is None else few(this.moved),
            few(self.record.ties(this)),
            ", ".join(writer.brief(range(len(writer.clusters)), size, writer.across)),
            ", ".join(writer.brief(this.update.means, writer.place, writer.across)),
            writer.figures.square(self.record.sse(this)),
        ]
