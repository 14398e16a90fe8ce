import inspect
import math
import random
import runpy
import sys
from decimal import Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, blobs

from kmeans_trace import assign, bulk, converged, distance, steps, trace, update
from kmeans_trace.exact.metrics import Metric
from kmeans_trace.exact.numbers import exact, exact_column
from kmeans_trace.exact.rounding import rounded, square_root
from kmeans_trace.fast.decimals import as_integers
from kmeans_trace.fast.packed import Packed


def test_the_algorithm_runs_by_itself_and_is_what_a_notebook_shows():
    alone = runpy.run_path(ROOT / "kmeans_trace/steps.py")  # A relative import would fail here.
    assert alone["update"]([[1.0], [2.0], [9.0]], [0, 0, 1], [[0], [9]]) == [[1.5], [9]]
    for step in (distance, assign, update, converged):
        assert inspect.getsource(step) == inspect.getsource(alone[step.__name__])


def test_a_run_that_prints_whole_takes_the_plain_steps():
    called = set()
    sys.setprofile(
        lambda frame, *_: called.add((frame.f_globals["__name__"], frame.f_code.co_name))
    )
    try:
        str(trace(blobs(30, 4), 3, scale="minmax"))
    finally:
        sys.setprofile(None)
    steps = {name for module, name in called if module == "kmeans_trace.steps"}
    assert steps >= {"distance", "assign", "update", "converged"}
    assert not [module for module, _ in called if ".fast" in module]


def test_distances_are_those_of_the_decimals():
    assert distance([0.1], [0.2]) == distance([0.2], [0.3]) == 0.1
    assert distance([0, 0], [3e-200, 4e-200]) == 5e-200
    assert distance([1, 2, 3], [2, 4, 6], "squared") == 14
    assert distance([F(1, 3)], [1], "manhattan") == F(2, 3)


def test_ties():
    points, centroids = [[0.1], [0.2], [0.3]], [[0.1], [0.3]]
    assert assign(points, centroids) == [0, 0, 1]
    assert assign(points, centroids, ties="last") == [0, 1, 1]
    assert assign(points, centroids, ties="stay") == [0, 0, 1]
    assert assign(points, centroids, ties="stay", labels=[1, 1, 0]) == [0, 1, 1]


def test_the_metric_decides():
    assert assign([[0, 0]], [[3, 3], [5, 0]]) == [0]
    assert assign([[0, 0]], [[3, 3], [5, 0]], metric="manhattan") == [1]


def test_update_gives_floats_or_fractions_and_keeps_an_empty_centroid():
    assert update([[0.1], [0.2]], [0, 0], [[0], [7]]) == [[0.15], [7.0]]
    assert update([[F(1)], [F(2)], [F(4)]], [0, 0, 0], [[0]]) == [[F(7, 3)]]
    assert type(update([[1], [3]], [0, 0], [[0]])[0][0]) is float


def test_converged():
    assert not converged(None, [0, 1])
    assert converged([[7 / 3]], [[F(7, 3)]])
    assert converged([[0, 0]], [[0.3, 0.4]], tol=0.5)
    assert not converged([[0, 0]], [[0.3, 0.4]], tol=0.4999)


@pytest.mark.parametrize("ties", ["first", "last"])
@pytest.mark.parametrize("form", ["{}", "{}e-20", "{}e-200", "{}e25", "1000000000{:02}", "7.{:02}"])
def test_a_hand_loop_on_floats_ends_as_trace_does(form, ties):
    points = [[float(form.format(x))] for x in (0, 1, 3, 5, 8, 13)]
    run = trace(points, init=points[:2], ties=ties)
    centroids, labels = points[:2], None
    for iteration in run.iterations:
        before, labels = labels, assign(points, centroids, ties=ties)
        centroids = update(points, labels, centroids)
        assert (labels, centroids) == (iteration.labels, iteration.means)
    assert converged(before, labels)
    assert any("P4" in iteration.ties for iteration in run.iterations)


@pytest.mark.parametrize(
    "call",
    [
        lambda: distance([1, 2], [1]),
        lambda: distance([1], [2], "cosine"),
        lambda: assign([[1], [1, 2]], [[0]]),
        lambda: assign([[math.nan]], [[0], [1]]),
        lambda: assign([[math.nan]], [[0]]),
        lambda: assign([[1]], [[0], [math.inf]]),
        lambda: assign([["a"]], [[0]]),
        lambda: assign([[1]], []),
        lambda: update([[1]], [1], [[0]]),
        lambda: update([[1], [2]], [0], [[0]]),
        lambda: converged([0], [0, 1]),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(ValueError):
        call()


@given(st.integers(-(10**6), 10**6), st.integers(1, 2000))
def test_the_float_of_a_simple_fraction_is_that_fraction(top, bottom):
    assert exact(top / bottom) == F(top, bottom)


@given(st.decimals(-(10**4), 10**4, places=5))
def test_a_short_decimal_is_itself(number):
    assert exact(float(number)) == F(number)


def test_long_floats_become_what_they_print():
    draw = random.Random(0)
    edges = [2.0**p for p in range(-80, 60)] + [10.0**p for p in range(-25, 20)]
    values = [math.nextafter(x, to) for x in edges for to in (0, x, math.inf)]
    for _ in range(20_000):  # Few bits make floats that lie halfway between two decimals.
        values.append(math.ldexp(draw.getrandbits(draw.randint(1, 53)), draw.randint(-80, 5)))
    values += [-x for x in values[::3]]
    whole, unit = as_integers(values)
    assert [F(w, unit) for w in whole] == [F(repr(x)) for x in values]


NUMBERS = st.sampled_from([1e-300, 1e-5, 1, 1e3, 1e15, 1e140]).flatmap(
    lambda size: st.lists(st.floats(-size, size), min_size=1, max_size=40)
)


@given(NUMBERS | st.lists(st.decimals(-99, 99, places=3).map(float), min_size=1))
def test_whole_numbers_are_what_the_column_stands_for(values):
    whole, unit = as_integers(values)
    assert [F(w, unit) for w in whole] == exact_column(values)
    assert [w / unit for w in whole] == values


@given(
    st.decimals(-99, 99, places=3),
    st.integers(0, 3),
    st.sampled_from(["half-up", "half-even", "down"]),
)
def test_rounding_agrees_with_decimal(number, places, rule):
    mode = "ROUND_" + rule.upper().replace("-", "_")
    step = Decimal(10) ** -places
    right = F(number.quantize(step, mode))
    assert rounded(F(number), places, rule) == right
    assert rounded(square_root(F(2)), places, rule) == F(Decimal(2).sqrt().quantize(step, mode))


def test_a_metric_that_is_not_known_is_refused():
    with pytest.raises(ValueError, match="there is no metric 'manhatan'"):
        steps.distance([1], [2], "manhatan")
    many, other = Packed.from_numbers([[1, 2, 9]]), Metric("chebyshev", "Chebyshev distance", 1)
    for call in (
        lambda: bulk.assign(many, [[1], [2]], other, "first", None),
        lambda: bulk.distance_table(many, [[1], [2]], other),
        lambda: bulk.squared_distances(many, 0, other),
        lambda: bulk.total_distances(many, [[0, 1]], other),
    ):
        with pytest.raises(NotImplementedError, match="chebyshev"):
            call()
