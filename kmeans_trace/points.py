"""Checked points, held exactly: each column is integers over one denominator, its unit."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import Any, NamedTuple

from .errors import InputError, counted, quoted, some

MAX_POINTS = 1_000_000
MAX_COORDINATES = 10_000_000
MAX_DIMENSIONS = 10_000


def check_size(rows: int, columns: int) -> None:
    """Refuse more data than the limits allow."""
    if rows > MAX_POINTS or columns > MAX_DIMENSIONS or rows * columns > MAX_COORDINATES:
        raise InputError(
            f"too much data: the limits are {MAX_POINTS:,} points, {MAX_DIMENSIONS:,} columns "
            f"and {MAX_COORDINATES:,} coordinates in all; take a sample, or use scikit-learn"
        )


class Column(NamedTuple):
    """One coordinate of every point: whole[i] / unit. low and high are the extremes of whole."""

    name: str
    whole: Sequence[int]
    unit: int
    low: int
    high: int

    @staticmethod
    def of(name: str, whole: Sequence[int], unit: int) -> "Column":
        return Column(name, whole, unit, min(whole), max(whole))


class Centroid(NamedTuple):
    """An exact place, tops[j] / (bottom * units[j]): for a mean, the column sums over the count."""

    tops: tuple[int, ...]
    bottom: int
    units: tuple[int, ...]

    def exact(self) -> list[Fraction]:
        return [Fraction(top, self.bottom * unit) for top, unit in zip(self.tops, self.units)]

    def floats(self) -> list[float]:
        bottom = self.bottom
        return [top / (bottom * unit) for top, unit in zip(self.tops, self.units)]


class Points(Mapping[str, list[float]]):
    """Points that passed the checks. It reads like a dict from each name to its coordinates."""

    def __init__(
        self,
        columns: Sequence[Column],
        names: list[str] | None,
        notes: Sequence[str] = (),
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self.columns = columns
        self.given_names = names
        self.notes = notes  # What was used and what was left out, for the trace to say.
        self.options = options or {}  # The keywords that they were read with.
        self.column_names = [column.name for column in columns]
        self.units = tuple(column.unit for column in columns)

    def __len__(self) -> int:
        return len(self.columns[0].whole)

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __getitem__(self, name: str) -> list[float]:
        return self.at(self._indexes[name]).floats()

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'point')} with columns {some(self.column_names)}>"

    @cached_property
    def names(self) -> list[str]:
        return self.given_names or [f"P{i}" for i in range(1, len(self) + 1)]

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.names)}

    @cached_property
    def squares(self) -> list[int]:
        """Each column's sum of squared integers."""
        return [sum(map(mul, column.whole, column.whole)) for column in self.columns]

    @cached_property
    def common(self) -> tuple[int, list[int]]:
        """One denominator for all columns, and what each column is multiplied by to be over it."""
        unit = math.lcm(*self.units)
        return unit, [unit // own for own in self.units]

    def index(self, name: str, where: str) -> int:
        """The position of the point with this name, which was given in where."""
        if name not in self._indexes:
            raise InputError(f"{where}: no point is named {quoted(name)}; choose from {some(self)}")
        return self._indexes[name]

    def at(self, i: int) -> Centroid:
        """The place of point i."""
        return Centroid(tuple([column.whole[i] for column in self.columns]), 1, self.units)

    def place(self, coordinates: Sequence[Fraction]) -> Centroid:
        """Any coordinates as a Centroid."""
        ratios = [x.as_integer_ratio() for x in coordinates]
        bottom = math.lcm(*(b // math.gcd(b, unit) for (_, b), unit in zip(ratios, self.units)))
        tops = [top * bottom * unit // b for (top, b), unit in zip(ratios, self.units)]
        return Centroid(tuple(tops), bottom, self.units)

    def gaps(self, centroid: Centroid, metric: str) -> tuple[list[int], int]:
        """steps.gap from every point, over one denominator; a column at a time, which is faster."""
        (unit, factors), (tops, bottom, _), totals = self.common, centroid, [0] * len(self)
        for column, top, factor in zip(self.columns, tops, factors):
            pairs, weight = zip(totals, column.whole), factor * factor
            if metric == "manhattan":
                totals = [total + abs(w * bottom - top) * factor for total, w in pairs]
            else:
                totals = [total + (d := w * bottom - top) * d * weight for total, w in pairs]
        return totals, (unit * bottom) ** (1 if metric == "manhattan" else 2)

    def variance(self, j: int) -> Fraction:
        """The population variance of column j."""
        n, column = len(self), self.columns[j]
        return Fraction(n * self.squares[j] - sum(column.whole) ** 2, (n * column.unit) ** 2)
