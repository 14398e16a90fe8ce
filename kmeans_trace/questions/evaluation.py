"""evaluate(): the sums of squares and the silhouettes of some clusters."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from numbers import Real
from typing import Any

from ..errors import InputError, counted, quoted
from ..formats.shown import Shown, floats
from ..inputs.objects import as_points
from ..inputs.points import Points
from ..inputs.table import Choice
from ..options import Display, Options, listed
from ..record import Clustering
from ..report import answers
from ..report.blocks import Block
from ..report.flags import option_keywords
from ..report.scene import Scene
from ..report.writer import Writer
from ..scaling import unscaled
from ..starts import partition_labels, pose
from ..tracer import clustering_of
from .silhouettes import Silhouettes, silhouettes


def evaluate(
    points: Any,
    partition: Any,
    *,
    names: Any = None,
    column_names: Any = None,
    columns: Any = None,
    drop_missing: bool = False,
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
    data = as_points(points, Choice(columns, drop_missing, names, column_names))
    groups, labels = _groups(data, partition)
    if labels and all(isinstance(label, str) for label in labels):
        cluster_names = cluster_names or labels
    elif labels:
        note = f"The clusters are those with the labels {', '.join(map(str, labels))}, in turn."
        data = replace(data, notes=[*data.notes, note])
    options = Options(
        partition=groups, scale=scale, metric=metric, ties=ties, cluster_names=cluster_names
    )
    problem = pose(data, options.checked())
    clustering = clustering_of(problem, partition_labels(data, problem.options.partition))
    given = option_keywords(problem) if len(data) <= 1000 else {}  # More names are data.
    return Evaluation(_clustering=clustering, _given=given, _alone=True)


def _groups(data: Points, partition: Any) -> tuple[Any, list[Any]]:
    """The partition as lists of names; and, if it came as labels, the different ones in order."""
    if isinstance(partition, Mapping):
        partition = {str(name): label for name, label in partition.items()}
        for name in partition:
            data.index(name, "partition")
        partition = [partition.get(name) for name in data]
    items = listed("partition", partition)
    if any(isinstance(item, Iterable) and not isinstance(item, str) for item in items):
        return items, []
    if len(items) != len(data):
        found, wanted = counted(len(items), "label"), counted(len(data), "point")
        raise InputError(f"partition has {found} for {wanted}; give one each, or lists of names")
    groups: dict[Any, list[str]] = {}
    for name, label in zip(data, items):
        if label is None or str(label) in ("", "nan", "<NA>"):
            raise InputError(f"partition has no label for {quoted(name)}; each point needs one")
        groups.setdefault(label, []).append(name)
    labels = sorted(groups, key=lambda x: (0, x) if isinstance(x, Real) else (1, str(x)))
    return [groups[label] for label in labels], labels


class Evaluation(Shown):
    """How good some clusters are. With scale, all but the means is in scaled units."""

    _clustering: Clustering
    _given: dict[str, Any]  # The options that led to it.
    _alone = False  # It comes from no run that has shown the data.

    @cached_property
    def clusters(self) -> list[list[str]]:
        """The names in each cluster."""
        return list(map(self._clustering.problem.named, self._clustering.clusters))

    @cached_property
    def means(self) -> list[list[float]]:
        """Each cluster's mean, in the data's own units."""
        scales = self._clustering.problem.scales
        return floats(unscaled(mean, scales) for mean in self._clustering.update.means)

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

    def _blocks(self, display: Display) -> Iterable[Block]:
        writer = Writer(self._clustering.problem, display)
        return answers.evaluation(writer, self._clustering, self._silhouettes, alone=self._alone)

    def _scene(self, display: Display, footer: str) -> Scene:
        writer = Writer(self._clustering.problem, display)
        return answers.clusters_scene(writer, self._clustering, footer)

    def _options(self) -> dict[str, Any]:
        return self._given

    def _json(self) -> dict[str, Any]:
        fresh = self._fresh()
        return {
            "clusters": fresh.clusters,
            "means": fresh.means,
            "terms": fresh.terms,
            "cluster_sse": fresh.cluster_sse,
            "sse": fresh.sse,
            "between": fresh.between,
            "total": fresh.total,
            "moved": fresh.moved,
            "silhouettes": fresh.silhouettes,
            "silhouette": fresh.silhouette,
        }
