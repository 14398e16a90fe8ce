"""A z-score is irrational, but its ties are found all the same."""

import random
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from itertools import combinations, permutations

import pytest
from hypothesis import settings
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


def test_three_way_ties_and_ties_between_carried_means():
    points = {"A": (2, 9), "B": (3, 12), "C": (4, 9), "D": (3, 6)}
    run = trace(points, init=["D", "A", "C"], scale="zscore-sample", metric="manhattan")
    assert (run.iterations[0].labels[1], run.iterations[0].ties) == (0, ["B"])
    points = [(2, 9), (3, 3), (1, 6), (1, 3)]
    second = trace(points, init=["P4", "P3", "P1"], scale="zscore-sample", carry=2).iterations[1]
    assert (second.ties, second.moved) == (["P4"], [])


def in_70_digits(points, k, scale, metric, ties, carry, tol, empty):
    """Each iteration's labels and ties from farthest starts. Figures are compared to 55 digits."""

    def apart(p, q, metric=metric):
        gaps = [abs(a - b) for a, b in zip(p, q)]
        return round(sum(gaps) if metric == "manhattan" else sum(x * x for x in gaps), 55)

    def carried(mean):
        return (
            mean
            if carry is None
            else [x.quantize(Decimal(10) ** -carry, ROUND_HALF_UP) for x in mean]
        )

    n, columns = len(points), []
    for column in zip(*points):
        mean = Decimal(sum(column)) / n
        spread = (sum((x - mean) ** 2 for x in column) / (n - (scale != "zscore"))).sqrt()
        columns.append([(x - mean) / (spread or 1) for x in column])
    points, labels = list(zip(*columns)), None
    centroids = [points[0]]
    while len(centroids) < k:
        centroids.append(max(points, key=lambda p: min(apart(p, c) for c in centroids)))
    for _ in range(8):
        rows, before = [[apart(p, c) for c in centroids] for p in points], labels
        nearest = [[j for j, x in enumerate(row) if x == min(row)] for row in rows]
        labels = [js[0 if ties == "first" else -1] for js in nearest]
        yield labels, [f"P{i + 1}" for i, js in enumerate(nearest) if js[1:]]
        groups = [[p for p, label in zip(points, labels) if label == j] for j in range(k)]
        means = [[round(sum(xs) / len(xs), 62) for xs in zip(*group)] for group in groups]
        far = iter(sorted(range(n), key=lambda i: -apart(points[i], means[labels[i]])))
        new = [
            carried(mean) if mean else points[next(far)] if empty == "farthest" else old
            for mean, old in zip(means, centroids)
        ]
        moves = [apart(a, b, "squared") for a, b in zip(centroids, new)]
        is_settled = labels == before if tol is None else max(moves) <= Decimal(str(tol)) ** 2
        if is_settled and not any(move for move, mean in zip(moves, means) if not mean):
            return
        centroids = new


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_every_decision_is_that_of_70_digits(metric):
    draw, tied = random.Random(1), 0
    grid = [(x, y) for x in range(4) for y in range(0, 12, 3)]
    for _ in range(6 * settings.default.max_examples):
        points, k = draw.sample(grid, draw.randint(3, 6)), draw.randint(2, 3)
        rules = {
            "scale": draw.choice(["zscore", "zscore-sample"]),
            "metric": metric,
            "ties": draw.choice(["first", "last"]),
            "carry": draw.choice([None, None, 0, 1, 2]),
            "tol": draw.choice([None, None, 0, 0.5, 1, 1.5]),
            "empty": draw.choice(["keep", "farthest"]),
        }
        stop = "assignments" if rules["tol"] is None else "centroids"
        run = trace(points, k, init="farthest", stop=stop, max_iter=8, **rules)
        with localcontext() as context:
            context.prec = 70
            right = list(in_70_digits(points, k, **rules))
        assert [(each.labels, each.ties) for each in run.iterations] == right, (points, k, rules)
        tied += any(ties for _, ties in right)
    assert tied > 20


def test_a_move_of_exactly_tol_is_none_and_a_whole_sse_is_whole():
    for a, b in combinations(range(1, 9), 2):
        points = [(0, 0), (a, b), (b, 0), (a + b, 3)]
        text = trace(points, 1, scale="zscore-sample").to_text(rounding="down")
        assert "Total SSE = 6." in text
        # Two points are sqrt(1/2) from their mean in each column, and so 1 from it in all.
        run = trace(points[:2], init=["P1"], scale="zscore-sample", stop="centroids", tol=1)
        assert len(run.iterations) == 1 and "C1 moved by 1; no centroid" in words(run)


def test_noise_is_never_printed_as_digits():
    run = trace(TIE | {"D": [5, 9]}, 3, init="farthest", scale="zscore")
    for result in (run, run.evaluate(), run.predict([1, 1])):
        text = result.to_text(decimals=30, detail="full")
        assert re.findall(r"\d\.\d*[1-9]\d{14}", text) == []
    assert "00000" not in run.to_text(fractions=True)


def test_of_equal_tries_the_first_is_traced():
    for seed in range(12):  # Each way of pairing these three has the same SSE.
        run = trace(TIE, 2, scale="zscore", n_init=4, seed=seed)
        assert "try 1 has the least SSE" in words(run) and "00000" not in str(run)


def test_the_sample_z_score_of_two_points_and_its_name():
    run = trace([-7, -1], 2, init="first", scale="zscore-sample")
    assert run.iterations[0].centroids == [[pytest.approx(x * 0.5**0.5)] for x in (-1, 1)]
    assert "Columns are scaled by sample z-score," in words(run)
    assert "In x, v becomes ~(v + 4) / 4.243" in words(run)


@pytest.mark.parametrize("code", [99999999, 10**11 - 1, 10**15 - 1])
def test_a_code_for_a_missing_value_makes_no_tie(code):
    """C's two squared distances differ in about digit 15, 21 and 29."""
    points = {"A": (0, 0), "B": (4, 0), "C": (3, 1), "D": (code, 0)}
    first = trace(points, init=["A", "B", "D"], scale="zscore").iterations[0]
    assert (first.labels, first.ties) == ([0, 1, 1, 2], [])
    to_a, to_b = re.findall(r"2\.3094\d*", str(first))[:2]
    assert Decimal(to_b) < Decimal(to_a)


def test_of_equally_far_points_the_earliest_refills_an_empty_cluster():
    """Any three points are equally far from their mean, if their columns are uncorrelated."""
    for a, b in combinations(range(1, 7), 2):
        for points in permutations([(0, 2 * b), (-a, -b), (a, -b)]):
            run = trace(points, init=[(0, 0), (99, 99)], scale="zscore", empty="farthest")
            assert "P1, the point farthest" in words(run.iterations[0])
