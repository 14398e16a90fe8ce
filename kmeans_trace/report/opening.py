"""The opening of a report: the title, the data, any scaling, and the starts."""

from collections.abc import Iterator, Sequence

from ..messages.phrases import counted
from ..steps import Point
from .blocks import Block, Equation, Heading, Sentence, Table, table
from .figures import Figures
from .limits import left_out
from .markup import EQUALS, GLUE, MINUS, about, over, plain, variable
from .rules import rules
from .writer import Writer

_V = variable("v")
_SCALINGS = {
    "minmax": f"(v {MINUS} min) / (max {MINUS} min), column by column",
    "zscore": f"(v {MINUS} mean) / sd, with its column's population sd",
    "zscore-sample": f"(v {MINUS} mean) / sd, with its column's sample sd, over n {MINUS} 1",
}


def title(writer: Writer, usual: str) -> Iterator[Block]:
    """The user's title, with the usual one below it; or just the usual one."""
    if writer.display.title:
        yield Heading(plain(writer.display.title), 1)
        yield Sentence(f"{usual}.")
    else:
        yield Heading(usual, 1)


def size(writer: Writer) -> str:
    k = f"{variable('k')}{GLUE}{EQUALS}{GLUE}{len(writer.clusters)}"
    return f"k-means on {counted(len(writer.points), 'point')}, {k}"


def head(writer: Writer, scenario: str) -> Iterator[Block]:
    """The title of a run, and its rules."""
    yield from title(writer, size(writer))
    if scenario:
        yield Sentence(scenario)
    yield Sentence(rules(writer))
    if not writer.display.blank:
        yield Sentence(f"{_notation(writer)} {rounding_note(writer)}")
    if writer.metric.power != 2:
        total = f"the total {writer.metric.title}"
        yield Sentence(f"Centroids are still means, which need not lower {total}.")


def _notation(writer: Writer) -> str:
    sse = "SSE is the sum of squared Euclidean distances from points to their centroids."
    if writer.display.detail == "summary":
        return sse
    d, x, c, n = map(variable, ["d", "x", writer.letter, "n"])
    return (
        f"In the formulas, {d} is the distance from a point {x} to a centroid {c}, and "
        f"{variable('p', 1)} to {variable('p', 'n')} are the {n} points of a cluster. {sse}"
    )


def rounding_note(writer: Writer) -> str:
    which = "Figures" if writer.options.carry is None else "But for the carried means, figures"
    return f"{which} are rounded only for display, so a sum may seem off in its last digit."


def data(writer: Writer) -> Iterator[Block]:
    """The points, and the scaled points."""
    notes = [Sentence(plain(note)) for note in writer.data.notes]
    if writer.display.detail == "summary":
        yield from notes
        return
    yield Heading("Data")
    yield from notes
    yield from _points(writer, writer.data.rows, writer.data_figures)
    if writer.options.scale:
        yield Heading("Scaling")
        yield scaling_formula(writer)
        yield from _scaling(writer)


def scaling_formula(writer: Writer) -> Sentence:
    return Sentence(f"Each value v becomes {_SCALINGS[str(writer.options.scale)]}.")


def _scaling(writer: Writer) -> Iterator[Block]:
    figures = writer.data_figures
    write = figures.given if writer.options.scale == "minmax" else figures.number
    for j in writer.across.choose(len(writer.columns)):
        name, scale = writer.columns[j], writer.problem.scales[j]
        if scale.width:
            width = figures.noisy(scale.width) if scale.inexact else write(scale.width)
            top = f"{_V} {MINUS if scale.offset >= 0 else '+'} {write(abs(scale.offset))}"
            yield Equation([f"In {name}, v becomes {about(over(top, width))}"])
        else:
            yield Equation([f"{name} is constant, so it scales to 0"])
    yield from _points(writer, writer.points, writer.figures)
    yield Sentence("From here on, the working is in these scaled units.")


def _points(writer: Writer, points: Sequence[Point], figures: Figures) -> Iterator[Block]:
    shown = points_table(writer, points, figures)
    yield shown
    yield from left_out(shown.rows, len(points), "point")
    yield from left_out(shown.head[1:], len(writer.columns), "column")


def points_table(writer: Writer, points: Sequence[Point], figures: Figures) -> Table:
    across = len(writer.across.choose(len(writer.columns)))
    rows = [
        [writer.name(i), *map(figures.given, points[i][:across])]
        for i in writer.rows.choose(len(points))
    ]
    return table(["Point", *writer.columns[:across]], rows, "l" + "r" * across)
