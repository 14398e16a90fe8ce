"""Trace and Iteration: a record as plain lists of names and floats, with its ways of output."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from operator import truediv
from os import PathLike
from typing import Any

from . import documents
from .errors import InputError, counted
from .exact import root
from .options import Display
from .record import Record, Step, members
from .report.story import Prose, story
from .report.working import Working
from .version import __version__


class Shown:
    """A report that prints as text and shows in a notebook. It is read-only.

    Every method takes the display options: detail, decimals, rounding, fractions, max_rows,
    title, blank and axes.
    """

    _record: Record
    _display: Display
    _prose: Prose
    _step: Step | None

    def __init__(
        self,
        record: Record,
        display: Display = Display(),
        prose: Prose = Prose(),
        step: Step | None = None,
    ) -> None:
        vars(self).update(_record=record, _display=display, _prose=prose, _step=step)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is read-only")

    def _render(self, kind: str, changes: dict[str, Any], *, whole: bool = False) -> str:
        w = Working(self._record, self._display.changed(changes))
        blocks = [] if kind == "svg" else story(w, self._prose, self._step)
        return documents.render(kind, w, blocks, whole=whole)

    def to_text(self, **display: Any) -> str:
        """The working as plain text."""
        return self._render("text", display)

    def to_markdown(self, **display: Any) -> str:
        """The working as GitHub Markdown."""
        return self._render("markdown", display)

    def to_latex(self, **display: Any) -> str:
        """The working as a LaTeX fragment, for amsmath, array, booktabs and longtable."""
        return self._render("latex", display)

    def to_html(self, **display: Any) -> str:
        """The working with its pictures, as an HTML fragment."""
        return self._render("html", display)

    def show(self, **display: Any) -> "Shown":
        """The working with other display options, for the last line of a notebook cell."""
        return Shown(self._record, self._display.changed(display), self._prose, self._step)

    def __str__(self) -> str:
        return self.to_text()

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return self.to_html()

    def _repr_latex_(self) -> str:
        return self.to_latex()

    def _named(self, points: Sequence[int]) -> list[str]:
        names = self._record.data.names
        return [names[i] for i in points]


class Iteration(Shown):
    """One round of assign, update and check. With scale, it is in scaled units.

    >>> from kmeans_trace import trace
    >>> first = trace([1, 2, 4, 9], init=[1, 10]).iterations[0]
    >>> first.distances[2], first.clusters, first.exact_means
    ([3.0, 6.0], [['P1', 'P2', 'P3'], ['P4']], [[Fraction(7, 3)], [Fraction(9, 1)]])
    """

    _step: Step

    @property
    def number(self) -> int:
        """Its number, from 1."""
        return self._step.number

    @cached_property
    def centroids(self) -> list[list[float]]:
        """The centroids at its start."""
        return [c.floats() for c in self._step.centroids]

    @cached_property
    def distances(self) -> list[list[float]]:
        """A row for each point, with its distance to each centroid."""
        points, metric = self._record.points, self._record.options.metric
        value = root if metric == "euclidean" else truediv
        gaps = (points.gaps(centroid, metric) for centroid in self._step.centroids)
        return list(map(list, zip(*(map(value, tops, repeat(bottom)) for tops, bottom in gaps))))

    @cached_property
    def labels(self) -> list[int]:
        """Each point's cluster, from 0."""
        return list(self._step.labels)

    @cached_property
    def clusters(self) -> list[list[str]]:
        """The names in each cluster."""
        return list(map(self._named, members(self._step.labels, len(self._step.centroids))))

    @cached_property
    def ties(self) -> list[str]:
        """The points that had more than one nearest centroid."""
        return self._named(self._step.ties)

    @cached_property
    def moved(self) -> list[str]:
        """The points that changed cluster."""
        return self._named(self._step.moved())

    @cached_property
    def means(self) -> list[list[float]]:
        """The clusters' new means, before any rounding by carry."""
        return [mean.floats() for mean in self._step.move.means]

    @cached_property
    def exact_means(self) -> list[list[Fraction]]:
        """The same as Fractions."""
        return [mean.exact() for mean in self._step.move.means]

    @cached_property
    def sse(self) -> float:
        """The sum of squared Euclidean distances from the points to the new means."""
        return float(self._record.sse(self._step))

    def __repr__(self) -> str:
        return f"<Iteration {self.number}: {len(self._step.moved())} moved, SSE {self.sse:g}>"


class Trace(Shown):
    """A finished run, from trace(), example() or exercise().

    >>> from kmeans_trace import trace
    >>> trace([1, 2, 4, 9], init=[1, 10])
    <Trace: 4 points, k = 2, converged after 2 iterations, SSE 4.66667>
    """

    @cached_property
    def names(self) -> list[str]:
        """The points' names."""
        return list(self._record.data.names)

    @cached_property
    def column_names(self) -> list[str]:
        """The coordinates' names."""
        return list(self._record.data.column_names)

    @cached_property
    def cluster_names(self) -> list[str]:
        """What the trace calls each label."""
        return self._record.cluster_names()

    @cached_property
    def points(self) -> list[list[float]]:
        """The points, in the data's own units."""
        columns = ([w / c.unit for w in c.whole] for c in self._record.data.columns)
        return list(map(list, zip(*columns)))

    @cached_property
    def iterations(self) -> list[Iteration]:
        """Every iteration, including the one that found no change."""
        return [Iteration(self._record, self._display, step=step) for step in self._record.steps]

    @cached_property
    def labels(self) -> list[int]:
        """Each point's final cluster, from 0."""
        return list(self._record.steps[-1].labels)

    @property
    def clusters(self) -> list[list[str]]:
        """The names in each final cluster."""
        return self.iterations[-1].clusters

    @cached_property
    def centroids(self) -> list[list[float]]:
        """The last means, in the data's own units."""
        record, means = self._record, self._record.steps[-1].move.means
        return [[*map(float, record.unscaled(m))] if record.scales else m.floats() for m in means]

    @cached_property
    def sse(self) -> float:
        """The last iteration's SSE."""
        return float(self._record.sse(self._record.steps[-1]))

    @property
    def converged(self) -> bool:
        """Whether the stop rule was met and no point would move."""
        return self._record.converged

    @property
    def stopped_by(self) -> str:
        """Why it stopped: "assignments", "centroids" or "max_iter"."""
        return self._record.stopped_by

    def to_svg(self, **display: Any) -> str:
        """A picture with a panel for each iteration."""
        return self._render("svg", display)

    def to_json(self) -> str:
        """The options and every attribute, never shortened, as strict JSON."""
        import json

        from .flags import keywords

        fresh = Trace(self._record)  # Not self, whose lists the caller may have changed.
        whole = {"format": 1, "version": __version__, "options": keywords(self._record)}
        whole |= _attributes(fresh) | {"iterations": list(map(_attributes, fresh.iterations))}
        return json.dumps(whole, allow_nan=False, default=str)

    def save(self, path: str | PathLike[str], **display: Any) -> None:
        """Write a whole document: .txt, .md, .tex, .html, .svg or .json, by the path's suffix."""
        documents.write(path, self._render(documents.format_of(path), display, whole=True))

    def _render(self, kind: str, changes: dict[str, Any], *, whole: bool = False) -> str:
        if kind != "json":
            return super()._render(kind, changes, whole=whole)
        if self._display.changed(changes).blank:
            raise InputError("JSON always holds the answers, so it cannot be blank")
        return self.to_json()

    def __repr__(self) -> str:
        size = f"{counted(len(self._record.data), 'point')}, k = {len(self._record.starts)}"
        ending = f"after {counted(len(self._record.steps), 'iteration')}, SSE {self.sse:g}"
        return f"<Trace: {size}, {'converged' if self.converged else 'stopped'} {ending}>"


def _attributes(record: Shown) -> dict[str, Any]:
    declared = vars(type(record)).items()
    names = (name for name, kind in declared if isinstance(kind, property | cached_property))
    return {name: getattr(record, name) for name in names}
