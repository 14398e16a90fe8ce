"""Trace.predict(): the clusters that new points would join."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..errors import InputError, counted
from ..exact import bulk
from ..formats.shown import Shown
from ..inputs.objects import like
from ..inputs.points import check_work
from ..options import Display
from ..record import Problem, RunRecord
from ..report import answers
from ..report.blocks import Block
from ..report.flags import point_list
from ..report.scene import Scene
from ..report.writer import Writer
from ..scaling import scaled
from ..steps import Labels


def predict(record: RunRecord, points: Any, given: dict[str, Any]) -> "Prediction":
    problem = record.problem
    size = len(problem.data.columns)
    data = like(problem.data, points, bare=size > 1)
    if len(data.columns) != size:
        found = counted(len(data.columns), "coordinate")
        raise InputError(f"the new point has {found}, but the points have {size}")
    check_work(len(data), problem.options.k)
    data = replace(data, given_names=data.given_names or [f"N{i + 1}" for i in range(len(data))])
    new = replace(problem, data=data, points=scaled(data.rows, problem.scales))
    centroids, options = record.last.update.carried, problem.options
    ties = bulk.tied(new.points, centroids, options.metric)
    present = [0] * len(data)
    if ties and options.ties == "stay":  # A point of the run itself is already in a cluster.
        old = bulk.tied(problem.points, centroids, options.metric)
        known = {tuple(problem.points[i]): record.last.labels[i] for i in old}
        for i in ties:
            present[i] = known.get(tuple(new.points[i]), 0)
    labels = bulk.assign(new.points, centroids, options.metric, options.ties, present)
    return Prediction(_record=record, _new=new, _labels=labels, _ties=ties, _given=given)


class Prediction(Shown):
    """New points, measured against a run's final centroids."""

    _record: RunRecord
    _given: dict[str, Any]  # The options that led to the run.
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
        return self._new.distances(self._record.last.update.carried)

    @cached_property
    def labels(self) -> list[int]:
        """Each new point's cluster, from 0."""
        return list(self._labels)

    @cached_property
    def ties(self) -> list[str]:
        """The new points that have more than one nearest centroid."""
        return self._new.named(self._ties)

    def _blocks(self, display: Display) -> Iterable[Block]:
        writer = Writer(self._record.problem, display)
        return answers.prediction(writer, self._record, self._new, self._labels, self._ties)

    def _scene(self, display: Display, footer: str) -> Scene:
        writer = Writer(self._record.problem, display)
        return answers.prediction_scene(writer, self._record, self._new, footer)

    def _options(self) -> dict[str, Any]:
        return self._given | {"predict": point_list(self._new.data)}

    def _json(self) -> dict[str, Any]:
        fresh = self._fresh()
        return {
            "names": fresh.names,
            "distances": fresh.distances,
            "labels": fresh.labels,
            "ties": fresh.ties,
        }
