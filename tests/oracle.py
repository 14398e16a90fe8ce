"""k-means under every rule, from the manual alone. It shares no code with the package."""

import math
from fractions import Fraction


def apart(p, q, metric="squared"):
    differences = [abs(a - b) for a, b in zip(p, q, strict=True)]
    return sum(differences) if metric == "manhattan" else sum(d * d for d in differences)


def centre(points):
    return [Fraction(sum(xs), len(xs)) for xs in zip(*points)]


def sse(points, labels):
    groups = [[p for p, own in zip(points, labels) if own == j] for j in set(labels)]
    return sum(apart(p, mean) for group in groups for mean in [centre(group)] for p in group)


def half_up(x, places):
    return Fraction(math.floor(abs(x) * 10**places + Fraction(1, 2)), 10**places) * (
        1 if x > 0 else -1
    )


def labelled(points, centroids, before, metric, ties):
    labels, tied = [], []
    for i, p in enumerate(points):
        row = [apart(p, c, metric) for c in centroids]
        least = min(row)
        winners = [j for j, d in enumerate(row) if d == least]
        stays = ties == "stay" and before and before[i] in winners
        labels.append(before[i] if stays else max(winners) if ties == "last" else min(winners))
        if len(winners) > 1:
            tied.append(f"P{i + 1}")
    return labels, tied


def iterations(
    points,
    centroids,
    before=None,
    *,
    metric="euclidean",
    ties="first",
    empty="keep",
    stop="assignments",
    carry=None,
    max_iter=300,
):
    """Each iteration's labels, tied points and means."""
    for _ in range(max_iter):
        labels, tied = labelled(points, centroids, before, metric, ties)
        groups = [[p for p, own in zip(points, labels) if own == j] for j in range(len(centroids))]
        means = list(map(centre, groups))
        far = sorted(zip(points, labels), key=lambda pair: -apart(pair[0], means[pair[1]], metric))
        for j in (j for j, group in enumerate(groups) if not group):
            zero = [0] * len(points[0])
            means[j] = {"keep": centroids[j], "zero": zero, "farthest": far.pop(0)[0]}[empty]
        yield labels, tied, means
        new = [
            [half_up(x, carry) for x in mean] if group and carry is not None else mean
            for group, mean in zip(groups, means)
        ]
        refilled = any(not group and a != b for group, a, b in zip(groups, centroids, new))
        if not refilled and (labels == before if stop == "assignments" else new == centroids):
            return
        before, centroids = labels, new
