import re

import pytest
from support import EXERCISES, awkward, blobs, published, words

from kmeans_trace import InputError, example, trace
from kmeans_trace.examples import EXAMPLES
from kmeans_trace.report.blocks import width


@pytest.mark.parametrize("detail", ["tables", "full", "summary"])
def test_text_is_ascii_within_80_columns(detail):
    wide = trace(blobs(200, 15, 12, places=4), 12, scale="zscore", carry=3, max_iter=2)
    for run in [*map(example, EXAMPLES), *map(published, EXERCISES), wide]:
        text = run.to_text(detail=detail)
        assert text.startswith("k-means on") and "\\" not in text
        assert text.isascii() and max(map(len, text.splitlines())) <= 80


def test_figures_are_rounded_from_the_exact_value():
    run = published("wrong-distances")
    assert "~ (181.38, 71.63)" in run.to_text(decimals=2)
    assert "~ (181.38, 71.62)" in run.to_text(decimals=2, rounding="half-even")
    assert "~ (181.37, 71.62)" in run.to_text(decimals=2, rounding="down")
    assert "= (181.375, 71.625)" in run.to_text()
    assert "~ 1.01\n" in trace([1, 1.01], 1).to_text(decimals=2)  # The float 1.005 is a bit less.


def test_rounding_never_hides_the_answer():
    assert "= 0.00015" in str(trace([0.0001, 0.0002, 0.0009], init=["P1", "P3"]))
    assert "= 1.5e-20" in str(trace([1e-20, 2e-20, 9e-20], init=["P1", "P3"]))
    assert "= 1000000000.15" in str(trace([1000000000.1, 1000000000.2], 1))
    close = trace([[0, 0], [100, 0], [100, 0.1]], init=["P3", "P2"])
    assert "P1 (0, 0) 100.00005 100 C2" in words(close)
    assert "100.00005 100 C2" in words(close.to_text(decimals=1))


def test_equals_means_exactly_equal():
    text = words(published("four-objects").to_text(detail="full"))
    assert "d(A, C2) ~ sqrt((1 - 3.667)^2 + (1 - 2.667)^2) ~ sqrt(7.111 + 2.778)" in text
    assert "= sqrt(16 + 9) = sqrt(25) = 5 " in text
    text = words(trace([[-1, 2], [3, -4]], init=["P2"], metric="manhattan").to_text(detail="full"))
    assert "d(P1, C1) = |-1 - 3| + |2 - (-4)| = 4 + 6 = 10" in text


def test_kmeans_plus_plus_shows_its_working():
    text = words(trace([0, 1, 3], 2, seed=1))
    assert (
        "their sum, 10: Point Squared distance Probability Picked P1 0 0 P2 1 0.1 P3 9 0.9 C2"
        in text
    )


def test_clusters_take_another_letter_where_a_point_has_their_name():
    assert example("han-kamber").cluster_names == ["K1", "K2", "K3"]
    assert trace({"C1": 1, "K2": 2, "C": 3}, 1).cluster_names == ["G1"]


def test_tables_stay_aligned_with_any_names():
    lines = str(awkward()).split("Data\n")[1].split("\n\n")[0].splitlines()
    assert len(lines) == 11 and len(set(map(width, lines))) == 1
    assert "a b\\x1b\\ufdd0" in str(trace({"a\nb\x1b\ufdd0": 1}, 1))


def test_a_big_run_is_shortened_but_keeps_the_rows_that_matter():
    run = trace(blobs(600, seed=3), 6, init="first")
    text, late = words(run), run.iterations[-2]
    assert len(run.iterations) > 10 and text.count("Move each centroid") == 3
    assert "Left out: 590 of 600 points." in text
    assert text.endswith("To see everything, use max_rows=None or --max-rows all.")
    assert f"Iterations 3 to {late.number} " in text
    assert "Left out: 570 of 600 points" in run.to_text(max_rows=30)
    assert re.findall(r"(P\d+) .* moved from", str(late)) == late.moved != []
    whole = run.to_text(max_rows=None)
    assert "Left out" not in whole
    assert all("\n    P600  " in part for part in whole.split("Iteration"))


def test_bad_display_options():
    with pytest.raises(InputError, match="choose from 'tables', 'full', 'summary'"):
        example("tie").to_text(detail="all")
    with pytest.raises(InputError, match="there is no option 'digits'; choose from detail"):
        example("tie").show(digits=2)


@pytest.mark.parametrize("places", [1, 2])
def test_a_rounded_line_gives_no_more_decimals_than_were_asked_for(places):
    lines = 0
    for seed in range(12):
        run = trace(blobs(8 + seed % 2 * 8, k=1, seed=seed, places=1), 1 + seed % 2)
        for result in (run, run.evaluate()):
            text = words(result.to_text(decimals=places, detail="full"))
            found = re.findall(r"\^2\)? ~ (?:sqrt\()?(\d+\.\d+)", text)
            found = [
                x.partition(".")[2] for x in found if float(x) > 0.5 / 10**places
            ]  # Or it is 0.
            lines += len(found)
            assert max(map(len, found), default=0) <= places
    assert lines > 50


def test_on_a_line_unnamed_points_are_listed_by_value():
    run = trace([2, 4, 10, 12, 3, 20, 30, 11, 25], init=["P1", "P2"])
    text = words(run.to_text(detail="full"))
    assert "d = |x - m|" in text and "d(P3, C2) = |10 - 4| = 6" in text and "sqrt" not in text
    assert "C1 = 2 C2 = 4" in text and "C1: {2, 4, 3} (3 points)" in text
    assert "Tie: the point 3 is equally near" in text
    assert "Check: the points 12, 11 changed cluster" in text
    assert "C1: A, B (2 points)" in words(trace({"A": 1, "B": 2}, 1))
    assert "d = (x - m)^2" in words(trace([1, 2], 1, metric="squared"))


def test_a_summary_names_up_to_ten_points_that_moved():
    run = trace(blobs(150, 4, seed=2), 5, init="first")
    text, sizes = words(run.to_text(detail="summary")), set()
    for each in run.iterations[1:-1]:
        sizes.add((len(each.moved) > 3) + (len(each.moved) > 10))
        named = all(re.search(rf"\b{name}\b", text) for name in each.moved)
        assert named if len(each.moved) <= 10 else f"{len(each.moved)} points" in text
    assert sizes == {0, 1, 2}


def test_a_value_never_reads_as_a_count():
    values = [2, 4, 10, 12, 3, 20, 30, 11, 25]
    run = trace(values, init=[2, 4])
    assert "Check: the point 4 changed cluster" in words(run)
    assert "Tie: the point 3 is equally near" in words(run)
    assert "2 {4} none 3, 6" in words(run.show(detail="summary"))
    stopped = words(trace(values, init=[2, 4], stop="centroids", max_iter=2))
    assert "The point 4 changed cluster." in stopped and "the point 10 would move" in stopped


@pytest.mark.parametrize("metric", ["euclidean", "squared", "manhattan"])
def test_a_term_that_is_not_0_is_not_written_as_0(metric):
    run = trace([(0, 0), (100, 99), (5, 3)], init=["P1", "P2"], scale="minmax", metric=metric)
    if metric == "euclidean":
        text = words(run.show(decimals=2, detail="full"))
        assert "~ sqrt(0.0025 + 0.000918) ~ sqrt(0.00342) ~ 0.06" in text
    # No two of these share a coordinate, and none is at a start or a mean.
    points = [(1, 2), (3, 5), (900, 990), (905, 992)]
    small = trace(points, init=[(0, 0), (999, 999)], metric=metric, scale="minmax")
    for result in (small, small.evaluate()):
        lines = result.to_text(decimals=1, detail="full").split("\n")
        text = words(" ".join(line for line in lines if "/ 2, " not in line))  # Not the means.
        assert "0.00000352 + " in text and re.findall(r"[ (]0 \+|\+ 0[ )]", text) == []


def test_a_summary_with_all_rows_names_all_that_moved():
    run = trace(blobs(200), 3, init="first")
    moved = run.iterations[1].moved
    whole, short = (run.to_text(detail="summary", max_rows=rows) for rows in (None, "auto"))
    table = whole.split("Iterations")[1].split("Result")[0]
    assert len(moved) > 10 and {*moved} <= {*re.findall(r"P\d+", table)}
    assert f"{len(moved)} points" in short
