"""Trace.predict(): the clusters that new points would join."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from .. import bulk
from ..formats.shown import Shown
from ..inputs.matching import like
from ..inputs.points import Points, check_work
from ..messages.errors import InputError
from ..messages.phrases import counted
from ..options import Display
from ..report import opening
from ..report.blocks import Block, Equation, Picture, Sentence
from ..report.flags import Flags, point_list
from ..report.iteration import Entry, distance_table, final, measuring, tie, written_out
from ..report.markup import about, bold, chain
from ..report.pictures.plot import Panel, Plot
from ..report.pictures.scene import Scene
from ..report.writer import Writer
from ..running.record import Problem, RunRecord
from ..running.scaling import scale_points
from ..steps import Labels


def predict(record: RunRecord, points: Any, given: Flags) -> "Prediction":
    problem = record.problem
    size = len(problem.data.columns)
    data = like(problem.data, points, bare=size > 1)
    if len(data.columns) != size:
        found = counted(len(data.columns), "coordinate")
        raise InputError(f"the new point has {found}, but the points have {size}")
    check_work(len(data), problem.options.k)
    names = data.given_names or [f"N{i + 1}" for i in range(len(data))]
    data = replace(data, given_names=names)
    if isinstance(points, Points):
        data = replace(data, sources=points.sources, notes=points.notes)
    new = replace(problem, data=data, points=scale_points(data.rows, problem.scales))
    centroids, options = record.last.update.carried, problem.options
    ties = bulk.tied(new.points, centroids, options.metric)
    present = [0] * len(data)
    if ties and options.ties == "stay":  # A point of the run itself is already in a cluster.
        old = bulk.tied(problem.points, centroids, options.metric)
        known = {tuple(problem.points[i]): record.last.labels[i] for i in old}
        for i in ties:
            present[i] = known.get(tuple(new.points[i]), 0)
    labels = bulk.assign(new.points, centroids, options.metric, options.ties, present)
    return Prediction(record, given, new, labels, ties)


@dataclass(frozen=True, eq=False, repr=False)
class Prediction(Shown):
    """New points, measured against a run's final centroids."""

    _record: RunRecord
    _given: Flags  # Those that led to the run.
    _new: Problem
    _labels: Labels
    _ties: Sequence[int]

    @cached_property
    def names(self) -> list[str]:
        """The new points' names."""
        return list(self._new.data.names)

    @cached_property
    def distances(self) -> list[list[float]]:
        """A row for each new point, with its distance to each centroid, in any scaled units."""
        centroids, metric = self._record.last.update.carried, self._new.options.metric
        return bulk.distance_table(self._new.points, centroids, metric)

    @cached_property
    def labels(self) -> list[int]:
        """Each new point's cluster, from 0."""
        return list(self._labels)

    @cached_property
    def ties(self) -> list[str]:
        """The new points that have more than one nearest centroid."""
        return self._new.named(self._ties)

    def _blocks(self, display: Display) -> Iterator[Block]:
        writer, new = Writer(self._record.problem, display), self._new
        n, update, figures = len(new.points), self._record.last.update, writer.figures
        yield from opening.title(writer, "The cluster of a new point" if n == 1 else "New points")
        which = final(update)
        yield Sentence(f"A new point joins the nearest {which} centroid, and no centroid moves.")
        rows, tied, named = [], set(self._ties), Writer(new, display)
        for i in writer.rows.choose(n, self._ties):
            note = "tie" if i in tied else ""
            rows.append(Entry(named.name(i), new.points[i], self._labels[i], note))
            if new.scales:
                own = writer.place(new.data.rows[i], writer.data_figures.given)
                scaled = about(writer.place(new.points[i], figures.given))
                yield Equation([*chain(named.name(i), own), "scales to", scaled])
        yield from measuring(writer, update.carried, figures.number)
        if display.detail == "full" or (n == 1 and display.detail == "tables"):
            yield from written_out(writer, rows, update.carried, figures.number)
        yield from distance_table(writer, rows, update.carried, n)
        if tied:
            yield tie(writer, named.called(self._ties), len(tied))
        joins = writer.brief(
            range(n), lambda i: f"{named.called([i])} joins {writer.clusters[self._labels[i]]}"
        )
        yield Sentence(f"{bold('Answer:')} {', '.join(joins)}.")
        yield Picture(lambda: self._scene(display, ""))

    def _flags(self) -> Flags:
        if len(self._labels) > 100:  # So many points are data, and no longer an option.
            return {}
        return self._given | {"predict": point_list(self._new.data)}

    def _members(self) -> Sequence[tuple[Problem, Labels]]:
        return [(self._new, self._labels)]

    def _data(self) -> Sequence[Points]:
        return [self._record.problem.data, self._new.data]

    def _scene(self, display: Display, footer: str) -> Scene:
        writer, last = Writer(self._record.problem, display), self._record.last
        named = Writer(self._new, display)
        shown = {named.name(i): named.points[i] for i in writer.rows.choose(len(self._labels))}
        panel = Panel("New points", last.update.carried, last.labels, divided=True, visitors=shown)
        return Plot(writer, [*last.update.carried, *shown.values()]).scene([panel], [footer])

    def _json(self) -> dict[str, Any]:
        return {
            "names": self.names,
            "distances": self.distances,
            "labels": self.labels,
            "ties": self.ties,
        }
