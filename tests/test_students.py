"""The scores of simulated students. SEEDS=500 tries more exercises than the default 12."""

import os
import random
from fractions import Fraction

import pytest
from oracle import centre
from students import without_distances, worked

from kmeans_trace import check, exercise


@pytest.fixture(scope="module", params=range(int(os.environ.get("SEEDS", 12))))
def run(request):
    return exercise(seed=request.param)


def marked(run, work, **options):
    feedback = check(run, work, **options)
    return 100 * feedback.score, len(feedback.mistakes)


def slips(run, count):
    draw = random.Random(str(run.points))
    for _ in range(count):
        key, rows = draw.choice([("means", 2), ("distances", 8)])
        cell = draw.randrange(rows), draw.randrange(2)
        yield draw.choice([1, 2]), key, cell, draw.choice([1, 3, 5])


def test_right_work(run):
    ways = [{"places": 1}, {"places": 2}, {"places": 3}, {"order": [1, 0]}, {"round_squares": True}]
    for way in ways:
        assert marked(run, worked(run, **way)) == marked(run, worked(run, **way), strict=True)
        assert marked(run, worked(run, **way)) == (100, 0)


def test_right_work_with_no_distances(run):
    work = without_distances(worked(run))
    assert marked(run, work) == (100, 0)
    assert marked(run, work, strict=True) == (pytest.approx(200 / 3), 0)


@pytest.mark.parametrize("habit", ["squared", "cut"])
def test_a_habit_with_and_without_a_slip(run, habit):
    assert marked(run, worked(run, **{habit: True})) == (90, 1)
    for slip in slips(run, 2):
        score, mistakes = marked(run, worked(run, slip=slip, **{habit: True}))
        assert 75 <= score < 90 and mistakes == 2, slip


def test_one_slip_carried_through(run):
    for slip in slips(run, 6):
        work = worked(run, slip=slip)
        score, mistakes = marked(run, work)
        assert 88 <= score < 100 and mistakes == 1 and check(run, work).complete, slip
        if slip[1] == "means":
            score, mistakes = marked(run, without_distances(work))
            assert 88 <= score < 100 and mistakes == 1, slip


def test_a_first_iteration_and_no_more(run):
    for work in (worked(run)[:1], without_distances(worked(run))[:1]):
        assert marked(run, work) == (pytest.approx(100 / 3), 0)


def test_the_final_answer_in_every_iteration(run):
    for work in (worked(run)[-1:] * 3, without_distances(worked(run))[-1:] * 3):
        assert marked(run, work)[0] <= 70 and marked(run, work, strict=True)[0] <= 50
        assert not check(run, work).complete


def test_centroids_that_never_move(run):
    work = worked(run, move=False)
    for version in (work, [*work, work[-1]], without_distances([*work, work[-1]])):
        assert marked(run, version)[0] <= 45


def test_the_farthest_centroid_each_time(run):
    for most in (3, 6):
        assert marked(run, worked(run, choose=max, most=most))[0] <= 35


def test_made_up_clusters_and_random_figures(run):
    draw, points = random.Random(str(run.points)), dict(zip(run.names, run.points))

    def made_up():
        """Clusters that are not within a slip of any iteration's, as a lucky guess would be."""
        while True:
            labels = [draw.randrange(2) for _ in points]
            alike = [sum(a == b for a, b in zip(labels, i.labels)) for i in run.iterations]
            if len(set(labels)) == 2 and all(3 <= count <= 5 for count in alike):
                return [[name for name, x in zip(points, labels) if x == j] for j in range(2)]

    def figures():
        return [round(draw.uniform(0, 10), 2) for _ in range(2)]

    work = [{"clusters": made_up()} for _ in range(3)]
    for entry in work:
        rows = [[list(map(Fraction, points[name])) for name in c] for c in entry["clusters"]]
        entry["means"] = list(map(centre, rows))
    assert marked(run, work)[0] <= 20
    for entry in work:
        entry |= {
            "distances": {name: figures() for name in points},
            "means": [figures(), figures()],
        }
    assert marked(run, work)[0] <= 10 and check(run, work).conventions == {}
