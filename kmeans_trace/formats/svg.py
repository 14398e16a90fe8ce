"""Pictures: a panel for each Figure, with one legend below."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape

from ..errors import InputError, counted
from ..inputs.table import Table
from ..points import Centroid
from ..report.blocks import Figure, plain, unmarked
from ..report.working import Working
from . import shapes
from .frame import HEIGHT, LEFT, LINE_HEIGHT, TOP, WIDTH, Pixel, axes, boundaries
from .text import wrap

_SVG = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" \
height="{height}" font-family="Helvetica, Arial, sans-serif" font-size="11" fill="#222" role="img">
<title>{title}</title>
<rect width="100%" height="100%" fill="#fff"/>
{body}
</svg>"""
_PANEL = LEFT + WIDTH + 16
_MOST_POINTS, _MOST_NAMED, _MOST_CLUSTERS = 300, 26, 30


def _clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


class Plot:
    """Draws the pictures of one run, all on the same axes."""

    def __init__(self, w: Working) -> None:
        self.w, points, size = w, w.points, len(w.points.columns)
        self.used = list(range(min(size, 2)))
        if w.display.axes is not None:
            self.used = Table(points.columns, points.column_names).positions(w.display.axes)
            if len(self.used) != min(size, 2):
                raise InputError(
                    f"axes must be {counted(min(size, 2), 'column')}, not {len(self.used)}"
                )
        elif size > 2:  # The columns that vary most have the most say in the distances.
            self.used = sorted(sorted(range(size), key=points.variance, reverse=True)[:2])
        # A worksheet's axes must not depend on where the centroids go.
        seen = [start.centroid for start in w.record.starts if not w.record.opening]
        seen += [] if w.display.blank else [c for s in w.record.steps for c in s.move.carried]
        ranges = []
        for j in self.used:
            _, _, unit, low, high = points.columns[j]
            values = [Fraction(low, unit), Fraction(high, unit)]
            values += [Fraction(c.tops[j], c.bottom * unit) for c in seen]
            ranges.append((min(values), max(values)))
        self.axes, same = axes(ranges)
        self.height = HEIGHT if size > 1 else LINE_HEIGHT
        n = len(points)
        # Steps of the golden ratio spread evenly, and fall in with no pattern in the rows.
        thinned = {int(i * 0.6180339887 % 1 * n) for i in range(_MOST_POINTS)}
        shown = range(n) if n <= _MOST_POINTS or w.display.max_rows is None else sorted(thinned)
        self.places = {i: self._pixel(points.at(i)) for i in shown}
        if size == 1:  # Points that would hide one another are stacked.
            stacks: Counter[int] = Counter()
            for i, (x, y) in self.places.items():
                self.places[i] = x, y - 9 * min(stacks[round(x / 4)], 3)
                stacks[round(x / 4)] += 1
        self.names = [
            _clipped(plain(points.column_names[j]), 30) + " (scaled)" * bool(w.record.scales)
            for j in self.used
        ]
        self.notes = ["The axes have different scales, so nearest may not look nearest."] * (
            not same
        )
        self.notes += [f"Showing {' and '.join(self.names)}: 2 of {size} columns."] * (size > 2)
        self.notes += [f"Thinned to {len(shown):,} of {n:,} points."] * (len(shown) < n)
        self.straight = (
            size <= 2
            and len(w.clusters) <= _MOST_CLUSTERS
            and (size == 1 or w.options.metric != "manhattan")
        )

    def _pixel(self, place: Centroid, lift: int = 0) -> Pixel:
        x, *y = (
            axis.offset(Fraction(place.tops[j], place.bottom * place.units[j]))
            for axis, j in zip(self.axes, self.used)
        )
        return LEFT + x, TOP + self.height - (y[0] if y else 10 + lift)

    def one(self, figure: Figure) -> tuple[str, str]:
        """One panel as SVG, and a description for those who cannot see it."""
        return self.draw(
            [figure]
        ), f"{figure.title}: the points and centroids, plotted by {' and '.join(self.names)}."

    def draw(self, figures: Sequence[Figure], captions: Sequence[str] = ()) -> str:
        across = min(len(figures), 2 if len(figures) == 4 else 3)
        wide, tall = across * _PANEL, TOP + self.height + 42
        parts = [
            f'<g transform="translate({n % across * _PANEL} {n // across * tall})">\n'
            + "\n".join(filter(None, [*self._frame(figure.title), *self._content(figure)]))
            + "\n</g>"
            for n, figure in enumerate(figures)
        ]
        x, y = 14, math.ceil(len(figures) / across) * tall + 8
        for symbol, words in self._legend(figures):
            if x + (size := 34 + 6 * len(words)) > wide:
                x, y = 14, y + 19
            entry = symbol + shapes.text(13, 4, words, "start")
            parts.append(f'<g transform="translate({x + 8} {y})">{entry}</g>')
            x += size
        y += 8
        for note in [*self.notes, *captions]:
            lines = wrap([note], 0, 0, (wide - 20) // 6)
            spans = "".join(
                f'<tspan x="14" dy="15">{escape(unmarked(line))} </tspan>' for line in lines
            )
            parts.append(f'<text y="{y}" fill="#555">{spans}</text>')
            y += 15 * len(lines)
        title = escape(plain(str(self.w.display.title or "k-means, step by step")))
        return _SVG.format(width=wide, height=y + 10, title=title, body="\n".join(parts))

    def _frame(self, title: str) -> Iterator[str]:
        bottom, middle = TOP + self.height, LEFT + WIDTH / 2
        yield shapes.text(middle, 18, title, more=' font-size="13" font-weight="bold"')
        for number, axis in enumerate(self.axes):
            base, ticks = axis.ticks()
            name = self.names[number] + (f" {unmarked(base)}" if base else "")
            if number == 0:
                yield shapes.stamps("v4", [(LEFT + at, bottom) for at, _ in ticks], 'stroke="#888"')
                yield from (
                    shapes.text(LEFT + at, bottom + 16, unmarked(label)) for at, label in ticks
                )
                yield shapes.text(middle, bottom + 32, name)
            else:
                yield shapes.stamps(
                    "h-4", [(LEFT, bottom - at) for at, _ in ticks], 'stroke="#888"'
                )
                yield from (
                    shapes.text(LEFT - 6, bottom - at + 4, unmarked(label), "end")
                    for at, label in ticks
                )
                yield shapes.text(-(TOP + HEIGHT / 2), 13, name, more=' transform="rotate(-90)"')
        outline = f"h{WIDTH}v-{HEIGHT}h-{WIDTH}z" if len(self.axes) == 2 else f"h{WIDTH}"
        yield shapes.stamps(outline, [(LEFT, bottom)], 'fill="none" stroke="#888"')

    def _content(self, figure: Figure) -> Iterator[str]:
        places, labels = self.places, figure.labels
        if figure.divided and self.straight:
            for (x, y), (u, v) in boundaries([self._pixel(c) for c in figure.centroids], self.axes):
                yield shapes.stamps(f"L{u:.1f} {v:.1f}", [(x, y)], shapes.DASHES)
        # On a number line the centroids ride above the points, at heights that keep arrows apart.
        old, new = (
            [self._pixel(c, 42 + 16 * (j % 2)) for j, c in enumerate(group[:_MOST_POINTS])]
            for group in (figure.centroids, figure.targets or figure.centroids)
        )
        groups: dict[int | None, list[Pixel]] = {}
        for i, place in places.items():
            groups.setdefault(labels[i] if labels else None, []).append(place)
        dots = [shapes.dots(label, group) for label, group in groups.items()]
        dots.append(
            shapes.stamps(
                shapes.RING, [places[i] for i in figure.moved if i in places], shapes.RING_STYLE
            )
        )
        crosses = []
        for j, (a, b) in enumerate(zip(old, new)):
            colour = shapes.COLOURS[j % len(shapes.COLOURS)]
            crosses += (
                [
                    shapes.cross(colour, a, old=True) * (a != b),
                    shapes.cross(colour, b),
                    shapes.arrow(a, b),
                ]
                if j < _MOST_CLUSTERS
                else [shapes.cross(colour, b)]
            )
        # A few points must show through the centroids that sit on them; a crowd must not bury them.
        yield from [*crosses, *dots] if len(places) <= _MOST_NAMED else [*dots, *crosses]
        wanted = [(place, name, True) for place, name in zip(new[:_MOST_CLUSTERS], self.w.clusters)]
        if len(self.w.points) <= _MOST_NAMED:
            wanted += [(place, self.w.name(i), False) for i, place in places.items()]
        shafts = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in zip(old, new)]
        yield from shapes.names(wanted, [*places.values(), *old, *new, *shafts], self.height)

    def _legend(self, figures: Sequence[Figure]) -> Iterator[tuple[str, str]]:
        here, clusters = (0, 0), self.w.clusters
        if any(figure.labels for figure in figures):
            yield from (
                (shapes.dots(j, [here]), name) for j, name in enumerate(clusters[:_MOST_CLUSTERS])
            )
        else:
            yield shapes.dots(None, [here]), "point"
        if any(figure.centroids for figure in figures):
            yield shapes.cross("#777", here), "centroid"
        if any(figure.targets for figure in figures):
            yield shapes.cross("#777", here, old=True), "where it was"
        if any(figure.moved for figure in figures):
            yield shapes.stamps(shapes.RING, [here], shapes.RING_STYLE), "changed cluster"
        if self.straight and len(clusters) > 1 and any(figure.divided for figure in figures):
            yield shapes.stamps("h16", [(-8, 0)], shapes.DASHES), "boundary"
