"""Each cluster's column sums, kept up to date from the points that move.

Each point is packed into one integer: a 1 for counting, and then its coordinates in fields so wide
that no sum overflows. One addition then puts a point in a cluster, and a subtraction takes it out.
"""

from array import array
from collections.abc import Sequence

from ..steps import Labels
from .lanes import Place, differences
from .memo import Memo


class Sums:
    def __init__(self, columns: Sequence[Sequence[int]], box: Sequence[tuple[int, int]]) -> None:
        n, self.size = len(columns[0]), len(columns)
        largest = n * max(1, *(max(-low, high) for low, high in box))
        self.width = largest.bit_length() // 8 + 1  # Bytes to a field, with a bit for the sign.
        self.rows = self._packed([[1] * n, *columns])
        self.half = 1 << (8 * self.width - 1)  # Added to each field, it makes them all positive.
        (self.halves,) = self._packed([[self.half]] * (self.size + 1))
        self.last: tuple[Labels, list[int]] = [], []  # Labels, and each cluster's total for them.
        self.places: Memo[int, Place] = Memo(50 * self.size)

    def _packed(self, columns: Sequence[Sequence[int]]) -> Sequence[int]:
        if len(columns) == 1:
            return columns[0]
        middle = len(columns) // 2
        shift = 8 * self.width * middle
        pairs = zip(self._packed(columns[:middle]), self._packed(columns[middle:]))
        return [low + (high << shift) for low, high in pairs]

    def _unpacked(self, total: int) -> Place:
        width, half = self.width, self.half
        fields = (total + self.halves).to_bytes(width * (self.size + 1), "little")
        count, *sums = [
            int.from_bytes(fields[at : at + width], "little") - half
            for at in range(0, len(fields), width)
        ]
        return tuple(sums), count

    def means(self, labels: Labels, k: int) -> list[Place]:
        """Each cluster's sums and count."""
        new = bytes(labels) if k <= 128 else array("H", labels)
        (old, before), rows = self.last, self.rows
        if len(before) == k:
            totals = before[:]
            moved = differences(bytes(old), bytes(new))
            for i in moved if k <= 128 else {byte // 2 for byte in moved}:
                totals[new[i]] += rows[i]
                totals[old[i]] -= rows[i]
        else:
            totals = [0] * k
            for label, row in zip(new, rows):
                totals[label] += row
        self.last = new, totals
        return self.places.map(self._unpacked, totals)
