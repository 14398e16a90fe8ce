"""assign and update for many points, with the same results as steps.py for far less work.

A point's lead is how much farther its second nearest centroid is than its own. When centroids
move, no distance changes by more than its centroid moved (the triangle inequality), so a lead
shrinks by at most the own centroid's move plus the largest other move. Each cluster has a clock
that adds these up, and a point is not looked at until the clock has used up its lead.

Leads are floats, so each is cut by more than rounding could have added (exact.doubt), and a point
left with no lead goes to steps.nearest to be settled exactly. Means come from integer sums, which
change only by the points that come and go.
"""

from array import array
from collections.abc import Callable, Sequence
from functools import cache
from itertools import repeat
from math import inf
from operator import add, sub

from .exact import doubt, rough_distance
from .options import Options
from .points import Centroid, Points
from .steps import break_tie, nearest


class Shortcut:
    """Call assign, then update, in turn."""

    def __init__(self, points: Points, options: Options, labels: "array[int]", k: int) -> None:
        self.points, self.options, self.labels = points, options, labels[:]
        self.measure = rough_distance(options.metric)
        self.origin = [0.0] * len(points.columns)
        self.size = self.measure([max(map(abs, c.floats)) for c in points.columns], self.origin)
        self.slack = 0.0
        self.rough: list[tuple[float, ...]] = []
        self.clocks = [0.0] * k
        # For each cluster, its members, each with the clock reading up to which it is safe.
        self.safe: list[dict[int, float]] = [{} for _ in range(k)]
        self.sums = [(0,) * len(points.columns)] * k

    def assign(self, centroids: Sequence[Centroid]) -> tuple["array[int]", list[int]]:
        """The labels, and the points that tied."""
        old, self.rough = self.rough, [tuple(c.floats()) for c in centroids]
        self.size = max(self.size, *map(self.measure, self.rough, repeat(self.origin)))
        self.slack = doubt(self.size + max(self.clocks))
        if not old:
            return self._place(range(len(self.points)), centroids)
        moves = list(map(self.measure, old, self.rough))
        second, largest = sorted([0.0, *moves])[-2:]
        doubtful = []
        for label, move in enumerate(moves):
            self.clocks[label] += move + (second if move == largest else largest) + self.slack
            lost = self._review(label)
            self._add(label, lost, sub)
            doubtful += lost
        return self._place(doubtful, centroids)

    def update(self, centroids: Sequence[Centroid]) -> tuple[list[Centroid], list[int]]:
        """The means and the clusters' sizes. An empty cluster keeps its centroid."""
        sizes, units = list(map(len, self.safe)), self.points.units
        means = [Centroid(s, n, units) if n else c for s, n, c in zip(self.sums, sizes, centroids)]
        return means, sizes

    def _review(self, label: int) -> list[int]:
        """Renew the leads that have run out in a cluster, and remove the points that have none."""
        safe, clock, measure = self.safe[label], self.clocks[label], self.measure
        due = [i for i, until in safe.items() if until <= clock]
        if not due:
            return []
        rows, home = list(map(self.points.rows.__getitem__, due)), self.rough[label]
        own = list(map(measure, rows, repeat(home)))
        # A centroid at some distance from home is at least that, less own, from the point.
        # Only those so near that this leaves no lead need to be measured.
        reach = 2 * max(own)
        others = [(measure(home, c), c) for j, c in enumerate(self.rough) if j != label]
        far = min([apart for apart, _ in others if apart > reach], default=inf)
        rival = [far - d for d in own]
        for c in [c for apart, c in others if apart <= reach]:
            rival = [a if a < b else b for a, b in zip(rival, map(measure, rows, repeat(c)))]
        lost, base = [], clock - self.slack
        for i, a, b in zip(due, own, rival):
            if (until := b - a + base) > clock:
                safe[i] = until
            else:
                del safe[i]
                lost.append(i)
        return lost

    def _place(
        self, loose: Sequence[int], centroids: Sequence[Centroid]
    ) -> tuple["array[int]", list[int]]:
        """Put each of these points in a cluster, by measuring it against every centroid."""
        points, labels, safe, clocks = self.points, self.labels, self.safe, self.clocks
        exact = cache(lambda: [c.exact() for c in centroids])
        settle = cache(lambda p: nearest([p.exact()], exact(), self.options.metric)[0])
        rows, slack = list(map(points.rows.__getitem__, loose)), self.slack
        joined: list[list[int]] = [[] for _ in centroids]
        ties = []
        for i, row in zip(loose, zip(*[map(self.measure, rows, repeat(c)) for c in self.rough])):
            best = second = inf
            for d in row:
                if d < second:
                    if d < best:
                        best, second = d, best
                    else:
                        second = d
            if (lead := second - best - slack) > 0:
                label = row.index(best)
            else:
                near = settle(points.at(i))
                label, lead = break_tie(near, self.options.ties, labels[i]), -inf
                if len(near) > 1:
                    ties.append(i)
            labels[i] = label
            safe[label][i] = clocks[label] + lead
            joined[label].append(i)
        for label, group in enumerate(joined):
            self._add(label, group, add)
        return labels[:], sorted(ties)

    def _add(self, label: int, group: list[int], sign: Callable[[int, int], int]) -> None:
        """Add these points to a cluster's sums, or subtract them."""
        if group:
            totals = [sum(map(c.whole.__getitem__, group)) for c in self.points.columns]
            self.sums[label] = tuple(map(sign, self.sums[label], totals))
