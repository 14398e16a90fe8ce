"""The loop of steps.py under a course's rules, with each iteration recorded."""

from collections.abc import Sequence
from fractions import Fraction

from .exact.bulk import assign, update  # Those of steps.py. For large data, a faster twin.
from .exact.metrics import METRICS
from .exact.rounding import rounded
from .options import Options
from .record import IterationRecord, Problem, RunRecord, Start, Update
from .starts import choose_starts, partition_labels
from .steps import Labels, Point, converged


def iterate(
    problem: Problem, centroids: Sequence[Point], labels: Labels | None = None
) -> list[IterationRecord]:
    """The iterations from these centroids. labels is the assignment before them, if any."""
    points, options = problem.points, problem.options
    iterations = []
    for number in range(1, options.max_iter + 1):
        before = labels
        labels = assign(points, centroids, options.metric, options.ties, before)
        moved = move_centroids(problem, labels, centroids)
        stops = should_stop(options, before, labels, centroids, moved)
        iterations.append(IterationRecord(number, centroids, before, labels, moved, stops))
        if stops:
            break
        centroids = moved.carried
    return iterations


def move_centroids(problem: Problem, labels: Labels, centroids: Sequence[Point]) -> Update:
    """The update step, and then the rules for empty clusters and for rounding."""
    points, options = problem.points, problem.options
    means = update(points, labels, centroids)

    empty = [j for j in range(len(means)) if j not in labels]
    refills = []
    if empty and options.empty == "farthest":
        refills = farthest_first(problem, labels, means)[: len(empty)]
        for j, i in zip(empty, refills):
            means[j] = points[i]
    elif options.empty == "zero":
        for j in empty:
            means[j] = [Fraction(0)] * len(means[j])

    carried = list(means)
    if options.carry is not None:
        for j, mean in enumerate(means):
            if j not in empty:
                carried[j] = [rounded(x, options.carry, options.carry_rounding) for x in mean]
    return Update(means, carried, empty, refills)


def farthest_first(problem: Problem, labels: Labels, means: Sequence[Point]) -> list[int]:
    """The positions of the points, starting with the one farthest from its cluster's mean."""
    metric = METRICS[problem.options.metric]
    how_far = [metric.total(point, means[label]) for point, label in zip(problem.points, labels)]
    return sorted(range(len(labels)), key=lambda i: how_far[i], reverse=True)


def should_stop(
    options: Options,
    before: Labels | None,
    labels: Labels,
    centroids: Sequence[Point],
    moved: Update,
) -> bool:
    """The check step."""
    if moved.moves_empty(centroids):  # In its new place, that centroid may win some points.
        return False
    if options.stop == "assignments":
        return converged(before, labels)
    return converged(centroids, moved.carried, options.tol or 0)


def run(problem: Problem) -> RunRecord:
    """A whole run, from the start that the options ask for."""
    if problem.options.partition:
        return run_from_labels(problem, partition_labels(problem.data, problem.options.partition))
    return run_from_starts(problem, choose_starts(problem))


def run_from_starts(problem: Problem, starts: Sequence[Start]) -> RunRecord:
    """A whole run from these starting centroids."""
    centroids = [start.centroid for start in starts]
    return RunRecord(problem, starts, None, iterate(problem, centroids))


def run_from_labels(problem: Problem, labels: Labels) -> RunRecord:
    """A whole run from the means of these clusters."""
    anywhere = [problem.points[0]] * problem.options.k  # No cluster is empty, so none stays here.
    opening = move_centroids(problem, labels, anywhere)
    starts = [Start(centroid) for centroid in opening.carried]
    return RunRecord(problem, starts, opening, iterate(problem, opening.carried, labels))
