"""Each cluster's mean, kept up to date from the points that move.

Each point is packed into one integer: a 1 for counting, and then its coordinates in fields so wide
that no sum overflows. One addition then puts a point in a cluster, and a subtraction takes it out.
"""

from array import array
from collections import UserList
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from ..steps import Labels
from .lanes import ROOM, Columns, Place, unlike


class Mean(UserList[Fraction]):
    """Reads like a list of Fractions, which it makes only if they are read."""

    def __init__(self, place: Place, unit: int) -> None:
        self.place, self.unit = place, unit

    @cached_property
    def data(self) -> list[Fraction]:  # type: ignore[override]
        return [Fraction(total, self.place[1] * self.unit) for total in self.place[0]]

    def __iter__(self) -> Iterator[Fraction]:
        return iter(self.data)

    def __getitem__(self, j: Any) -> Any:
        return self.data[j]


class Sums:
    def __init__(self, columns: Columns, largest: int, unit: int) -> None:
        n, self.size, self.unit = len(columns[0]), len(columns), unit
        self.bits = (n * largest + n).bit_length() + 1  # To a field, with one for the sign.
        self.rows = self._packed([[1] * n, *columns])
        self.half = 1 << (self.bits - 1)  # Added to each field, it makes them all positive.
        (self.halves,) = self._packed([[self.half]] * (self.size + 1))
        self.last: tuple[Labels, list[int]] = [], []  # Labels, and each cluster's total for them.
        self.mean = lru_cache(ROOM // (200 * self.size + 600))(self._unpacked)

    def _packed(self, columns: Columns) -> Sequence[int]:
        if len(columns) == 1:
            return columns[0]
        middle = len(columns) // 2
        shift = self.bits * middle
        pairs = zip(self._packed(columns[:middle]), self._packed(columns[middle:]))
        return [low + (high << shift) for low, high in pairs]

    def _unpacked(self, total: int) -> Mean:
        bits, half, total = self.bits, self.half, total + self.halves
        starts, mask = range(0, bits * (self.size + 1), bits), 2 * half - 1
        count, *sums = [(total >> at & mask) - half for at in starts]
        return Mean((tuple(sums), count), self.unit)

    def means(self, labels: Labels, k: int) -> list[Mean]:
        """Each cluster's. That of an empty one has a count of 0."""
        new = bytes(labels) if k <= 128 else array("H", labels)
        (old, before), rows = self.last, self.rows
        if len(before) == k:
            totals, raw = before[:], bytes(new)
            changed = int.from_bytes(bytes(old), "little") ^ int.from_bytes(raw, "little")
            moved = unlike(changed.to_bytes(len(raw), "little"), 0)
            for i in moved if k <= 128 else {byte // 2 for byte in moved}:
                totals[new[i]] += rows[i]
                totals[old[i]] -= rows[i]
        else:
            totals = [0] * k
            for label, row in zip(new, rows):
                totals[label] += row
        self.last = new, totals
        return list(map(self.mean, totals))
