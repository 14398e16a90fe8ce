"""The plain steps and their fast twins, against the oracle."""

import copy
import json
import random
from fractions import Fraction
from itertools import pairwise, product
from xml.etree import ElementTree

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import blobs, fractions, plain_up_to

from kmeans_trace import assign, distance, trace, update
from kmeans_trace.options import CHOICES

# What is given to the package for a whole number x, and the number that it stands for.
FORMS = {
    "whole": (int, Fraction),
    "tenths": (lambda x: x / 10, lambda x: Fraction(x, 10)),
    "thirds": (lambda x: x / 3, lambda x: Fraction(x, 3)),
    "tiny": (lambda x: float(f"{x}e-200"), lambda x: Fraction(x, 10**200)),
    "subnormal": (lambda x: x * 5e-324, lambda x: Fraction(repr(x * 5e-324))),
    "huge": (lambda x: float(f"{x}e140"), lambda x: Fraction(x * 10**140)),
    "far": (lambda x: float(f"1000000000.{x:02}"), lambda x: 10**9 + Fraction(x, 100)),
    "beyond floats": (lambda x: 10**30 + x, lambda x: Fraction(10**30 + x)),
    "full precision": (lambda x: x + 2**0.5, lambda x: Fraction(repr(x + 2**0.5))),
}


@st.composite
def problems(draw):
    """Points on a small grid, so that ties abound, and starts on or off them; then both exactly."""
    forms = FORMS[draw(st.sampled_from(list(FORMS)))]
    size, top = draw(st.integers(1, 3)), draw(st.sampled_from([3, 9, 40]))
    point = st.lists(st.integers(0, top), min_size=size, max_size=size)
    points = draw(st.lists(point, min_size=draw(st.sampled_from([1, 15])), max_size=30))
    most = min(5, len(set(map(tuple, points))))
    starts = draw(st.lists(point, min_size=min(2, most), max_size=most))
    return [[list(map(form, p)) for p in group] for form in forms for group in (points, starts)]


RULES = st.fixed_dictionaries(
    {"carry": st.none() | st.integers(0, 2), "max_iter": st.just(12)}
    | {key: st.sampled_from(CHOICES[key]) for key in ("metric", "stop", "ties", "empty")}
)
SCALES = st.sampled_from(CHOICES["scale"])
LIMITS = st.sampled_from([0, 10**9])


def course(run):
    return [(each.labels, each.ties, each.exact_means) for each in run.iterations]


@given(problems(), RULES, LIMITS)
def test_a_run_is_the_oracle_s(problem, rules, limit):
    points, starts, exact_points, exact_starts = problem
    with plain_up_to(limit):
        run = trace(points, init=starts, **rules)
    assert course(run) == list(oracle.iterations(exact_points, exact_starts, **rules))
    assert run.sse == float(oracle.sse(exact_points, run.labels))


@given(problems(), RULES, LIMITS)
def test_a_run_from_a_partition_is_the_oracle_s(problem, rules, limit):
    points, starts, exact, _ = problem
    k, rules = len(starts), rules | {"carry": None}
    names = [f"P{i + 1}" for i in range(len(points))]
    with plain_up_to(limit):
        run = trace(points, partition=[names[j::k] for j in range(k)], **rules)
    means = [oracle.centre(exact[j::k]) for j in range(k)]
    before = [i % k for i in range(len(points))]
    assert course(run) == list(oracle.iterations(exact, means, before, **rules))


@given(problems(), st.sampled_from(CHOICES["metric"]), st.sampled_from(CHOICES["ties"]), LIMITS)
def test_the_four_functions_are_the_oracle_s(problem, metric, ties, limit):
    points, starts, exact_points, exact_starts = problem
    labels, tied, means = next(
        oracle.iterations(exact_points, exact_starts, metric=metric, ties=ties)
    )
    with plain_up_to(limit):
        assert assign(points, starts, metric, ties) == labels
        assert update(points, labels, starts) == [list(map(float, mean)) for mean in means]
        table = trace(points, init=starts, metric=metric, max_iter=1).iterations[0].distances
    assert table == [[distance(p, c, metric) for c in starts] for p in points]
    assert all(table[int(name[1:]) - 1].count(min(table[int(name[1:]) - 1])) > 1 for name in tied)


@given(problems())
def test_sse_never_rises_and_inputs_stay_as_they_were(problem):
    kept = copy.deepcopy(problem)
    run = trace(problem[0], init=problem[1])
    assert all(a.sse >= b.sse for a, b in pairwise(run.iterations))
    assert problem == kept


@given(problems(), RULES, SCALES, st.sampled_from(["k-means++", "farthest", "random"]))
def test_the_fast_twins_change_nothing_that_is_shown(problem, rules, scale, init):
    shown = []
    for limit in (0, 10**9):
        with plain_up_to(limit):
            run = trace(problem[0], len(problem[1]), init=init, scale=scale, **rules)
        shown.append((run.to_text(detail="summary"), json.loads(run.to_json())))
    assert shown[0] == shown[1]


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize(("size", "places"), [(1, 1), (2, 0), (2, 17), (8, 1)])
def test_long_runs(size, places, metric):
    points = blobs(150, size, places=places)
    run = trace(points, init=points[:7], metric=metric)
    exact = fractions(points)
    assert course(run) == list(oracle.iterations(exact, exact[:7], metric=metric))
    assert len(run.iterations) > 3


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("outlier", [1e4, 1e9, 1e100])
def test_an_outlier_that_squeezes_the_other_points_together(outlier, metric):
    points = [[outlier, -outlier], *blobs(100, places=17)]
    run = trace(points, init=points[:5], metric=metric, max_iter=8)
    exact = fractions(points)
    assert course(run) == list(oracle.iterations(exact, exact[:5], metric=metric, max_iter=8))


@pytest.mark.parametrize("k", [128, 129, 300])
def test_more_clusters_than_fit_in_a_byte(k):
    points = random.Random(0).sample(list(map(list, product(range(25), repeat=2))), 400)
    for starts in (points[:k], [[3, 3]] * k):
        run = trace(points, init=starts, ties="last", max_iter=2)
        assert course(run)[0] == next(oracle.iterations(points, starts, ties="last"))
        assert run.sse == float(oracle.sse(points, run.labels))


@given(problems(), RULES, SCALES, st.sampled_from(CHOICES["detail"]), st.booleans())
def test_any_run_can_be_shown(problem, rules, scale, detail, fractions):
    run = trace(problem[0], init=problem[1], scale=scale, **rules | {"max_iter": 3})
    text = run.to_text(detail=detail, fractions=fractions, max_rows=5)
    assert text.isascii() and ("Converged after" in text) == run.converged
    paths = [path.get("d") for path in ElementTree.fromstring(run.to_svg()).findall(".//{*}path")]
    assert paths and not any("nan" in path or "inf" in path for path in paths)
