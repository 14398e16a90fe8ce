"""Simulated students, who work an exercise on paper in their own ways."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from oracle import apart, centre


def figure(value, places, rounding=ROUND_HALF_UP):
    value = value if isinstance(value, Decimal) else Decimal(value.numerator) / value.denominator
    return str(value.quantize(Decimal(10) ** -places, rounding))


def worked(
    run,
    places=2,
    *,
    squared=False,
    rounding=ROUND_HALF_UP,
    round_squares=False,
    slip=(0, "", (0, 0), 0),
    choose=min,
    move=True,
    order=None,
    most=12,
    unrounded=False,
    partition=None,
    by_centroids=False,
):
    """They go on from their means as written, or unrounded.

    slip is an iteration, a key, a cell and an error. partition has the labels that the run starts
    from; they then work from its means, rounded.
    """
    work, before = [], partition and [(order or sorted({*partition})).index(j) for j in partition]

    def slipped(key, rows):
        if slip[:2] == (len(work) + 1, key):
            (row, column), error = slip[2:]
            rows[row][column] = abs(rows[row][column] + error)
        return rows

    def length(p, c):
        square = apart(p, c)
        if round_squares:
            square = sum(Fraction(figure((a - b) ** 2, places)) for a, b in zip(p, c))
        return square if squared else (Decimal(square.numerator) / square.denominator).sqrt()

    def write(key, rows):
        return [[figure(x, places, rounding) for x in row] for row in slipped(key, rows)]

    points = slipped("points", [list(map(Fraction, p)) for p in run.points])
    centroids = slipped("starts", [list(map(Fraction, c)) for c in run.iterations[0].centroids])
    if partition:
        centroids = [[Fraction(figure(x, places)) for x in c] for c in centroids]
    centroids, k = [centroids[j] for j in order or range(len(centroids))], len(centroids)
    while len(work) < most:
        table = write("distances", [[length(p, c) for c in centroids] for p in points])
        labels = [[choose(range(k), key=lambda j, r=row: Decimal(r[j]))] for row in table]
        labels = [label % k for (label,) in slipped("clusters", labels)]
        groups = [[i for i, x in enumerate(labels) if x == j] for j in range(k)]
        if labels != before or not work:
            new = [centre([points[i] for i in g]) or c[:] for g, c in zip(groups, centroids)]
            means = write("means", new if move else centroids)
        old, centroids = (
            centroids,
            new if unrounded else [list(map(Fraction, mean)) for mean in means],
        )
        clusters = [[run.names[i] for i in group] for group in groups]
        work.append(
            {"distances": dict(zip(run.names, table)), "clusters": clusters, "means": means}
        )
        if centroids == old if by_centroids else labels == before:
            break
        before = labels
    return work


def without(key, work):
    return [{name: value for name, value in entry.items() if name != key} for entry in work]
