"""One iteration in a report: assign, update, check."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ..exact.metrics import EUCLIDEAN
from ..messages.phrases import counted
from ..running.record import Clustering, RunRecord, members
from ..steps import Labels, Point, converged
from ..tracer import IterationRecord, Update
from .blocks import Block, Equation, Heading, Sentence, table
from .figures import bracketed
from .limits import left_out
from .markup import GLUE, MINUS, about, bold, chain, over, variable, width
from .pictures.plot import Plot, iteration_panel
from .rules import TIE_RULES, beyond_tol
from .writer import Write, Writer, formula


@dataclass(frozen=True)
class Entry:
    """One point in a table of distances."""

    name: str
    point: Point
    label: int
    note: str = ""


def iteration(plot: Plot, record: RunRecord, this: IterationRecord) -> Iterator[Block]:
    writer, panel = plot.writer, iteration_panel(this)
    yield Heading(panel.title)
    yield Heading("Assign each point to its nearest centroid", 3)
    yield from _assignment(writer, this, record.ties(this), panel.moved)
    yield plot.picture(replace(panel, title=f"{panel.title}: assign", targets=()))
    yield Heading("Move each centroid to the mean of its points", 3)
    total = f"{variable('p', 1)} + ... + {variable('p', 'n')}"
    yield Equation(chain(variable(writer.letter), over(total, variable("n"))))
    yield from means(writer, Clustering(writer.problem, this.labels, this.update))
    yield from _sse(writer, record, this)
    yield from stop_check(writer, this)
    if this.update.carried != list(this.centroids):
        after = replace(panel, title=f"{panel.title}: update", divided=False, ringed=False)
        yield plot.picture(after, on_paper=False)


def slide(plot: Plot, this: IterationRecord) -> Iterator[Block]:
    """One iteration in brief: its picture beside its clusters and means."""
    writer, panel = plot.writer, iteration_panel(this)
    yield Heading(panel.title)
    clusters = members(this.labels, len(this.centroids))
    for j in (shown := writer.lists.choose(len(clusters))):
        name, place = bold(f"{writer.clusters[j]}:"), writer.place(this.update.means[j])
        points = writer.names(clusters[j]) or "empty"
        mean = GLUE.join(chain("mean" if clusters[j] else "centroid", place))
        yield Equation([f"{name} {points};", mean])
    yield from left_out(shown, len(clusters), "cluster")
    yield from stop_check(writer, this)
    yield replace(plot.picture(panel), beside_text=True)


def _assignment(
    writer: Writer, this: IterationRecord, ties: Sequence[int], moved: Sequence[int]
) -> Iterator[Block]:
    options = writer.options
    given = options.carry is not None or (this.number == 1 and not options.partition)
    write = writer.figures.given if given else writer.figures.number
    yield from measuring(writer, this.centroids, write)
    rows, tied = [], set(ties)
    for i in writer.rows.choose(len(writer.points), ties, moved):
        notes = ["tie"] if i in tied else []
        if this.before and this.before[i] != this.labels[i]:
            notes.append(f"moved from {writer.clusters[this.before[i]]}")
        rows.append(Entry(writer.name(i), writer.points[i], this.labels[i], ", ".join(notes)))
    if writer.display.detail == "full":
        yield from written_out(writer, rows, this.centroids, write)
    yield from distance_table(writer, rows, this.centroids, len(writer.points))
    if ties:
        yield tie(writer, writer.called(ties), len(ties))


def measuring(writer: Writer, centroids: Sequence[Point], write: Write) -> Iterator[Block]:
    """The formula for a distance, and the centroids that go into it."""
    size = len(writer.columns)
    indexes = range(1, size + 1) if size > 1 else [0]
    terms = [f"{variable('x', j)} {MINUS} {variable(writer.letter, j)}" for j in indexes]
    if size > 3:
        terms = [terms[0], "...", terms[-1]]
    yield Equation(chain(variable("d"), formula(terms, writer.shown_metric)))
    shown = writer.across.choose(len(centroids))
    yield places(writer, ((writer.clusters[j], centroids[j]) for j in shown), write)


def places(
    writer: Writer, named: Iterable[tuple[str, Point]], write: Write | None = None
) -> Equation:
    """Names with their coordinates, as in C1 = (1, 2), C2 = (5, 4)."""
    *others, last = (" ".join(chain(name, writer.place(place, write))) for name, place in named)
    return Equation([*(f"{place}," for place in others), last])


def written_out(
    writer: Writer, rows: Sequence[Entry], centroids: Sequence[Point], write: Write
) -> Iterator[Block]:
    """Each distance from its formula to its value."""
    for row in rows:
        across = writer.across.choose(len(centroids), [row.label])
        for j, value in zip(across, writer.distances(row.point, [centroids[j] for j in across])):
            stages = writer.working(row.point, centroids[j], write)
            *parts, last, result = chain(f"d({row.name}, {writer.clusters[j]})", *stages, value)
            yield Equation([*parts, f"{last} {result}"])  # The value never breaks off alone.


def distance_table(
    writer: Writer, rows: Sequence[Entry], centroids: Sequence[Point], count: int
) -> Iterator[Block]:
    """The distances of some of count points, with the one that decides in bold."""
    across = writer.lists.choose(len(centroids))
    cut = len(across) < len(centroids)
    head = [f"to {writer.clusters[j]}" for j in across] + (["to its own"] if cut else [])
    lines = []
    for row in rows:
        labels = [*across, row.label] if cut else across
        cells = writer.distances(row.point, [centroids[j] for j in labels])
        cells = [bold(cell) if j == row.label else cell for j, cell in zip(labels, cells)]
        place = writer.place(row.point, writer.figures.given)
        lines.append([row.name, place, *cells, writer.clusters[row.label], row.note])
    align = f"ll{'r' * len(head)}ll"
    full = table(["Point", "Coordinates", *head, "Cluster", "Note"], lines, align)
    if not any(row.note for row in rows):
        full = full.without(len(align) - 1)
    # The coordinates are a convenience, given up where they would crowd out the distances.
    sizes = full.widths()
    yield full if sizes[1] <= 30 and sum(sizes) + 2 * len(sizes) <= 78 else full.without(1)
    yield from left_out(rows, count, "point")
    yield from left_out(across, len(centroids), "centroid")


def tie(writer: Writer, names: str, count: int) -> Sentence:
    verb, each = ("is", "") if count == 1 else ("are", "each ")
    return Sentence(
        f"{bold('Tie:')} {names} {verb} equally near to more than one centroid, "
        f"and {each}{TIE_RULES[writer.options.ties]}."
    )


def means(writer: Writer, clustering: Clustering) -> Iterator[Block]:
    """Each cluster's members, and its mean as sums over a count."""
    k = len(writer.clusters)
    shown = writer.lists.choose(k, clustering.update.empty)
    for j in shown:
        yield from mean(writer, clustering, j)
    yield from left_out(shown, k, "cluster")


def mean(writer: Writer, clustering: Clustering, j: int) -> Iterator[Block]:
    name = bold(f"{writer.clusters[j]}:")
    cluster, update = clustering.clusters[j], clustering.update
    if not cluster:
        yield Equation([f"{name} empty (0 points), so {_refill(writer, update, j)}"])
        return
    yield Equation([f"{name} {writer.names(cluster)}", f"({counted(len(cluster), 'point')})"])
    yield from _sums(writer, writer.clusters[j], cluster, update.means[j])
    if update.carried[j] != update.means[j]:
        carried = writer.place(update.carried[j], writer.figures.given)
        yield Equation([f"carried on as {carried}"], 1)


def _sums(writer: Writer, name: str, cluster: Sequence[int], mean: Point) -> Iterator[Block]:
    sums = [writer.average(cluster, c) for c in writer.across.choose(len(mean))]
    if len(mean) == 1 or (len(mean) <= 3 and sum(map(width, sums)) <= 64):
        yield Equation(chain(bracketed(sums), writer.place(mean)), 1)
        return
    for column, total, value in zip(writer.columns, sums, mean):
        yield Equation(chain(f"{column}: {total}", writer.figures.number(value)), 1)
    yield Equation(chain(name, writer.place(mean)), 1)


def _refill(writer: Writer, update: Update, j: int) -> str:
    place = writer.place(update.means[j], writer.figures.given)
    if update.refills:
        rank = update.empty.index(j)
        which = "the point next farthest" if rank else "the point farthest"
        target = f"{writer.called([update.refills[rank]])}, {which} from its cluster's mean"
        return f"its centroid moves to {place}: {target}"
    if writer.options.empty == "keep":
        return f"it keeps its centroid, {place}"
    return f"its centroid is set to {place}"


def _sse(writer: Writer, record: RunRecord, this: IterationRecord) -> Iterator[Block]:
    before, after = map(writer.figures.square, (record.sse_before(this), record.sse(this)))
    if writer.display.detail == "full":
        everyone = range(len(writer.points))
        terms = sum_of_terms(writer, everyone, this.labels, this.centroids)
        yield Equation(chain("SSE after assigning", terms, before))
        terms = sum_of_terms(writer, everyone, this.labels, this.update.means)
        yield Equation(chain("SSE after moving", terms, after))
    yield Sentence(f"{bold('SSE:')} {about(before)} after assigning, {about(after)} after moving.")


def sum_of_terms(
    writer: Writer, points: Sequence[int], labels: Labels, centroids: Sequence[Point]
) -> str:
    """The squared distances of some points to their own centroids, as a sum."""

    def term(i: int) -> str:
        return writer.square(writer.points[i], centroids[labels[i]])

    return " + ".join(writer.brief(points, term)) or "0"


def stop_check(writer: Writer, this: IterationRecord) -> Iterator[Sentence]:
    moved = this.moved
    are_cut = len(moved) > writer.rows.kept and writer.is_big
    count = f" ({counted(len(moved), 'point')})" if are_cut else ""
    if this.before is None:
        finding = "there is no earlier assignment to compare with"
    else:
        finding = f"{writer.called(moved) or 'no point'} changed cluster{count}"
    if writer.options.stop == "centroids":
        if moved:
            yield Sentence(f"{writer.called(moved, 'The')} changed cluster{count}.")
        finding = _centroid_moves(writer, this)
    if this.update.moves_empty(this.centroids):
        finding += "; an empty cluster's centroid moved"
    if this.stops:
        ending = "so stop"
    elif this.number == writer.options.max_iter:
        ending = "but this is the last iteration allowed, so stop"
    else:
        ending = "so go on"
    yield Sentence(f"{bold('Check:')} {finding}, {ending}.")


def _centroid_moves(writer: Writer, this: IterationRecord) -> str:
    """How far the centroids moved, for the rule that watches them."""
    old, new, tol = this.centroids, this.update.carried, writer.options.tol or Fraction(0)
    moving = [j for j in range(len(old)) if old[j] != new[j]]
    if not moving:
        return "no centroid moved"

    def move(j: int) -> str:
        # It needs enough decimals to tell it from tol, and from no move at all.
        length, *_ = writer.figures.apart([EUCLIDEAN.value(old[j], new[j]), tol, Fraction(0)])
        return f"{writer.clusters[j]} moved by {about(length)}"

    text = ", ".join(writer.brief(moving, move, writer.across))
    if not tol:
        return text
    how_many = "no" if converged(old, new, writer.metric.up_to(tol)) else "a"
    return f"{text}; {how_many} centroid moved{beyond_tol(writer)}"


def reassignment(writer: Writer, clustering: Clustering) -> Iterator[Block]:
    """The table of one more assignment, to the final centroids."""
    labels, new, rows = clustering.labels, clustering.next_labels, []
    for i in writer.rows.choose(len(labels), clustering.moved):
        note = "" if new[i] == labels[i] else f"would move from {writer.clusters[labels[i]]}"
        rows.append(Entry(writer.name(i), writer.points[i], new[i], note))
    if writer.display.detail != "summary":
        yield from distance_table(writer, rows, clustering.update.carried, len(labels))


def final(update: Update) -> str:
    """What to call the centroids that the run would go on from."""
    return "carried" if update.is_rounded else "final"
