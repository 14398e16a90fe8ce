"""assign and update for many points, with the same results as steps.py for far less work.

Lanes settles each point that is provably nearest to one centroid, and the close calls are
worked out exactly. Means come from exact integer sums, which change only by the points that move.
"""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter

from .exact import shortlists
from .lanes import Lanes, not_zero
from .options import Options
from .points import Centroid, Points
from .record import between
from .steps import break_tie


class Shortcut:
    """Call assign, then update, in turn."""

    def __init__(self, points: Points, options: Options, labels: "array[int]", k: int) -> None:
        self.points, self.options, self.labels = points, options, labels
        self.lanes: Lanes | None = None
        self.bits = 18
        self.summed: array[int] | None = None  # The labels that the sums are for.
        self.sums, self.sizes = [[0] * k for _ in points.columns], [0] * k

    def assign(self, centroids: Sequence[Centroid]) -> tuple["array[int]", list[int]]:
        """The labels, and the points that tied."""
        points, metric = self.points, self.options.metric
        # A mean is always among its points, but a rounded one, or zero, may not be.
        strays = centroids if self.options.carry is not None or self.options.empty == "zero" else ()
        if self.lanes is None or not all(map(self.lanes.holds, strays)):
            self.lanes = Lanes(points, centroids, metric, self.bits)
        labels, close = self.lanes.decide(centroids, self.labels.typecode)
        places = list(map(points.at, close))
        nears = self._settle(list(dict.fromkeys(places)), centroids) if close else {}
        needless = sum(len(near) == 1 for near in nears.values())
        if needless > len(points) // 32 + 8 and self.bits < 60:  # More bits would be cheaper.
            self.lanes, self.bits = None, self.bits + 14
        for i, place in zip(close, places):
            labels[i] = break_tie(nears[place], self.options.ties, self.labels[i])
        self.labels = labels
        return labels, [i for i, place in zip(close, places) if len(nears[place]) > 1]

    def _settle(
        self, places: list[Centroid], centroids: Sequence[Centroid]
    ) -> dict[Centroid, list[int]]:
        """The nearest centroids to each place. Floats settle most, and the rest are exact."""
        metric, nears = self.options.metric, {}
        rough = shortlists([p.floats() for p in places], [c.floats() for c in centroids], metric)
        for place, near in zip(places, rough):
            if len(near) > 1:
                gaps = [between(self.points, place, centroids[j], metric) for j in near]
                least = min(gaps)
                near = [j for j, gap in zip(near, gaps) if gap == least]
            nears[place] = near
        return nears

    def update(self, centroids: Sequence[Centroid]) -> tuple[list[Centroid], list[int]]:
        """The means and the clusters' sizes. An empty cluster keeps its centroid."""
        new, old = self.labels, self.summed
        moves: dict[tuple[int, int], list[int]] = defaultdict(list)  # By cluster and sign.
        if old is None:
            for i, label in enumerate(new):
                moves[label, 1].append(i)
        else:
            differ = int.from_bytes(old, "little") ^ int.from_bytes(new, "little")
            found = not_zero(differ.to_bytes(len(new) * new.itemsize, "little"))
            for i in found if new.itemsize == 1 else {byte // 2 for byte in found}:
                moves[new[i], 1].append(i)
                moves[old[i], -1].append(i)
        picks = []
        for (label, sign), group in moves.items():
            self.sizes[label] += sign * len(group)
            pick = itemgetter(*group) if group[1:] else itemgetter(slice(group[0], group[0] + 1))
            picks.append((label, sign, pick))
        for sums, column in zip(self.sums, self.points.columns):
            for label, sign, pick in picks:
                sums[label] += sign * sum(pick(column.whole))
        self.summed, units = new, self.points.units
        totals = zip(zip(*self.sums), self.sizes, centroids)
        return [Centroid(tops, n, units) if n else c for tops, n, c in totals], self.sizes[:]
