"""Many points, held as integers over one denominator.

Each method gives exactly what its namesake in bulk.py gives for a list of Fractions, since
it does the same sums in integers. Whatever it remembers from the last call only saves work.
"""

import math
from collections.abc import MutableSequence, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from operator import mul, truediv
from typing import Any

from ..exact.metrics import Metric
from ..exact.rounding import float_root
from ..steps import Labels, Number, Point, break_tie
from .decimals import as_integers
from .lanes import Lanes, OffGridError, Place
from .sums import Sums

_WIDEST = 17  # Bytes to a lane. Any more, and the grid would be no finer.


class Packed(Sequence[Point]):
    """Reads like a list of points. Coordinate j of point i is columns[j][i] / unit."""

    def __init__(self, columns: Sequence[Sequence[int]], unit: int) -> None:
        self.columns, self.unit = columns, unit
        self.width = 5 + (len(columns) >= 8) + (len(columns) >= 32)  # Errors add up.
        self.lanes: Lanes | None = None
        self.known: dict[int, tuple[Point, Place]] = {}  # By label: the last centroid, both ways.

    @staticmethod
    def from_numbers(columns: Sequence[Sequence[Number]]) -> "Packed":
        parts = list(map(as_integers, columns))
        unit = math.lcm(*(own for _, own in parts))
        return Packed([_linear(column, unit // own, 0) for column, own in parts], unit)

    def __len__(self) -> int:
        return len(self.columns[0])

    def __getitem__(self, i: Any) -> Any:
        return [Fraction(column[i], self.unit) for column in self.columns]

    @cached_property
    def _box(self) -> list[tuple[int, int]]:
        return [(min(column, default=0), max(column, default=0)) for column in self.columns]

    @cached_property
    def _squares(self) -> list[int]:
        return [sum(map(mul, column, column)) for column in self.columns]

    @cached_property
    def _sums(self) -> Sums:
        return Sums(self.columns, self._box)

    def _places(self, centroids: Sequence[Point]) -> list[Place]:
        places = []
        for label, centroid in enumerate(centroids):
            known = self.known.get(label)
            if known is None or known[0] is not centroid:
                ratios = [x.as_integer_ratio() for x in centroid]
                common = math.lcm(self.unit, *[bottom for _, bottom in ratios])
                tops = tuple([top * (common // bottom) for top, bottom in ratios])
                known = self.known[label] = centroid, (tops, common // self.unit)
            places.append(known[1])
        return places

    def _lanes_around(self, places: Sequence[Place], metric: Metric) -> Lanes:
        corners = zip(*([top // bottom for top in tops] for tops, bottom in places))
        box = [(min(low, *xs), max(high, *xs) + 1) for (low, high), xs in zip(self._box, corners)]
        return Lanes(self.columns, box, metric, self.width)

    def _decide(
        self, places: Sequence[Place], metric: Metric
    ) -> tuple[MutableSequence[int], dict[int, list[int]]]:
        """Labels from the lanes and, where those cannot call it, the nearest centroids."""
        lanes = self.lanes
        try:
            if lanes is None or lanes.metric is not metric:
                raise OffGridError
            labels, close = lanes.decide(places)
        except OffGridError:
            self.lanes = lanes = self._lanes_around(places, metric)
            labels, close = lanes.decide(places)
        if not close:
            return labels, {}
        common = math.lcm(*[bottom for _, bottom in places])
        centroids = [_linear(tops, common // bottom, 0) for tops, bottom in places]
        rows = [tuple([column[i] * common for column in self.columns]) for i in close]
        settled = {row: metric.nearest(row, centroids) for row in set(rows)}
        needless = sum(len(candidates) == 1 for candidates in settled.values())
        if needless > len(self) // 100 + 4 and self.width < _WIDEST:  # A finer grid would pay.
            self.lanes, self.width = None, self.width + 2
        return labels, {i: settled[row] for i, row in zip(close, rows)}

    def assign(
        self, centroids: Sequence[Point], metric: Metric, ties: str, old: Labels | None
    ) -> Labels:
        labels, close = self._decide(self._places(centroids), metric)
        for i, candidates in close.items():
            labels[i] = break_tie(candidates, ties, old[i] if old else None)
        return labels

    def tied(self, centroids: Sequence[Point], metric: Metric) -> list[int]:
        close = self._decide(self._places(centroids), metric)[1]
        return [i for i, candidates in close.items() if len(candidates) > 1]

    def update(self, labels: Labels, centroids: Sequence[Point]) -> list[Point]:
        means = list(centroids)
        for label, place in enumerate(self._sums.means(labels, len(centroids))):
            (sums, count), known = place, self.known.get(label)
            if count:
                if known is None or known[1] != place:
                    mean = [Fraction(total, count * self.unit) for total in sums]
                    known = self.known[label] = mean, place
                means[label] = known[0]
        return means

    def sse(self, labels: Labels, centroids: Sequence[Point]) -> Fraction:
        # The sum of (x - c)^2 is the sum of x^2, plus c times (count * c - 2 * the sum of x).
        places = self._places(centroids)
        common = math.lcm(*[bottom for _, bottom in places])
        total = sum(self._squares) * common**2
        for (sums, count), (tops, bottom) in zip(self._sums.means(labels, len(places)), places):
            part = sum([c * (count * c - 2 * bottom * x) for c, x in zip(tops, sums)])
            total += part * (common // bottom) ** 2
        return Fraction(total, (self.unit * common) ** 2)

    def _totals(self, place: Sequence[int], factor: int, power: int) -> list[int]:
        """Metric.total from every point, a column at a time."""
        totals = [0] * len(self)
        for column, c in zip(self.columns, place):
            pairs = zip(totals, _linear(column, factor, 0))
            if power == 1:
                totals = [total + abs(x - c) for total, x in pairs]
            else:
                totals = [total + (gap := x - c) * gap for total, x in pairs]
        return totals

    def distances(self, centroid: Point, metric: Metric) -> list[float]:
        ((place, factor),) = self._places([centroid])
        totals = self._totals(place, factor, metric.power)
        bottom = (self.unit * factor) ** metric.power
        return list(map(float_root if metric.rooted else truediv, totals, repeat(bottom)))

    def squared_distances(self, i: int, metric: Metric) -> list[Number]:
        totals = self._totals([column[i] for column in self.columns], 1, metric.power)
        return totals if metric.power == 2 else list(map(mul, totals, totals))

    def subset(self, positions: Sequence[int]) -> "Packed":
        return Packed([[column[i] for i in positions] for column in self.columns], self.unit)

    def rescaled(self, offsets: Point, factors: Point) -> "Packed":
        slopes = [Fraction(factor, self.unit) for factor in factors]
        shifts = [-offset * factor for offset, factor in zip(offsets, factors)]
        unit = math.lcm(*(x.denominator for x in [*slopes, *shifts]))
        parts = zip(self.columns, slopes, shifts)
        return Packed([_linear(xs, int(a * unit), int(b * unit)) for xs, a, b in parts], unit)

    def ranges(self) -> list[tuple[Fraction, Fraction]]:
        return [(Fraction(low, self.unit), Fraction(high, self.unit)) for low, high in self._box]

    def variances(self) -> list[Fraction]:
        n, pairs = len(self), zip(self._squares, map(sum, self.columns))
        return [Fraction(n * square - total**2, (n * self.unit) ** 2) for square, total in pairs]

    def denominators(self) -> list[int]:
        return [self.unit // math.gcd(self.unit, *column) for column in self.columns]


def _linear(column: Sequence[int], slope: int, shift: int) -> Sequence[int]:
    return column if (slope, shift) == (1, 0) else [slope * x + shift for x in column]
