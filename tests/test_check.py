import copy
import json
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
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
    assert "Iteration 2: you put 30 in C1; it belongs in C2." in str(feedback)
    assert (feedback.correct, feedback.conventions) == (False, {})
    assert [m.step for m in marked("wrong-distances").mistakes] == ["distance"] * 26


@pytest.mark.parametrize(
    ("name", "default"),
    [
        ("squared-distances", {"metric": "euclidean"}),
        ("han-kamber-manhattan", {"metric": "euclidean"}),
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


def test_another_rule_for_an_empty_cluster():
    work = work_of(published("empty-cluster"))
    assert check(published("empty-cluster", empty="keep"), work).conventions == {"empty": "zero"}


def test_mistakes_with_one_cause_are_told_once():
    feedback = marked("empty-cluster")
    assert {m.cause for m in feedback.mistakes} == {"decimals cut off, not rounded"}
    told = (
        f"Likely cause: decimals cut off, not rounded. {len(feedback.mistakes) - 1} more like it."
    )
    assert told in words(feedback) and words(feedback).count("Likely") == 1


def test_the_report_fits_a_screen_and_can_show_all():
    feedback = check(RUN, [{"means": [[n, 0], [0, n], [n, n]]} for n in range(20, 44)])
    assert len(str(feedback).splitlines()) <= 24 and "63 later mistakes" in words(feedback)
    assert "Iteration 24:" in feedback.to_text(max_rows=None)


def test_the_report_is_under_the_student_s_numbers():
    work = work_of(trace(dict(zip(RUN.names, RUN.points)), init=["B1", "C1", "A1"]))
    work[1]["means"][0][1] = "9"
    feedback = check(RUN, work)
    assert "starts K1 = (5, 8), K2 = (1, 2), K3 = (2, 10)." in words(feedback)
    assert "Iteration 2: for the mean y of K1 you have 9; it should be 5.25." in words(feedback)


def test_the_template_has_a_place_for_all_that_a_sheet_asks(shell):
    run, work = exercise(seed=7), json.loads(shell("check", "--template", "--seed", 7)[1])
    for entry, done, stop in zip(work, work_of(run), ["no", "No", "yes"]):
        assert entry.keys() == {*done, "stop"}
        entry |= done | {"stop": stop}
    work[-1] |= {"cluster_sse": run.evaluate().cluster_sse, "sse": run.sse}
    assert len(work[-1]) == 2 and check(run, work, strict=True).marks[2] == dict.fromkeys(
        ["distance", "assign", "update", "sse"], 1
    )
    work[1]["stop"], work[-1] = "yes", {"cluster_sse": [24, "25.75"], "sse": "49.75"}
    assert [m[:5] for m in check(run, work).mistakes] == [
        (2, "stop", '"Stop?"', "yes", "no"),
        (3, "sse", "the SSE of C1", "24", "23"),
    ]


def test_numbers_for_names():
    run = trace([2, 4, 10, 12, 3, 2], init=[2, 12])
    for clusters in (["2 4 3 2", "10 12"], ["1 2 5 6", "3, 4"], [[2, 2, 3, 4], [10, 12]]):
        assert check(run, [{"clusters": clusters}]).correct


@pytest.mark.parametrize(
    "cluster",
    [
        "P1、P2、P4、P5",
        "C1 = {P1, P2, P4, P5}",
        "P1, P2, P4 and P5",
        "{(1, 6), (2, 3), (4,1), (6,2)}",
        [[1, 6], [2, 3], (4, 1), [6.0, 2.0]],
    ],
)
def test_a_cluster_and_a_mean_as_people_write_them(cluster):
    work = [{"clusters": [cluster, "P3 P6 P7 P8"], "means": [["3 1/4", 3], "6 3/4, 4 1/4"]}]
    assert check(exercise(seed=7), work).marks == [{"assign": 1, "update": 1}]


def test_nan_is_an_empty_cluster_divided_by_0():
    run = trace([1, 2, 8, 10], init=[1, 8, 50])
    (mistake,) = check(run, [{"clusters": run.clusters, "means": [1.5, 9, math.nan]}]).mistakes
    assert mistake.cause.startswith("an empty cluster's sum divided by 0")


def test_the_other_side_of_a_tie_is_right():
    assert marked("nineteen-ages", ties="first").correct
    first, last = (trace([2, 6, 8], init=[6, 8], ties=rule) for rule in ("first", "last"))
    for run, other in ((first, last), (last, first)):
        feedback = check(run, work_of(other))
        assert (feedback.correct, feedback.complete, feedback.score) == (True, True, 1)
    assert check(trace([0, 5, 5, 10], init=[0, 10]), [{"labels": [0, 0, 1, 1]}]).correct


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
        ("sqrt(13) = 3.61", True),
        ("sqrt(13) = 3.71", False),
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
        ({"means": [None, [26, 21], None]}, "the sum, not divided by 4"),
        ({"means": [None, ["7", "4.33"], None]}, "a point left out, B1"),
        ({"means": [None, ["6.1", "5.25"], None]}, None),
        ({"distances": {"A1": [0, 32, "6.52"]}}, None),
        ({"means": [None, ["5.2", "5.25"], None]}, None),
        ({"means": [[3, 9], None, None]}, None),
        ({"distances": {"A1": [0, "5.65", None]}}, "decimals cut off, not rounded"),
        ({"means": [None, ["6.4", "5.4"], None]}, "the old centroid counted in the mean"),
        ({"labels": [0, 2, 1, 0, 1, 1, 2, 0]}, None),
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
    assert check(RUN, work_of(RUN, ["clusters"])).score == 0.5
    assert not check(RUN, [work[0], {}, *work[2:]]).complete
    early = check(RUN, [work[0], work[0]])  # One point is not moved, which ends the run sooner.
    assert early.complete and early.score == (2 - (3 / 16) / 2) / 4
    assert "yours ends in iteration 2, but the true run takes 4, and only" in words(early)
    work[3]["means"][0][0] = "1"
    assert check(RUN, work).score == 47 / 48
    assert check(RUN, work).marks[3] == {"assign": 1, "update": 5 / 6}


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
        ([{"mean": []}], "choose from 'distances', 'clusters', 'labels'"),
        ([{"distances": {"Z": [1, 2, 3]}}], "no point is named 'Z'"),
        ([{"distances": {"A1": [1, 2]}}], "need a list of 3, each a figure"),
        ([{"clusters": [1, 2, 3]}], "need a list of names"),
        ([{"stop": "maybe"}], "need yes or no"),
        ([{}] * 305, "the work has 305 iterations, but the run has 4"),
        ([{"labels": [0, 1]}], "need a list of 8, one for each point"),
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
        work = [{"clusters": clusters, "means": [[1, 1], [3.5, 2]]}]
        assert check(published("four-objects"), work).conventions == {}


def test_a_root_may_be_simplified():
    assert check(published("four-objects"), [{"distances": {"C": ["√13", "2√2"]}}]).correct


def test_one_numbering_holds_for_distances_clusters_and_means():
    run = exercise(seed=7)
    work = work_of(run)
    for entry in work:
        entry["clusters"].reverse()
        entry["means"].reverse()
    assert {(m.iteration, m.step) for m in check(run, work).mistakes} == {(1, "assign")}


def test_centroids_moved_after_each_point_needs_several_wrong_figures():
    run = trace({"A": 0, "B": 10, "C": 4, "D": 5.5, "E": 9}, init=["A", "B"])
    table = {"C": [4, 6], "D": [3.5, 4.5]}  # C has already pulled the first centroid to 2.
    work = {"distances": table, "clusters": ["A C D", "B E"]}
    assert [m.cause for m in check(run, [work]).mistakes] == [None]
    table["E"] = ["5.83", 1]
    causes = [m.cause.split(",")[0] for m in check(run, [work]).mistakes]
    assert causes == ["centroids moved after each point"] * 2


def test_another_rule_is_a_remark_that_changes_no_mark():
    own, theirs = (published("app-users", scale=method) for method in ("zscore", "zscore-sample"))
    work = work_of(theirs)
    feedback = check(own, work)
    assert feedback.conventions == {"scale": "zscore-sample"} and feedback.score < 0.6
    work[1]["distances"]["P1"][0] = "9"
    assert check(own, work).conventions == {}


def test_strict_holds_to_the_tie_rule():
    first, last = (trace([2, 6, 8], init=[6, 8], ties=rule) for rule in ("first", "last"))
    (mistake,) = check(first, work_of(last), strict=True).mistakes
    assert (mistake.about, mistake.cause) == (
        "P2",
        "the other side of a tie, against the stated rule",
    )


def test_work_as_people_write_it():
    run = published("four-objects")
    work = [
        {"clusters": ["a", "B, C, D"], "means": ["(1, 1)", ["3,67", "~2.67"]], "sse": "9.34"},
        {"clusters": ["A B", "{C, D}"], "means": ["1,5; 1", "4.5 3.5"], "sse": 1.5},
        {"labels": [1, 1, 2, 2], "distances": run.iterations[2].distances},
    ]
    assert (check(run, work).mistakes, check(run, work).score) == ([], 1)
    work[1]["sse"] = 2.5
    assert [(m.step, m.right) for m in check(run, work).mistakes] == [("sse", "1.5")]


@pytest.mark.parametrize(
    "change",
    [
        {"means": [[2, "ten"], [6, 6], [1.5, 3.5]]},
        {"distances": {"A1": [0, "?", "8.06"]}},
        {"clusters": ["A1 B1", "A3 B1 B2 B3 C2", "A2 C1"]},
        {"clusters": ["A1 A1", "A3 B1 B2 B3 C2", "A2 C1"]},
        {"clusters": ["A1", "A3 B7 B2 B3 C2", "A2 C1"]},
        {"clusters": ["A1 Z", "A3 B1 B2 B3 C2", "A2 C1"]},
    ],
)
def test_one_bad_cell_is_one_mistake_and_the_rest_is_marked(change):
    first, *rest = work_of(RUN)
    feedback = check(RUN, [first | change, *rest])
    assert len(feedback.mistakes) == 1 and 0.95 < feedback.score < 1 and feedback.complete
    assert "1 mistake to look at" in words(feedback)


def test_same_and_other_short_ways_to_write():
    run = exercise(seed=7)
    work = work_of(run)
    work[0]["distances"] = {name.lower(): row for name, row in work[0]["distances"].items()}
    work[1]["means"][0] = "C1 = ({}, {})".format(*work[1]["means"][0])
    for last in ("same", ["same", "Same"]):
        work[2] |= {"clusters": last, "means": last}
        assert (check(run, work).mistakes, check(run, work).score) == ([], 1)
    for mean, cause in [("same", "the previous iteration's"), ("no idea at all", "a figure that")]:
        work[1]["means"][1] = mean
        assert check(run, work[:2]).mistakes[0].cause.startswith(cause)


def test_work_that_skips_many_iterations():
    assert not check(RUN, [{}] * 300 + work_of(RUN)[-1:]).complete


def test_the_report_uses_the_trace_s_notation_in_a_notebook():
    html = check(RUN, [{"distances": {"A1": [0, 3.9, 8.06]}}])._repr_html_()
    assert "&#8730;" in html and "sqrt" not in html


def test_names_typed_together_inside_the_template_s_lists():
    run = trace({"A": [1], "B": [2], "New York": [8], "D": [9]}, init=["A", "D"])
    assert check(run, [{"clusters": [["A,B"], ["NEW YORK, D"]]}]).correct
    (mistake,) = check(run, [{"clusters": [["A B"], ["New Yrok", "D"]]}]).mistakes
    assert (mistake.about, mistake.cause[-10:]) == ("New York", "'New Yrok'")


FIGURES = st.sampled_from(
    ["same", "", None, "-", "?", 0, "3.25", "-1e149", "1/3", "2, 3", math.nan]
)
ROWS = st.lists(FIGURES, min_size=2, max_size=2) | FIGURES.map(str)
PAIRS = st.lists(ROWS, min_size=2, max_size=2)
GROUPS = st.lists(
    st.sampled_from(["A", "B C D", "A B", "C D", "same", "", "Z"]), min_size=2, max_size=2
)
STEPS = {"distances": st.dictionaries(st.sampled_from("ABcd"), ROWS), "clusters": GROUPS}
STEPS |= {"means": PAIRS, "stop": st.booleans(), "cluster_sse": ROWS, "sse": FIGURES}


@given(st.lists(st.fixed_dictionaries({}, optional=STEPS), min_size=1, max_size=4), st.booleans())
def test_any_work_of_the_right_shape_is_marked(work, has_partition):
    start = {"partition": [["A", "C"], ["B", "D"]]} if has_partition else {"init": ["A", "B"]}
    run = trace({"A": [1, 1], "B": [2, 1], "C": [4, 3], "D": [5, 4]}, **start)
    try:
        feedback = check(run, work)
    except InputError as error:
        assert "the work is empty" in str(error)
    else:
        assert 0 <= feedback.score <= 1 and "Score: " in words(feedback)
        assert feedback.correct == (json.loads(feedback.to_json())["mistakes"] == [])
