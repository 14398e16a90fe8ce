"""The end of a run in a report: why it stopped, and its clusters."""

from collections.abc import Iterator

from ..messages.phrases import counted
from ..options import DRAWN
from ..running.record import Clustering, RunRecord
from ..running.scaling import in_data_units
from .blocks import Block, Equation, Heading, Sentence, table
from .iteration import final, reassignment
from .markup import bold, chain, code
from .pictures.plot import Panel, Plot
from .rules import beyond_tol, has_own_limit, moves
from .writer import Writer


def result(plot: Plot, record: RunRecord) -> Iterator[Block]:
    writer, options, last = plot.writer, plot.writer.options, record.last
    if record.stopped_by == "centroids":
        yield from _verification(writer, record.clustering)
    yield Heading("Result")
    yield Sentence(_ending(writer, record))
    if last.update.is_rounded:
        yield Sentence(
            "The run measures to the centroids as they are carried on, rounded. "
            "This table has the means themselves."
        )
    yield from cluster_table(writer, record.clustering)
    total = chain("Total SSE", writer.figures.square(record.final_sse))
    yield Sentence(f"{' '.join(total)}.")
    if record.is_proved:
        yield Sentence("This is the best result: no partition has a lower SSE.")
    elif options.init == "best":
        yield Sentence("Under these rules, the run has left the partition with the least SSE.")
    elif options.init in DRAWN and options.n_init == 1 and options.k > 1 and record.final_sse:
        yield Sentence(
            f"Another start may do better: {code('n_init=10')} ({code('--n-init 10')}) tries ten."
        )
    yield plot.picture(final_panel(record))


def final_panel(record: RunRecord) -> Panel:
    return Panel("Result", record.last.update.carried, record.last.labels, divided=record.converged)


def _verification(writer: Writer, clustering: Clustering) -> Iterator[Block]:
    yield Heading("Verification")
    yield from reassignment(writer, clustering)
    if clustering.moved:
        yield Sentence(f"The verification fails: {moves(writer, clustering)}.")
    else:
        yield Sentence(f"Every point is nearest to its own {final(clustering.update)} centroid.")


def _ending(writer: Writer, record: RunRecord) -> str:
    options, after = writer.options, f"after {counted(record.last.number, 'iteration')}"
    if not record.last.stops:
        limit = "the limit asked for" if has_own_limit(options) else "the default limit"
        stopped = f"Stopped {after}, {limit} (max_iter)"
        if record.cycle:
            first, again = record.cycle
            return (
                f"Iteration {again} has the centroids and clusters of iteration {first}, so from "
                f"there the run repeats for ever. {stopped}."
            )
        following = moves(writer, record.clustering)
        return f"{stopped}, before the stop rule was met. In one more, {following}."
    if not record.converged:
        return f"Stopped {after} by the centroid rule, but the clusters have not settled."
    why = "no point changed cluster" if options.stop == "assignments" else "no centroid moved"
    return f"Converged {after}, because {why}{beyond_tol(writer)}."


def cluster_table(writer: Writer, clustering: Clustering) -> Iterator[Block]:
    """Every cluster, however many there are."""
    scales, summary, rows = writer.problem.scales, writer.display.detail == "summary", []
    parts = zip(writer.clusters, clustering.clusters, clustering.update.means)
    for (name, cluster, mean), sse in zip(parts, clustering.cluster_sse):
        own = writer.place(in_data_units(mean, scales), writer.data_figures.number)
        names = "" if summary and writer.is_big else writer.names(cluster) or "(empty)"
        size = str(len(cluster))
        rows.append([name, own, writer.place(mean), size, writer.figures.square(sse), names])
    head = ["Cluster", "Centroid", "Scaled centroid", "Size", "SSE", "Members"]
    full = table(head, rows, "lllrrl")
    if summary or not scales:
        full = full.without(2)
    if rows[0][-1] and full.widths()[-1] <= 30:
        yield full
        return
    yield full.without(len(full.head) - 1)
    for name, *_, names in rows:  # Long lists of members read better on lines of their own.
        if names:
            yield Equation([f"{bold(f'{name}:')} {names}"])
