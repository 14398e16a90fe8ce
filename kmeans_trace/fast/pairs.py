"""Each point's total distance to each of some sets of points, with no table of all the pairs."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise, repeat

from .packed import Packed


def euclidean_totals(points: Packed, sets: Sequence[Sequence[int]]) -> list[Sequence[float]]:
    """Points that are in all the same sets form a group, whose distances are added only once."""
    # Measuring from one of the points keeps the digits of data that lies far from 0.
    places = list(zip(*([(x - xs[0]) / points.unit for x in xs] for xs in points.columns)))
    groups, members = defaultdict(list), list(map(set, sets))
    for i, place in enumerate(places):
        groups[tuple([i in each for each in members])].append(place)
    ordered = [place for group in groups.values() for place in group]
    spans = [slice(*ends) for ends in pairwise([0, *accumulate(map(len, groups.values()))])]
    parts = [[g for g, home in enumerate(groups) if home[n]] for n in range(len(sets))]
    totals = []
    for place in places:
        row = list(map(math.dist, repeat(place), ordered))
        sums = list(map(math.fsum, map(row.__getitem__, spans)))
        totals.append([math.fsum(map(sums.__getitem__, part)) for part in parts])
    return list(zip(*totals))


def manhattan_totals(points: Packed, members: Sequence[int]) -> list[float]:
    """In a sorted column, the values below a point add up together, and so do those above it."""
    totals = [0] * len(points)
    for column in points.columns:
        values = sorted(column[i] for i in members)
        below, size = [0, *accumulate(values)], len(values)
        for i, (x, rank) in enumerate(zip(column, map(bisect, repeat(values), column))):
            totals[i] += x * (2 * rank - size) + below[-1] - 2 * below[rank]
    return [total / points.unit for total in totals]
