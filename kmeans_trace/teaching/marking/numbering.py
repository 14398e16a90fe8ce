"""The other cluster numbers that a student may have used, going by their first iteration."""

from collections import Counter

from ...exact.rounding import as_floats
from .turn import Turn

# How many figures under the student's number j are the key's for cluster t, by (j, t).
Agreement = Counter[tuple[int, int]]


def other_numberings(turn: Turn) -> list[list[int]]:
    """For each step, the run's label for each of the student's that suits it best."""
    work, k, means = turn.work, len(turn.centroids), as_floats(turn.key.update.means)
    in_table = Counter(
        (j, t)
        for i, row in work.distances.items()
        for j, figure in row.items()
        for t, distance in enumerate(turn.key_basis.table[i])
        if figure.is_near(distance)
    )
    in_clusters = Counter((j, turn.key.labels[i]) for j in range(k) for i in work.clusters[j])
    in_means = Counter(
        (j, t)
        for j, row in enumerate(work.means)
        for c, figure in row.items()
        for t, mean in enumerate(means)
        if figure.is_near(mean[c])
    )
    in_all = in_table + in_clusters + in_means
    orders = {_best(step, in_all, k) for step in (in_table, in_clusters, in_means) if step}
    return [list(order) for order in sorted(orders - {tuple(range(k))})]


def _best(step: Agreement, in_all: Agreement, k: int) -> tuple[int, ...]:
    """From the run's numbers, two clusters swap theirs for as long as that makes more agree."""

    def agreeing(*pairs: tuple[int, int]) -> tuple[int, int]:
        return sum(step[pair] for pair in pairs), sum(in_all[pair] for pair in pairs)

    order, before = list(range(k)), None
    while order != before:
        before = list(order)
        for j, t in in_all:
            other = order.index(t)
            if agreeing((j, t), (other, order[j])) > agreeing((j, order[j]), (other, t)):
                order[j], order[other] = t, order[j]
    return tuple(order)
