"""trace(), and what it gives: a record as plain lists of names and floats."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from .exact.rounding import as_floats
from .formats.shown import Shown
from .inputs.matching import like
from .inputs.objects import as_points
from .inputs.points import Points
from .inputs.table import Choice
from .messages.errors import InputError
from .messages.phrases import counted
from .options import Display, Options, with_hints
from .questions.evaluation import Evaluation
from .questions.prediction import Prediction, predict
from .report.blocks import Block
from .report.flags import Flags, keywords, run_flags
from .report.pictures.scene import Scene
from .report.story import Prose, Story
from .running.record import Problem, RunRecord, members
from .running.runs import pose, run
from .running.scaling import in_data_units
from .steps import Labels
from .tracer import IterationRecord


@with_hints
def trace(
    points: Any,
    k: int | None = None,
    *,
    init: str | Iterable[Any] | None = None,
    partition: Iterable[Iterable[str]] | None = None,
    seed: int = 0,
    n_init: int = 1,
    picks: Iterable[str] | None = None,
    names: Iterable[Any] | None = None,
    column_names: Iterable[Any] | None = None,
    columns: Iterable[str | int] | None = None,
    drop_missing: bool = False,
    transpose: bool | None = None,
    metric: Literal["euclidean", "squared", "manhattan"] = "euclidean",
    stop: Literal["assignments", "centroids"] = "assignments",
    tol: Any = None,
    max_iter: int = 300,
    ties: Literal["first", "last", "stay"] = "first",
    empty: Literal["keep", "zero", "farthest"] = "keep",
    scale: Literal["minmax", "zscore", "zscore-sample"] | None = None,
    carry: int | None = None,
    carry_rounding: Literal["half-up", "half-even", "down"] = "half-up",
    cluster_names: str | Iterable[str] | None = None,
) -> "Trace":
    """Run k-means exactly, and keep the working of every iteration.

    points is a dict of named points, a list of points or of numbers, an array or a data frame.
    Start from init, a list of point names or of coordinates; or from a partition of the names; or
    give k, and init may be "k-means++" (the default), "random", "first", "farthest" or "best".
    The README describes every option. Bad input raises InputError, a ValueError.

    >>> run = trace({"A": [1, 1], "B": [2, 1], "C": [8, 9]}, init=["A", "B"])
    >>> run.clusters, run.centroids, len(run.iterations)
    ([['A', 'B'], ['C']], [[1.5, 1.0], [8.0, 9.0]], 3)
    """
    if isinstance(k, Iterable) and not isinstance(k, str):
        raise InputError("k is the number of clusters; give starting centroids as init=")
    data = as_points(points, Choice(columns, drop_missing, names, column_names, transpose))
    if hasattr(init, "columns"):
        init = list(zip(*like(data, init).columns))
    options = Options.checked(
        k=k,
        init=init,
        partition=partition,
        seed=seed,
        n_init=n_init,
        picks=picks,
        metric=metric,
        stop=stop,
        tol=tol,
        max_iter=max_iter,
        ties=ties,
        empty=empty,
        scale=scale,
        carry=carry,
        carry_rounding=carry_rounding,
        cluster_names=cluster_names,
    )
    return Trace(run(pose(data, options)))


@dataclass(frozen=True, eq=False, repr=False)
class Iteration(Shown):
    """One round of assign, update and check. With scale, it is in scaled units.

    >>> first = trace([1, 2, 4, 9], init=[1, 10]).iterations[0]
    >>> first.distances[2], first.clusters, first.exact_means
    ([3.0, 6.0], [['P1', 'P2', 'P3'], ['P4']], [[Fraction(7, 3)], [Fraction(9, 1)]])
    """

    _record: RunRecord
    _this: IterationRecord

    @property
    def number(self) -> int:
        """Its number, from 1."""
        return self._this.number

    @cached_property
    def centroids(self) -> list[list[float]]:
        """The centroids at its start."""
        return as_floats(self._this.centroids)

    @cached_property
    def distances(self) -> list[list[float]]:
        """A row for each point, with its distance to each centroid."""
        return self._this.distances()

    @cached_property
    def labels(self) -> list[int]:
        """Each point's cluster, from 0."""
        return list(self._this.labels)

    @cached_property
    def clusters(self) -> list[list[str]]:
        """The names in each cluster."""
        clusters = members(self._this.labels, len(self._this.centroids))
        return list(map(self._record.problem.named, clusters))

    @cached_property
    def ties(self) -> list[str]:
        """The points that had more than one nearest centroid."""
        return self._record.problem.named(self._record.ties(self._this))

    @cached_property
    def moved(self) -> list[str]:
        """The points that changed cluster."""
        return self._record.problem.named(self._this.moved)

    @cached_property
    def means(self) -> list[list[float]]:
        """The clusters' new means, before any rounding by carry."""
        return as_floats(self._this.update.means)

    @cached_property
    def exact_means(self) -> list[list[Fraction]]:
        """The same as Fractions."""
        return [list(mean) for mean in self._this.update.means]

    @cached_property
    def sse_before(self) -> float:
        """The sum of squared Euclidean distances from the points to the centroids at its start."""
        return float(self._record.sse_before(self._this))

    @cached_property
    def sse(self) -> float:
        """The same to the new means."""
        return float(self._record.sse(self._this))

    def __repr__(self) -> str:
        return f"<Iteration {self.number}: {len(self._this.moved)} moved, SSE {self.sse:g}>"

    def _blocks(self, display: Display) -> Iterable[Block]:
        return self._story(display).one(self._this)

    def _scene(self, display: Display, footer: str) -> Scene:
        return self._story(display).scene(footer, self._this)

    def _story(self, display: Display) -> Story:
        return Story(self._record, display, whole=False)

    def _data(self) -> Sequence[Points]:
        return [self._record.problem.data]

    def _can_be_blank(self) -> bool:
        return True

    def _json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "centroids": self.centroids,
            "distances": self.distances,
            "labels": self.labels,
            "clusters": self.clusters,
            "ties": self.ties,
            "moved": self.moved,
            "means": self.means,
            "exact_means": [list(map(str, mean)) for mean in self.exact_means],
            "sse_before": self.sse_before,
            "sse": self.sse,
        }


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Shown):
    """A finished run, from trace(), example() or exercise().

    >>> trace([1, 2, 4, 9], init=[1, 10])
    <Trace: 4 points, k = 2, converged after 2 iterations, SSE 4.66667>
    """

    _record: RunRecord
    _prose: Prose = field(default_factory=Prose)
    _request: Flags | None = None  # For an exercise, the options that make it.

    @cached_property
    def names(self) -> list[str]:
        """The points' names."""
        return list(self._record.problem.data.names)

    @cached_property
    def column_names(self) -> list[str]:
        """The coordinates' names."""
        return list(self._record.problem.data.column_names)

    @cached_property
    def cluster_names(self) -> list[str]:
        """What the trace calls each label."""
        return self._record.problem.cluster_names()

    @cached_property
    def points(self) -> list[list[float]]:
        """The points, in the data's own units."""
        return as_floats(zip(*self._record.problem.data.columns))

    @cached_property
    def iterations(self) -> list[Iteration]:
        """Every iteration, including the one that found no change."""
        return list(map(self._iteration, self._record.iterations))

    @cached_property
    def labels(self) -> list[int]:
        """Each point's final cluster, from 0."""
        return list(self._record.last.labels)

    @cached_property
    def clusters(self) -> list[list[str]]:
        """The names in each final cluster."""
        return self._iteration(self._record.last).clusters

    @cached_property
    def centroids(self) -> list[list[float]]:
        """The last means, in the data's own units."""
        scales = self._record.problem.scales
        return as_floats(in_data_units(mean, scales) for mean in self._record.last.update.means)

    @cached_property
    def sse(self) -> float:
        """The last iteration's SSE."""
        return float(self._record.final_sse)

    @property
    def converged(self) -> bool:
        """Whether the stop rule was met and no point would move."""
        return self._record.converged

    @property
    def stopped_by(self) -> str:
        """Why it stopped: "assignments", "centroids" or "max_iter"."""
        return self._record.stopped_by

    def evaluate(self) -> Evaluation:
        """The sums of squares and the silhouettes of the final clusters, with their working.

        >>> trace([1, 2, 4, 5], init=[1, 5]).evaluate().cluster_sse
        [0.5, 0.5]
        """
        return Evaluation(
            self._record.clustering, self._flags() | {"evaluate": True}, self.converged
        )

    def predict(self, points: Any) -> Prediction:
        """The clusters that new points would join. Give them in the data's own units.

        >>> trace([[1, 1], [2, 1], [8, 9]], init=["P1", "P3"]).predict([7, 7]).labels
        [1]
        """
        return predict(self._record, points, self._flags())

    def __repr__(self) -> str:
        problem, state = self._record.problem, "converged" if self.converged else "stopped"
        size = f"{counted(len(problem.data), 'point')}, k = {problem.options.k}"
        length = counted(self._record.last.number, "iteration")
        return f"<Trace: {size}, {state} after {length}, SSE {self.sse:g}>"

    def _iteration(self, this: IterationRecord) -> Iteration:
        return Iteration(self._record, this, _display=self._display)

    def _blocks(self, display: Display) -> Iterable[Block]:
        return Story(self._record, display).whole(self._prose)

    def _scene(self, display: Display, footer: str) -> Scene:
        return Story(self._record, display).scene(footer)

    def _members(self) -> Sequence[tuple[Problem, Labels]]:
        return [(self._record.problem, self._record.last.labels)]

    def _flags(self) -> Flags:
        return self._request or run_flags(self._record)

    def _data(self) -> Sequence[Points]:
        return [self._record.problem.data]

    def _can_be_blank(self) -> bool:
        return True

    def _json(self) -> dict[str, Any]:
        return {
            "options": keywords(self._record),
            "names": self.names,
            "column_names": self.column_names,
            "cluster_names": self.cluster_names,
            "points": self.points,
            "iterations": self.iterations,
            "labels": self.labels,
            "clusters": self.clusters,
            "centroids": self.centroids,
            "sse": self.sse,
            "converged": self.converged,
            "stopped_by": self.stopped_by,
        }
