"""What check says is true, on two-decimal work that crosses the rules in which courses differ."""

import math
import random
from fractions import Fraction
from typing import NamedTuple

import pytest
from hypothesis import settings
from students import figure, without, worked
from support import words

from kmeans_trace import Trace, check, example, exercise, trace

SEEDS = range(3 * settings.default.max_examples)


class Case(NamedTuple):
    run: Trace
    options: dict
    habits: dict  # For worked().
    from_1: bool
    draw: random.Random

    def work(self, **more):
        """With every answer to "Stop?", and perhaps with labels from 1."""
        work = worked(self.run, **self.habits | more)
        for entry in work:
            entry["stop"] = entry is work[-1]
            if self.from_1:
                groups = enumerate(entry.pop("clusters"), 1)
                entry["labels"] = {name: j for j, group in groups for name in group}
        return work


def last_of_least(labels, key):
    return min(reversed(labels), key=key)


def cases():
    """Small grids have many ties. A far start stays empty."""
    for seed in SEEDS:
        draw = random.Random(seed)
        n, k, size = draw.randint(5, 8), draw.randint(2, 3), draw.randint(1, 3)
        points = [[draw.randint(0, 9) for _ in range(size)] for _ in range(n)]
        if len(starts := sorted({*map(tuple, points)})) < k:
            continue
        options = {"stop": draw.choice(["assignments", "centroids"])}
        habits = {"choose": draw.choice([min, last_of_least])}
        habits["by_centroids"] = options["stop"] == "centroids"
        if draw.random() < 0.4:
            habits["partition"] = labels = draw.sample([i % k for i in range(n)], n)
            options["partition"] = [
                [f"P{i + 1}" for i in range(n) if labels[i] == j] for j in range(k)
            ]
        else:
            options["init"] = draw.sample(starts, k)
            if draw.random() < 0.4:
                options["init"][draw.choice([0, -1, -1])] = [40] * size
        yield Case(trace(points, **options), options, habits, draw.random() < 0.5, draw)


def test_right_work_scores_100_and_is_told_if_it_ends_elsewhere():
    elsewhere = 0
    for case in cases():
        feedback = check(case.run, work := case.work())
        assert (feedback.mistakes, feedback.complete, feedback.score) == ([], True, 1), work
        assert feedback._script.order == sorted(feedback._script.order)
        own = worked(case.run, **case.habits)[-1]["clusters"]
        differs = sorted(own) != sorted(case.run.clusters)
        assert ("ends in other clusters" in words(feedback)) == differs
        elsewhere += differs
    assert elsewhere > 10


def test_stopping_too_soon_or_not_at_all_is_one_mistake():
    for case in cases():
        for n in range(1, len(work := case.work()) + 1):
            early = [*work[: n - 1], work[n - 1] | {"stop": n < len(work)}]
            feedback = check(case.run, early)
            assert [(m.iteration, m.step) for m in feedback.mistakes] == [(n, "stop")], early
            assert feedback.complete == (n == len(work))


def test_another_rule_is_named_only_if_the_work_follows_it_to_its_end():
    named = 0
    for case in cases():
        work = without("distances", case.work())
        work = work[: case.draw.randint(1, len(work))]
        work[-1]["stop"] = True
        if rule := check(case.run, work).conventions:
            other = trace(case.run.points, **case.options | rule)
            assert check(other, work).correct and check(other, work).complete
            named += 1
    assert named > 10


def test_one_slip_is_one_mistake():
    for case in cases():
        key, step = case.draw.choice(
            [("distances", "distance"), ("clusters", "assign"), ("means", "update")]
        )
        right = case.work()
        number, row = case.draw.randint(1, len(right)), case.draw.randrange(2)
        work = case.work(slip=(number, key, (row, 0), 1))
        table = [*work[min(number, len(work)) - 1]["distances"].values()]
        if work != right and len({*table[row]}) == len(table[row]):  # In a tie it may be no slip.
            found = [(m.iteration, m.step) for m in check(case.run, work).mistakes]
            assert found == [(number, step)], (case.options, case.run.points, work)


def test_what_cannot_be_read_earns_no_more_than_a_blank():
    for case in cases():
        work = case.work()
        for key in ("means", "distances"):
            rows = case.run.clusters if key == "means" else case.run.points
            size = len(case.run.points[0] if key == "means" else case.run.clusters)
            unread = [entry | {key: [["?"] * size] * len(rows)} for entry in work]
            blank = check(case.run, without(key, work), strict=True)
            assert check(case.run, unread, strict=True).score <= blank.score


TIE = trace({"A": 0, "B": 1, "C": 3, "D": 9}, init=[[1], [5]])


def test_the_key_says_whether_to_stop_only_after_a_slip():
    work = [{"clusters": ["A B", "C D"]}, {"clusters": ["A B C", "D"], "stop": "yes"}]
    feedback = check(TIE, work)
    assert (feedback.correct, feedback.complete) == (False, False)
    assert feedback.mistakes[0].working == "Check: C changed cluster, so go on."
    work[0]["clusters"] = ["A C", "B D"]
    feedback = check(TIE, work)
    assert [m.step for m in feedback.mistakes] == ["assign"] and feedback.complete


def test_a_wrong_last_mean_may_go_on_or_stop():
    run = trace([1, 2, 8, 10], init=[1, 10], stop="centroids")
    for answer in ("no", "yes"):
        work = [{"means": [1.5, 9], "stop": "no"}, {"means": [1.7, 9], "stop": answer}]
        assert [(m.iteration, m.step) for m in check(run, work).mistakes] == [(2, "update")]


def test_false_ties_that_change_the_result_are_told():
    run = trace([(1, 2), (2, 3), (4, 2), (7, 10), (5, 7), (9, 7)], init=[(2, 8), (8, 1)])
    first, second = worked(run, 1, most=2)
    stays = second | {"clusters": first["clusters"], "means": first["means"], "stop": "yes"}
    feedback = check(run, [first, stays])
    assert feedback.correct and feedback.score == 1
    assert (
        "ends in other clusters than the true run. In iteration 2 you put P3 in C2, but the true "
        "run has it in C1. Its true distances are d(P3, C1) ~ 3.509, d(P3, C2) ~ 3.536."
    ) in words(feedback)


@pytest.mark.parametrize("dimensions", [2, 3])
def test_an_sse_from_rounded_squares(dimensions):
    for seed in range(16):
        run = exercise(dimensions=dimensions, seed=seed)
        work, sums = worked(run), [Fraction(0)] * 2
        for point, j in zip(run.points, run.labels):
            pairs = zip(point, work[-1]["means"][j])
            sums[j] += sum(Fraction(figure((Fraction(x) - Fraction(c)) ** 2, 2)) for x, c in pairs)
        for more in ({"cluster_sse": [figure(x, 2) for x in sums]}, {"sse": figure(sum(sums), 2)}):
            assert check(run, [*work, more]).correct
        assert not check(run, [*work, {"sse": figure(sum(sums) + Fraction(1, 2), 2)}]).correct


def test_a_part_is_not_the_total():
    run = trace([1, 2, 8, 10], init=[1, 10])
    work = [{"clusters": run.clusters, "cluster_sse": ["0.5", ""], "sse": "0.5"}]
    assert [(m.about, m.right) for m in check(run, work).mistakes] == [("the SSE", "2.5")]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        *((x, True) for x in ["√13/2", "sqrt(13)/2", "sqrt(13) / 2", "√(13/4)", "√3,25", "2√13/4"]),
        ("sqrt(13/4", True),
        *((x, False) for x in ["√13/4", "sqrt(13/2)", "√13/0", "-√13/2"]),
    ],
)
def test_a_root_ends_where_its_number_or_bracket_does(text, right):
    assert check(trace([(0, 0)], init=[(1, 1.5)]), [{"distances": [[text]]}]).correct == right


@pytest.mark.parametrize("mean", ["–1.5", "−1,5", "－１．５", "–3/2", "–1 1/2", "‑1.50"])
def test_a_figure_is_spelled_as_data_may_be(mean):
    work = [{"clusters": ["(–1, 0), (−2, 0)"], "means": [[mean, 0]]}]
    assert check(trace([(-1, 0), (-2, 0)], 1), work).marks == [{"assign": 1, "update": 1}]


def test_a_wrong_sign_is_not_cut_off_and_a_whole_number_is_no_near_miss():
    for true, given, earned in [(-1.5, "1.5", 0), (1.5, "-1.50", 0), (5, "6", 0), (5, "5.1", 0.5)]:
        feedback = check(trace([true - 1, true + 1], 1), [{"means": [given]}])
        assert (feedback.mistakes[0].cause, feedback.marks[0]["update"]) in [
            (None, earned),
            ("the previous iteration's centroid", earned),
        ]


def test_a_first_iteration_that_looks_like_the_start_is_still_one():
    run = example("two-squares", stop="assignments")
    means, whole = {"means": run.centroids}, {"means": run.centroids, "clusters": run.clusters}
    assert (check(run, [means] * 2).complete, check(run, [means] * 2).score) == (True, 0.5)
    assert check(run, [means, whole]).score == 0.75
    assert check(run, [means, whole, whole]).score == 1


def test_a_misfiled_point_does_not_make_an_iteration_the_start():
    for case in (case for case in cases() if "partition" in case.options):
        for i in range(len(case.run.points)):
            work = worked(case.run, **case.habits, slip=(1, "clusters", (i, 0), 1))
            starts = case.run.iterations[0].centroids
            far = [
                min(math.dist([*map(float, x)], y) for y in starts) > 0.05 for x in work[0]["means"]
            ]
            if sum(far) > 1:
                means = [{"means": entry["means"]} for entry in work]
                assert len(check(case.run, means).marks) == len(work)


def test_labels_from_1_with_the_last_cluster_empty():
    run = trace({"A": 1, "B": 2, "C": 9}, init=[[1], [5], [30]])
    feedback = check(run, [{"labels": [1, 1, 2], "means": [1.5, 8, 30]}])
    assert [m.about for m in feedback.mistakes] == ["the mean x of C2"]
    assert "starts C1 = 1, C2 = 5, C3 = 30." in words(check(run, [{"labels": [1, 1, 2]}]))


def test_copying_the_starts_changes_no_verdict_on_an_early_stop():
    for case in cases():
        first, one = case.work()[0], case.run.iterations[0]
        if not first["stop"] and one.means != one.centroids:
            starts = [[figure(Fraction(x), 2) for x in start] for start in one.centroids]
            feedback = check(case.run, [{"means": starts}, first | {"stop": True}])
            assert [(m.iteration, m.step) for m in feedback.mistakes] == [(1, "stop")]


def test_unfinished_work_is_not_said_to_end():
    assert "so far has other clusters" in words(check(TIE, [{"clusters": ["A B", "C D"]}]))
