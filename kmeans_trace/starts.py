"""What comes before the loop: setting the problem, and choosing the starting centroids."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Any

from .errors import InputError, counted, quoted
from .exact import bulk
from .exact.numbers import checked_number
from .fast.least import least_sse_labels
from .inputs.points import Points, check_work
from .options import Options, listed
from .record import Problem, Start
from .scaling import find_scales, scaled
from .steps import Number, Point

_EFFORT = 12_000_000  # For init="best". A count of work, so that every machine refuses alike.


def pose(data: Points, options: Options) -> Problem:
    """The points, scaled if the options say so, together with those options."""
    check_work(len(data), min(options.k, len(data)))
    scales = find_scales(data.rows, options.scale)
    return Problem(data, scaled(data.rows, scales), scales, options)


def check_distinct(problem: Problem) -> None:
    """Refuse a k for which there are not enough different points."""
    k = problem.options.k
    found = len(distinct(problem.points, range(len(problem.points)), k))
    if found < k:
        raise InputError(f"k is {k}, but the data has only {counted(found, 'distinct point')}")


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
        raise InputError(f"init 'best' would search too long on {size}; use n_init, such as 10")
    return labels


def starting_centroids(problem: Problem) -> list[list[Start]]:
    """The starts of each try. Each try takes the next seed."""
    options = problem.options
    if not isinstance(options.init, str):
        return [_given(problem)]
    return [_chosen(problem, options.seed + number) for number in range(options.n_init)]


def _chosen(problem: Problem, seed: int) -> list[Start]:
    points, options = problem.points, problem.options
    if options.init in ("k-means++", "farthest"):
        return _spread_out(problem, seed)
    order = range(len(points)) if options.init == "first" else _shuffled(len(points), seed)
    return [Start(points[i], i) for i in distinct(points, order, options.k)]


def dice(seed: int) -> Callable[[Number], Number]:
    """A function that draws a number from 0 up to its argument, the same on every Python.

    From a whole number it draws a whole number. Python promises the same sequence only for
    random() itself, which gives 53 random bits.
    """
    random = Random(seed).random

    def draw(size: Number) -> Number:
        product = int(random() * 2**53) * size
        return product >> 53 if isinstance(size, int) else product / 2**53

    return draw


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
    for label, group in enumerate(partition):
        for name in group:
            i = data.index(name, "partition")
            if labels[i] >= 0:
                raise InputError(f"partition lists {quoted(name)} twice; each point goes in once")
            labels[i] = label
    if -1 in labels:
        name = quoted(data.names[labels.index(-1)])
        raise InputError(f"partition leaves out {name}; each point must be in one group")
    return labels


def _given(problem: Problem) -> list[Start]:
    starts, named = [], set()
    for number, item in enumerate(problem.options.init, 1):
        if not isinstance(item, str):
            starts.append(_from_coordinates(problem, item, f"init, start {number}"))
            continue
        if item in named:
            raise InputError(f"init names {quoted(item)} twice; each start needs its own point")
        named.add(item)
        i = problem.data.index(item, "init")
        starts.append(Start(problem.points[i], i))
    return starts


def _from_coordinates(problem: Problem, item: Any, where: str) -> Start:
    values = listed(where, item) if isinstance(item, Iterable) else [item]
    size = len(problem.data.columns)
    if len(values) != size:
        hint = "; a point's name must be a string" if len(values) == 1 else ""
        found = counted(len(values), "coordinate")
        raise InputError(f"{where} has {found}, but the points have {size}{hint}")
    try:
        given = problem.data.centroid(list(map(checked_number, values)))
        (centroid,) = scaled([given], problem.scales)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    return Start(centroid, given=given)


def _shuffled(n: int, seed: int) -> Iterator[int]:
    """0 to n - 1 in random order (Fisher and Yates), drawn only as far as they are needed."""
    draw, order = dice(seed), list(range(n))
    for i in range(n):
        j = i + draw(n - i)
        order[i], order[j] = order[j], order[i]
        yield order[i]


def _spread_out(problem: Problem, seed: int) -> list[Start]:
    """Starts chosen one by one, by each point's squared distance to the nearest one so far.

    "farthest" takes the point with the largest. k-means++ draws one in proportion to it.
    """
    points, options = problem.points, problem.options
    picks = [problem.data.index(name, "picks") for name in options.picks or ()]
    if len(distinct(points, picks, len(picks))) < len(picks):
        raise InputError("picks has two points at the same place; each start needs its own")
    draw, drawn = dice(seed), options.init == "k-means++"
    i = draw(len(points)) if drawn else 0
    i = picks[0] if picks else i
    starts = [Start(points[i], i)]
    weights: list[Number] = []
    while len(starts) < options.k:
        latest = bulk.weights(points, i, options.metric)
        weights = [a if a < b else b for a, b in zip(weights, latest)] or latest
        ends = list(accumulate(weights))
        i = bisect_right(ends, draw(ends[-1])) if drawn else weights.index(max(weights))
        i = picks[len(starts)] if len(starts) < len(picks) else i
        starts.append(Start(points[i], i, chance=Fraction(weights[i], ends[-1])))
    return starts
