"""The opening of a report: the title, the data, any scaling, and the starts."""

from collections.abc import Iterator, Sequence

from ..errors import counted
from ..record import Start
from ..steps import Point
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
from .rules import rules
from .writer import Writer

_METHODS = {
    "first": "The starts are the first distinct points.",
    "random": "The starts are distinct points drawn at random, with seed {seed}.",
    "farthest": "The first point is a start; each next one is the farthest from those so far.",
    "k-means++": "The starts are chosen by k-means++, with seed {seed}. The first is a point drawn "
    "at random. Each next one is drawn with probability in proportion to its squared distance from "
    "the nearest start so far.",
}
_SCALINGS = {
    "minmax": f"(v {MINUS} min) / (max {MINUS} min), column by column",
    "zscore": f"(v {MINUS} mean) / sd, with its column's population sd",
}


def title(writer: Writer, usual: str) -> Iterator[Block]:
    """The user's title, with the usual one below it; or just the usual one."""
    if writer.display.title:
        yield Heading(plain(str(writer.display.title)), 1)
        yield Sentence(f"{usual}.")
    else:
        yield Heading(usual, 1)


def head(writer: Writer, scenario: str) -> Iterator[Block]:
    """The title of a run, and its rules."""
    size = counted(len(writer.points), "point")
    yield from title(writer, f"k-means on {size}, k{GLUE}={GLUE}{len(writer.clusters)}")
    if scenario:
        yield Sentence(scenario)
    yield Sentence(rules(writer))
    if writer.metric.power != 2:
        total = f"the total {writer.metric.title}"
        yield Sentence(f"Centroids are still means, which need not lower {total}.")


def data(writer: Writer) -> Iterator[Block]:
    """The points, and the scaled points."""
    yield Heading("Data")
    yield from (Sentence(plain(note)) for note in writer.data.notes)
    yield from _points(writer, writer.data.rows, writer.data_figures)
    if writer.options.scale:
        yield Heading("Scaling")
        yield Sentence(f"Each value v becomes {_SCALINGS[writer.options.scale]}.")
        if writer.display.blank:
            yield blank(writer, writer.columns[: writer.few])
        else:
            yield from _scaling(writer)


def _scaling(writer: Writer) -> Iterator[Block]:
    figures = writer.data_figures
    write = figures.given if writer.options.scale == "minmax" else figures.number
    for j in writer.rows(len(writer.columns), most=writer.few):
        name, scale = writer.columns[j], writer.problem.scales[j]
        if scale.width:
            top = f"v {MINUS if scale.offset >= 0 else '+'} {write(abs(scale.offset))}"
            yield Equation([f"In {name}, v becomes {about(over(top, write(scale.width)))}"])
        else:
            yield Equation([f"{name} is constant, so it scales to 0"])
    yield from _points(writer, writer.points, writer.figures)
    yield Sentence("The iterations and the SSE are in these scaled units.")


def _points(writer: Writer, points: Sequence[Point], figures: Figures) -> Iterator[Block]:
    shown, across = writer.rows(len(points)), writer.rows(len(writer.columns), most=writer.few)
    rows = [[writer.name(i), *map(figures.given, points[i][: len(across)])] for i in shown]
    yield table(["Point", *writer.columns[: len(across)]], rows, "l" + "r" * len(across))
    yield from writer.left_out(shown, len(points), "point")
    yield from writer.left_out(across, len(writer.columns), "column")


def blank(writer: Writer, columns: Sequence[str]) -> Table:
    """A table to fill in, with a row for each point."""
    rows = [[writer.name(i), *[PAD * 9] * len(columns)] for i in range(len(writer.points))]
    return Table(["Point", *columns], rows, "l" + "r" * len(columns))


def starts(writer: Writer, chosen: Sequence[Start]) -> Iterator[Block]:
    """The starting centroids, and how they were chosen."""
    method = None if writer.display.blank else writer.options.init
    if isinstance(method, str):
        yield Sentence(_METHODS[method].format(seed=writer.options.seed))
    shown = writer.rows(len(chosen))
    for j in shown:
        if method == "k-means++" and 0 < j < writer.few:
            yield from _draw(writer, chosen[:j], chosen[j])
        yield _start(writer, writer.clusters[j], chosen[j])
    yield from writer.left_out(shown, len(chosen), "start")
    if method == "k-means++":
        yield from writer.left_out(chosen[: writer.few], len(chosen), "draw")


def _start(writer: Writer, name: str, start: Start) -> Equation:
    own = start.given if start.point is None else writer.data.rows[start.point]
    place = writer.place(own, writer.data_figures.given)
    if start.point is None:
        parts = chain(name, place)
    else:
        parts = [*chain(name, writer.name(start.point)), place if len(own) > 1 else f"({place})"]
    if writer.problem.scales and not writer.display.blank:
        parts += ["scales to", writer.place(start.centroid, writer.figures.given)]
    return Equation(parts)


def _draw(writer: Writer, earlier: Sequence[Start], start: Start) -> Iterator[Block]:
    """The k-means++ table for one start."""
    assert start.point is not None and start.chance
    metric, figures, name = writer.metric, writer.figures, writer.clusters[len(earlier)]
    shown = writer.rows(len(writer.points), [start.point])
    least = {i: min(metric.total(writer.points[i], s.centroid) for s in earlier) for i in shown}
    squares = {i: total ** (2 // metric.power) for i, total in least.items()}
    total = squares[start.point] / start.chance
    rows = []
    for i, square in squares.items():
        chance = figures.number(square / total, writer.display.decimals or 3)
        picked = name if i == start.point else ""
        rows.append([writer.name(i), figures.square(square), chance, picked])
    their_sum = about(figures.square(total))
    yield Sentence(f"For {name}, divide each squared distance by their sum, {their_sum}:")
    yield table(["Point", "Squared distance", "Probability", "Picked"], rows, "lrrl")
    yield from writer.left_out(shown, len(writer.points), "point")
