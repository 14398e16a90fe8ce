"""The working of the sums of squares: within the clusters, between them, and in total."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from .. import bulk
from ..exact.metrics import SQUARED
from ..report.blocks import Block, Equation, Sentence, table
from ..report.iteration import sum_of_terms
from ..report.limits import left_out
from ..report.markup import TIMES, about, bold, chain
from ..report.writer import Writer
from ..running.record import Clustering
from ..steps import Point


def terms_table(writer: Writer, clustering: Clustering) -> Iterator[Block]:
    shown, rows = writer.rows.choose(len(writer.points)), []
    for i in shown:
        point, label = writer.points[i], clustering.labels[i]
        mean, name = clustering.update.means[label], writer.clusters[label]
        working = writer.formula(point, mean, SQUARED, writer.figures.number)
        term = writer.square(point, mean)
        rows.append([writer.name(i), name, working, term])
    full = table(["Point", "Cluster", "Working", "Term"], rows, "lllr")
    yield full if full.widths()[2] <= 50 else full.without(2)
    yield from left_out(shown, len(writer.points), "point")


def sums_of_squares(writer: Writer, clustering: Clustering) -> Iterator[Block]:
    figures, overall = writer.figures, bulk.mean(writer.points)
    parts = list(zip(writer.clusters, clustering.clusters, clustering.update.means))
    for (name, cluster, _), sse in zip(parts, clustering.cluster_sse):
        terms = sum_of_terms(writer, cluster, clustering.labels, clustering.update.means)
        yield Equation(chain(f"SSE of {name}", terms, figures.square(sse)))
    within = sum(clustering.cluster_sse, Fraction(0))
    sums = " + ".join(writer.brief(clustering.cluster_sse, figures.square_addend))
    yield Equation(chain(bold("Within (SSE)"), sums, figures.square(within)))
    yield Equation(chain("Overall mean", writer.place(overall)))
    yield Sentence("Between adds each size times the squared distance from mean to overall mean.")
    for name, _, mean in parts[: writer.across.whole]:
        working = writer.formula(mean, overall, SQUARED, figures.number)
        yield Equation(chain(f"{name}: {working}", writer.square(mean, overall)))

    def product(part: tuple[str, Sequence[int], Point]) -> str:
        return f"{len(part[1])} {TIMES} {writer.square(part[2], overall)}"

    between = figures.square(clustering.total - within)
    yield Equation(chain(bold("Between"), " + ".join(writer.brief(parts, product)), between))
    yield Sentence("Total adds each point's squared distance to the overall mean.")
    terms = sum_of_terms(writer, range(len(writer.points)), [0] * len(writer.points), [overall])
    yield Equation(chain(bold("Total"), terms, figures.square(clustering.total)))
    both = " + ".join(map(figures.square_addend, (within, clustering.total - within)))
    yield Equation(chain("Within + Between", both, figures.square(clustering.total)))

    if clustering.total:
        share = figures.in_decimals(100 * (1 - within / clustering.total), 1)
        yield Sentence(f"Between is {about(share)}% of the total.")
