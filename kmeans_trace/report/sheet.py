"""A worksheet: the question, and room for the answers."""

from collections.abc import Iterator
from dataclasses import replace

from ..messages.phrases import counted
from ..running.record import RunRecord
from . import opening
from .blocks import Beside, Block, Heading, Picture, Sentence, Table
from .first_centroids import given
from .markup import LINE, PAD, bold, plain
from .pictures.plot import Plot
from .rules import rules
from .writer import Writer

_GAP = PAD * 2
_FULL = 15  # Two bands of tables with so many rows fill the page.


def table_count(record: RunRecord) -> int:
    """Tables come in sixes, with one to spare, so that their number does not tell the run's."""
    return min(6 * (record.last.number // 6 + 1), record.problem.options.max_iter)


def sheet(plot: Plot, record: RunRecord, scenario: str) -> Iterator[Block]:
    writer, title = plot.writer, plot.writer.display.title
    yield Heading(plain(str(title)) if title else opening.size(writer), 1)
    yield Sentence(f"Name: {LINE} Date: {LINE}")
    if scenario:
        yield Sentence(scenario)
    yield from (Sentence(plain(note)) for note in writer.data.notes)
    places = writer.figures.places - 1 if writer.display.decimals is None else writer.figures.places
    yield Sentence(
        f"{bold('Task:')} run k-means. {rules(writer)} Give each distance and mean to "
        f"{counted(places, 'decimal')}, in as many tables as you need. Then give the SSE: "
        "the sum of squared Euclidean distances from each point to its cluster's mean."
    )
    yield from given(writer, record)
    data = opening.points_table(writer, writer.data.rows, writer.data_figures)
    apart = [[name, *(_GAP + x for x in figures)] for name, *figures in data.rows]  # 1 6 is not 16.
    beside: list[Table | Picture] = [replace(data, rows=apart)]
    if writer.options.scale:
        yield opening.scaling_formula(writer)
        beside.append(_blank(writer, "Scaled", writer.columns, []))
    rows = [[name, PAD * 14, PAD * 10, PAD * 5] for name in writer.clusters]
    head = ["Result", "Members", "Centroid", "SSE"]
    rows.append(["Total SSE", "", "", ""])
    result = Table(head, rows, "llll", ruled=True, wide=1, stretch=1.3)
    yield Beside([*beside, Picture(plot.grid), result])  # There it takes no room of its own.
    tables = [iteration_table(writer, n + 1) for n in range(table_count(record))]
    # If all that is above them takes one band, the page has room to spare.
    is_narrow = sum(data.widths()) <= 14 and not writer.options.scale
    if is_narrow and len(writer.clusters) <= 3:
        stretch = min(max(_FULL / (len(tables[0].rows) + 1), 1), 1.5)
        tables = [replace(table, stretch=stretch) for table in tables]
    yield Beside(tables)


def iteration_table(writer: Writer, number: int) -> Table:
    columns = [*(f"to {name}" for name in writer.clusters), "Cluster"]
    below = [*(f"Mean {name}" for name in writer.clusters), "Stop?"]
    return _blank(writer, f"Iteration {number}", columns, below)


def _blank(writer: Writer, corner: str, columns: list[str], below: list[str]) -> Table:
    """A table to fill in, with a row for each point and then some wide ones."""
    names = [*map(writer.name, range(len(writer.points))), *below]
    cell = PAD * (6 if len(columns) <= 3 else 5)  # Room to write one figure.
    rows = [[name, *[cell] * len(columns)] for name in names]
    return Table([corner, *columns], rows, "l" * (len(columns) + 1), ruled=True, wide=len(below))
