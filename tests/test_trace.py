import itertools
import math
import random
import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction as F

import pytest
from support import plain_up_to, words

from kmeans_trace import InputError, assign, distance, elbow, evaluate, trace


@pytest.fixture(autouse=True, params=[10**9, 0], ids=["plain steps", "fast twins"])
def both_ways(request):
    with plain_up_to(request.param):
        yield


def test_a_decimal_tie():
    run = trace([0.1, 0.2, 0.3], init=[0.1, 0.3])
    assert (run.iterations[0].ties, run.labels) == (["P2"], [0, 0, 1])
    assert run.iterations[0].distances[1] == [0.1, 0.1]
    assert "Tie: the point 0.2 is equally near" in str(run)


def test_a_tie_in_the_second_iteration():
    run = trace([2, 6, 8], init=[6, 8])
    assert [i.ties for i in run.iterations] == [[], ["P2"]]
    assert run.labels == [0, 0, 1]
    assert trace([2, 6, 8], init=[6, 8], ties="last").labels == [0, 1, 1]
    assert trace([2, 6, 8], init=[8, 6], ties="stay").labels == [1, 1, 0]
    assert trace([2, 6, 8], init=[8, 6]).labels == [1, 0, 0]


def test_the_limit_on_iterations():
    run = trace([1, 2, 4, 9, 11], init=[1, 2], max_iter=1)
    assert (run.labels, run.centroids, run.sse) == ([0, 1, 1, 1, 1], [[1], [6.5]], 53)
    assert (run.converged, run.stopped_by) == (False, "max_iter")
    assert "the limit asked for" in str(run)
    assert trace([1, 9], init=[1, 9], max_iter=2).converged


def test_a_tie_between_thirds():
    run = trace([0, 1, 3, 5, 8, 13], init=[0, 1])
    (tied,) = [i for i in run.iterations if i.ties == ["P4"]]
    assert tied.centroids == [[4 / 3], [26 / 3]]
    assert trace([5, 0, 9], init=[4 / 3, 26 / 3]).iterations[0].ties == ["P1"]


def test_an_outlier_does_not_stop_the_run_early():
    run = trace([0, 1, 2, 3, 4, 5, 6, 10000], init=[0, 1, 10000])
    assert (len(run.iterations), run.centroids) == (4, [[1], [4.5], [10000]])


def test_empty_clusters():
    run = trace([1, 2, 8, 10], init=[1, 8, 50])
    assert (run.clusters[2], run.centroids) == ([], [[1.5], [9], [50]])
    assert "C3: empty (0 points), so it keeps its centroid, 50" in str(run)
    run = trace([1, 2, 10], init=[1, 5, 50], empty="farthest")
    assert run.clusters == [["P2"], ["P3"], ["P1"]]
    run = trace([1, 2, 4, 10], init=[1, 50, 60], empty="farthest")
    assert run.iterations[0].means == [[4.25], [10], [1]]


def test_a_run_does_not_stop_as_it_moves_an_empty_centroid():
    run = trace([10, 12], init=[11, 50], empty="zero", stop="centroids", tol=100)
    assert (len(run.iterations), run.centroids) == (2, [[11], [0]])


def test_the_verification_is_computed():
    run = trace([1, 2, 3, 4, 5], init=[1, 2], stop="centroids", tol=2)
    assert (run.stopped_by, run.converged, len(run.iterations)) == ("centroids", False, 1)
    assert "The verification fails: the point 2 would move to C1." in str(run)


def test_carry():
    points = [(6, 9), (7, 7), (6, 4), (1, 2), (1, 6)]
    exact, carried = trace(points, 2, init="first"), trace(points, 2, init="first", carry=1)
    assert (exact.sse, len(exact.iterations)) == (239 / 6, 3)
    assert (carried.sse, len(carried.iterations)) == (163 / 6, 4)
    run = trace([1, 2, 4, 10], init=[1, 10], carry=1, stop="centroids")
    assert run.converged
    assert (run.iterations[1].centroids, run.centroids) == ([[2.3], [10]], [[7 / 3], [10]])
    assert "carried on as 2.3" in str(run)


def test_a_partition_counts_as_the_previous_assignment():
    run = trace([1, 2, 9], partition=[["P1", "P2"], ["P3"]])
    assert (len(run.iterations), run.iterations[0].centroids) == (1, [[1.5], [9]])
    assert trace([1, 2, 9], partition=[["P1"], ["P2", "P3"]]).iterations[0].moved == ["P2"]


def test_scaling():
    points = [[0, 7, 10], [2, 7, 10], [8, 7, 30], [10, 7, 30]]
    run = trace(points, init=[[0, 1, 10], [5, 7, 30]], scale="minmax")
    assert run.iterations[0].centroids == [[0, 0, 0], [0.5, 0, 1]]
    assert (run.points, run.centroids, run.sse) == (points, [[1, 7, 10], [9, 7, 30]], 0.04)
    assert "x2 is constant, so it scales to 0" in str(run)
    run = trace(points, 2, init="farthest", scale="zscore")
    assert run.iterations[0].centroids[0] == pytest.approx([-5 / math.sqrt(17), 0, -1], rel=1e-15)
    assert run.centroids == [[1, 7, 10], [9, 7, 30]]
    assert trace([1, 2, 3, 11], init=[1, 3], scale="zscore").iterations[0].ties == ["P2"]


@pytest.mark.parametrize("init", ["k-means++", "random", "first", "farthest"])
def test_automatic_starts_are_distinct(init):
    for seed in range(10):
        run = trace([1, 1, 1, 1, 5, 5, 9], 3, init=init, seed=seed)
        assert sorted(run.iterations[0].centroids) == [[1], [5], [9]]


def test_starts_are_the_same_everywhere_and_leave_the_global_generator_alone():
    state = random.getstate()
    starts = [
        trace(range(100), 3, init=m, seed=5).iterations[0].centroids
        for m in ("k-means++", "random")
    ]
    assert starts == [[[62], [33], [94]], [[62], [74], [79]]]
    assert random.getstate() == state
    assert trace([4, 5, 0, 9], 3, init="farthest").iterations[0].centroids == [[4], [9], [0]]


def test_kmeans_plus_plus_draws_by_squared_distance():
    runs = (trace([0, 1, 3], 2, seed=seed, max_iter=1) for seed in range(900))
    picks = Counter(b for [a], [b] in (run.iterations[0].centroids for run in runs) if a == 0)
    assert picks[3] / picks.total() == pytest.approx(0.9, abs=0.05)


def test_k_may_be_one_or_n():
    assert trace([1, 2, 4], 1).iterations[-1].exact_means == [[F(7, 3)]]
    assert trace([1, 2, 4], 3).sse == 0


def test_kinds_of_input():
    right = trace([[0.1], [0.2], [0.3]], init=[0.1, 0.3]).to_json()
    for points in [
        (0.1, 0.2, 0.3),
        ((x / 10,) for x in (1, 2, 3)),
        [iter([x / 10]) for x in (1, 2, 3)],
        [Decimal("0.1"), F(1, 5), 0.3],
        {"P1": 0.1, "P2": [0.2], "P3": (0.3,)},
    ]:
        assert trace(points, init=(x for x in (0.1, 0.3))).to_json() == right


def test_columns_and_gaps():
    rows = [["a", 1, 2], ["b", None, 3], ["c", 5, math.nan], ["d", 7, 8]]
    run = trace(rows, 1, columns=[1, " Y "], column_names=["who", "x", "y"], drop_missing=True)
    assert (run.names, run.points) == (["P1", "P4"], [[1, 2], [7, 8]])
    assert "Left out 2 rows with a gap: point P2, point P3." in words(run)


def test_records_are_read_only_and_short():
    run = trace(range(500), 2)
    with pytest.raises(AttributeError):
        run.labels = []
    assert len(repr(run)) < 100 > len(repr(run.iterations[0]))


@pytest.mark.parametrize(
    ("points", "options", "message"),
    [
        ([], {"k": 1}, "there are no points"),
        ("a.csv", {"k": 1}, "use read_points"),
        (5, {"k": 1}, "points must be a list"),
        ([[]], {"k": 1}, "point P1 has no coordinates"),
        ([[1, 2], [3]], {"k": 1}, "point P2 has 1 coordinate, but point P1 has 2"),
        ({"A": [1], "B": [math.nan]}, {"k": 1}, "point 'B', column 1: nan is not a finite number"),
        ([1, -math.inf], {"k": 1}, "point P2, column 1: -inf is not a finite number"),
        (
            {"x": [1, 2, 8, 9], "y": [1, 1, 8, 9]},
            {"k": 1},
            "choose transpose=True or transpose=False",
        ),
        (
            {"age": [1, 2, 8], "pay": [1, 1, 8]},
            {"k": 2},
            "choose transpose=True or transpose=False",
        ),
        (dict.fromkeys("abcd", range(12)), {"k": 2}, "choose transpose=True or transpose=False"),
        ([1, 2], {"k": 1, "names": "AB"}, "names must be a list"),
        ([1, 2], {"k": 1, "names": ["A", "A"]}, "the name 'A' is repeated"),
        ([1, 2], {"k": 1, "names": ["A"]}, "names has 1 for 2 points"),
        ([1, 2], {}, "give k"),
        ([1, 2], {"init": {"P1", "P2"}}, "init must be a list, not the set"),
        ([1, 2], {"k": 1.5}, "k must be a whole number, 1 or more, not 1.5"),
        ([1, 1, 5, 5], {"k": 3}, "k is 3, but the data has only 2 distinct points"),
        ([1, 2], {"init": ["P3"]}, "no point is named 'P3'; choose from 'P1', 'P2'"),
        ([1, 2], {"init": ["P1", "P1"]}, "init names 'P1' twice"),
        (
            [1, 2],
            {"k": 1, "init": "worst"},
            "choose from 'k-means++', 'random', 'first', 'farthest'",
        ),
        ([1, 2], {"init": [[1, 2]]}, "start 1 has 2 coordinates, but the points have 1"),
        ([1, 2], {"init": [math.nan]}, "init, start 1: nan is not a finite number"),
        ([1, 2], {"k": 1, "init": [1, 2]}, "k is 1, but init gives 2"),
        ([1, 2], {"k": 1, "metric": "cosine"}, "choose from 'euclidean', 'squared', 'manhattan'"),
        ([1, 2], {"k": 1, "tol": 0.1}, "tol applies only when stop is 'centroids'"),
        ([1, 2], {"k": 1, "stop": "centroids", "tol": -1}, "tol must be a number, 0 or more"),
        ([1, 2], {"k": 1, "carry_rounding": "down"}, "applies only with carry"),
        ([1, 2], {"init": [1], "partition": [["P1", "P2"]]}, "give only one"),
        ([1, 2], {"partition": [["P1"]]}, "partition leaves out 'P2'"),
        ([1, 2], {"partition": [["P1", "P2"], ["P1"]]}, "partition lists 'P1' twice"),
        ([1, 1e200], {"k": 1}, "past the limit"),
        ([1, 10**5000], {"k": 1}, "past the limit"),
        ([1, Decimal("1e-999999999")], {"k": 1}, "past the limit"),
        ([F(1, n) for n in range(1, 2000)], {"k": 1}, "common denominator is past the limit"),
        (range(10**12), {"k": 1}, "too much data"),
        (itertools.repeat([0] * 5000), {"k": 1}, "too much data"),
        (range(20000), {"k": 10000}, "too much work"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(points, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        trace(points, **options)


def test_many_scaled_columns_can_be_shown():
    draw = random.Random(0)
    points = [[draw.random() for _ in range(300)] for _ in range(4)]
    assert trace(points, 1, scale="zscore").sse == pytest.approx(4 * 300, rel=1e-14)
    assert "Left out: 290 of 300 columns" in str(trace(points, 1, scale="minmax"))


@pytest.mark.parametrize("points", [[0, 1 / 3, 2 / 3], [0, 1 / 3, 2 / 3, math.pi], [1 / 3, 5, 6]])
@pytest.mark.parametrize("ties", ["first", "last"])
def test_a_start_on_a_point_is_that_point(points, ties):
    placed = trace(points, init=[points[0], points[2]], ties=ties).iterations[0]
    named = trace(points, init=["P1", "P3"], ties=ties).iterations[0]
    assert placed.to_json() == named.to_json()
    assert placed.distances[0][0] == placed.distances[2][1] == 0
    assert assign(points, [points[0], points[2]], ties=ties) == named.labels


def test_distance_assign_and_trace_agree_on_every_tie():
    sevenths = [x / 7 for x in range(8)]
    for a, b in itertools.combinations(range(10), 2):
        starts = [a / 7, b / 7]
        right = [2 * x == a + b for x in range(8)]
        assert [distance(p, starts[0]) == distance(p, starts[1]) for p in sevenths] == right
        first, last = (assign(sevenths, starts, ties=rule) for rule in ("first", "last"))
        assert [x != y for x, y in zip(first, last)] == right
        ties = trace(sevenths, init=starts).iterations[0].ties
        assert [f"P{x + 1}" in ties for x in range(8)] == right


def test_carried_centroids_are_named_as_such():
    text = words(trace([6, 8, 8, 1], 2, init="first", carry=0, stop="centroids"))
    assert "Every point is nearest to its own carried centroid." in text
    assert "The run measures to the centroids as they are carried on, rounded." in text


def test_only_one_point_is_called_the_farthest():
    text = words(trace([1, 2, 4, 10], init=[1, 50, 60], empty="farthest"))
    assert "moves to 10: the point 10, the point farthest" in text
    assert "moves to 1: the point 1, the point next farthest" in text


def test_changing_one_list_changes_nothing_else():
    def emptied(value):
        if isinstance(value, list):
            for item in value:
                emptied(item)
            value.clear()

    def make():
        return trace([1, 2, 4, 9, 11], init=[1, 2])

    names = ["names", "points", "labels", "clusters", "centroids", "cluster_names", "iterations"]
    for name in names:
        run = make()
        for part in ("centroids", "labels", "clusters", "means", "exact_means", "distances"):
            emptied(getattr(run.iterations[-1], part))
        emptied(getattr(run, name))
        others = [other for other in names[:-1] if other != name]
        assert [getattr(run, x) for x in others] == [getattr(make(), x) for x in others]
        assert (run.to_json(), str(run)) == (make().to_json(), str(make()))


def test_min_max_of_many_long_columns_keeps_its_numbers_short():
    draw = random.Random(0)
    run = trace([[draw.random() for _ in range(300)] for _ in range(5)], 1, scale="minmax")
    assert math.lcm(*(x.denominator for x in run.iterations[0].exact_means[0])) < 10**60


def test_documents_with_more_counts_than_there_are_documents_stay_points():
    counts = {f"D{n}": [n, 0, 2, n * n, 1] for n in range(4)}
    assert trace(counts, 2).names == list(counts)


def test_a_dict_that_is_wider_than_tall():
    columns = {"age": [20, 30, 40, 50], "pay": [1, 2, 8, 9], "kids": [0, 0, 2, 3]}
    for call in (lambda **x: trace(columns, 2, **x), lambda **x: elbow(columns, 2, **x).runs[1]):
        with pytest.raises(InputError, match="the 4 columns or the 3 rows"):
            call()
        assert (call(transpose=True).points[0], call(transpose=False).names[0]) == (
            [20, 1, 0],
            "age",
        )
    assert trace(columns, init=["age", "pay"]).names == list(columns)
    assert evaluate(columns, [0, 0, 1, 1], transpose=True).means[0] == [25, 1.5, 0]
    run = trace({"who": [*"ABCD"]} | columns, init=["A", "D"], transpose=True)
    assert (run.column_names, run.predict({"N": [21, 1, 0]}).labels) == (list(columns), [0])
    with pytest.raises(InputError, match="transpose=True"):
        trace(columns, init=[[20, 1, 0], [50, 9, 3]])
