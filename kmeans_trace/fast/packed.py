"""Many points, held as integers over one denominator.

Each method gives exactly what its namesake in bulk.py gives for a list of Fractions, since
it does the same sums in integers. Whatever it remembers from the last call only saves work.
"""

import math
from collections.abc import MutableSequence, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from operator import lshift, mul, truediv
from typing import Any

from ..exact.metrics import Metric
from ..steps import Labels, Number, Point, break_tie
from .decimals import as_integers
from .lanes import Box, Columns, Lanes, OffGridError, Place
from .means import Mean, Sums

_WIDEST = 17  # Bytes to a lane. Any more, and the grid would be no finer.


class Packed(Sequence[Point]):
    """Reads like a list of points. Coordinate j of point i is columns[j][i] / unit."""

    def __init__(self, columns: Columns, unit: int) -> None:
        self.columns, self.unit = columns, unit
        self.width = 5 + (len(columns) >= 3) + (len(columns) >= 32)  # Errors add up.
        self.lanes: Lanes | None = None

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
    def _box(self) -> Box:
        return [(min(column, default=0), max(column, default=0)) for column in self.columns]

    @cached_property
    def _squares(self) -> list[int]:
        return [sum(map(mul, column, column)) for column in self.columns]

    @cached_property
    def _norms(self) -> list[int]:
        return list(map(sum, zip(*[map(mul, column, column) for column in self.columns])))

    @cached_property
    def _sums(self) -> Sums:
        return Sums(self.columns, max(max(-low, high) for low, high in self._box), self.unit)

    def _place(self, centroid: Point) -> Place:
        if type(centroid) is Mean and centroid.unit == self.unit:
            return centroid.place
        ratios = [x.as_integer_ratio() for x in centroid]
        common = math.lcm(self.unit, *[bottom for _, bottom in ratios])
        return tuple([top * (common // bottom) for top, bottom in ratios]), common // self.unit

    def _lanes_around(self, places: Sequence[Place], metric: Metric) -> Lanes:
        corners = zip(*([top // bottom for top in tops] for tops, bottom in places))
        box = [(min(low, *xs), max(high, *xs) + 1) for (low, high), xs in zip(self._box, corners)]
        return Lanes(self.columns, box, _known(metric), self.width, len(places))

    def _decide(
        self, centroids: Sequence[Point], metric: Metric
    ) -> tuple[MutableSequence[int], dict[int, list[int]]]:
        """Labels from the lanes and, where those cannot call it, the nearest centroids."""
        lanes, places = self.lanes, list(map(self._place, centroids))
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
        labels, close = self._decide(centroids, metric)
        for i, candidates in close.items():
            labels[i] = break_tie(candidates, ties, old[i] if old else None)
        return labels

    def tied(self, centroids: Sequence[Point], metric: Metric) -> list[int]:
        close = self._decide(centroids, metric)[1]
        return [i for i, candidates in close.items() if len(candidates) > 1]

    def update(self, labels: Labels, centroids: Sequence[Point]) -> list[Point]:
        means = self._sums.means(labels, len(centroids))
        return [mean if mean.place[1] else old for mean, old in zip(means, centroids)]

    def sse(self, labels: Labels, centroids: Sequence[Point]) -> Fraction:
        # The sum of (x - c)^2 is the sum of x^2, plus c times (count * c - 2 * the sum of x).
        places = list(map(self._place, centroids))
        common = math.lcm(*[bottom for _, bottom in places])
        total = sum(self._squares) * common**2
        for mean, (tops, bottom) in zip(self._sums.means(labels, len(places)), places):
            sums, count = mean.place
            part = sum([c * (count * c - 2 * bottom * x) for c, x in zip(tops, sums)])
            total += part * (common // bottom) ** 2
        return Fraction(total, (self.unit * common) ** 2)

    def _totals(self, place: Sequence[int], factor: int, power: int) -> list[int]:
        """Metric.total from every point, a column at a time. (x - c)^2 is x^2 + c^2 - 2cx."""
        totals = [0] * len(self)
        if power == 2:
            totals = list(_linear(self._norms, factor**2, sum(map(mul, place, place))))
        for column, c in zip(self.columns, place):
            pairs, slope = zip(totals, column), 2 * c * factor
            if power == 1:
                totals = [total + abs(factor * x - c) for total, x in pairs]
            else:
                totals = [total - slope * x for total, x in pairs]
        return totals

    def distances(self, centroid: Point, metric: Metric) -> list[float]:
        place, factor = self._place(centroid)
        totals, bottom = self._totals(place, factor, _known(metric).power), self.unit * factor
        if metric.rooted:  # As float_root, where the denominator's own root is known.
            roots = map(math.isqrt, map(lshift, totals, repeat(160)))
            return list(map(truediv, roots, repeat(bottom << 80)))
        return list(map(truediv, totals, repeat(bottom**metric.power)))

    def squared_distances(self, i: int, metric: Metric) -> list[Number]:
        totals = self._totals([column[i] for column in self.columns], 1, _known(metric).power)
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


def _known(metric: Metric) -> Metric:
    """The sums here go by a metric's power, which says all there is to say only of these three."""
    if metric.name not in ("euclidean", "squared", "manhattan"):
        raise NotImplementedError(f"fast/ has no twin for the metric {metric.name!r}")
    return metric


def _linear(column: Sequence[int], slope: int, shift: int) -> Sequence[int]:
    return column if (slope, shift) == (1, 0) else [slope * x + shift for x in column]
