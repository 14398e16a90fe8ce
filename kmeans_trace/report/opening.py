"""The head of a report: the rules in force, the data, any scaling, and the start."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ..errors import counted
from ..points import Points
from ..record import between
from .blocks import (
    GLUE,
    MINUS,
    PAD,
    Block,
    Equation,
    Heading,
    Sentence,
    Table,
    about,
    chain,
    over,
    plain,
    table,
)
from .figures import Figures
from .working import Working

METRIC_NAMES = {
    "euclidean": "Euclidean distance",
    "squared": "squared Euclidean distance",
    "manhattan": "Manhattan distance",
}
TIE_RULES = {
    "first": "goes to the first of the nearest centroids",
    "last": "goes to the last of the nearest centroids",
    "stay": "stays in its cluster if that is among the nearest, or else goes to the first",
}
_EMPTY_RULES = {
    "keep": "An empty cluster keeps its centroid.",
    "zero": "An empty cluster's centroid is set to zero.",
    "farthest": "An empty cluster's centroid moves to the point farthest from its cluster's mean.",
}
_ROUNDINGS = {
    "half-up": "rounded to {}",
    "half-even": "rounded to {} (halves to even)",
    "down": "cut off after {}",
}
_METHODS = {
    "first": "The starts are the first distinct points.",
    "random": "The starts are distinct points drawn at random, with seed {seed}.",
    "farthest": "The first point is a start; each next one is the farthest from those so far.",
    "k-means++": "The starts are chosen by k-means++, with seed {seed}. The first is a point drawn "
    "at random. Each next one is drawn with probability in proportion to its squared distance from "
    "the nearest start so far.",
}


def head(w: Working, scenario: str) -> Iterator[Block]:
    """The title and the rules. A worksheet states the default rules too."""
    options, display = w.options, w.display
    size = f"k-means on {counted(len(w.points), 'point')}, k{GLUE}={GLUE}{len(w.clusters)}"
    yield Heading(plain(str(display.title)) if display.title else size, 1)
    if display.title:
        yield Sentence(f"{size}.")
    if scenario:
        yield Sentence(scenario)
    stop = "no point changes cluster" if options.stop == "assignments" else "no centroid moves"
    metric = METRIC_NAMES[options.metric]
    limit = f", or after {counted(options.max_iter, 'iteration')}" if w.own_limit else ""
    rules = [f"{metric[0].upper()}{metric[1:]}. Stop when {stop}{w.beyond_tol}{limit}."]
    if options.ties != "first" or display.blank:
        rules.append(f"In a tie, a point {TIE_RULES[options.ties]}.")
    if options.empty != "keep" or display.blank:
        rules.append(_EMPTY_RULES[options.empty])
    if options.carry is not None:
        how = _ROUNDINGS[options.carry_rounding].format(counted(options.carry, "decimal"))
        rules.append(f"Each mean is {how} before it is used again.")
    if options.scale:
        rules.append(
            f"Columns are scaled by {'min-max' if options.scale == 'minmax' else 'z-score'}."
        )
    if display.rounding != "half-up":
        how = _ROUNDINGS[display.rounding].format(counted(w.figures.places, "decimal"))
        rules.append(f"Figures are shown {how}.")
    yield Sentence(" ".join(rules))
    if options.metric == "manhattan":
        yield Sentence(
            "Centroids are still means, which need not lower the total Manhattan distance."
        )


def data(w: Working) -> Iterator[Block]:
    """The points, and the scaled points."""
    record = w.record
    yield Heading("Data")
    yield from (Sentence(plain(note)) for note in record.data.notes)
    yield from _points(w, record.data, w.data_figures)
    if not record.scales:
        return
    yield Heading("Scaling")
    if w.options.scale == "minmax":
        yield Sentence(
            f"Each value v becomes (v {MINUS} min) / (max {MINUS} min), column by column."
        )
    else:
        yield Sentence(
            f"Each value v becomes (v {MINUS} mean) / sd, with its column's population sd."
        )
    if w.display.blank:
        yield blank(w, [plain(name) for name in w.points.column_names[: w.few]])
        return
    write = w.data_figures.given if w.options.scale == "minmax" else w.data_figures.number
    for j in w.rows(len(record.scales), most=w.few):
        name, (offset, width) = plain(w.points.column_names[j]), record.scales[j]
        if width:
            top = f"v {MINUS} {write(offset)}" if offset >= 0 else f"v + {write(-offset)}"
            yield Equation([f"In {name}, v becomes {about(over(top, write(width)))}"])
        else:
            yield Equation([f"{name} is constant, so it scales to 0"])
    yield from _points(w, w.points, w.figures)
    yield Sentence("The iterations and the SSE are in these scaled units.")


def _points(w: Working, points: Points, figures: Figures) -> Iterator[Block]:
    shown, across = w.rows(len(points)), w.rows(len(points.columns), most=w.few)
    columns = [points.columns[j] for j in across]
    rows = [
        [w.name(i), *(figures.given(Fraction(c.whole[i], c.unit)) for c in columns)] for i in shown
    ]
    yield table(["Point", *(plain(c.name) for c in columns)], rows, "l" + "r" * len(columns))
    yield from w.left_out(shown, len(points), "point")
    yield from w.left_out(across, len(points.columns), "column")


def blank(w: Working, columns: Sequence[str]) -> Table:
    """A table to fill in, with a row for each point."""
    rows = [[w.name(i), *[PAD * 9] * len(columns)] for i in w.rows(len(w.points))]
    return Table(["Point", *columns], rows, "l" + "r" * len(columns))


def starts(w: Working) -> Iterator[Block]:
    """The starting centroids, and how they were chosen."""
    record, method = w.record, w.options.init
    shown = w.rows(len(w.clusters))
    if isinstance(method, str) and not w.display.blank:
        yield Sentence(_METHODS[method].format(seed=w.options.seed))
    for j in shown:
        start, name = record.starts[j], w.clusters[j]
        if start.total and method == "k-means++" and not w.display.blank and j < w.few:
            yield from _draw(w, j)
        own = start.given if start.point is None else record.data.at(start.point).exact()
        place = w.place(own, w.data_figures.given)
        if start.point is None:
            parts = chain(name, place)
        else:
            parts = [*chain(name, w.name(start.point)), place if len(own) > 1 else f"({place})"]
        if record.scales and not w.display.blank:
            parts += ["scales to", w.place(start.centroid.exact(), w.figures.given)]
        yield Equation(parts)
    yield from w.left_out(shown, len(w.clusters), "start")
    if method == "k-means++" and not w.display.blank:
        yield from w.left_out(w.rows(len(w.clusters), most=w.few), len(w.clusters), "draw")


def _draw(w: Working, j: int) -> Iterator[Block]:
    """The k-means++ table for start j."""
    *earlier, start = w.record.starts[: j + 1]
    metric, rows = w.options.metric, []
    shown = w.rows(len(w.points), [start.point or 0])
    for i in shown:
        least = min(between(w.points, w.points.at(i), s.centroid, metric) for s in earlier)
        weight = least**2 if metric == "manhattan" else least
        chance = w.figures.number(weight / start.total, w.display.decimals or 3)
        rows.append(
            [w.name(i), w.figures.square(weight), chance, w.clusters[j] * (i == start.point)]
        )
    total = about(w.figures.square(start.total))
    yield Sentence(f"For {w.clusters[j]}, divide each squared distance by their sum, {total}:")
    yield table(["Point", "Squared distance", "Probability", "Picked"], rows, "lrrl")
    yield from w.left_out(shown, len(w.points), "point")
