"""trace(), the front door: it checks the input, runs the tracer and wraps the record."""

from collections.abc import Iterable
from typing import Any, Literal

from .inputs.objects import as_points
from .inputs.table import Choice
from .options import Options
from .results import Trace
from .tracer import run


def trace(
    points: Any,
    k: int | None = None,
    *,
    init: str | Iterable[Any] | None = None,
    partition: Iterable[Iterable[str]] | None = None,
    seed: int = 0,
    names: Iterable[Any] | None = None,
    column_names: Iterable[Any] | None = None,
    columns: Iterable[str | int] | None = None,
    drop_missing: bool = False,
    metric: Literal["euclidean", "squared", "manhattan"] = "euclidean",
    stop: Literal["assignments", "centroids"] = "assignments",
    tol: Any = None,
    max_iter: int = 300,
    ties: Literal["first", "last", "stay"] = "first",
    empty: Literal["keep", "zero", "farthest"] = "keep",
    scale: Literal["minmax", "zscore"] | None = None,
    carry: int | None = None,
    carry_rounding: Literal["half-up", "half-even", "down"] = "half-up",
) -> Trace:
    """Run k-means exactly, and keep the working of every iteration.

    points is a dict of named points, a list of points or of numbers, an array or a data frame.
    Start from init, a list of point names or of coordinates; or from a partition of the names; or
    give k, and init may be "k-means++" (the default), "random", "first" or "farthest".
    The README describes every option. Bad input raises ValueError.

    >>> run = trace({"A": [1, 1], "B": [2, 1], "C": [8, 9]}, init=["A", "B"])
    >>> run.clusters, run.centroids, len(run.iterations)
    ([['A', 'B'], ['C']], [[1.5, 1.0], [8.0, 9.0]], 3)
    """
    given = locals()
    options = Options(**{option: given[option] for option in Options._fields})
    data = as_points(points, Choice(columns, drop_missing, names, column_names).checked())
    return Trace(run(data, options.checked()))
