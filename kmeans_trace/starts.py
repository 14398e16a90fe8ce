"""Choosing the starting centroids."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, islice
from typing import Any, NamedTuple

from .errors import InputError, counted, quoted
from .exact import exact_mean, limited
from .options import Options, listed
from .points import Centroid, Points
from .scaling import Scale


class Start(NamedTuple):
    """Where one centroid starts."""

    centroid: Centroid
    point: int | None = None  # The point that it sits on, if it was chosen as one.
    given: Sequence[Fraction] = ()  # Or its coordinates as given, before any scaling.
    total: Fraction = Fraction(0)  # For k-means++, the sum of all squared distances.


def dice(seed: int) -> Callable[[int], int]:
    """A function that draws a whole number below its argument, the same on every Python.

    Python promises the same sequence only for random() itself, which gives 53 random bits.
    """
    from random import Random  # Most runs draw nothing, and the import takes time.

    draw = Random(seed).random
    return lambda size: int(draw() * 2**53) * size >> 53


def distinct(points: Points, order: Iterable[int], k: int) -> list[int]:
    """The first k points in this order that differ from one another, or all if there are fewer."""
    seen: dict[Hashable, int] = {}
    return list(islice((i for i in order if seen.setdefault(points.at(i).tops, i) == i), k))


def starts(points: Points, scales: Sequence[Scale], options: Options, k: int) -> list[Start]:
    """The starts that options.init asks for."""
    if not isinstance(options.init, str):
        return _given(points, scales, options.init)
    if options.init in ("k-means++", "farthest"):
        return _spread_out(points, options, k)
    order = range(len(points)) if options.init == "first" else _shuffled(len(points), options.seed)
    return [Start(points.at(i), i) for i in distinct(points, order, k)]


def partition_labels(points: Points, partition: Sequence[Sequence[str]]) -> list[int]:
    """The labels that a partition gives."""
    labels = [-1] * len(points)
    for label, group in enumerate(partition):
        for name in group:
            if labels[i := points.index(name, "partition")] >= 0:
                raise InputError(f"partition lists {quoted(name)} twice; each point goes in once")
            labels[i] = label
    if -1 in labels:
        name = quoted(points.names[labels.index(-1)])
        raise InputError(f"partition leaves out {name}; each point must be in one group")
    return labels


def _given(points: Points, scales: Sequence[Scale], init: Sequence[Any]) -> list[Start]:
    result, size, named = [], len(points.columns), set()
    for number, item in enumerate(init, 1):
        if isinstance(item, str):
            if (i := points.index(item, "init")) in named:
                raise InputError(f"init names {quoted(item)} twice; each start needs its own point")
            named.add(i)
            result.append(Start(points.at(i), i))
            continue
        where = f"init, start {number}"
        values = listed(where, item) if isinstance(item, Iterable) else [item]
        if len(values) != size:
            hint = "; a point's name must be a string" if len(values) == 1 else ""
            found = counted(len(values), "coordinate")
            raise InputError(f"{where} has {found}, but the points have {size}{hint}")
        try:
            given = [limited(exact_mean(x)) for x in values]
            moved = [limited(s.apply(x)) for s, x in zip(scales, given)]
        except InputError as error:
            raise InputError(f"{where}: {error}") from None
        result.append(Start(points.place(moved or given), given=given))
    return result


def _shuffled(n: int, seed: int) -> Iterator[int]:
    """0 to n - 1 in random order (Fisher and Yates), drawn only as far as they are needed."""
    draw, order = dice(seed), list(range(n))
    for i in range(n):
        j = i + draw(n - i)
        order[i], order[j] = order[j], order[i]
        yield order[i]


def _spread_out(points: Points, options: Options, k: int) -> list[Start]:
    """Starts chosen one by one, by each point's squared distance to the nearest one so far.

    "farthest" takes the point with the largest. k-means++ draws one in proportion to it.
    """
    draw = dice(options.seed) if options.init == "k-means++" else None
    i = draw(len(points)) if draw else 0
    result = [Start(points.at(i), i)]
    weights: list[int] = []
    while len(result) < k:
        new = points.gaps(points.at(i), options.metric)[0]
        new = [d * d for d in new] if options.metric == "manhattan" else new
        weights = [a if a < b else b for a, b in zip(weights, new)] or new
        ends = list(accumulate(weights))
        i = bisect_right(ends, draw(ends[-1])) if draw else weights.index(max(weights))
        result.append(Start(points.at(i), i, total=Fraction(ends[-1], points.common[0] ** 2)))
    return result
