"""A whole run, or its worksheet, as a list of blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..errors import counted
from ..options import Display
from ..record import IterationRecord, RunRecord, cluster_sse, members
from ..scaling import unscaled
from . import opening
from .blocks import PAD, Block, Equation, Heading, Sentence, Table, bold, chain, plain, table
from .iteration import ASSIGN, UPDATE, iteration, means, verification
from .plot import Panel, Plot, iteration_panel
from .rules import beyond_tol, has_own_limit
from .scene import Scene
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
        places = [] if record.opening else [start.centroid for start in record.starts]
        if not display.blank:
            places += [c for each in record.iterations for c in each.update.carried]
        self.plot = Plot(self.writer, places)

    def whole(self, prose: Prose) -> Iterator[Block]:
        yield from opening.head(self.writer, prose.scenario)
        yield from opening.data(self.writer)
        yield from self._start()
        if self.display.blank:
            yield from _worksheet(self.writer)
            yield from self._shortened()
            return
        yield from self._summary() if self.display.detail == "summary" else self._iterations()
        if self.record.stopped_by == "centroids":
            yield from verification(self.writer, self.record)
        yield from self._result()
        yield from self._shortened()
        if prose.lesson:
            yield Heading("What this shows")
            yield Sentence(prose.lesson)

    def one(self, this: IterationRecord) -> Iterator[Block]:
        if self.display.blank:
            yield from _blank_iteration(self.writer, this.number)
        else:
            yield from iteration(self.plot, self.record, this)
        yield from self._shortened()

    def scene(self, footer: str) -> Scene:
        """A panel for each iteration, as one picture."""
        captions = [plain(str(self.display.title))] if self.display.title else []
        if self.display.blank:
            return self.plot.scene([self._first_panel()], [*captions, footer])
        shown = self._chosen(self.writer.most_iterations)
        left_out = self.writer.left_out(shown, len(self.record.iterations), "iteration")
        captions += [sentence.text for sentence in left_out]
        return self.plot.scene(list(map(iteration_panel, shown)), [*captions, footer])

    def _shortened(self) -> Iterator[Block]:
        if self.writer.shortened:
            yield Sentence(f"A long list or sum has ... for its middle; {HOW_TO_SEE_ALL}.")

    def _chosen(self, most: int) -> list[IterationRecord]:
        """Which iterations to show: the first ones and the last two."""
        count = len(self.record.iterations)
        shown = self.writer.rows(count, [count - 1, count - 2], most=most)
        return [self.record.iterations[i] for i in shown]

    def _start(self) -> Iterator[Block]:
        writer, labels = self.writer, self.record.iterations[0].before
        yield Heading("Start")
        if labels is None or self.record.opening is None:
            yield from opening.starts(writer, self.record.starts)
        else:
            counts_as = "which count as the previous assignment"
            yield Sentence(f"The starts are the means of these clusters, {counts_as}.")
            if self.display.blank:
                for name, cluster in zip(writer.clusters, members(labels, len(writer.clusters))):
                    yield Equation([f"{bold(f'{name}:')} {writer.names(cluster)}"])
            else:
                yield from means(writer, labels, self.record.opening)
        yield self.plot.picture(self._first_panel())

    def _first_panel(self) -> Panel:
        """The points and their starts. On a worksheet, a partition's means would be an answer."""
        first = self.record.iterations[0]
        hidden = self.display.blank and first.before is not None
        return Panel("Start", () if hidden else first.centroids, first.before)

    def _iterations(self) -> Iterator[Block]:
        shown, expected = self._chosen(self.writer.most_iterations), 1
        for this in shown:
            if this.number > expected:
                last = this.number - 1
                span = f"s {expected} to {last}" if last > expected else f" {last}"
                yield Heading(f"Iteration{span}")
                yield from self.writer.left_out(shown, len(self.record.iterations), "iteration")
            yield from iteration(self.plot, self.record, this)
            expected = this.number + 1

    def _summary(self) -> Iterator[Block]:
        shown = self._chosen(self.writer.most)
        yield Heading("Iterations")
        head = ["Iteration", "Moved", "Ties", "Sizes", "New means", "SSE"]
        full = table(head, list(map(self._summary_row, shown)), "lllllr")
        yield full if full.widths()[4] <= 90 else full.without(4)
        yield from self.writer.left_out(shown, len(self.record.iterations), "iteration")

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
            "-" if this.before is None else few(this.moved()),
            few(self.record.ties(this)),
            ", ".join(writer.brief(range(len(writer.clusters)), size, writer.few)),
            ", ".join(writer.brief(this.update.means, writer.place, writer.few)),
            writer.figures.square(self.record.sse(this)),
        ]

    def _result(self) -> Iterator[Block]:
        record, writer, last = self.record, self.writer, self.record.last
        yield Heading("Result")
        yield Sentence(self._ending())
        if last.update.carried != last.update.means:
            yield Sentence(
                "The run measures to the centroids as they are carried on, rounded. "
                "This table has the means themselves."
            )
        yield from self._clusters()
        total = " ".join(chain("Total SSE", writer.figures.square(record.sse(last))))
        meaning = "the sum of squared Euclidean distances from each point to its cluster's mean"
        yield Sentence(f"{total} ({meaning}).")
        final = Panel("Result", last.update.carried, last.labels, divided=record.converged)
        yield self.plot.picture(final)

    def _ending(self) -> str:
        options = self.writer.options
        after = f"after {counted(self.record.last.number, 'iteration')}"
        if not self.record.last.stops:
            limit = "the limit asked for" if has_own_limit(options) else "the default limit"
            return f"Stopped {after}, {limit} (max_iter), before the stop rule was met."
        if not self.record.converged:
            return f"Stopped {after} by the centroid rule, but the clusters have not settled."
        why = "no point changed cluster" if options.stop == "assignments" else "no centroid moved"
        return f"Converged {after}, because {why}{beyond_tol(self.writer)}."

    def _clusters(self) -> Iterator[Block]:
        writer, last, scales = self.writer, self.record.last, self.record.problem.scales
        clusters, rows = members(last.labels, len(writer.clusters)), []
        for j in writer.rows(len(clusters)):
            mean, cluster = last.update.means[j], clusters[j]
            own = writer.place(unscaled(mean, scales), writer.data_figures.number)
            sse = writer.figures.square(cluster_sse(writer.points, cluster, mean))
            names = writer.names(cluster) or "(empty)"
            rows.append(
                [writer.clusters[j], own, writer.place(mean), str(len(cluster)), sse, names]
            )
        head = ["Cluster", "Centroid", "Scaled centroid", "Size", "SSE", "Members"]
        full = table(head, rows, "lllrrl")
        if not scales:
            full = full.without(2)
        if full.widths()[-1] <= 30:
            yield full
        else:  # Long lists of members read better on lines of their own.
            yield full.without(len(full.head) - 1)
            yield from (Equation([f"{bold(f'{row[0]}:')} {row[-1]}"]) for row in rows)
        yield from writer.left_out(rows, len(clusters), "cluster")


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
