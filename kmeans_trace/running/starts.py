"""What comes before the loop: choosing the starting centroids."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from .. import bulk
from ..exact.numbers import checked_number
from ..inputs.matching import in_columns
from ..inputs.points import Points
from ..messages.arguments import listed
from ..messages.errors import InputError, named
from ..messages.phrases import counted, quoted
from ..steps import Number, Point
from .chance import dice, in_proportion, shuffled
from .least_sse import least_sse_labels
from .record import Problem, Start
from .scaling import scale_points

_EFFORT = 12_000_000  # For init="best". A count of work, so that every machine refuses alike.


def check_distinct(problem: Problem) -> None:
    """Refuse a k for which there are not enough different points."""
    options, k = problem.options, problem.options.k
    found = len(distinct(problem.points, range(len(problem.points)), k))
    if found < k:
        asked = f"{named('k')} is {k}" if isinstance(options.init, str) else f"there are {k} starts"
        raise InputError(f"{asked}, but the data has only {counted(found, 'distinct point')}")


def starting_labels(problem: Problem) -> list[int] | None:
    """The clusters to start from, if the options ask for clusters and not centroids."""
    options = problem.options
    if options.partition:
        return partition_labels(problem.data, options.partition)
    if options.init != "best":
        return None
    labels = least_sse_labels(problem.points, options.k, _EFFORT)
    if labels is None:
        size = f"{counted(len(problem.points), 'point')} with k = {options.k}"
        way_on = f"leave it out and use {named('n_init')}, such as 10"
        raise InputError(f"{named('init')} 'best' would search too long on {size}; {way_on}")
    return labels


def starting_centroids(problem: Problem) -> list[list[Start]]:
    """The starts of each try. Each try takes the next seed."""
    options = problem.options
    if not isinstance(options.init, str):
        return [_given(problem)]
    return [_chosen(problem, options.seed + number) for number in range(options.n_init)]


def _chosen(problem: Problem, seed: int) -> list[Start]:
    points, options = problem.points, problem.options
    if options.init == "k-means++":
        draw = dice(seed)
        return _spread_out(problem, draw(len(points)), partial(in_proportion, draw))
    if options.init == "farthest":
        return _spread_out(problem, 0, lambda weights: _largest(options.metric.evened(weights)))
    order = range(len(points)) if options.init == "first" else shuffled(len(points), seed)
    return [Start(points[i], i) for i in distinct(points, order, options.k)]


def distinct(points: Sequence[Point], order: Iterable[int], k: int) -> list[int]:
    """The first k points in this order that differ from one another, or all if there are fewer."""
    seen: dict[tuple[Number, ...], int] = {}
    for i in order:
        seen.setdefault(tuple(points[i]), i)
        if len(seen) == k:
            break
    return list(seen.values())


def partition_labels(data: Points, partition: Sequence[Sequence[str]]) -> list[int]:
    """The labels that a partition gives."""
    labels = [-1] * len(data)
    members = [(label, word) for label, group in enumerate(partition) for word in group]
    for (label, word), i in zip(members, data.find([word for _, word in members], "partition")):
        if labels[i] >= 0:
            raise InputError(f"{named('partition')} lists {quoted(word)} twice; list it once")
        labels[i] = label
    if -1 in labels:
        name = quoted(data.names[labels.index(-1)])
        raise InputError(f"{named('partition')} leaves out {name}; each point must be in one group")
    return labels


def _given(problem: Problem) -> list[Start]:
    starts, seen, init = [], set(), named("init")
    for number, item in enumerate(problem.options.init, 1):
        if not isinstance(item, str):
            starts.append(_from_coordinates(problem, item, f"{init}, start {number}"))
            continue
        if item in seen:
            raise InputError(f"{init} names {quoted(item)} twice; each start needs its own point")
        seen.add(item)
        i = problem.data.index(item, "init")
        starts.append(Start(problem.points[i], i))
    return starts


def _from_coordinates(problem: Problem, item: Any, where: str) -> Start:
    item = in_columns(item, problem.data.headings)
    values = listed(where, item) if isinstance(item, Iterable) else [item]
    size = len(problem.data.columns)
    if len(values) != size:
        hint = "; a point's name must be a string" if len(values) == 1 else ""
        hint = f"; {problem.data.doubt}" if problem.data.doubt else hint
        found = counted(len(values), "coordinate")
        raise InputError(f"{where} has {found}, but the points have {size}{hint}")
    try:
        given = problem.data.centroid(list(map(checked_number, values)))
        (centroid,) = scale_points([given], problem.scales)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return Start(centroid, given=given)


def _spread_out(problem: Problem, first: int, choose: Callable[[list[Number]], int]) -> list[Start]:
    """Starts that are chosen one by one, by the points' weights.

    A point's weight is the square of its distance to the nearest start so far. k-means++ draws
    the next start in proportion to the weights, and "farthest" takes the largest.
    """
    points, options, picks = problem.points, problem.options, _picks(problem)
    i = picks[0] if picks else first
    starts = [Start(points[i], i)]
    weights: list[Number] = [math.inf] * len(points)
    for number in range(1, options.k):
        squares = bulk.squared_distances(points, i, options.metric)
        weights = [old if old < new else new for old, new in zip(weights, squares)]
        i = choose(weights)
        if number < len(picks):  # The draw is made all the same, so that later ones do not change.
            i = picks[number]
        starts.append(Start(points[i], i, chance=Fraction(weights[i], sum(weights))))
    return starts


def _largest(weights: list[Number]) -> int:
    return weights.index(max(weights))


def _picks(problem: Problem) -> list[int]:
    """The positions of the starts that the user has chosen already."""
    picks = problem.data.find(problem.options.picks or (), "picks")
    if len(distinct(problem.points, picks, len(picks))) < len(picks):
        raise InputError(f"{named('picks')} has two points at one place; each start needs its own")
    return picks
