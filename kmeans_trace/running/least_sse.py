"""The partition with the least SSE there is, by branch and bound.

Points join clusters one at a time, in every way. A point that joins can only raise the SSE, and
the points still to come will add at least their own least SSE. So a branch is given up once those
two together reach the least total so far. To know that bound, the search is first run on the last
point alone, then on the last two, and so on.
"""

import math
from collections.abc import Sequence

from .. import bulk
from ..steps import Point, distance

MAX_POINTS = 200


class _TooLongError(Exception):
    pass


def least_sse_labels(points: Sequence[Point], k: int, effort: int) -> list[int] | None:
    """The labels; or None, if finding them would take more than so many steps."""
    if k == 1:
        return [0] * len(points)
    if len(points) > MAX_POINTS:
        return None
    unit = math.lcm(*bulk.denominators(points))  # Whole numbers are far quicker than Fractions.
    rows = [[int(x * unit) for x in point] for point in points]
    order = _far_apart_first(rows)
    search = _Search([rows[i] for i in order], k, effort)
    try:
        for first in reversed(range(len(rows))):
            search.solve(first)
    except _TooLongError:
        return None
    labels = [label for _, label in sorted(zip(order, search.best_labels))]
    in_order = list(dict.fromkeys(labels))
    return [in_order.index(label) for label in labels]


def _far_apart_first(rows: Sequence[Point]) -> list[int]:
    """An order in which a wrong choice costs much, and early."""
    order, gaps = [], {i: distance(row, rows[0], "squared") for i, row in enumerate(rows)}
    while gaps:
        far = max(gaps, key=gaps.__getitem__)
        order.append(far)
        del gaps[far]
        gaps = {i: min(gap, distance(rows[i], rows[far], "squared")) for i, gap in gaps.items()}
    return order


class _Search:
    """Every SSE here is multiplied by one number that makes it whole."""

    def __init__(self, rows: Sequence[Sequence[int]], k: int, effort: int) -> None:
        n = len(rows)
        self.rows, self.k, self.effort = rows, k, effort
        whole = math.lcm(*range(1, n + 1))
        self.weights = [0] + [whole // (size * (size + 1)) for size in range(1, n)]
        self.least: list[int] = [0] * (n + 1)  # The least SSE of the points from each one on.
        self.labels, self.best_labels = [0] * n, [0] * n
        self.best = 0

    def solve(self, first: int) -> None:
        """Find the least SSE of the points from first on. It is known for every later start."""
        nothing = (0, [0] * len(self.rows[0]))
        clusters = [nothing] * self.k
        for row, j in zip(self.rows[first + 1 :], self.best_labels[first + 1 :]):
            clusters[j] = _joined(clusters[j], row)
        # The last answer, with the new point where it costs least, is the one to beat.
        cost, self.best_labels[first] = self._choices(first, clusters)[0]
        self.best = self.least[first + 1] + cost
        self._branch(first, [nothing] * self.k, 0)
        self.least[first] = self.best

    def _choices(self, i: int, clusters: list[tuple[int, list[int]]]) -> list[tuple[int, int]]:
        """What point i would add to the SSE of each cluster, cheapest first."""
        row, choices = self.rows[i], []
        self.effort -= len(clusters) * (len(row) + 4)
        if self.effort < 0:
            raise _TooLongError
        for j, (size, sums) in enumerate(clusters):
            square = sum([(size * x - total) ** 2 for x, total in zip(row, sums)])
            choices.append((square * self.weights[size], j))
        return sorted(choices)

    def _branch(self, i: int, clusters: list[tuple[int, list[int]]], sse: int) -> None:
        if i == len(self.rows):
            self.best, self.best_labels = sse, self.labels[:]
            return
        used = sum(size > 0 for size, _ in clusters)
        for cost, j in self._choices(i, clusters[: used + 1]):  # Empty clusters are all alike.
            if sse + cost + self.least[i + 1] >= self.best:
                break
            before, self.labels[i] = clusters[j], j
            clusters[j] = _joined(before, self.rows[i])
            self._branch(i + 1, clusters, sse + cost)
            clusters[j] = before


def _joined(cluster: tuple[int, list[int]], row: Sequence[int]) -> tuple[int, list[int]]:
    """A cluster's size and column sums, with one more point."""
    size, sums = cluster
    return size + 1, [total + x for total, x in zip(sums, row)]
