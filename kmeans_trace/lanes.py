"""Finding the nearest centroid of all points at once, in a few huge integers.

Python's loops are slow, but its arithmetic on one huge integer is fast. So each column is packed
into one integer, with a lane of a few bytes for each point, and one multiplication or subtraction
acts on all points. That gives each centroid a score in every lane: the distance, less a part that
all centroids share, on a scale that fits the lane.

It is safe because the scores are integers whose error, from dropping low bits, has a known bound.
A point is settled here only if one centroid wins by more than twice that bound.
"""

import re
import struct
from array import array
from collections.abc import Sequence
from operator import mul

from .points import Centroid, Points

_NOT_ZERO = re.compile(b"[^\0]")
_VOTE = 1 << 16  # Above any label, so that a lane can count votes and hold a label at once.


class Lanes:
    """The points packed to about so many bits a coordinate, in a box that holds the centroids."""

    def __init__(
        self, points: Points, centroids: Sequence[Centroid], metric: str, bits: int
    ) -> None:
        self.metric, self.n, self.factors = metric, len(points), points.common[1]
        self.lows, self.spans = [], []
        for j, column in enumerate(points.columns):
            corners = [c.tops[j] // c.bottom for c in centroids]
            self.lows.append(low := min(column.low, *corners) - 1)
            self.spans.append(max(column.high, *corners) + 2 - low)
        self.shifts = [max(0, span.bit_length() - bits) for span in self.spans]
        kept = [span >> shift for span, shift in zip(self.spans, self.shifts)]
        self.steps = [factor << shift for factor, shift in zip(self.factors, self.shifts)]
        self.slack = sum(kept) + 2 * len(kept)  # The error in a score from rounding its weights.
        self.width = max(4, (self.slack.bit_length() + bits + 11) // 8)  # Bytes to a lane.
        self.top = 8 * self.width - 1
        self.ones = int.from_bytes((b"\1" + bytes(self.width - 1)) * self.n, "little")
        self.guards = self.ones << self.top  # A lane's top bit is kept free, for comparing.
        # The longest distance across the box is scaled to 2^(top - 3), so scores cannot overflow.
        power = 1 if metric == "manhattan" else 2
        self.across = sum(side**power for side in map(mul, self.spans, self.factors))
        self.columns = [
            self._packed(c.whole, *box) for c, *box in zip(points.columns, self.lows, self.shifts)
        ]
        self.known: dict[Centroid, tuple[int, int]] = {}

    def _packed(self, whole: Sequence[int], low: int, shift: int) -> int:
        wide = struct.pack(f"<{self.n}q", *[(w - low) >> shift for w in whole])
        lanes = bytearray(self.n * self.width)
        for byte in range(min(self.width, 8)):
            lanes[byte :: self.width] = wide[byte::8]
        return int.from_bytes(lanes, "little")

    def holds(self, centroid: Centroid) -> bool:
        box = zip(centroid.tops, self.lows, self.spans)
        return all(0 <= top // centroid.bottom - low < span for top, low, span in box)

    def _score(self, centroid: Centroid) -> tuple[int, int]:
        """The centroid's score in every lane, and a bound on the error. x and c count from lows."""
        tops, bottom, _ = centroid
        place = [(t - low * bottom) * f for t, low, f in zip(tops, self.lows, self.factors)]
        shift, over = self.top - 3, self.across * bottom
        if self.metric == "manhattan":  # |x - c| is 2 max(c - x, 0) - c, plus x, which is shared.
            weights = [(step << shift) // self.across for step in self.steps]
            pairs = zip(place, self.columns, weights)
            total = 2 * sum(
                self.excess((c << shift) // over * self.ones, x * w) for c, x, w in pairs
            )
            constant = -((sum(place) << shift) // over)
        else:  # (x - c)^2 is c^2 - 2xc, plus x^2, which is shared.
            weights = [(c * step << shift + 1) // over for c, step in zip(place, self.steps)]
            total = -sum(map(mul, self.columns, weights))
            constant = (sum(map(mul, place, place)) << shift) // (over * bottom)
        error = self.slack + sum([w for w, dropped in zip(weights, self.shifts) if dropped])
        error *= 2 if self.metric == "manhattan" else 1
        return total + (constant + (2 << shift)) * self.ones, error

    def excess(self, a: int, b: int) -> int:
        """max(a - b, 0) in every lane: a guard bit survives the subtraction where a >= b."""
        difference = (a | self.guards) - b
        survivors = difference & self.guards
        return difference & (survivors - (survivors >> self.top))

    def decide(
        self, centroids: Sequence[Centroid], typecode: str
    ) -> tuple["array[int]", list[int]]:
        """The labels, and the points for which they are too close to call."""
        self.known = {c: self.known.get(c) or self._score(c) for c in centroids}
        scores, errors = zip(*map(self.known.__getitem__, centroids))
        least = scores[0]
        for score in scores[1:]:
            least -= self.excess(least, score)
        reach, votes = (least + 2 * max(errors) * self.ones) | self.guards, 0
        for label, score in enumerate(scores):  # Each centroid that could be the nearest votes.
            votes += (((reach - score) & self.guards) >> self.top) * (_VOTE + label)
        contested = ((votes | self.guards) - 2 * _VOTE * self.ones) & self.guards
        size = self.n * self.width
        lanes = votes.to_bytes(size, "little")
        labels = array(typecode, lanes[:: self.width] if typecode == "B" else [
            low + 256 * high for low, high in zip(lanes[:: self.width], lanes[1 :: self.width])
        ])  # fmt: skip
        flags = (
            contested.to_bytes(size, "little")[self.width - 1 :: self.width] if contested else b""
        )
        return labels, not_zero(flags)


def not_zero(data: bytes) -> list[int]:
    """The positions of the bytes that are not 0."""
    return [match.start() for match in _NOT_ZERO.finditer(data)]
