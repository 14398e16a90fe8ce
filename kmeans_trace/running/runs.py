"""From points and options to a whole run."""

from collections.abc import Sequence
from dataclasses import replace

from ..inputs.points import Points, check_work
from ..messages.errors import InputError
from ..options import Options
from ..steps import Labels
from ..tracer import iterate, move_centroids
from .record import Clustering, Problem, RunRecord, Start, Try
from .scaling import find_scales, scale_points
from .starts import check_distinct, starting_centroids, starting_labels


def pose(data: Points, options: Options) -> Problem:
    """The points, scaled if the options say so, together with those options."""
    if data.doubt and not (isinstance(options.init, list) or options.partition or options.picks):
        raise InputError(data.doubt)  # Starts that fit the rows would have settled it.
    check_work(len(data), min(options.k, len(data)), options.n_init)
    scales = find_scales(data.rows, options.scale)
    metric = replace(options.metric, inexact=any(scale.inexact for scale in scales))
    options = replace(options, metric=metric)
    return Problem(data, scale_points(data.rows, scales), scales, options)


def run(problem: Problem) -> RunRecord:
    """A whole run, from the start that the options ask for."""
    check_distinct(problem)
    labels = starting_labels(problem)
    if labels is not None:
        return run_from_labels(problem, labels)
    drawn = starting_centroids(problem)
    if len(drawn) == 1:
        return run_from_starts(problem, drawn[0])
    tries = [run_from_starts(problem, starts).as_try() for starts in drawn]
    return replace(run_from_starts(problem, lowest(problem, tries).starts), tries=tries)


def lowest(problem: Problem, tries: Sequence[Try]) -> Try:
    """The first try with the least SSE."""
    sums = problem.options.metric.evened([each.sse for each in tries])
    return tries[sums.index(min(sums))]


def run_from_starts(problem: Problem, starts: Sequence[Start]) -> RunRecord:
    """A whole run from these starting centroids."""
    iterations = iterate(problem.points, [start.centroid for start in starts], problem.options)
    return RunRecord(problem, starts, None, list(iterations))


def run_from_labels(problem: Problem, labels: Labels) -> RunRecord:
    """A whole run from the means of these clusters."""
    opening = clustering_of(problem, labels)
    centroids = opening.update.carried
    iterations = iterate(problem.points, centroids, problem.options, labels)
    return RunRecord(problem, list(map(Start, centroids)), opening, list(iterations))


def clustering_of(problem: Problem, labels: Labels) -> Clustering:
    """These clusters with their means. An empty one is put on the first point."""
    points, options = problem.points, problem.options
    means = move_centroids(points, labels, [points[0]] * options.k, options)
    return Clustering(problem, labels, means)
