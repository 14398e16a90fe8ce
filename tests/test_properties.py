import copy
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import blobs, fractions

from kmeans_trace import assign, converged, trace, tracer, update
from kmeans_trace.options import CHOICES

FORMS = {
    "whole": int,
    "tenths": lambda x: x / 10,
    "tiny": lambda x: float(f"{x}e-200"),
    "subnormal": lambda x: x * 5e-324,
    "huge": lambda x: float(f"{x}e140"),
    "far": lambda x: float(f"1000000000.{x:02}"),
    "beyond floats": lambda x: 10**30 + x,
    "full precision": lambda x: x / 7 + 0.1,
}


@st.composite
def problems(draw):
    """Points on a small grid, so that ties abound, and starts on or off them."""
    form = FORMS[draw(st.sampled_from(list(FORMS)))]
    size, top = draw(st.integers(1, 3)), draw(st.sampled_from([3, 9, 40]))
    point = st.lists(st.integers(0, top).map(form), min_size=size, max_size=size)
    points = draw(st.lists(point, min_size=draw(st.sampled_from([1, 15])), max_size=30))
    most = min(5, len(set(map(tuple, points))))
    return points, fractions(draw(st.lists(point, min_size=min(2, most), max_size=most)))


RULES = st.fixed_dictionaries(
    {"carry": st.none() | st.integers(0, 2), "max_iter": st.just(12)}
    | {key: st.sampled_from(CHOICES[key]) for key in ("metric", "stop", "ties", "empty", "scale")}
)


@given(problems(), st.sampled_from(CHOICES["metric"]), st.sampled_from(CHOICES["ties"]))
def test_the_trace_is_a_hand_loop_on_fractions(problem, metric, ties):
    points, centroids = problem
    run = trace(points, init=centroids, metric=metric, ties=ties, max_iter=20)
    points, labels = fractions(points), None
    for iteration in run.iterations:
        before, labels = labels, assign(points, centroids, metric, ties, labels)
        centroids = update(points, labels, centroids)
        assert (iteration.labels, iteration.exact_means) == (labels, centroids)
        assert converged(before, labels) == (run.converged and iteration is run.iterations[-1])


@given(problems())
def test_assign_and_sse_agree_with_their_definitions(problem):
    points, starts = problem
    first, exact = trace(points, init=starts, max_iter=1).iterations[0], fractions(points)

    def square(p, q):
        return sum((a - b) ** 2 for a, b in zip(p, q))

    rows = [[square(p, c) for c in starts] for p in exact]
    assert assign(points, starts) == first.labels == [row.index(min(row)) for row in rows]
    assert first.ties == [f"P{i}" for i, row in enumerate(rows, 1) if row.count(min(row)) > 1]
    assert first.sse == float(
        sum(square(p, first.exact_means[j]) for p, j in zip(exact, first.labels))
    )


@given(problems())
def test_sse_never_rises_and_inputs_stay_as_they_were(problem):
    kept = copy.deepcopy(problem)
    run = trace(problem[0], init=problem[1])
    assert all(a.sse >= b.sse for a, b in pairwise(run.iterations))
    assert problem == kept


def both_ways(points, **options):
    runs = []
    for limit in (10**9, 0):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(tracer, "PLAIN_UP_TO", limit)
            run = trace(points, **options)
        runs.append([run.converged, *((i.labels, i.ties, i.exact_means) for i in run.iterations)])
    return runs


@given(problems(), RULES, st.booleans())
def test_the_shortcut_equals_the_plain_steps(problem, rules, from_partition):
    points, starts = problem
    names, k = [f"P{i + 1}" for i in range(len(points))], len(starts)
    start = {"partition": [names[j::k] for j in range(k)]} if from_partition else {"init": starts}
    plain, quick = both_ways(points, **start, **rules)
    assert quick == plain


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize(("size", "places"), [(1, 1), (2, 0), (2, 17), (8, 1)])
def test_the_shortcut_equals_the_plain_steps_on_long_runs(size, places, metric):
    plain, quick = both_ways(
        blobs(400, size, places=places), k=7, init="first", metric=metric, max_iter=40
    )
    assert quick == plain
    assert len(plain) > 4


@given(problems(), RULES, st.sampled_from(CHOICES["detail"]), st.booleans())
def test_any_run_can_be_shown(problem, rules, detail, fractions):
    run = trace(problem[0], init=problem[1], **rules | {"max_iter": 3})
    text = run.to_text(detail=detail, fractions=fractions, max_rows=5)
    assert text.isascii() and "optimal" not in text
    assert "nan" not in run.to_svg() and "inf" not in run.to_svg()


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("outlier", [1e4, 1e9, 1e100])
def test_the_shortcut_widens_its_lanes_around_an_outlier(outlier, metric):
    points = [*blobs(150, places=17), [outlier, -outlier]]
    plain, quick = both_ways(points, init=[*points[:4], points[-1]], metric=metric, max_iter=8)
    assert quick == plain


def test_the_shortcut_with_more_clusters_than_fit_in_a_byte():
    plain, quick = both_ways(blobs(700, places=1), k=300, init="first", max_iter=3)
    assert quick == plain
