"""Published questions that go beyond the iterations, and the functions that answer them."""

import json
import random
import re
import shlex
from bisect import bisect
from fractions import Fraction as F
from itertools import combinations, pairwise, permutations, product

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, blobs, fractions, plain_up_to, words

from kmeans_trace import InputError, assign, elbow, evaluate, example, trace
from kmeans_trace.questions import silhouettes
from kmeans_trace.running import starts

RECTANGLE = [[0, 0], [0, 2], [9, 0], [9, 2]]


def question(name):
    source = json.loads((ROOT / f"tests/questions/{name}.json").read_text("utf-8"))
    return source["points"], source["start"], source["recomputed"]


def value(text):
    if isinstance(text, list):
        return list(map(value, text))
    return pytest.approx(float(text[1:]), abs=1e-9) if text[0] == "~" else float(F(text))


def test_between_four_values():
    points, start, right = question("between-four-values")
    for partition, sums in zip(start["partitions"], right.values(), strict=True):
        good = evaluate(points, partition)
        assert [good.sse, good.between, good.total] == value(
            [sums["within"], sums["between"], sums["total"]]
        )
        assert f"Overall mean = {sums['grand_mean'][0]} " in words(good)
    assert "Between = 2 * 2.25 + 2 * 2.25 = 9 " in words(good)


def test_compare_k_elbow_six_points():
    points, start, right = question("compare-k-elbow-six-points")
    given = [evaluate(points, partition) for partition in start["partitions"].values()]
    assert [good.sse for good in given] == value(list(right["sse"].values()))
    assert given[0].terms == value(list(right["k1_terms"].values()))
    table = elbow(points, k=range(1, 6))
    assert (table.sse, table.proved) == (value(list(right["optimum_sse"].values())), [True] * 5)


def test_converged_dtu_2016():
    points, start, right = question("converged-dtu-2016")
    for key, partition in start["partitions"].items():
        good, after = evaluate(points, partition), right[key]["reassigned"]
        assert [x for (x,) in good.means] == value(right[key]["means"])
        moves = {x: j for j, group in enumerate(after) for x in group if x not in partition[j]}
        assert good.moved == list(moves) and bool(moves) != right[key]["converged"]
        assert all(f"{x} would move to C{j + 1}" in words(good) for x, j in moves.items())
        assert ("no point would move" in words(good)) == right[key]["converged"]


def test_farthest_dtu_2021():
    points, picks, right = question("farthest-dtu-2021")
    run = trace(points, 3, init="farthest", picks=picks)
    assert run.iterations[0].centroids == value(right["centres"])
    assert "Distance Picked x0.4 1.3 x1.7 0 x3.7 2 x4.6 2.9 C2" in words(run)


def test_plusplus_three_values():
    points, _, right = question("plusplus-three-values")
    shown = {}
    for first in points:
        text = trace(points, 2, picks=[first]).to_text(fractions=True).split("Probability")[1]
        shown[first] = dict(re.findall(r"(x\d+) +\d+ +([\d/]+)", text.split("Iteration")[0]))
    assert shown == right["given_first"]
    for pair, chance in right["pairs"].items():
        assert sum(F(shown[a][b]) for a, b in permutations(pair.split())) / 3 == F(chance)


def test_silhouette_height_weight():
    points, init, right = question("silhouette-height-weight")
    good = trace(points, init=init).evaluate()
    assert good.silhouettes == value([right["points"][name]["s"] for name in points])
    assert good.silhouette == value(right["mean"])
    text = words(good.to_text(decimals=4))
    for name, figures in right["points"].items():
        row = " ".join(str(round(float(figures[letter][1:]), 4)) for letter in "abs")
        assert re.search(rf"{name} C\d C\d {row} ", text)
    assert "Mean in C1 ~ 0.642 Mean in C2 ~ 0.7812 Mean silhouette ~ 0.6884" in text


def test_sse_before_update_customers():
    points, init, right = question("sse-before-update-customers")
    run = trace(points, init=init)
    assert [each.sse_before for each in run.iterations] == value(right["sse_before_update"])
    assert [each.sse for each in run.iterations] == value(right["sse_after_update"])
    assert [each.means for each in run.iterations] == value(right["means"])
    p, q, r = value(right["boundary"])
    assert run.predict([[r / p, 0], [0, r / q]]).ties == ["N1", "N2"]


def test_sse_of_partition_srm():
    points, start, right = question("sse-of-partition-srm")
    good = evaluate(points, start["partition"])
    assert good.terms == value([term for terms in right["terms"] for term in terms])
    assert (good.cluster_sse, good.sse) == (value(right["by_cluster"]), value(right["total"]))
    assert "SSE of C1 = 4 + 0 + 4 = 8 SSE of C2 = 4 + 0 + 4 = 8" in words(good)


def test_starts_optimum_dsc40a_2021():
    points, _, right = question("starts-optimum-dsc40a-2021")
    good = trace(points, 2, init="best").evaluate()
    assert (good.means, good.sse) == (value(right["means"]), value(right["total"]))
    assert good.terms == value([term for terms in right["terms"] for term in terms])


def test_transfer_exam_2023():
    points, start, right = question("transfer-exam-2023")
    (moving, *rest), other = start["partition"]
    before, after = evaluate(points, start["partition"]), evaluate(points, [rest, [moving, *other]])
    assert (before.sse, after.sse) == (value(right["before"]), value(right["after"]))


def test_each_iteration_gives_its_sse():
    first = example("han-kamber").iterations[0]
    assert "SSE: 67 after assigning, 37 after moving." in str(first)
    terms = "SSE after assigning = 0 + 10 + 25 + 0 + 13 + 17 + 0 + 2 = 67"
    assert terms in first.to_text(detail="full")


@pytest.mark.parametrize(
    "labels",
    [[0, 0, 1, 1], [-1, -1, 10, 10], ["a", "a", "b", "b"], {"P3": 2, "P1": 1, "P4": 2, "P2": 1}],
)
def test_labels_from_another_program(labels):
    good = evaluate(RECTANGLE, labels)
    assert (good.clusters, good.sse) == ([["P1", "P2"], ["P3", "P4"]], 4)


def test_a_point_alone_and_a_single_cluster():
    assert evaluate([0, 1, 5], [0, 0, 1]).silhouettes == [0.8, 0.75, 0]
    assert evaluate([3, 3, 3], [0, 0, 1]).silhouettes == [0, 0, 0]
    single = trace([1, 2], init=[1, 50]).evaluate()
    assert (single.silhouettes, single.silhouette, single.clusters[1]) == (None, None, [])
    assert "A single cluster has no silhouettes." in str(single)


def test_silhouettes_wait_to_be_asked_for_and_have_a_limit(monkeypatch):
    good = trace(blobs(5001), 3).evaluate()
    assert good.silhouette is None and "they take at most 5,000 points" in words(good)
    monkeypatch.setattr(silhouettes, "_from_totals", None)
    assert evaluate(RECTANGLE, [0, 0, 1, 1]).between == 81


def test_predict_uses_the_run_s_scaling():
    points = [[20, 30000], [22, 50000], [60, 40000], [62, 60000]]
    run = trace(points, init=["P1", "P3"], scale="zscore")
    assert run.predict(points).labels == run.labels == [0, 0, 1, 1]
    assert run.predict(points).distances == run.iterations[-1].distances
    assert run.predict([22, 50000]).labels == run.predict({"N": [22, 50000]}).labels == [0]


def test_predict_uses_the_run_s_metric_and_tie_rule():
    for metric, label in ("euclidean", 0), ("manhattan", 1):
        run = trace([[3, 3], [5, 0]], 2, init="first", metric=metric)
        assert run.predict([0, 0]).labels == [label]
    found = trace([1, 3], init=[1, 3], ties="last").predict(2)
    assert (found.names, found.labels, found.ties) == (["N1"], [1], ["N1"])


@given(
    st.lists(st.integers(0, 12), min_size=3, max_size=12, unique=True),
    st.sampled_from(["first", "last", "stay"]),
    st.sampled_from([None, 0]),
    st.sampled_from([0, 99]),
)
def test_a_converged_run_predicts_its_own_labels(points, ties, carry, limit):
    with plain_up_to(limit):
        run = trace(points, 3, init="first", ties=ties, carry=carry)
        assert run.predict(points).labels == run.labels and run.evaluate().moved == []


@pytest.mark.parametrize("n", [20, 120])
@pytest.mark.parametrize("rules", [{}, {"carry": 0}, {"metric": "manhattan", "max_iter": 3}])
def test_n_init_lists_its_tries_and_traces_the_lowest(n, rules):
    points = blobs(n, places=0)
    alone = [trace(points, 5, seed=seed, **rules) for seed in range(3, 9)]
    run = trace(points, 5, seed=3, n_init=6, **rules)
    lowest = min(alone, key=lambda each: each.sse)
    assert [i.labels for i in run.iterations] == [i.labels for i in lowest.iterations]
    rows = re.findall(r"(?m)^ +\d +(\d) +P.*P\d+ +(\d+) +([\d.]+)", str(run))
    assert [(int(a), int(b), float(c)) for a, b, c in rows] == [
        (seed, len(each.iterations), pytest.approx(each.sse, abs=1e-3))
        for seed, each in enumerate(alone, 3)
    ]
    assert "n_init" in str(lowest) and "n_init" not in str(run) and "best" not in str(run)


def test_the_best_is_proved_and_only_then_called_so():
    best, poor = trace(RECTANGLE, 2, init="best"), trace(RECTANGLE, init=["P1", "P2"])
    assert (best.sse, poor.sse) == (4, 81)
    assert "This is the best result" in str(best) and "best" not in str(poor)
    left = trace([0.4, 0.5, 1.4, 1.3], 2, init="best", carry=0, ties="last")
    assert left.sse > 0.01 and "best result" not in str(left)


@given(st.lists(st.tuples(*[st.integers(0, 9)] * 2), min_size=1, max_size=6), st.integers(1, 3))
def test_the_best_is_the_least_of_all_partitions(points, k):
    k = min(k, len(set(points)))
    run = trace([[x / 10, y] for x, y in points], k, init="best")
    exact = fractions(run.points)
    every = product(range(k), repeat=len(points) - 1)
    assert run.sse == float(min(oracle.sse(exact, (0, *labels)) for labels in every))
    assert all(run.clusters)


def least_on_a_line(values, k):
    """On a line, the best clusters are runs of the sorted values."""
    rows = [[x] for x in sorted(values)]
    cuts = combinations(range(1, len(rows)), k - 1)
    return min(oracle.sse(rows, [bisect(c, i) for i in range(len(rows))]) for c in cuts)


def test_the_best_is_the_least_on_more_points():
    draw = random.Random(0)
    for _ in range(60):
        values, k = draw.sample(range(60), draw.randint(10, 13)), draw.randint(2, 4)
        assert trace(values, k, init="best").sse == float(least_on_a_line(values, k))
    for _ in range(25):
        points = [[draw.randrange(20), draw.randrange(20)] for _ in range(10)]
        least = min(oracle.sse(points, (0, *labels)) for labels in product(range(2), repeat=9))
        assert trace(points, 2, init="best").sse == float(least)


def test_the_next_nearest_cluster_is_named_when_one_is_empty():
    text = words(trace([1, 2, 8, 10], init=[50, 1, 8]).evaluate())
    assert "P1 C2 C3 1 8 0.875" in text and "P4 C3 C2 2 8.5 0.765" in text


def test_the_search_for_the_best_is_bounded(monkeypatch):
    monkeypatch.setattr(starts, "_EFFORT", 10_000)
    for n in (40, 201):
        with pytest.raises(InputError, match=r"would search too long .* use n_init"):
            trace(blobs(n), 4, init="best")


def test_picks_are_the_first_starts():
    points = blobs(40)
    run = trace(points, 4, seed=5, picks=["P7", "P2"])
    assert run.iterations[0].centroids[:2] == [points[6], points[1]]


@pytest.mark.parametrize("rules", [{}, {"metric": "manhattan"}, {"scale": "zscore"}, {"carry": 0}])
def test_the_elbow_never_rises_and_its_runs_are_real(rules):
    points = blobs(70, places=1)
    table = elbow(points, [*range(1, 8), 10], **rules)
    assert all(a >= b for a, b in pairwise(table.sse))
    assert table.proved == [True] + [False] * 7 and table.silhouettes[0] is None
    for k, sse, silhouette, run in zip(table.k, table.sse, table.silhouettes, table.runs):
        assert run.sse == sse <= trace(points, k, n_init=10, **rules).sse
        assert run.evaluate().silhouette == silhouette
        assert trace(points, **json.loads(run.to_json())["options"]).labels == run.labels


def test_the_elbow_stops_at_the_number_of_different_points():
    assert elbow([1, 1, 2, 5]).k == [1, 2, 3]


def test_a_course_s_notation():
    run = trace([1, 2, 6], 2, init="first", scale="zscore-sample", cluster_names="μ")
    assert run.iterations[0].centroids[0] == pytest.approx([-2 / 7**0.5])
    assert run.cluster_names == ["μ1", "μ2"] and "to μ2" in str(run)
    assert trace([1, 6], 2, cluster_names=["low", "high"]).cluster_names == ["low", "high"]
    assert "|x - m|" in str(trace([1, 6], 2)) and "|x - c|" in str(run)


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize("rules", [{}, {"scale": "zscore"}, {"scale": "minmax", "n_init": 10}])
def test_real_data_is_told_briefly(size, rules):
    run = trace(blobs(200, size, 5, places=0), 5, **rules)
    summary = run.to_text(detail="summary")
    assert len(str(run).splitlines()) <= 350
    assert len(summary.splitlines()) <= 40 + 2 * len(run.iterations)  # Names may wrap.
    assert "Point " not in summary
    for text in (str(run), summary):
        numbers = re.findall(r"(?m)^(?:Iteration (\d+)$|    (\d+)  +(?:-|none|P|\d+ points))", text)
        assert {int(a or b) for a, b in numbers} >= set(range(1, len(run.iterations) + 1))


def test_the_result_keeps_every_cluster_and_a_short_sse():
    run = trace([[x * 100 + 1e-8, y] for x, y in blobs(300, places=6)], 40, max_iter=1)
    result = str(run).split("\nResult")[1]
    assert len(re.findall(r"(?m)^ +C\d+ +\(", result)) == 40
    assert f"Total SSE ~ {run.sse:.3f}." in result
    moving = trace(blobs(300), 8, max_iter=2).iterations[1].moved
    assert f"In one more, {len(moving)} points would move." in words(
        trace(blobs(300), 8, max_iter=1)
    )
    assert "In one more, no point would move." in words(trace([1, 9], init=[1, 9], max_iter=1))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: example("app-users").predict([1, 2, 3]), "has 3 coordinates, but the points have"),
        (lambda: example("app-users").predict([[1], [2]]), "has 1 coordinate, but the points have"),
        (lambda: assign([3, 4], [[0, 0], [1, 1]]), "put a single point in a list"),
        (lambda: evaluate(RECTANGLE, [["P1"], ["P2", "P3"]]), "partition leaves out 'P4'"),
        (lambda: evaluate(RECTANGLE, [0, 1]), "found 2 labels for 4 points"),
        (lambda: evaluate(RECTANGLE, [0, 1, None, 1]), "no label for 'P3'"),
        (lambda: trace(RECTANGLE, init=["P1"], n_init=2), "n_init needs starts that are drawn"),
        (lambda: trace(RECTANGLE, 1, picks=["P1", "P2"]), "k is 1, but picks gives 2"),
        (lambda: trace([1, 1, 2], 2, picks=["P1", "P2"]), "two points at one place"),
        (lambda: trace(RECTANGLE, 2, init="first", picks=["P1"]), "picks applies only"),
        (lambda: trace(RECTANGLE, 2, cluster_names=["a"]), "cluster_names gives 1 for 2 clusters"),
        (lambda: trace(RECTANGLE, 2, cluster_names=["a", "a"]), "must all differ"),
        (lambda: elbow(RECTANGLE, [2], init=["P1", "P2"]), "given starts fit one k only"),
        (lambda: elbow(RECTANGLE, range(1, 9)), "only 4 distinct points"),
        (lambda: elbow(RECTANGLE).to_text(blank=True), "cannot be blank"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=re.escape(message)):
        call()


@pytest.mark.parametrize("suffix", [".txt", ".md", ".tex", ".html", ".svg", ".json"])
def test_every_answer_has_every_format(suffix, tmp_path):
    run = example("han-kamber", scale="minmax")
    for answer in (run.evaluate(), run.predict([3, 4]), elbow(run.points)):
        answer.save(path := tmp_path / f"a{suffix}")
        assert ("version" if suffix == ".json" else "Made with") in path.read_text("utf-8")


@pytest.mark.parametrize(
    "line",
    [
        "run --init A C --evaluate --predict N(3,4) --cluster-names m",
        "run -k 2 --picks B --n-init 3",
        "evaluate --partition A,B C,D --scale minmax",
        "evaluate --labels 10 10 2 2",
        "elbow -k 1-3 --n-init 1",
    ],
)
def test_the_footer_of_an_answer_reproduces_it(line, shell, tmp_path):
    (tmp_path / "a.csv").write_text("A,1,1\nB,2,1\nC,4,3\nD,5,4")
    command, *options = line.split()
    assert shell(command, "a.csv", *options, "-o", "a.txt") == (0, "", "")
    footer = shlex.split((tmp_path / "a.txt").read_text().split("options: ")[1])
    first, again = (shell(command, "a.csv", *x, "--format", "json") for x in (options, footer))
    assert first == again and first[0] == 0


def test_a_silhouette_is_never_passed_off_as_an_exact_fraction():
    good = evaluate([0, 1, 4, 7], [0, 0, 1, 1])  # The third has a = 3 and b = 3.5.
    silhouettes = words(good.show(fractions=True)).split("Next nearest")[1]
    assert "P3 C2 C1 3 3.5 0.143" in silhouettes and "/" not in silhouettes


def test_an_evaluation_says_which_centroids_it_measures_to():
    note = "The sums of squares measure to the means themselves."
    rounded, whole = (trace([0, 1, 1, 9], init=[0, 9], carry=n).evaluate() for n in (1, None))
    assert note in words(rounded) and note not in words(whole) and rounded.sse == 2 / 3
