"""A z-score is irrational, but its ties are found all the same."""

import random
from decimal import Decimal, localcontext
from fractions import Fraction

import oracle
import pytest
from support import plain_up_to, words

from kmeans_trace import trace

TIE = {"A": [1, 2], "B": [2, 4], "C": [2, 0]}


@pytest.fixture(autouse=True, params=[10**9, 0], ids=["plain steps", "fast twins"])
def both_ways(request):
    with plain_up_to(request.param):
        yield


def test_a_tie_is_printed_and_predicted_as_one():
    run = trace(TIE, init=["A", "B"], scale="zscore")
    first = run.iterations[0]
    assert (first.ties, first.labels, first.distances[2]) == (["C"], [0, 1, 0], [6**0.5] * 2)
    assert "2.449 2.449 C1 tie" in words(run)
    assert trace(TIE, init=["A", "B"], scale="zscore", carry=2).iterations[0].ties == ["C"]
    three = trace(TIE, 3, init="first", scale="zscore")
    assert three.predict([Fraction(5, 3), 2]).ties == ["N1"]  # The mean of all three.


def test_a_near_tie_is_no_tie():
    points = TIE | {"C": [2, Fraction(1, 10**25)]}
    assert trace(points, init=["A", "B"], scale="zscore").iterations[0].ties == []


def measure(points, metric):
    """The distance between z-scores, to 80 digits."""
    columns = [[[Fraction(x)] for x in column] for column in zip(*points)]
    variances = [oracle.sse(column, [0] * len(points)) / len(points) for column in columns]

    def apart(p, q):
        squares = [(a - b) ** 2 / v for a, b, v in zip(p, q, variances) if v]
        if metric != "manhattan":
            return sum(squares)
        with localcontext() as context:
            context.prec = 90
            return round(sum((Decimal(x.numerator) / x.denominator).sqrt() for x in squares), 80)

    return apart


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_every_tie_in_small_whole_numbers(metric):
    draw, ties = random.Random(1), 0
    for _ in range(500):
        grid = [(x, y) for x in range(4) for y in range(0, 12, 3)]
        points = draw.sample(grid, draw.randint(3, 5))
        apart = measure(points, metric)
        run = trace(points, 2, init="farthest", scale="zscore", metric=metric)
        centroids = [points[0], max(points, key=lambda p, f=apart, q=points[0]: f(p, q))]
        for this in run.iterations:
            rows = [[apart(p, c) for c in centroids] for p in points]
            assert this.labels == [row.index(min(row)) for row in rows], points
            assert this.ties == [name for name, (a, b) in zip(run.names, rows) if a == b]
            ties += len(this.ties)
            groups = [[p for p, x in zip(points, this.labels) if x == j] for j in range(2)]
            centroids = list(map(oracle.centre, groups))
    assert ties > 20


def test_of_equal_tries_the_first_is_traced():
    for seed in range(12):  # Each way of pairing these three has the same SSE.
        run = trace(TIE, 2, scale="zscore", n_init=4, seed=seed)
        assert "try 1 has the least SSE" in words(run) and "00000" not in str(run)


def test_the_sample_z_score_of_two_points_and_its_name():
    run = trace([-7, -1], 2, init="first", scale="zscore-sample")
    assert run.iterations[0].centroids == [[pytest.approx(x * 0.5**0.5)] for x in (-1, 1)]
    assert "Columns are scaled by sample z-score," in words(run)
    assert "In x, v becomes ~(v + 4) / 4.243" in words(run)
