"""The laws of the mark scheme, on generated exercises and work."""

import random
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from oracle import centre
from students import figure, without, worked
from support import words

from kmeans_trace import check, exercise, trace


@cache
def sheet(k, dimensions, seed):
    return exercise(k=k, dimensions=dimensions, seed=seed)


RUNS = st.builds(sheet, st.integers(2, 3), st.integers(1, 3), st.integers(0, 7))


@st.composite
def slips(draw, *keys):
    """A run, and work on it with one slip that is carried through."""
    run, key = draw(RUNS), draw(st.sampled_from(keys))
    n, k, size = len(run.points), len(run.clusters), len(run.points[0])
    shapes = {"distances": (n, k), "clusters": (n, 1), "means": (k, size)}
    rows, columns = (shapes | {"points": (n, size), "starts": (k, size)})[key]
    cell = draw(st.integers(0, rows - 1)), draw(st.integers(0, columns - 1))
    number = draw(st.integers(1, {"distances": 3, "clusters": 3, "means": 2}.get(key, 1)))
    error = draw(st.integers(1, k - 1) if key == "clusters" else st.sampled_from([1, 3, 5]))
    slip = number, key, cell, error
    return run, worked(run, slip=slip), slip


def laid_out(run, work, layout):
    """The same work, written in another way that the reference allows."""
    work = [dict(entry) for entry in work]
    for n, entry in enumerate(work, 1):
        groups = entry["clusters"]
        if "rows" in layout:
            entry["distances"] = [", ".join(row) for row in entry["distances"].values()]
        if "brackets" in layout:
            entry["means"] = [f"({', '.join(mean)})" for mean in entry["means"]]
        if "stop" in layout:
            entry["stop"] = "yes" if n == len(work) else "no"
        if "labels" in layout:
            del entry["clusters"]
            entry["labels"] = {name: j + 1 for j, group in enumerate(groups) for name in group}
        elif "numbers" in layout:
            value = {name: f"{p[0]:g}" for name, p in zip(run.names, run.points) if len(p) == 1}
            entry["clusters"] = [" ".join(value.get(x, x[1:]) for x in group) for group in groups]
    if "no last means" in layout:
        del work[-1]["means"]
    if "again" in layout:
        work.append(work[-1])
    if "sse" in layout:
        work += [{}, {"sse": f"{run.sse:.2f}"}]
    return [{"means": run.iterations[0].centroids}, *work] if "starts" in layout else work


WAYS = ["rows", "brackets", "stop", "labels", "numbers", "no last means", "again", "sse", "starts"]


@given(RUNS, st.sets(st.sampled_from(WAYS)), st.booleans(), st.data())
def test_right_work_in_any_layout_scores_100(run, layout, strict, data):
    work = worked(
        run,
        data.draw(st.integers(2, 4)),
        rounding=data.draw(st.sampled_from([ROUND_HALF_UP, ROUND_HALF_EVEN])),
        round_squares=data.draw(st.booleans()),
        order=data.draw(st.permutations(range(len(run.clusters)))),
    )
    feedback = check(run, laid_out(run, work, layout), strict=strict)
    assert (feedback.score, feedback.mistakes, feedback.complete) == (1, [], True)
    assert feedback.conventions == {}


@given(slips("distances", "clusters", "means"), st.sets(st.sampled_from(WAYS[:6])))
def test_one_slip_carried_through_is_one_mistake(case, layout):
    run, work, (number, key, *_) = case
    feedback = check(run, laid_out(run, work, layout))
    step = {"distances": "distance", "clusters": "assign", "means": "update"}[key]
    assert [(m.iteration, m.step) for m in feedback.mistakes] == [(number, step)]
    assert 0.75 * min(len(work), 3) / 3 <= feedback.score < 1 and feedback.complete
    assert ("A slip cut the run short" in words(feedback)) == (len(work) < 3)


@given(slips("distances", "clusters", "means"), st.data())
def test_one_slip_is_one_mistake_under_any_numbering(case, data):
    run, _, slip = case
    order = data.draw(st.permutations(range(len(run.clusters))))
    work = worked(run, slip=slip, order=order)
    assert len(check(run, work).mistakes) == 1
    # With no table, nothing shows that two distances were the same to two decimals.
    assume(all(len(set(row)) == len(row) for entry in work for row in entry["distances"].values()))
    assert len(check(run, without("distances", work)).mistakes) == 1 or slip[1] == "distances"


@given(RUNS, st.integers(1, 2), st.integers(2, 3), st.integers(1, 40), st.sampled_from([3, 7, 30]))
def test_a_wrong_mean_may_be_carried_on_unrounded(run, number, places, top, bottom):
    slip = number, "means", (0, 0), Fraction(top, bottom) + Fraction(1, 5)
    work = worked(run, places, slip=slip, unrounded=True)
    assert [(m.iteration, m.step) for m in check(run, work).mistakes] == [(number, "update")]


@given(RUNS, st.integers(0, 2), st.booleans(), st.data())
def test_a_slip_in_the_means_of_a_starting_partition_is_one_mistake(sheet, error, listed, data):
    points, k = dict(zip(sheet.names, sheet.points)), len(sheet.clusters)
    groups = [sheet.names[j::k] for j in range(k)]
    run, order = trace(points, partition=groups), data.draw(st.permutations(range(k)))
    starts = [[f"{x:.6f}" for x in run.iterations[0].centroids[j]] for j in order]
    assume(len({tuple(start) for start in starts}) == k)
    assume(listed or (len(starts[0]) > 1 and run.iterations[0].moved))
    starts[0][0] = f"{float(starts[0][0]) + error:.6f}"
    first = {"means": starts} | ({"clusters": [groups[j] for j in order]} if listed else {})
    own = trace(points, init=[list(map(float, start)) for start in starts])
    feedback = check(run, [first, *worked(own, 3)])
    assert [(m.iteration, m.step) for m in feedback.mistakes] == [(0, "update")] * (error > 0)
    assert ("Start: for the mean" in words(feedback)) == (feedback.marks[0]["start"] < 1)


@st.composite
def jumbles(draw):
    """A run, its key, and work in which each step is the key's or comes from other work."""
    run, work, _ = draw(slips("distances", "clusters", "means", "points", "starts"))
    key, others = worked(run), [*work, *worked(run, choose=max, most=3), {}]
    jumble = [{} for _ in range(draw(st.integers(1, 4)))]
    for n, entry in enumerate(jumble):
        for step in key[0]:
            source = key[min(n, 2)] if draw(st.integers(0, 3)) else draw(st.sampled_from(others))
            entry[step] = source.get(step)
    assume(any(any(entry.values()) for entry in jumble))
    return run, key, jumble


@given(jumbles(), st.booleans())
def test_a_step_that_equals_the_key_earns_in_full(case, strict):
    run, key, work = case
    feedback = check(run, work, strict=strict)
    assume(feedback._script.order == sorted(feedback._script.order))
    for marks, entry, right in zip(feedback.marks, work, key):
        for step, name in zip(right, ["distance", "assign", "update"]):
            assert entry[step] != right[step] or marks[name] == 1


@given(jumbles(), st.booleans())
def test_no_work_scores_above_as_many_iterations_of_the_key(case, strict):
    run, key, work = case
    feedback = check(run, work, strict=strict)
    n = feedback._script.end or len(work)
    assert feedback.score <= check(run, key[:n], strict=strict).score
    assert check(run, [key[0]] * 2).score < check(run, key[:2]).score


@given(RUNS, st.integers(0, 2))
def test_one_table_with_its_columns_swapped_is_one_wrong_step(run, n):
    work = worked(run)
    work[n]["distances"] = {name: row[::-1] for name, row in work[n]["distances"].items()}
    feedback = check(run, work)
    assert {(m.iteration, m.step) for m in feedback.mistakes} == {(n + 1, "distance")}
    assert feedback.score >= 8 / 9


@given(RUNS, st.integers(0, 2))
def test_an_sse_from_the_sheet_s_own_distances_is_right(run, n):
    work = worked(run)
    rows, groups = work[n]["distances"], enumerate(work[n]["clusters"])
    sums = [Fraction(sum(Fraction(rows[name][j]) ** 2 for name in names)) for j, names in groups]
    work[n] |= {"cluster_sse": [figure(x, 2) for x in sums], "sse": figure(sum(sums), 2)}
    assert check(run, work).correct and check(run, without("distances", work)).correct
    work[n]["sse"] = figure(sum(sums) + 1, 2)
    assert [m.step for m in check(run, work).mistakes] == ["sse"]


@given(RUNS, st.sampled_from([-3, -2, -1, 1, 2, 3]))
def test_a_slip_in_a_sum_gets_no_cause_that_fits_by_chance(run, error):
    first = run.iterations[0]
    means = [[f"{round(x, 2):g}" for x in mean] for mean in first.means]
    means[0][0] = f"{round(first.means[0][0] + error / len(first.clusters[0]), 2):g}"
    (mistake,) = check(run, [{"clusters": first.clusters, "means": means}]).mistakes
    assert not (mistake.cause or "").startswith(("the old centroid", "decimals cut"))


@given(slips("points", "starts"))
def test_a_miscopied_point_or_start_is_a_row_or_a_column_of_mistakes(case):
    run, work, (_, key, (at, _), _) = case
    assume(all(work[0]["clusters"]))  # An empty cluster would keep the miscopied start as its mean.
    feedback = check(run, work)
    for m in feedback.mistakes:
        if key == "starts":
            assert (m.iteration, m.about[-3:]) == (1, f"C{at + 1})")
        else:
            assert m.about.startswith(f"d(P{at + 1}, ") or m.step == "update"
    assert feedback.mistakes and feedback.score >= 0.6 * min(len(work), 3) / 3


@given(slips("distances", "clusters", "means", "points", "starts"), st.booleans(), st.data())
def test_erasing_never_gains_more_than_one_step_s_worth(case, strict, data):
    run, work, _ = case
    score = check(run, work, strict=strict).score
    n, key = data.draw(st.integers(0, len(work) - 1)), data.draw(st.sampled_from(list(work[0])))
    once = [*work[:n], *without(key, [work[n]]), *work[n + 1 :]]
    assert check(run, once, strict=strict).score <= score + 1 / 9
    assert check(run, without(key, work), strict=strict).score <= score + 1 / 3


@given(slips("distances", "clusters", "means"))
def test_strict_gives_at_most_two_thirds_with_no_distances(case):
    run, work, _ = case
    assert check(run, without("distances", work), strict=True).score <= 2 / 3


@given(RUNS, st.integers(0, 7))
def test_a_neighbour_s_sheet_shows_in_the_first_table(run, seed):
    other = sheet(len(run.clusters), len(run.points[0]), seed)
    assume(other.points != run.points)
    feedback = check(run, worked(other), strict=True)
    assert feedback.marks[0]["distance"] < 0.6


@given(RUNS, st.integers(0, 10**6))
def test_a_guess_without_arithmetic_fails(run, seed):
    draw, k = random.Random(seed), len(run.clusters)

    def figures(rows, columns):
        return [[round(draw.uniform(0, 10), 2) for _ in range(columns)] for _ in range(rows)]

    work = [
        {"distances": figures(8, k), "labels": run.labels, "means": figures(k, len(run.points[0]))}
        for _ in range(3)
    ]
    assert check(run, work, strict=True).score < 0.45


@given(RUNS)
def test_a_point_that_moves_an_iteration_early_is_a_slip(run):
    first, second, _ = run.iterations
    i = run.names.index(second.moved[0])
    step = (second.labels[i] - first.labels[i]) % len(run.clusters)
    work = worked(run, slip=(1, "clusters", (i, 0), step))
    for version in (work, without("distances", work)):
        feedback = check(run, version)
        assert len(feedback.mistakes) == 1 and feedback.score > 0.9 * len(work) / 3


@given(RUNS)
def test_squared_distances_earn_half_and_are_told_once(run):
    feedback = check(run, worked(run, squared=True))
    assert {m.step for m in feedback.mistakes} == {"distance"} and 5 / 6 <= feedback.score < 0.95
    assert feedback.conventions == {"metric": "squared"}
    assert words(feedback).split("= ")[1].startswith("With metric='squared', this work has no")
    assert words(feedback).count("no square root taken") == 1


@given(RUNS)
def test_decimals_that_are_cut_off_are_near_misses(run):
    feedback = check(run, worked(run, rounding=ROUND_DOWN))
    assert {m.cause for m in feedback.mistakes} <= {"decimals cut off, not rounded"}
    assert feedback.score > 0.85


@given(RUNS)
def test_the_farthest_centroid_is_named_and_no_other_rule(run):
    feedback = check(run, worked(run, choose=max, most=6), strict=True)
    assert feedback.mistakes[0].cause == "the farthest centroid, and not the nearest"
    assert feedback.conventions == {} and not feedback.correct
    assert not check(run, without("distances", worked(run, choose=max, most=6))).correct
    assert len(str(feedback).splitlines()) <= 26


@given(RUNS)
def test_centroids_that_never_move_earn_little(run):
    first = run.iterations[0]
    pairs = [pair for both in zip(first.centroids, first.means) for pair in zip(*both)]
    assume(all(abs(old - new) > 0.02 for old, new in pairs))
    assert check(run, worked(run, move=False)).score < 2 / 3


def test_the_figures_of_the_scheme():
    run = exercise(seed=7)
    assert check(run, worked(run)[:1]).score == pytest.approx(1 / 3)
    work = without("distances", worked(run))
    for mean, earned in [("3.25", 1), ("3.2", 1), ("3.3", 1), ("3.26", 0.5), ("3", 0), ("3.27", 0)]:
        work[0]["means"] = [[mean, "3"], ["6.75", "4.25"]]
        assert check(run, work).marks[0]["update"] == (3 + earned) / 4
    points = dict(zip(run.names, run.points))
    for wrong, clusters, means in [(1, 0.75, 1), (2, 0.5, 1), (4, 0, 1)]:
        moved = ["P7", "P8", "P3", "P4"][:wrong]
        groups = [sorted({*group} ^ {*moved}) for group in run.iterations[0].clusters]
        own = [centre([list(map(Fraction, points[x])) for x in group]) for group in groups]
        (marks,) = check(run, [{"clusters": groups, "means": own}]).marks
        assert marks == {"assign": clusters, "update": pytest.approx(means)}
