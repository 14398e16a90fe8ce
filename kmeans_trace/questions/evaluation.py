"""evaluate(): the sums of squares and the silhouettes of some clusters."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any

from ..exact.rounding import as_floats
from ..formats.shown import Shown
from ..inputs.objects import as_points
from ..inputs.points import Points
from ..inputs.table import Choice
from ..messages.errors import InputError
from ..messages.phrases import counted, quoted
from ..options import Display, Options, with_hints
from ..report import opening
from ..report.blocks import Block, Heading, Sentence
from ..report.flags import Flags, as_flags, problem_keywords
from ..report.iteration import means, reassignment
from ..report.pictures.plot import Panel, Plot
from ..report.pictures.scene import Scene
from ..report.rules import moves, scaling_rule
from ..report.writer import Writer
from ..running.record import Clustering, Problem
from ..running.runs import clustering_of, pose
from ..running.scaling import in_data_units
from ..running.starts import partition_labels
from ..steps import Labels
from .silhouettes import NO_SILHOUETTES, Silhouettes, silhouette_working, silhouettes
from .sums_of_squares import sums_of_squares, terms_table


@with_hints
def evaluate(
    points: Any,
    partition: Any,
    *,
    names: Any = None,
    column_names: Any = None,
    columns: Any = None,
    drop_missing: bool = False,
    transpose: bool | None = None,
    scale: str | None = None,
    metric: str = "euclidean",
    ties: str = "first",
    cluster_names: Any = None,
) -> "Evaluation":
    """Measure some clusters, given as lists of names or as a label for each point.

    >>> good = evaluate({"A": 1, "B": 2, "C": 4, "D": 5}, [["A", "B"], ["C", "D"]])
    >>> good.sse, good.between, good.total, good.moved
    (1.0, 9.0, 10.0, [])
    """
    data = as_points(points, Choice(columns, drop_missing, names, column_names, transpose))
    groups, labels = _groups(data, partition)
    numbered = bool(labels) and isinstance(labels[0], Real)
    if numbered:
        note = f"The clusters are those with the labels {', '.join(map(str, labels))}, in turn."
        data = replace(data, notes=[*data.notes, note])
    elif labels and cluster_names is None:
        cluster_names = labels
    options = Options.checked(
        partition=groups, scale=scale, metric=metric, ties=ties, cluster_names=cluster_names
    )
    problem = pose(data, options)
    clustering = clustering_of(problem, partition_labels(data, options.partition))
    flags = as_flags(problem_keywords(problem))
    if numbered:
        del flags["partition"]
        flags["labels"] = [str(labels[label]) for label in clustering.labels]
    return Evaluation(clustering, flags if len(data) <= 1000 else {}, _alone=True)  # More are data.


def _groups(data: Points, partition: Any) -> tuple[Any, list[Any]]:
    """The partition as lists of names; and, if it came as labels, the different ones in order."""
    if isinstance(partition, Mapping):
        partition = {str(name): label for name, label in partition.items()}
        for name in partition:
            data.index(name, "partition")
        partition = [partition.get(name) for name in data]
    items = data.each("partition", partition)
    if any(isinstance(item, Iterable) and not isinstance(item, str) for item in items):
        return items, []
    if len(items) != len(data):
        found, wanted = counted(len(items), "label"), counted(len(data), "point")
        way_on = data.doubt or "give a label for each point, or the names in each cluster"
        raise InputError(f"found {found} for {wanted}; {way_on}")
    groups: dict[Any, list[str]] = {}
    for name, label in zip(data, items):
        if label is None or str(label) in ("", "nan", "<NA>"):
            raise InputError(f"there is no label for {quoted(name)}; each point needs one")
        groups.setdefault(label, []).append(name)
    labels = sorted(groups, key=lambda x: (0, x) if isinstance(x, Real) else (1, str(x)))
    clusters = [groups[label] for label in labels]
    if all(isinstance(label, Real) for label in labels):
        return clusters, [int(x) if x % 1 == 0 else float(x) for x in labels]
    return clusters, list(map(str, labels))


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation(Shown):
    """How good some clusters are. With scale, all but the means is in scaled units."""

    _clustering: Clustering
    _given: Flags  # Those that led to it.
    _settled: bool = False  # It comes from a converged run, which has shown its means and picture.
    _alone: bool = False  # It comes from no run that has shown the data.

    @cached_property
    def clusters(self) -> list[list[str]]:
        """The names in each cluster."""
        return list(map(self._clustering.problem.named, self._clustering.clusters))

    @cached_property
    def means(self) -> list[list[float]]:
        """Each cluster's mean, in the data's own units."""
        scales = self._clustering.problem.scales
        return as_floats(in_data_units(mean, scales) for mean in self._clustering.update.means)

    @cached_property
    def terms(self) -> list[float]:
        """Each point's squared distance to its cluster's mean."""
        return self._clustering.terms()

    @cached_property
    def cluster_sse(self) -> list[float]:
        """The sum of each cluster's terms."""
        return list(map(float, self._clustering.cluster_sse))

    @property
    def sse(self) -> float:
        """The sum of squares within the clusters."""
        return float(sum(self._clustering.cluster_sse))

    @property
    def between(self) -> float:
        """The sum of each cluster's size times its mean's squared distance to the overall mean."""
        return float(self._clustering.total - sum(self._clustering.cluster_sse))

    @property
    def total(self) -> float:
        """The sum of the points' squared distances to the overall mean."""
        return float(self._clustering.total)

    @cached_property
    def moved(self) -> list[str]:
        """The points that one more assignment would move."""
        return self._clustering.problem.named(self._clustering.moved)

    @cached_property
    def silhouettes(self) -> list[float] | None:
        """Each point's silhouette; None for a single cluster, or for too many points."""
        return self._silhouettes.values if self._silhouettes else None

    @property
    def silhouette(self) -> float | None:
        """The mean silhouette."""
        return self._silhouettes.mean if self._silhouettes else None

    @cached_property
    def _silhouettes(self) -> Silhouettes | None:
        return silhouettes([self._clustering])[0]

    def __repr__(self) -> str:
        size = counted(self._clustering.problem.options.k, "cluster")
        return f"<Evaluation: {size}, SSE {self.sse:g}>"

    def _blocks(self, display: Display) -> Iterator[Block]:
        clustering = self._clustering
        writer = Writer(clustering.problem, display)
        k, n = len(writer.clusters), len(writer.points)
        yield from opening.title(
            writer, f"Evaluation of {counted(k, 'cluster')} of {counted(n, 'point')}"
        )
        if writer.options.scale:
            yield Sentence(scaling_rule(writer))
        if clustering.update.is_rounded:
            yield Sentence(
                "The sums of squares measure to the means themselves. "
                "Only the assignment measures to the centroids as they are carried on, rounded."
            )
        if self._alone:
            yield Sentence(opening.rounding_note(writer))
            yield from opening.data(writer)
        if display.detail != "summary":
            if not self._settled:
                yield Heading("Means")
                yield from means(writer, clustering)
            yield Heading("Squared distances to the means")
            yield from terms_table(writer, clustering)
        yield Heading("Sums of squares")
        yield from sums_of_squares(writer, clustering)
        if not self._settled:
            title, centroids = "One more assignment", clustering.update.carried
            yield Heading(title)
            yield from reassignment(writer, clustering)
            yield Sentence(f"By {writer.metric.title}, {moves(writer, clustering)}.")
            panel = Panel(title, centroids, clustering.next_labels, clustering.moved, divided=True)
            yield Plot(writer, centroids).picture(panel)
        yield Heading("Silhouettes")
        if self._silhouettes:
            yield from silhouette_working(writer, clustering, self._silhouettes)
        else:
            single = sum(map(bool, clustering.clusters)) == 1
            yield Sentence("A single cluster has no silhouettes." if single else NO_SILHOUETTES)

    def _scene(self, display: Display, footer: str) -> Scene:
        clustering = self._clustering
        panel = Panel("Clusters", clustering.update.means, clustering.labels)
        plot = Plot(Writer(clustering.problem, display), clustering.update.means)
        return plot.scene([panel], [footer])

    def _flags(self) -> Flags:
        return self._given

    def _members(self) -> Sequence[tuple[Problem, Labels]]:
        return [(self._clustering.problem, self._clustering.labels)]

    def _data(self) -> Sequence[Points]:
        return [self._clustering.problem.data]

    def _json(self) -> dict[str, Any]:
        return {
            "clusters": self.clusters,
            "means": self.means,
            "terms": self.terms,
            "cluster_sse": self.cluster_sse,
            "sse": self.sse,
            "between": self.between,
            "total": self.total,
            "moved": self.moved,
            "silhouettes": self.silhouettes,
            "silhouette": self.silhouette,
        }
