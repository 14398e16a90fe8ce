"""The loop of steps.py under a course's rules, with each iteration recorded.

assign and update are those of steps.py. For large data, a faster twin of each stands in.
"""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from .exact.bulk import assign, quick_outcome, update
from .exact.metrics import METRICS
from .exact.rounding import rounded
from .options import Options
from .record import Clustering, IterationRecord, Problem, RunRecord, Start, Try, Update
from .starts import check_distinct, starting_centroids, starting_labels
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
    check_distinct(problem)
    labels = starting_labels(problem)
    if labels is not None:
        return run_from_labels(problem, labels)
    return run_tries(problem, starting_centroids(problem))


def run_from_starts(problem: Problem, starts: Sequence[Start]) -> RunRecord:
    """A whole run from these starting centroids."""
    centroids = [start.centroid for start in starts]
    return RunRecord(problem, starts, None, iterate(problem, centroids))


def run_from_labels(problem: Problem, labels: Labels) -> RunRecord:
    """A whole run from the means of these clusters."""
    opening = clustering_of(problem, labels)
    centroids = opening.update.carried
    starts = [Start(centroid) for centroid in centroids]
    return RunRecord(problem, starts, opening, iterate(problem, centroids, labels))


def clustering_of(problem: Problem, labels: Labels) -> Clustering:
    """These clusters with their means. An empty one is put on the first point."""
    anywhere = [problem.points[0]] * problem.options.k
    return Clustering(problem, labels, move_centroids(problem, labels, anywhere))


def run_tries(problem: Problem, tries: Sequence[Sequence[Start]]) -> RunRecord:
    """Of the runs from these starts, the first one with the least SSE."""
    if len(tries) == 1:
        return run_from_starts(problem, tries[0])
    results = [attempt(problem, starts) for starts in tries]
    lowest = min(results, key=lambda result: result.sse)
    return replace(run_from_starts(problem, lowest.starts), tries=results)


def attempt(problem: Problem, starts: Sequence[Start]) -> Try:
    """How a run from these starts ends."""
    options = problem.options
    if options.stop == "assignments" and options.empty == "keep" and options.carry is None:
        centroids = [start.centroid for start in starts]
        rules = options.metric, options.ties, options.max_iter
        if outcome := quick_outcome(problem.points, centroids, *rules):
            return Try(starts, *outcome)
    record = run_from_starts(problem, starts)
    return Try(starts, len(record.iterations), record.last.labels, record.final_sse)
