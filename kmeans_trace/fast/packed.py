"""Many points, held as integers over one denominator.

Each method gives exactly what its namesake in exact/bulk.py gives for a list of Fractions, since
it does the same sums in integers. Whatever it remembers from the last call only saves work.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, MutableSequence, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from operator import add, itemgetter, mul, sub, truediv
from typing import Any

from ..exact.metrics import METRICS
from ..exact.rounding import float_root
from ..steps import Labels, Number, Point, break_tie, nearest
from .decimals import as_integers
from .lanes import Lanes, differences

_WIDEST = 17  # Bytes to a lane. Any more, and the grid would be no finer.


class Packed(Sequence[Point]):
    """Reads like a list of points. Coordinate j of point i is columns[j][i] / unit."""

    def __init__(self, columns: Sequence[Sequence[int]], unit: int) -> None:
        self.columns, self.unit = columns, unit
        self.width = 5 + (len(columns) >= 8) + (len(columns) >= 32)  # Errors add up.
        self.lanes: Lanes | None = None
        # The labels of the last update, with each cluster's size, column sums and mean.
        self.last: tuple[Labels, list[tuple[int, list[int], Point]]] = [], []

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
        return [(min(column), max(column)) for column in self.columns]

    @cached_property
    def _squares(self) -> list[int]:
        return [sum(map(mul, column, column)) for column in self.columns]

    def _integers(self, centroids: Sequence[Point]) -> tuple[list[list[int]], int]:
        """The centroids as integers over unit times a factor, and that factor."""
        ratios = [[x.as_integer_ratio() for x in centroid] for centroid in centroids]
        common = math.lcm(self.unit, *{bottom for ratio in ratios for _, bottom in ratio})
        integers = [[top * (common // bottom) for top, bottom in ratio] for ratio in ratios]
        return integers, common // self.unit

    def _decide(
        self, centroids: Sequence[Point], metric: str
    ) -> tuple[MutableSequence[int], dict[int, list[int]]]:
        """Labels from the lanes and, where those cannot call it, the nearest centroids."""
        power, lanes = METRICS[metric].power, self.lanes
        found = lanes.decide(centroids) if lanes and lanes.power == power else None
        if found is None:
            box = [
                (min(low, int(min(xs) * self.unit) - 1), max(high, int(max(xs) * self.unit) + 1))
                for (low, high), xs in zip(self._box, zip(*centroids))
            ]
            self.lanes = lanes = Lanes(self.columns, self.unit, box, power, self.width)
            found = lanes.decide(centroids)
            assert found, "the new box holds every centroid"
        labels, close = found
        if not close:
            return labels, {}
        places, factor = self._integers(centroids)
        rows = [tuple([column[i] * factor for column in self.columns]) for i in close]
        settled = {row: nearest(row, places, metric) for row in set(rows)}
        needless = sum(len(candidates) == 1 for candidates in settled.values())
        if needless > len(self) // 100 + 4 and self.width < _WIDEST:  # A finer grid would pay.
            self.lanes, self.width = None, self.width + 2
        return labels, {i: settled[row] for i, row in zip(close, rows)}

    def assign(
        self, centroids: Sequence[Point], metric: str, ties: str, labels: Labels | None
    ) -> Labels:
        new_labels, close = self._decide(centroids, metric)
        for i, candidates in close.items():
            new_labels[i] = break_tie(candidates, ties, labels[i] if labels else None)
        return new_labels

    def tied(self, centroids: Sequence[Point], metric: str) -> list[int]:
        close = self._decide(centroids, metric)[1]
        return [i for i, candidates in close.items() if len(candidates) > 1]

    def _clusters(self, labels: Labels, k: int) -> list[tuple[int, list[int], Point]]:
        """Each cluster's size, column sums and mean. Only the points that moved are added up."""
        new, each = (bytes(labels), 1) if k <= 128 else (array("H", labels), 2)
        old, known = self.last
        moves = defaultdict(list)  # The points that join (+1) and leave (-1) each cluster.
        if len(known) == k:
            clusters = known[:]
            for i in dict.fromkeys([at // each for at in differences(bytes(old), bytes(new))]):
                moves[new[i], +1].append(i)
                moves[old[i], -1].append(i)
        else:
            clusters = [(0, [0] * len(self.columns), ())] * k
            for i, label in enumerate(new):
                moves[label, +1].append(i)
        pickers = list(map(_picker, moves.values()))
        changes = zip(*[[sum(pick(column)) for pick in pickers] for column in self.columns])
        for ((j, sign), points), change in zip(moves.items(), changes):
            size, sums, mean = clusters[j]
            sums = list(map(add if sign > 0 else sub, sums, change))
            clusters[j] = size + sign * len(points), sums, mean
        for j in {j for j, _ in moves}:
            size, sums, _ = clusters[j]
            bottom = size * self.unit or 1
            clusters[j] = size, sums, [Fraction(total, bottom) for total in sums]
        self.last = new, clusters
        return clusters

    def update(self, labels: Labels, centroids: Sequence[Point]) -> list[Point]:
        clusters = self._clusters(labels, len(centroids))
        return [mean if size else old for (size, _, mean), old in zip(clusters, centroids)]

    def sse(self, labels: Labels, centroids: Sequence[Point]) -> Fraction:
        # The sum of (x - c)^2 is the sum of x^2, plus c times (size * c - 2 * the sum of x).
        places, factor = self._integers(centroids)
        total = sum(self._squares) * factor**2
        for (size, sums, _), place in zip(self._clusters(labels, len(centroids)), places):
            total += sum([c * (size * c - 2 * factor * x) for c, x in zip(place, sums)])
        return Fraction(total, (self.unit * factor) ** 2)

    def _totals(self, place: Sequence[int], factor: int, power: int) -> list[int]:
        """Metric.total from every point, a column at a time."""
        totals = [0] * len(self)
        for column, c in zip(self.columns, place):
            pairs = zip(totals, _linear(column, factor, 0))
            if power == 1:
                totals = [total + abs(x - c) for total, x in pairs]
            else:
                totals = [total + (x - c) * (x - c) for total, x in pairs]
        return totals

    def distances(self, centroid: Point, metric: str) -> list[float]:
        entry = METRICS[metric]
        (place,), factor = self._integers([centroid])
        totals = self._totals(place, factor, entry.power)
        bottom = (self.unit * factor) ** entry.power
        return list(map(float_root if entry.rooted else truediv, totals, repeat(bottom)))

    def weights(self, i: int, metric: str) -> list[Number]:
        power = METRICS[metric].power
        totals = self._totals([column[i] for column in self.columns], 1, power)
        return totals if power == 2 else list(map(mul, totals, totals))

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


def _picker(positions: list[int]) -> Callable[[Sequence[int]], Sequence[int]]:
    """A function that takes these items from a column."""
    first = positions[0]
    return itemgetter(*positions) if len(positions) > 1 else itemgetter(slice(first, first + 1))


def _linear(column: Sequence[int], slope: int, shift: int) -> Sequence[int]:
    return column if (slope, shift) == (1, 0) else [slope * x + shift for x in column]
