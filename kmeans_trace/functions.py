"""The four functions of steps.py as the package offers them: checked, and exact.

Each one checks its arguments, turns them into Fractions and calls the step. It gives floats back,
unless it was given Fractions. On a line, a point may be a bare number.
"""

from collections.abc import Iterator, Sized
from fractions import Fraction
from functools import partial, wraps
from typing import Any

from . import bulk, steps
from .exact.metrics import METRICS
from .exact.numbers import exact, is_number
from .exact.rounding import as_float
from .inputs.matching import like
from .inputs.objects import as_points, is_list
from .inputs.points import Points, check_work
from .messages.arguments import one_of
from .messages.errors import InputError, without_options
from .options import CHOICES, tolerance
from .steps import Number, Point

_wraps = partial(wraps, assigned=["__doc__"])  # So that assign?? in a notebook shows the step.


@_wraps(steps.distance)
def distance(p: Any, q: Any, metric: str = "euclidean") -> Number:
    one_of("metric", metric, CHOICES["metric"])
    first, second = _read([p], [q])
    value = METRICS[metric].value(next(_exact(first)), next(_exact(second)))
    if _has_fractions(first, second) and not METRICS[metric].rooted:
        return value
    return as_float(value)


@_wraps(steps.assign)
def assign(
    points: Any, centroids: Any, metric: str = "euclidean", ties: str = "first", labels: Any = None
) -> list[int]:
    one_of("metric", metric, CHOICES["metric"])
    one_of("ties", ties, CHOICES["ties"])
    data, given = _read(points, centroids)
    if labels is not None:
        labels = _labels(labels, data, given)
    return list(bulk.assign(data.rows, _centroids(data, given), METRICS[metric], ties, labels))


@_wraps(steps.update)
def update(points: Any, labels: Any, centroids: Any) -> list[Any]:
    data, given = _read(points, centroids)
    means = bulk.update(data.rows, _labels(labels, data, given), _centroids(data, given))
    number = Fraction if _has_fractions(given, data) else float
    if (
        len(given.columns) > 1
        or not is_list(centroids)
        or isinstance(next(iter(centroids), ""), Sized)
    ):
        return [[number(x) for x in mean] for mean in means]
    return [number(x) for (x,) in means]


@_wraps(steps.converged)
def converged(before: Any, after: Any, tol: Any = 0) -> bool:
    if before is None or (isinstance(before, list | tuple) and not before):
        return steps.converged(None, after)
    old, new = _read(before, after, both_centroids=True)
    if len(old) != len(new):
        raise InputError(f"cannot compare a list of {len(old)} with a list of {len(new)}")
    return steps.converged(_exact(old), _exact(new), tolerance(tol))


@without_options()
def _read(points: Any, centroids: Any, *, both_centroids: bool = False) -> tuple[Points, Points]:
    if any(isinstance(group, list | tuple) and not group for group in (points, centroids)):
        raise InputError("there must be at least one point and one centroid")
    data = like(None, points) if both_centroids else as_points(points)
    given = like(data, centroids)
    sizes = sorted({len(data.columns), len(given.columns)})
    if len(sizes) > 1:
        hint = "; put a single point in a list, as in [[3, 4]]" if sizes[0] == 1 else ""
        problem = f"points and centroids must have one number of coordinates, not {sizes}"
        raise InputError(problem + hint)
    return data, given


def _exact(points: Points) -> Iterator[Point]:
    return (list(map(exact, point)) for point in zip(*points.columns))


def _centroids(data: Points, given: Points) -> list[Point]:
    check_work(len(data), len(given))
    return [data.centroid(values) for values in zip(*given.columns)]


def _labels(labels: Any, data: Points, centroids: Points) -> list[int]:
    labels = data.each("labels", labels)
    valid = range(len(centroids))
    if len(labels) != len(data) or not all(is_number(x) and x in valid for x in labels):
        raise InputError(f"need {len(data)} labels, each from 0 to {len(centroids) - 1}")
    return list(map(int, labels))


def _has_fractions(*groups: Points) -> bool:
    return any(Fraction in map(type, column) for group in groups for column in group.columns)
