"""Finding the nearest centroid of all points at once, in a few huge integers.

Python's loops are slow, but its arithmetic on one huge integer is fast. So each column is packed
into one integer, with a lane of a few bytes for each point, and one multiplication or subtraction
acts on all points. That gives each centroid a score in every lane: its distance, less a part that
all centroids share.

To fit the lanes, points and centroids are rounded down to a grid. That changes each difference by
less than 1, and so each score by a known bound. A point is settled here only if one centroid wins
by more than twice that bound.
"""

import re
import struct
from array import array
from collections.abc import MutableSequence, Sequence
from functools import lru_cache
from operator import mul

from ..exact.metrics import Metric

Columns = Sequence[Sequence[int]]
Box = Sequence[tuple[int, int]]  # Each column's least and greatest value.
Place = tuple[tuple[int, ...], int]  # A centroid: integers, and what they are to be divided by.

ROOM = 4_000_000  # Bytes for recent results. Clusters last over iterations, and recur between runs.
_ZERO = re.compile(b"\0")
_ZERO_UNLESS = [bytes(byte == usual for byte in range(256)) for usual in (0, 1)]
_VOTE = 1 << 16  # Above any label, so that a lane can count votes and hold a label at once.


class OffGridError(Exception):
    """A centroid lies outside the box."""


class Lanes:
    """Integer columns, on a grid that covers a box. A lane is width bytes."""

    def __init__(self, columns: Columns, box: Box, metric: Metric, width: int, k: int) -> None:
        self.n, self.metric, self.width = len(columns[0]), metric, width
        power = metric.power
        self.top = 8 * width - 1  # A lane's top bit is kept free, for comparing.
        self.ones = int.from_bytes((b"\1" + bytes(width - 1)) * self.n, "little")
        self.guards = self.ones << self.top
        # The grid is a cube, as fine as it can be while three times its longest distance fits.
        size = len(columns)
        bits = min((self.top - (3 * size).bit_length()) // power, 62)
        self.side = 1 << bits
        self.longest: int = size * self.side**power
        error = size * (2 * self.side + 1) if power == 2 else size
        if metric.inexact:  # Distances that agree to 30 digits, or 99 bits, are too close to call.
            error += self.longest >> 99
        self.margin = 2 * error * self.ones
        self.lows = [low for low, _ in box]
        spare = bits - max(high - low for low, high in box).bit_length()
        self.up, self.down = max(spare, 0), max(-spare, 0)
        self.columns = list(map(self._packed, columns, self.lows))
        self.score = lru_cache(ROOM // (self.n * width + 300) + 2 * k)(self._score)

    def _packed(self, column: Sequence[int], low: int) -> int:
        down = self.down
        wide = struct.pack(f"<{self.n}q", *[(x - low) >> down for x in column])
        lanes = bytearray(self.n * self.width)
        for byte in range(min(self.width, 8)):
            lanes[byte :: self.width] = wide[byte::8]
        return int.from_bytes(lanes, "little") << self.up

    def _score(self, centroid: Place) -> int:
        """The centroid's score in every lane."""
        (tops, bottom), up = centroid, self.up
        over = bottom << self.down
        place = [((top - low * bottom) << up) // over for top, low in zip(tops, self.lows)]
        if min(place) < 0 or max(place) > self.side:
            raise OffGridError
        if self.metric.power == 1:  # |x - c| is 2 max(c - x, 0) - c, plus x, which is shared.
            pairs = zip(place, self.columns)
            excess = sum(self._excess(c * self.ones | self.guards, x) for c, x in pairs)
            return 2 * excess + (self.longest - sum(place)) * self.ones
        # (x - c)^2 is c^2 - 2xc, plus x^2, which is shared.
        score: int = (self.longest + sum(map(mul, place, place))) * self.ones
        for c, x in zip(place, self.columns):
            score -= 2 * c * x
        return score

    def _excess(self, a: int, b: int) -> int:
        """max(a - b, 0) in every lane: a has its guard bits set, which survive where a >= b."""
        difference = a - b
        survivors = difference & self.guards
        return difference & (survivors - (survivors >> self.top))

    def decide(self, centroids: Sequence[Place]) -> tuple[MutableSequence[int], list[int]]:
        """The labels, and the points for which they are too close to call."""
        scores = list(map(self.score, centroids))
        guards, votes = self.guards, 0
        least = scores[0] | guards
        for score in scores[1:]:
            least -= self._excess(least, score)
        reach = least + self.margin
        for label, score in enumerate(scores):  # Each centroid that could be the nearest votes.
            votes += ((reach - score) & guards) * (_VOTE + label)
        lanes = (votes >> self.top).to_bytes(self.n * self.width, "little")
        # A lane's first two bytes hold its label, and the next two its count of votes.
        width, close = self.width, unlike(lanes[2 :: self.width], 1)
        if len(centroids) <= 128:  # Then the count is too small to reach its second byte.
            return bytearray(lanes[::width]), close
        close = sorted({*close, *unlike(lanes[3::width], 0)})
        pairs = zip(lanes[::width], lanes[1::width])
        return array("H", [low + 256 * high for low, high in pairs]), close


def unlike(data: bytes, usual: int) -> list[int]:
    """The positions of the bytes that are not the usual one, 0 or 1."""
    return [match.start() for match in _ZERO.finditer(data.translate(_ZERO_UNLESS[usual]))]
