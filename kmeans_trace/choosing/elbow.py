"""elbow(): the SSE and the mean silhouette for each k."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any

from .. import bulk
from ..formats.shown import Shown
from ..inputs.objects import as_points
from ..inputs.points import Points, check_work
from ..inputs.table import Choice
from ..messages.arguments import listed, whole_number
from ..messages.errors import InputError, named
from ..options import DRAWN, METHODS, Display, Options, check_keywords, option_names
from ..questions.silhouettes import silhouettes
from ..report.blocks import Block
from ..report.flags import Flags, as_flags, problem_keywords
from ..report.pictures.scene import Scene
from ..report.writer import Writer
from ..results import Trace
from ..running.record import Problem
from ..running.runs import pose
from ..running.scaling import scale_points
from ..running.starts import check_distinct, distinct
from .comparison import Outcome, chart, comparison
from .search import Finding, search

MAX_VALUES = 100


def elbow(
    points: Any,
    k: int | Iterable[int] | None = None,
    *,
    names: Any = None,
    column_names: Any = None,
    columns: Any = None,
    drop_missing: bool = False,
    transpose: bool | None = None,
    **options: Any,
) -> "Elbow":
    """Compare some values of k: by default, 1 to 8. It takes trace()'s options; n_init is 10.

    >>> elbow([1, 2, 4, 5], k=[1, 2, 3]).sse
    [10.0, 1.0, 0.5]
    """
    check_keywords(options, [*option_names(Options), *option_names(Choice)])
    data = as_points(points, Choice(columns, drop_missing, names, column_names, transpose))
    ks, init = _values_of_k(data, k), options.get("init")
    init = "k-means++" if init is None else init
    if not isinstance(init, str) or options.get("partition") is not None:
        way_on = f"choose {named('init')} from {', '.join(METHODS)}"
        raise InputError(f"given starts fit one k only; {way_on}")
    options = {"n_init": 10 if init in DRAWN else 1} | options
    Options.checked(k=ks[0], **options)  # Picks and names must suit every k.
    widest = pose(data, Options.checked(k=ks[-1], **options))
    check_distinct(widest)
    check_work(len(data), 1, sum(ks) * widest.options.n_init)
    rows = bulk.exact_points(data.columns, search=True)
    widest = replace(widest, points=scale_points(rows, widest.scales))
    return Elbow(widest, search(widest, ks))


def _values_of_k(data: Points, k: Any) -> list[int]:
    if k is None:
        k = len(distinct(data.rows, range(len(data)), 8))
    if isinstance(k, Integral):
        k = range(1, whole_number("k", k, 1) + 1)
    values = listed("k", k[: MAX_VALUES + 1] if isinstance(k, range) else k)
    if len(values) > MAX_VALUES:
        raise InputError(f"too much work: an elbow compares at most {MAX_VALUES} values of k")
    return sorted({whole_number("k", value, 1) for value in values})


@dataclass(frozen=True, eq=False, repr=False)
class Elbow(Shown):
    """A run for each k. Each attribute is a list with an item for each k."""

    _problem: Problem
    _found: Sequence[Finding]

    @cached_property
    def k(self) -> list[int]:
        """The values of k, from the least."""
        return [each.problem.options.k for each in self._found]

    @cached_property
    def sse(self) -> list[float]:
        """The least SSE that was found."""
        return [float(each.lowest.sse) for each in self._found]

    @cached_property
    def proved(self) -> list[bool]:
        """Whether that is proved to be the least there is."""
        return [each.proof is not None for each in self._found]

    @cached_property
    def silhouettes(self) -> list[float | None]:
        """The mean silhouette; None for one cluster, or for too many points."""
        return list(self._silhouettes)

    @cached_property
    def runs(self) -> list[Trace]:
        """The run that reached that SSE."""
        return [Trace(each.record()) for each in self._found]

    @cached_property
    def _silhouettes(self) -> list[float | None]:
        found = silhouettes([each.clustering() for each in self._found])
        return [each.mean if each else None for each in found]

    def _rows(self) -> list[Outcome]:
        return [
            Outcome(each.problem.options.k, each.lowest.sse, mean, each.proof is not None)
            for each, mean in zip(self._found, self._silhouettes)
        ]

    def _blocks(self, display: Display) -> Iterable[Block]:
        return comparison(Writer(self._problem, display), self._rows())

    def _scene(self, display: Display, footer: str) -> Scene:
        return chart(self._rows(), [display.title or "", footer])

    def _flags(self) -> Flags:
        options, ks = self._problem.options, [row.problem.options.k for row in self._found]
        flags = as_flags(problem_keywords(self._problem))
        # One number alone would mean all up to it.
        flags["k"] = ",".join(map(str, ks)) if len(ks) > 1 else f"{ks[0]}-{ks[0]}"
        return flags | {"n_init": options.n_init} if options.init in DRAWN else flags

    def _data(self) -> Sequence[Points]:
        return [self._problem.data]

    def _json(self) -> dict[str, Any]:
        return {
            "options": problem_keywords(self._problem),
            "k": self.k,
            "sse": self.sse,
            "proved": self.proved,
            "silhouettes": self.silhouettes,
            "labels": [list(each.lowest.labels) for each in self._found],
        }
