"""One iteration of a student's work, as it was read."""

from dataclasses import dataclass, replace

from .written import WrittenRow


@dataclass(frozen=True)
class Attempt:
    """One iteration of the work."""

    distances: dict[int, WrittenRow]  # By point.
    clusters: list[list[int]]
    strangers: list[str]  # Names in the clusters that no point has.
    means: list[WrittenRow]
    stop: bool | None
    sse: WrittenRow  # Each cluster's, and then the total.
    is_start: bool = False  # It has the means of a starting partition, and is no iteration.

    @property
    def has_clusters(self) -> bool:
        return any(self.clusters) or bool(self.strangers)

    @property
    def has_result(self) -> bool:
        return self.has_clusters or any(self.means)

    @property
    def is_blank(self) -> bool:
        return not (self.distances or self.has_result or self.sse) and self.stop is None

    def renumbered(self, order: list[int]) -> "Attempt":
        """The same with cluster j as cluster order[j]."""
        if order == sorted(order):
            return self
        source, places = sorted(range(len(order)), key=order.__getitem__), [*order, len(order)]

        def reordered(row: WrittenRow) -> WrittenRow:
            return dict(sorted((places[j], figure) for j, figure in row.items()))

        distances = {i: reordered(row) for i, row in self.distances.items()}
        clusters, means = [self.clusters[j] for j in source], [self.means[j] for j in source]
        sse = reordered(self.sse)
        return replace(self, distances=distances, clusters=clusters, means=means, sse=sse)
