"""The geometry of a plot: where a value falls on the page, round ticks, and cluster boundaries."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from ..report.blocks import width
from ..report.figures import decimal, magnitude

Pixel = tuple[float, float]
LEFT, TOP, WIDTH, HEIGHT = 58, 28, 270, 230  # The plotting area within a panel.
LINE_HEIGHT = 90  # Its height for a number line.
_FLATTEST = 8  # Equal scales are given up where they would make the data this much flatter.


class Axis(NamedTuple):
    """Exact until the last step, so that very small and very distant data plot like any other."""

    low: Fraction
    span: Fraction
    pixels: int

    def offset(self, value: Fraction) -> float:
        return float((value - self.low) / self.span) * self.pixels

    def ticks(self) -> tuple[str, list[tuple[float, str]]]:
        """What long labels have in common, and the offsets and labels of round values."""
        power = magnitude(self.span / 7)
        step = next(s for m in (1, 2, 5, 10) if (s := m * Fraction(10) ** power) * 7 >= self.span)
        first, last = math.ceil(self.low / step), math.floor((self.low + self.span) / step)
        values, places = [n * step for n in range(first, last + 1)], max(-power, 0)
        labels, note = [decimal(value, places) for value in values], ""
        if max(map(width, labels)) > 6:
            base = values[0] if abs(values[0]) > 100 * self.span else Fraction(0)
            unit = Fraction(10) ** (power if abs(power) > 3 else 0)
            labels = [decimal((value - base) / unit, places) for value in values]
            notes = [f"relative to {decimal(base, places)}"] if base else []
            notes += [f"in units of {decimal(unit, places)}"] * (unit != 1)
            note = f"({', '.join(notes)})" if notes else ""
        return note, list(zip(map(self.offset, values), labels))


def axes(ranges: Sequence[tuple[Fraction, Fraction]]) -> tuple[list[Axis], bool]:
    """Axes around one or two ranges, with a margin, and whether they have the same scale."""
    sizes = (WIDTH, HEIGHT)
    needs = [(high - low) / size for (low, high), size in zip(ranges, sizes)]
    widest = max(needs) or Fraction(1, 100)
    same = all(need * _FLATTEST >= widest for need in needs if need)
    spans = [(widest if same else need) * size * Fraction(6, 5) for need, size in zip(needs, sizes)]
    return [
        Axis((lo + hi - s) / 2, s, size) for (lo, hi), s, size in zip(ranges, spans, sizes)
    ], same


def boundaries(centres: Sequence[Pixel], both: Sequence[Axis]) -> Iterator[tuple[Pixel, Pixel]]:
    """The segments within the plotting area along which two centroids are equally the nearest."""
    # A pixel's worth along each axis, squared, turns pixels back into true distances.
    worth = [(axis.span / axis.pixels) ** 2 for axis in both]
    wx, wy = [float(x / max(worth)) for x in worth] if len(both) == 2 else (1, 1)

    def side(a: Pixel, b: Pixel) -> tuple[float, float, float]:  # Nearer a where px + qy <= r.
        p, q = wx * (b[0] - a[0]), wy * (b[1] - a[1])
        return p, q, (p * (a[0] + b[0]) + q * (a[1] + b[1])) / 2

    height = HEIGHT if len(both) == 2 else LINE_HEIGHT
    walls = [(-1, 0, -LEFT), (1, 0, LEFT + WIDTH), (0, -1, -TOP), (0, 1, TOP + height)]
    for a, b in combinations(dict.fromkeys(centres), 2):
        p, q, _ = side(a, b)
        x, y, low, high = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, -math.inf, math.inf
        # Walk from the midpoint along (-q, p), as far as the walls and other centroids allow.
        for u, v, limit in [*walls, *(side(a, c) for c in centres if c not in (a, b))]:
            rate, room = v * p - u * q, limit - u * x - v * y
            if rate > 0:
                high = min(high, room / rate)
            elif rate < 0:
                low = max(low, room / rate)
            elif room < 0:
                high = -math.inf
        if -math.inf < low < high < math.inf:
            yield (x - q * low, y + p * low), (x - q * high, y + p * high)
