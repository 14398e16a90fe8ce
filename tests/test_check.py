import copy
import math
import re

import pytest
from support import EXERCISES, published, words

from kmeans_trace import InputError, check, exercise, trace

RUN = published("han-kamber")


def work_of(run, keys=("distances", "clusters", "means"), places=2):
    def written(rows):
        return [[f"{x + 1e-9:.{places}f}" for x in row] for row in rows]

    return [
        {key: value for key, value in entry.items() if key in keys}
        for entry in (
            {
                "distances": dict(zip(run.names, written(i.distances))),
                "clusters": copy.deepcopy(i.clusters),
                "means": written(i.means),
            }
            for i in run.iterations
        )
    ]


def marked(name, **changes):
    return check(published(name, **changes), EXERCISES[name]["published"])


@pytest.mark.parametrize("name", [name for name in EXERCISES if not EXERCISES[name]["errata"]])
def test_published_work_without_errata_is_correct(name):
    assert (marked(name).mistakes, marked(name).conventions) == ([], {})


def test_one_slip_is_one_mistake():
    feedback = marked("wrong-assignment")
    assert feedback.mistakes == [
        (2, "assign", "30", "C1", "C2", "d(30, C1) = 15, d(30, C2) = 10", None)
    ]
    assert "You put 30 in C1; it belongs in C2." in str(feedback)
    assert (feedback.correct, feedback.conventions) == (False, {})
    assert [m.step for m in marked("wrong-distances").mistakes] == ["distance"] * 26


@pytest.mark.parametrize(
    ("name", "default"),
    [
        ("squared-distances", {"metric": "euclidean"}),
        ("han-kamber-manhattan", {"metric": "euclidean"}),
        ("empty-cluster", {"empty": "keep"}),
        ("nineteen-ages", {"ties": "first"}),
        ("min-max-scaled", {"scale": None}),
        ("truncated-centroid", {"carry": None, "carry_rounding": "half-up"}),
        ("two-squares", {"stop": "assignments"}),
    ],
)
def test_conventions(name, default):
    assert marked(name, **default).conventions == {
        key: EXERCISES[name]["options"][key] for key in default
    }


def test_cut_decimals_are_noticed():
    assert "decimals are cut off" in words(marked("empty-cluster", empty="keep"))
    # The confirming iteration only copies 22.16 down.
    assert [m.given for m in marked("empty-cluster").mistakes] == ["50.54", "22.16"]


def test_the_other_side_of_a_tie_is_right():
    assert marked("nineteen-ages", ties="first").correct
    first, last = (trace([2, 6, 8], init=[6, 8], ties=rule) for rule in ("first", "last"))
    for run, other in ((first, last), (last, first)):
        feedback = check(run, work_of(other))
        assert (feedback.correct, feedback.complete, feedback.score) == (True, True, 1)
        assert check(run, work_of(other, ["distances"])).correct
    assert check(trace([0, 5, 5, 10], init=[0, 10]), [{"means": [2.5, 7.5]}]).correct


def test_own_rounded_means_are_right_even_where_they_change_the_result():
    points = [(6, 9), (7, 7), (6, 4), (1, 2), (1, 6)]
    rounded = trace(points, 2, init="first", carry=1)
    work = [d | m for d, m in zip(work_of(rounded), work_of(rounded, ["means"], 1))]
    feedback = check(trace(points, 2, init="first"), work)
    assert (feedback.correct, feedback.score, feedback.conventions) == (True, 1, {"carry": 1})


@pytest.mark.parametrize(
    "keys", [("distances", "clusters", "means"), ("clusters", "means"), ("means",)]
)
def test_other_cluster_numbers_and_a_repeated_ending_are_right(keys):
    work = work_of(trace(dict(zip(RUN.names, RUN.points)), init=["B1", "C1", "A1"]), keys)
    feedback = check(RUN, [*work, work[-1]])
    assert (feedback.correct, feedback.complete, feedback.conventions) == (True, True, {})


def test_means_must_belong_to_their_clusters():
    (first, *_) = work_of(RUN)
    first["means"].reverse()
    assert {m.step for m in check(RUN, [first]).mistakes} == {"update"}


@pytest.mark.parametrize(
    ("figure", "right"),
    [
        ("3.6", True),
        (3.61, True),
        ("3.606", True),
        ("sqrt(13)", True),
        (math.sqrt(13), True),
        ("4", False),
        ("3.60", False),
        ("18/5", False),
    ],
)
def test_a_figure_is_judged_at_the_places_written(figure, right):
    assert check(RUN, [{"distances": {"A1": [0, figure, None]}}]).correct == right


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"distances": {"A1": [0, 32, None]}}, "no square root taken"),
        ({"distances": {"A1": [0, 8, None]}}, "another metric, Manhattan distance"),
        ({"distances": {"A1": [0, "3.61", None]}}, "the previous iteration's centroid"),
        ({"distances": {"A1": [0, "5.99", None]}}, None),
        ({"means": [None, ["5.2", "4.2"], None]}, "the wrong count, 5 instead of 4"),
        ({"means": [None, ["7", "4.33"], None]}, "a point left out, B1"),
        ({"means": [None, ["6.1", "5.25"], None]}, None),
        (
            {
                "clusters": [["A1", "C2"], ["A3", "B1", "B2", "B3"], ["A2"]],
                "means": [None, None, [2, 5]],
            },
            "a point left out",
        ),
    ],
)
def test_causes(entry, cause):
    assert {m.cause for m in check(RUN, [{}, entry]).mistakes} == {cause}


def test_follow_through_from_a_wrong_mean_or_distance():
    slipped = trace(dict(zip(RUN.names, RUN.points)), init=[(2, 10), (9, 6), (1.5, 3.5)])
    feedback = check(RUN, [{"means": slipped.iterations[0].centroids}, *work_of(slipped)])
    assert [(m.iteration, m.given, m.right) for m in feedback.mistakes] == [(1, "9.0", "6")]
    clusters = [["A1", "C2"], ["A3", "B1", "B2", "B3"], ["A2", "C1"]]
    work = [
        {
            "distances": {"C2": ["1.24", "1.41", "7.62"]},
            "clusters": clusters,
            "means": [[3, 9.5], None, None],
        }
    ]
    assert [m.step for m in check(RUN, work).mistakes] == ["distance"]


def test_score_and_completeness():
    work = work_of(RUN, ["clusters", "means"])
    assert (check(RUN, work).score, check(RUN, work).complete) == (1, True)
    assert (check(RUN, work[:2]).score, check(RUN, work[:2]).complete) == (0.5, False)
    assert check(RUN, work_of(RUN, ["clusters"])).score == 8 / 14
    assert check(RUN, [{"distances": {"A1": [0, 3.61, 8.06]}}]).score == 3 / 59
    early = check(RUN, [work[0], work[0]])
    assert not early.complete and early.score < 0.5
    work[3]["means"][0][0] = "1"
    assert check(RUN, work).score == 55 / 56


@pytest.mark.parametrize("seed", range(6))
def test_a_run_s_own_figures_score_full_marks(seed):
    run = exercise(k=3, with_tie=seed % 2 == 1, with_empty=seed > 3, seed=seed)
    work = [
        {"distances": dict(zip(run.names, i.distances)), "clusters": i.clusters, "means": i.means}
        for i in run.iterations
    ]
    assert (check(run, work).score, check(run, work_of(run)).score) == (1, 1)


@pytest.mark.parametrize(
    ("work", "message"),
    [
        ([], "the work is empty"),
        ([{}, {"clusters": [[], [], []], "distances": {}}], "the work is empty"),
        ({"means": []}, "must be a list"),
        ([[1]], "iteration 1: need a dict"),
        ([{"mean": []}], "choose from 'distances', 'clusters', 'means'"),
        ([{"distances": {"Z": [1, 2, 3]}}], "no point is named 'Z'"),
        ([{"distances": {"A1": [1, 2]}}], "need a list of 3, each a figure"),
        ([{"clusters": [["A1"], ["A1"], []]}], "'A1' is listed twice"),
        ([{"clusters": ["A1", "A2", "A3"]}], "need a list of names"),
        ([{"means": [[1, "two"], None, None]}], "mean 1: 'two' is not a finite number"),
    ],
)
def test_bad_work(work, message):
    with pytest.raises(InputError, match=re.escape(message)):
        check(RUN, work)


def test_a_slip_that_is_carried_on_counts_once():
    run = trace([[3, 3], [8, 10], [0, 5], [4, 3]], init=["P1", "P2"])
    unrounded = {"distances": {"P1": ["0.75", None], "P3": ["3.59", None]}}  # From (10/3, 11/3).
    assert len(check(run, [{"means": [["3.3", "3.7"], None]}, unrounded]).mistakes) == 1
    for stop in ("assignments", "centroids"):
        run = trace([1, 2, 8, 10], init=[1, 10], stop=stop)
        feedback = check(run, [{"clusters": run.clusters, "means": [1.7, 9]}] * 2)
        assert (len(feedback.mistakes), feedback.complete) == (1, True)


def test_distances_rounded_to_nothing_do_not_excuse_any_assignment():
    run = trace([0.01, 0.02, 0.03, 0.04], init=[0.01, 0.04])
    zeros = {name: [0, 0] for name in run.names}
    assert not check(run, [{"distances": zeros, "clusters": [["P1", "P4"], ["P2", "P3"]]}]).correct


def test_an_empty_cluster_needs_no_mean():
    run = trace([1, 2, 8, 10], init=[1, 8, 50])
    assert check(run, [{"clusters": run.clusters, "means": [1.5, 9, None]}] * 2).score == 1


def test_no_convention_is_made_up_for_a_slip():
    for clusters in ([["A"], ["B", "C"]], [["A"], ["B", "C", "D"]]):
        work = [{"clusters": clusters, "means": [[1, 1], [3, 2]]}]
        assert check(published("four-objects"), work).conventions == {}


def test_a_root_may_be_simplified():
    assert check(published("four-objects"), [{"distances": {"C": ["√13", "2√2"]}}]).correct
