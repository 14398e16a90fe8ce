"""The answers to questions about some clusters: how good they are, and where a new point goes."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ..errors import counted
from ..exact import bulk
from ..exact.metrics import METRICS
from ..questions.silhouettes import Silhouettes
from ..record import Clustering, Problem, RunRecord
from ..steps import Labels, Point
from . import opening
from .blocks import Block, Equation, Heading, Picture, Sentence, table
from .iteration import (
    Entry,
    distance_table,
    final,
    means,
    measuring,
    reassignment,
    sum_of_terms,
    tie,
    written_out,
)
from .marks import GLUE, MAX, MINUS, TIMES, about, bold, chain, over, plain, variable
from .plot import Panel, Plot
from .rules import NO_SILHOUETTES, moves, scaling_rule
from .scene import Scene
from .writer import Writer

_SQUARED = METRICS["squared"]


def evaluation(
    writer: Writer, clustering: Clustering, silhouettes: Silhouettes | None, *, alone: bool
) -> Iterator[Block]:
    k, summary = len(clustering.update.means), writer.display.detail == "summary"
    size = f"{counted(k, 'cluster')} of {counted(len(writer.points), 'point')}"
    yield from opening.title(writer, f"Evaluation of {size}")
    if writer.options.scale:
        yield Sentence(scaling_rule(writer))
    if clustering.update.is_rounded:
        yield Sentence(
            "The sums of squares measure to the means themselves. "
            "Only the assignment measures to the centroids as they are carried on, rounded."
        )
    if alone:
        yield from opening.data(writer)
    if not summary:
        yield Heading("Means")
        yield from means(writer, clustering)
        yield Heading("Squared distances to the means")
        yield from _terms(writer, clustering)
    yield Heading("Sums of squares")
    yield from _sums(writer, clustering)
    yield Heading("One more assignment")
    yield from reassignment(writer, clustering)
    yield Sentence(f"By {writer.metric.title}, {moves(writer, clustering)}.")
    yield Picture(lambda: clusters_scene(writer, clustering, ""))
    yield Heading("Silhouettes")
    if silhouettes:
        yield from _silhouettes(writer, clustering, silhouettes)
    else:
        single = sum(map(bool, clustering.clusters)) == 1
        yield Sentence("A single cluster has no silhouettes." if single else NO_SILHOUETTES)
    yield from writer.closing()


def clusters_scene(writer: Writer, clustering: Clustering, footer: str) -> Scene:
    panel = Panel("Clusters", clustering.update.means, clustering.labels)
    return Plot(writer, clustering.update.means).scene([panel], [footer])


def _terms(writer: Writer, clustering: Clustering) -> Iterator[Block]:
    shown, rows = writer.rows(len(writer.points)), []
    for i in shown:
        point, label = writer.points[i], clustering.labels[i]
        mean, name = clustering.update.means[label], writer.clusters[label]
        working = writer.formula(point, mean, _SQUARED, writer.figures.number)
        term = writer.figures.term(_SQUARED.total(point, mean))
        rows.append([writer.name(i), name, working, term])
    full = table(["Point", "Cluster", "Working", "Term"], rows, "lllr")
    yield full if full.widths()[2] <= 50 else full.without(2)
    yield from writer.left_out(shown, len(writer.points), "point")


def _sums(writer: Writer, clustering: Clustering) -> Iterator[Block]:
    figures, overall = writer.figures, bulk.mean(writer.points)
    parts = list(zip(writer.clusters, clustering.clusters, clustering.update.means))
    for (name, cluster, _), sse in zip(parts, clustering.cluster_sse):
        terms = sum_of_terms(writer, cluster, clustering.labels, clustering.update.means)
        yield Equation(chain(f"SSE of {name}", terms, figures.square(sse)))
    within = sum(clustering.cluster_sse, Fraction(0))
    sums = " + ".join(writer.brief(clustering.cluster_sse, figures.square))
    yield Equation(chain(bold("Within (SSE)"), sums, figures.square(within)))
    yield Equation(chain("Overall mean", writer.place(overall)))
    yield Sentence("Between adds each size times the squared distance from mean to overall mean.")
    for name, _, mean in parts[: writer.few]:
        working = writer.formula(mean, overall, _SQUARED, figures.number)
        yield Equation(chain(f"{name}: {working}", figures.term(_SQUARED.total(mean, overall))))

    def product(part: tuple[str, Sequence[int], Point]) -> str:
        return f"{len(part[1])} {TIMES} {figures.term(_SQUARED.total(part[2], overall))}"

    between = figures.square(clustering.total - within)
    yield Equation(chain(bold("Between"), " + ".join(writer.brief(parts, product)), between))
    yield Sentence("Total adds each point's squared distance to the overall mean.")
    terms = sum_of_terms(writer, range(len(writer.points)), [0] * len(writer.points), [overall])
    yield Equation(chain(bold("Total"), terms, figures.square(clustering.total)))
    both = f"{figures.square(within)} + {between}"
    yield Equation(chain("Within + Between", both, figures.square(clustering.total)))


def _silhouettes(writer: Writer, clustering: Clustering, found: Silhouettes) -> Iterator[Block]:
    figures, values, clusters = writer.figures, found.values, clustering.clusters
    if writer.display.detail != "summary":
        yield Sentence(
            f"For each point, a is its mean {writer.metric.title} to the others in its cluster, "
            "and b is that to the points of the next nearest cluster. "
            "A point alone in its cluster has silhouette 0."
        )
        s, a, b = map(variable, "sab")
        yield Equation(chain(s, over(f"{b} {MINUS} {a}", f"{MAX}({a},{GLUE}{b})")))
        shown, rows = writer.rows(len(values)), []
        for i in shown:
            own, other, within = clustering.labels[i], found.neighbours[i], found.a[i]
            a, b = "-" if within is None else figures.measured(within), figures.measured(found.b[i])
            names = writer.clusters[own], writer.clusters[other]
            rows.append([writer.name(i), *names, a, b, figures.ratio(values[i])])
            if writer.display.detail == "full":
                yield from _mean_distances(writer, i, "a", clusters[own], a)
                yield from _mean_distances(writer, i, "b", clusters[other], b)
        yield table(["Point", "Cluster", "Next nearest", "a", "b", "s"], rows, "lllrrr")
        yield from writer.left_out(shown, len(values), "point")
    for name, cluster in zip(writer.clusters, clusters):
        if cluster:
            mean = sum(values[i] for i in cluster) / len(cluster)
            yield Equation(chain(f"Mean in {name}", figures.ratio(mean)))
    yield Equation(chain(bold("Mean silhouette"), figures.ratio(found.mean)))


def _mean_distances(
    writer: Writer, i: int, letter: str, cluster: Sequence[int], result: str
) -> Iterator[Block]:
    def measure(other: int) -> str:
        return writer.figures.number(writer.metric.value(writer.points[i], writer.points[other]))

    if others := [other for other in cluster if other != i]:
        mean = over(" + ".join(writer.brief(others, measure)), str(len(others)))
        yield Equation(chain(f"{letter}({writer.name(i)})", mean, result))


def prediction(
    writer: Writer, record: RunRecord, new: Problem, labels: Labels, ties: Sequence[int]
) -> Iterator[Block]:
    n, centroids, names = len(new.points), record.last.update.carried, new.data.names
    yield from opening.title(writer, "The cluster of a new point" if n == 1 else "New points")
    which = final(record.last.update)
    yield Sentence(f"A new point joins the nearest {which} centroid, and no centroid moves.")
    yield Heading("Distances")
    rows, tied = [], set(ties)
    for i in writer.rows(n, ties):
        rows.append(Entry(plain(names[i]), new.points[i], labels[i], "tie" if i in tied else ""))
        if new.scales:
            own = writer.place(new.data.rows[i], writer.data_figures.given)
            scaled = about(writer.place(new.points[i], writer.figures.given))
            yield Equation([*chain(plain(names[i]), own), "scales to", scaled])
    yield from measuring(writer, centroids, writer.figures.number)
    if writer.display.detail == "full" or (n == 1 and writer.display.detail == "tables"):
        yield from written_out(writer, rows, centroids, writer.figures.number)
    yield from distance_table(writer, rows, centroids, n)
    if ties:
        yield tie(writer, ", ".join(writer.brief(ties, lambda i: plain(names[i]))), len(ties))
    joins = writer.brief(
        range(n), lambda i: f"{plain(names[i])} joins {writer.clusters[labels[i]]}"
    )
    yield Sentence(f"{bold('Answer:')} {', '.join(joins)}.")
    yield Picture(lambda: prediction_scene(writer, record, new, ""))
    yield from writer.closing()


def prediction_scene(writer: Writer, record: RunRecord, new: Problem, footer: str) -> Scene:
    centroids = record.last.update.carried
    shown = {plain(new.data.names[i]): new.points[i] for i in writer.rows(len(new.points))}
    panel = Panel("New points", centroids, record.last.labels, divided=True, visitors=shown)
    return Plot(writer, [*centroids, *shown.values()]).scene([panel], [footer])
