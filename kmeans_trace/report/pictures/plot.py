"""Pictures of points and centroids."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from ... import bulk
from ...inputs.table import positions
from ...messages.errors import InputError, named
from ...messages.phrases import counted
from ...running.scaling import in_data_units
from ...steps import Labels, Point
from ...tracer import IterationRecord
from ..blocks import Picture
from ..writer import Writer
from .axes import HEIGHT, WIDTH, Area, Axis, frame, laid_out
from .geometry import Namer, apart, arrow, boundaries, clipped
from .scene import COLOURS, GREY, INK, SHAPES, Item, Line, Pixel, Scene, Symbols

_MOST_POINTS, _MOST_NAMED, _MOST_RINGS, _MOST_CLUSTERS = 300, 26, 10, 30
_MARGIN = 22  # Pixels between the data and its frame.
_FLATTEST = 8  # Equal scales are given up where they would make the data this much flatter.


@dataclass(frozen=True)
class Panel:
    """What one plot shows."""

    title: str
    centroids: Sequence[Point]
    labels: Labels | None
    moved: Sequence[int] = ()
    targets: Sequence[Point] = ()  # Where the centroids go.
    divided: bool = False  # The labels come from these centroids, so their boundaries apply.
    ringed: bool = True  # The points that moved are marked.
    visitors: Mapping[str, Point] = field(default_factory=dict)  # New points, by name.


def iteration_panel(this: IterationRecord) -> Panel:
    title = f"Iteration {this.number}"
    return Panel(title, this.centroids, this.labels, this.moved, this.update.carried, True)


def _dots(label: int | None, places: Sequence[Pixel]) -> Symbols:
    if label is None:
        return Symbols("circle", places)
    return Symbols(SHAPES[label % len(SHAPES)], places, COLOURS[label % len(COLOURS)])


class Plot:
    """Draws panels of one problem, all on axes that cover its points and these other places."""

    def __init__(self, writer: Writer, places: Sequence[Point], *, own_units: bool = False) -> None:
        """Places are given in scaled units. With own_units, the axes are in the data's own."""
        self.scales = writer.problem.scales if own_units else []
        self.points = writer.data.rows if own_units else writer.points
        self.writer, self.others = writer, [in_data_units(place, self.scales) for place in places]
        self.size = len(writer.columns)
        self.straight = self.size == 1 or (self.size == 2 and writer.metric.power == 2)

    @cached_property
    def used(self) -> list[int]:
        """The columns to plot. Those that vary most have the most say in the distances."""
        count, chosen = min(self.size, 2), self.writer.display.axes
        if chosen is None:
            spread = self.writer.metric.evened(bulk.variances(self.writer.points))
            return sorted(sorted(range(self.size), key=lambda j: -spread[j])[:count])
        used = positions(self.writer.data.column_names, chosen)
        if len(used) != count:
            raise InputError(f"{named('axes')} must be {counted(count, 'column')}, not {len(used)}")
        return used

    @cached_property
    def axes(self) -> list[Axis]:
        ranges = bulk.ranges(self.points)
        values = [[*ranges[j], *(place[j] for place in self.others)] for j in self.used]
        rooms, factors = (WIDTH - 2 * _MARGIN, HEIGHT - 2 * _MARGIN), self._factors()
        # How much of a distance one pixel must stand for, along each axis.
        needs = [(max(xs) - min(xs)) * f / room for xs, f, room in zip(values, factors, rooms)]
        widest = max(needs) or Fraction(1, 100)
        is_equal = all(need * _FLATTEST >= widest for need in needs if need)
        axes, units = [], " (scaled)" if self.writer.problem.scales and not self.scales else ""
        for j, xs, need, factor, room in zip(self.used, values, needs, factors, rooms):
            pixel = widest if is_equal else need
            pixels = math.ceil(room * need / pixel) + 2 * _MARGIN
            span, columns = pixels * pixel / factor, self.writer.columns
            name = clipped(columns[j], 30, columns) + units
            axes.append(Axis(name, (min(xs) + max(xs) - span) / 2, span, pixels))
        return axes

    @cached_property
    def area(self) -> Area:
        return Area.of(self.axes)

    def _factors(self) -> list[Fraction]:
        """What one unit along each axis counts for in a distance."""
        if not self.scales:
            return [Fraction(1)] * len(self.used)
        return [self.scales[j].factor or Fraction(1) for j in self.used]

    @cached_property
    def places(self) -> dict[int, Pixel]:
        """Where the points go, or some of them where there are too many."""
        n = len(self.points)
        shown: Sequence[int] = range(n)
        if n > _MOST_POINTS and self.writer.display.max_rows is not None:
            # Steps of the golden ratio spread evenly, and fall in with no pattern in the rows.
            shown = sorted({int(i * 0.6180339887 % 1 * n) for i in range(_MOST_POINTS)})
        places = {i: self._pixel(self.points[i]) for i in shown}
        if self.size == 1:  # Points that would hide one another are stacked.
            stacks: Counter[int] = Counter()
            for i, (x, y) in places.items():
                places[i] = x, y - 9 * min(stacks[round(x / 4)], 3)
                stacks[round(x / 4)] += 1
        return places

    def _pixel(self, point: Point, lift: int = 0) -> Pixel:
        x, *y = (axis.offset(point[j]) for axis, j in zip(self.axes, self.used))
        return self.area.left + x, self.area.bottom - (y[0] if y else 10 + lift)

    def _with_moved(self, panel: Panel) -> dict[int, Pixel]:
        """No point that moved is thinned away, unless another that moved hides it altogether."""
        more = {i: self._pixel(self.points[i]) for i in panel.moved if i not in self.places}
        if len(more) > _MOST_POINTS:
            seen = {(x // 5, y // 5): i for i, (x, y) in more.items()}
            more = {i: more[i] for i in seen.values()}
        return self.places | more

    def picture(self, panel: Panel, *, on_paper: bool = True) -> Picture:
        return Picture(lambda: self.scene([panel]), on_paper)

    def grid(self) -> Scene:
        """Nothing but the axes, to plot on by hand."""
        panel = list(frame("", self.axes, grid=True))
        return laid_out([panel], self.area.bottom, [], [], "A grid to plot on.")

    def scene(self, panels: Sequence[Panel], captions: Sequence[str] = ()) -> Scene:
        names, notes = " and ".join(axis.name for axis in self.axes), []
        if min(self._weights()) < 0.999:
            notes.append("The axes have different scales, so nearest may not look nearest.")
        if self.size > 2:
            notes.append(f"Showing {names}: 2 of {self.size} columns.")
        if len(self.places) < len(self.points):
            also = ", and those that moved" if any(panel.moved for panel in panels) else ""
            notes.append(f"Thinned to {len(self.places):,} of {len(self.points):,} points{also}.")
        drawn = [[*frame(panel.title, self.axes), *self._content(panel)] for panel in panels]
        titles = ", ".join(panel.title for panel in panels)
        description = f"{titles}: the points and centroids, plotted by {names}."
        legend = list(self._legend(panels))
        return laid_out(drawn, self.area.bottom, legend, [*notes, *captions], description)

    def _weights(self) -> Pixel:
        """What a pixel across and a pixel up add to a squared distance, in proportion."""
        worth = [(axis.span / axis.pixels * f) ** 2 for axis, f in zip(self.axes, self._factors())]
        return float(worth[0] / max(worth)), float(worth[-1] / max(worth))

    def _is_divided(self, panel: Panel) -> bool:
        return panel.divided and self.straight and 1 < len(panel.centroids) <= _MOST_CLUSTERS

    def _content(self, panel: Panel) -> Iterator[Item]:
        if self._is_divided(panel):
            centres = [self._pixel(in_data_units(c, self.scales)) for c in panel.centroids]
            yield from boundaries(centres, self._weights(), self.area)
        places, rings = self._with_moved(panel), panel.moved if panel.ringed else ()
        if len(rings) > _MOST_RINGS and len(self.points) > _MOST_NAMED:
            rings = apart({i: places[i] for i in rings if i in places}, 24, _MOST_RINGS)
        old = self._centroid_pixels(panel.centroids)
        new = self._centroid_pixels(panel.targets) or old
        crosses, dots = list(_crosses(old, new)), list(_points(places, panel.labels, rings))
        # A few points must show through the centroids that sit on them; a crowd must not bury them.
        few = len(self.points) <= _MOST_NAMED
        yield from [*crosses, *dots] if few else [*dots, *crosses]
        shafts = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in zip(old, new)]
        visitors = {name: self._pixel(point, 18) for name, point in panel.visitors.items()}
        yield Symbols("plus", list(visitors.values()), INK)
        points = [*places.values(), *visitors.values()]
        names = list(map(self.writer.name, places))
        namer = Namer([*points, *old, *new, *shafts], list(visitors.values()), names, self.area)
        yield from map(namer.centroid, visitors.values(), visitors)
        for i in rings:
            name = self.writer.name(i)
            yield from namer.point(places[i], name, points) or namer.pointer(places[i], name)
        yield from map(namer.centroid, new[:_MOST_CLUSTERS], self.writer.clusters)
        for i in (i for i in places if few and i not in rings):
            yield from namer.point(places[i], self.writer.name(i), points)

    def _centroid_pixels(self, centroids: Sequence[Point]) -> list[Pixel]:
        """On a number line they ride above the points, at heights that keep arrows apart."""
        places = [in_data_units(centroid, self.scales) for centroid in centroids[:_MOST_POINTS]]
        return [self._pixel(place, 42 + 16 * (j % 2)) for j, place in enumerate(places)]

    def _legend(self, panels: Sequence[Panel]) -> Iterator[tuple[Item, str]]:
        here = [(0, 0)]
        if any(panel.labels for panel in panels):
            for j, name in enumerate(self.writer.clusters[:_MOST_CLUSTERS]):
                yield _dots(j, here), name
        else:
            yield _dots(None, here), "point"
        if any(panel.centroids for panel in panels):
            yield Symbols("cross", here), "centroid"
        if any(panel.visitors for panel in panels):
            yield Symbols("plus", here, INK), "new point"
        if any(panel.targets for panel in panels):
            yield Symbols("ghost", here), "where it was"
        if any(panel.moved and panel.ringed for panel in panels):
            many = len(self.points) > _MOST_NAMED and any(p.moved[_MOST_RINGS:] for p in panels)
            yield Symbols("ring", here, INK), "changed cluster" + (" (a sample)" if many else "")
        if any(map(self._is_divided, panels)):
            words = "boundary before the move" if panels[0].targets else "boundary"
            yield Line([(-8, 0), (8, 0)], GREY, dashed=True), words


def _points(
    places: dict[int, Pixel], labels: Labels | None, rings: Sequence[int]
) -> Iterator[Item]:
    clusters = defaultdict(list)
    for i, place in places.items():
        clusters[labels[i] if labels else None].append(place)
    yield from (_dots(label, own) for label, own in clusters.items())
    yield Symbols("ring", [places[i] for i in rings if i in places], INK)


def _crosses(old: Sequence[Pixel], new: Sequence[Pixel]) -> Iterator[Item]:
    for j, (a, b) in enumerate(zip(old, new)):
        colour = COLOURS[j % len(COLOURS)]
        if a != b and j < _MOST_CLUSTERS:
            yield Symbols("ghost", [a], colour)
            yield from arrow(a, b)
        yield Symbols("cross", [b], colour)
