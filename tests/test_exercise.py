import pytest

from kmeans_trace import InputError, exercise, trace

REQUESTS = [
    {},
    {"iterations": 2},
    {"with_tie": True},
    {"with_empty": True, "k": 3},
    {"with_tie": True, "with_empty": True, "k": 3},
    {"n": 10, "k": 3, "iterations": 4},
    {"dimensions": 1, "iterations": 4},
    {"dimensions": 3, "n": 6},
    {"n": 3, "k": 3, "iterations": 2},
]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("request_", REQUESTS, ids=str)
def test_an_exercise_is_as_asked(request_, seed):
    asked = {"n": 8, "k": 2, "iterations": 3, "dimensions": 2} | request_
    run = exercise(**request_, seed=seed)
    steps = run.iterations
    assert run.converged and len(set(map(tuple, run.points))) == asked["n"]
    assert (len(run.clusters), len(steps), len(run.points[0])) == (
        asked["k"],
        asked["iterations"],
        asked["dimensions"],
    )
    assert all(x == int(x) and 0 <= x <= 30 for point in run.points for x in point)
    assert any(i.ties for i in steps) == ("with_tie" in asked)
    assert any([] in i.clusters for i in steps) == ("with_empty" in asked)
    assert all((100 * x).denominator == 1 for i in steps for m in i.exact_means for x in m)
    for iteration in steps:
        for name, row in zip(run.names, iteration.distances):
            first, second, *_ = sorted(round(d, 2) for d in row)
            assert (first == second) == (name in iteration.ties)
    cut = trace(run.points, init=steps[0].centroids, carry=2, carry_rounding="down")
    assert [i.labels for i in cut.iterations] == [i.labels for i in steps]


def test_a_seed_gives_the_same_problem_everywhere():
    assert exercise(seed=7).points == [
        [1, 6],
        [2, 3],
        [3, 6],
        [4, 1],
        [6, 2],
        [6, 4],
        [8, 6],
        [10, 1],
    ]
    assert len({str(exercise(seed=seed).points) for seed in range(30)}) == 30


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"iterations": 1}, "iterations must be a whole number, from 2"),
        ({"k": 9}, "k must be a whole number, from 1 to 8"),
        ({"k": 1}, "raise k"),
        ({"n": 3, "iterations": 9}, "ask for fewer iterations, or more points"),
    ],
)
def test_an_impossible_request_says_what_to_relax(request_, message):
    with pytest.raises(InputError, match=message):
        exercise(**request_)


def test_a_text_seed_keeps_its_problem():
    assert exercise(seed="autumn-s1234").points[:3] == [[1, 2], [2, 2], [2, 5]]
    assert exercise(seed="autumn-s1235").points[:3] != [[1, 2], [2, 2], [2, 5]]
    assert exercise(seed="7").points == exercise(seed=7).points


@pytest.mark.parametrize("seed", range(4))
def test_an_exercise_in_another_metric(seed):
    run = exercise(metric="manhattan", seed=seed)
    assert "Manhattan" in str(run) and len(run.iterations) == 3
    assert not any(each.ties for each in run.iterations)


@pytest.mark.parametrize(("iterations", "tables"), [(5, 6), (6, 12)])
def test_a_sheet_has_a_table_to_spare(iterations, tables):
    sheet = exercise(n=10, iterations=iterations).to_text(blank=True)
    assert sheet.count("Stop?") == tables
