"""The loop: assign, update, check, under a course's rules, with each iteration recorded."""

from array import array
from collections.abc import Callable, Sequence
from fractions import Fraction
from heapq import nlargest

from .errors import InputError, counted
from .exact import rounded
from .options import Options
from .points import Centroid, Points
from .record import Move, Record, Step, between
from .scaling import scaled
from .shortcut import Shortcut
from .starts import Start, distinct, partition_labels, starts
from .steps import assign, converged, nearest, update

MAX_DISTANCES = 50_000_000  # Points times k: the size of one distance table.
PLAIN_UP_TO = 40  # With more coordinates than this, the shortcut stands in for the plain steps.


class Plain:
    """assign and update of steps.py, on Fractions."""

    def __init__(self, points: Points, options: Options, labels: "array[int]", k: int) -> None:
        self.points, self.options, self.labels = points, options, labels
        self.rows = [points.at(i).exact() for i in range(len(points))]

    def assign(self, centroids: Sequence[Centroid]) -> tuple["array[int]", list[int]]:
        """The labels, and the points that tied."""
        places, metric = [c.exact() for c in centroids], self.options.metric
        labels = assign(self.rows, places, metric, self.options.ties, self.labels)
        self.labels = array(self.labels.typecode, labels)
        ties = [i for i, near in enumerate(nearest(self.rows, places, metric)) if len(near) > 1]
        return self.labels, ties

    def update(self, centroids: Sequence[Centroid]) -> tuple[list[Centroid], list[int]]:
        """The means and the clusters' sizes."""
        means = update(self.rows, self.labels, [c.exact() for c in centroids])
        return list(map(self.points.place, means)), list(map(self.labels.count, range(len(means))))


def run(
    data: Points, options: Options, watch: Callable[[int], object] = int, *, quick: bool = False
) -> Record:
    """Run k-means on checked points and options.

    watch is told each iteration's number. quick takes the shortcut however few the points.
    """
    k, n = options.k or 1, len(data)
    if (found := len(distinct(data, range(n), min(k, n)))) < k:
        raise InputError(f"k is {k}, but the data has only {counted(found, 'distinct point')}")
    if n * k > MAX_DISTANCES:
        raise InputError(f"too much work: points times k must be at most {MAX_DISTANCES:,}")
    points, scales = scaled(data, options.scale)
    # With no earlier assignment all labels are 0, so that ties="stay" acts as "first".
    labels = array("B" if k <= 256 else "H", [0]) * n
    before = opening = None
    if options.partition:
        before = labels = array(labels.typecode, partition_labels(points, options.partition))
        opening = move_to_means(points, options, labels, [points.at(0)] * k)
        first = [Start(centroid) for centroid in opening.carried]
    else:
        first = starts(points, scales, options, k)
    quick = quick or n * len(points.columns) > PLAIN_UP_TO
    worker = (Shortcut if quick else Plain)(points, options, labels, k)
    centroids: Sequence[Centroid] = [start.centroid for start in first]

    steps = []
    for number in range(1, options.max_iter + 1):
        watch(number)
        labels, ties = worker.assign(centroids)
        move = _apply_rules(points, options, labels, *worker.update(centroids))
        refilled, stops = verdict(options, before, labels, centroids, move)
        steps.append(
            Step(number, centroids, before, labels, array("I", ties), move, refilled, stops)
        )
        before, centroids = labels, move.carried
        if stops:
            break

    # Centroids that moved only a little can still leave a point nearer to another one.
    verified = worker.assign(centroids)[0] if stops and options.stop == "centroids" else None
    return Record(data, points, scales, options, first, opening, steps, verified)


def verdict(
    options: Options,
    before: Sequence[int] | None,
    labels: Sequence[int],
    centroids: Sequence[Centroid],
    move: Move,
) -> tuple[bool, bool]:
    """Whether an empty cluster's centroid moved, and whether the run stops."""
    pairs = zip(centroids, move.carried, move.sizes)
    if any(size == 0 and old.exact() != new.exact() for old, new, size in pairs):
        return True, False
    if options.stop == "assignments":
        return False, converged(before, labels)
    old, new = ([c.exact() for c in group] for group in (centroids, move.carried))
    return False, converged(old, new, options.tol or 0)


def move_to_means(
    points: Points, options: Options, labels: Sequence[int], centroids: Sequence[Centroid]
) -> Move:
    """One update, from any labels."""
    worker = Shortcut(points, options, array("H", labels), len(centroids))
    return _apply_rules(points, options, labels, *worker.update(centroids))


def _apply_rules(
    points: Points, options: Options, labels: Sequence[int], means: list[Centroid], sizes: list[int]
) -> Move:
    """Deal with empty clusters, and round the means that are carried on."""
    empty = [j for j, size in enumerate(sizes) if size == 0]
    refills, metric = {}, options.metric
    if empty and options.empty == "farthest":
        gaps = (between(points, points.at(i), means[j], metric) for i, j in enumerate(labels))
        farthest = nlargest(len(empty), enumerate(gaps), key=lambda pair: pair[1])
        refills = {j: i for j, (i, _) in zip(empty, farthest)}
    for j in empty if options.empty != "keep" else ():
        means[j] = (
            points.at(refills[j]) if refills else points.place([Fraction(0)] * len(points.units))
        )
    carried = means
    if (places := options.carry) is not None:
        rule = options.carry_rounding
        carried = [
            points.place([rounded(x, places, rule) for x in mean.exact()]) if size else mean
            for mean, size in zip(means, sizes)
        ]
    return Move(means, carried, sizes, refills)
