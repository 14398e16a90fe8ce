"""The table and the chart for choosing k."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from ..messages.phrases import counted
from ..options import DRAWN
from ..questions.silhouettes import NO_SILHOUETTES
from ..report import opening
from ..report.blocks import Beside, Block, Heading, Picture, Sentence, table
from ..report.markup import plain
from ..report.pictures.axes import HEIGHT, LEFT, TOP, WIDTH, Axis, frame, laid_out
from ..report.pictures.scene import COLOURS, Item, Line, Scene, Symbols, Text
from ..report.rules import rules
from ..report.writer import Writer


@dataclass(frozen=True)
class Outcome:
    k: int
    sse: Fraction
    silhouette: float | None
    proved: bool


def comparison(writer: Writer, rows: Sequence[Outcome]) -> Iterator[Block]:
    options, figures = writer.options, writer.figures
    yield from opening.title(writer, f"Choosing k for {counted(len(writer.points), 'point')}")
    yield Sentence(rules(writer))
    yield from (Sentence(plain(note)) for note in writer.data.notes)
    yield Heading("SSE and silhouette by k")
    lines = []
    for row in rows:
        mean = "-" if row.silhouette is None else figures.ratio(row.silhouette)
        lines.append([str(row.k), figures.square(row.sse), mean, "yes" if row.proved else "no"])
    full = table(["k", "SSE", "Mean silhouette", "Proved least"], lines, "rrrl")
    if has_proofs := any(row.proved and row.k > 1 for row in rows):
        yield full
        yield Sentence(
            "Proved least means that an exact search rules out any lower SSE for that k."
        )
    else:
        yield full.without(3)
    if not all(row.proved for row in rows):
        seed = f" from seed {options.seed}" if options.init in DRAWN else ""
        which = "Each other row" if has_proofs else "Each row"
        yield Sentence(
            f"{which} has the least SSE of {counted(options.n_init, 'start')} "
            f"({options.init}{seed}), and of starts made by adding a far point to the means "
            "for the k before."
        )
    known = [row for row in rows if row.silhouette is not None]
    if len(known) > 1:
        highest = max(known, key=lambda row: row.silhouette or 0)
        yield Sentence(f"The mean silhouette is highest at k = {highest.k}.")
    elif not known and rows[-1].k > 1:
        yield Sentence(NO_SILHOUETTES)
    yield Sentence("The elbow is the k after which the SSE falls only slowly. Judge it by eye.")
    yield Beside([Picture(partial(_scene, [panel], [])) for panel in _panels(rows)])


def chart(rows: Sequence[Outcome], captions: Sequence[str]) -> Scene:
    return _scene(_panels(rows), list(map(plain, captions)))


def _scene(panels: Sequence[Sequence[Item]], captions: Sequence[str]) -> Scene:
    titles = " and ".join(panel[0].text for panel in panels if isinstance(panel[0], Text))
    return laid_out(panels, TOP + HEIGHT, [], captions, f"A chart of {titles}.")


def _panels(rows: Sequence[Outcome]) -> list[list[Item]]:
    first, last = rows[0].k, rows[-1].k
    across = Axis("k", first - Fraction(1, 2), Fraction(last - first + 1), WIDTH, Fraction(1))
    panels = [_curve("SSE", across, {row.k: row.sse for row in rows})]
    if known := {row.k: Fraction(row.silhouette) for row in rows if row.silhouette is not None}:
        panels.append(_curve("Mean silhouette", across, known))
    return panels


def _curve(name: str, across: Axis, values: dict[int, Fraction]) -> list[Item]:
    low, high = min(Fraction(0), *values.values()), max(Fraction(0), *values.values())
    span = high - low or Fraction(1)
    up = Axis(name, low - span / 20, span * Fraction(23, 20), HEIGHT)
    places = [
        (LEFT + across.offset(Fraction(k)), TOP + HEIGHT - up.offset(value))
        for k, value in values.items()
    ]
    curve: list[Item] = [Line(places, COLOURS[0]), Symbols("circle", places, COLOURS[0])]
    return [*frame(f"{name} by k", [across, up], grid=True), *curve]
