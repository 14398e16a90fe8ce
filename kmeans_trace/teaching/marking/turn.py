"""One iteration of a student's own run: what follows from the figures that they reached."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ... import bulk
from ...exact.numbers import exact
from ...exact.rounding import as_floats, rounded
from ...running.record import Problem, members
from ...steps import Labels, Number, Point
from ...tracer import IterationRecord, Update, move_centroids, should_stop
from .attempt import Attempt
from .basis import Basis
from .written import SAME, WrittenRow, most_places, row_fits


@dataclass(frozen=True)
class Turn:
    """One iteration of the work, under the run's cluster numbers."""

    number: int  # 0 is for the means of a starting partition.
    work: Attempt
    key: IterationRecord  # The same iteration of the true run,
    key_basis: Basis  # and its centroids.
    bases: Sequence[Basis]  # The student's own centroids: in full, and as they wrote them.
    previous: "Turn | None"

    @property
    def problem(self) -> Problem:
        return self.key_basis.problem

    @property
    def centroids(self) -> Sequence[Point]:
        return self.bases[0].centroids

    @property
    def before(self) -> Labels | None:
        return self.previous.labels if self.previous else self.key.before

    @cached_property
    def listed(self) -> list[list[int]]:
        """For each point, the clusters that the work lists it in."""
        listed: list[list[int]] = [[] for _ in self.key.labels]
        for j, cluster in enumerate(self.work.clusters):
            for i in cluster:
                listed[i].append(j)
        return listed

    def by_own_table(self, i: int) -> list[int]:
        """The nearest centroids by the student's own row of distances, if it settles anything."""
        row = [x.value for x in self.work.distances.get(i, {}).values() if not math.isnan(x.value)]
        if len(row) < len(self.centroids):
            return []
        least = [j for j, value in enumerate(row) if value == min(row)]
        if len(least) > 1:  # A real tie is for the tie rule, and figures of 0 have lost it all.
            is_real = len(self.bases[0].nearest(i)) > 1
            return [] if is_real or min(row) == 0 else least
        return least

    @cached_property
    def labels(self) -> list[int]:
        """The student's assignment."""
        if self.number == 0:
            return list(self.key.labels)
        if not self.work.has_clusters and any(self.work.means):
            last = [allowed[-1] for allowed in self.bases[0].allowed]
            means = as_floats(bulk.update(self.problem.points, last, self.centroids))
            if all(map(row_fits, self.work.means, means)):
                return last  # The means show which side a tie took.
        return list(map(self._label, range(len(self.listed))))

    def _label(self, i: int) -> int:
        """The cluster that point i is in. Where the work gives none or two, the one that is due."""
        listed = self.listed[i]
        if len(listed) == 1:
            return listed[0]
        due = self.by_own_table(i) or self.bases[0].allowed[i]
        return ([j for j in listed if j in due] or listed or due)[0]

    @cached_property
    def clusters(self) -> list[list[int]]:
        return members(self.labels, len(self.centroids))

    @cached_property
    def update(self) -> Update:
        """The right update of those clusters."""
        problem = self.problem
        return move_centroids(problem.points, self.labels, self.centroids, problem.options)

    @cached_property
    def means(self) -> list[WrittenRow]:
        """The means as written. "same" is the old centroid, and none are due if nothing moved."""
        work = self.work
        if self.previous and work.has_clusters and not any(work.means):
            return self.previous.means if self.labels == self.before else work.means
        return [
            {c: x.standing_for(float(old[c])) if x == SAME else x for c, x in row.items()}
            for row, old in zip(work.means, self.centroids)
        ]

    def right_means(self, j: int) -> list[Point]:
        """What follows from the student's cluster j, and then what the key has."""
        means, listed = [self.update.means[j], self.update.carried[j]], self.work.clusters[j]
        # A point may have been left out, or listed twice.
        if listed and sorted(listed) != self.clusters[j] and self.number > 0:
            means.append(bulk.mean(bulk.subset(self.problem.points, listed)))
        return [*means, self.key.update.means[j], self.key.update.carried[j]]

    @cached_property
    def next_bases(self) -> list[Basis]:
        """The centroids that the student may go on from: in full, and as written."""
        full, short = ([list(mean) for mean in self.update.carried] for _ in range(2))
        blur = [0.0] * len(full)
        for j, row in enumerate(self.means):
            means = self.right_means(j)
            for c, figure in row.items():
                if math.isnan(figure.value):
                    continue
                short[j][c] = exact(figure.value)
                right = [mean[c] for mean in means if figure.fits(float(mean[c]))]
                full[j][c] = self._carried(right[0] if right else short[j][c], j)
                if not right and figure.places:  # A wrong 7.33 may stand for 22/3.
                    blur[j] += figure.slack
            if not self.clusters[j] and self.bases[0].blur:  # It keeps the centroid that it had.
                blur[j] = max(blur[j], self.bases[0].blur[j])
        basis = replace(self.key_basis, before=self.labels, blur=blur if any(blur) else ())
        return [replace(basis, centroids=x) for x in ([full] if full == short else [full, short])]

    def _carried(self, x: Number, j: int) -> Number:
        options = self.problem.options
        if options.carry is None or not self.clusters[j]:
            return x
        return rounded(x, options.carry, options.carry_rounding)

    @cached_property
    def own_update(self) -> Update:
        """The update as the student has it, with any wrong mean."""
        return replace(self.update, carried=self.next_bases[0].centroids)

    def stops_with(self, new: Update) -> bool:
        options = self.problem.options
        met = should_stop(self.before, self.labels, self.centroids, new, options)
        return met or self.number == options.max_iter

    @cached_property
    def stops(self) -> bool:
        """Whether the student's own clusters, or their own means, meet the stop rule."""
        return self.stops_with(self.update) or self.stops_with(self.own_update)


def keys(
    problem: Problem, run: Iterator[IterationRecord], first: Attempt
) -> Iterator[IterationRecord]:
    """The iteration of the run for each entry of the work. Past its end, the last one stands."""
    key = next(run)
    if first.is_start and key.before:
        means = move_centroids(problem.points, key.before, key.centroids, problem.options)
        yield replace(key, number=0, before=None, labels=key.before, update=means, stops=False)
    while True:
        yield key
        key = next(run, replace(key, centroids=key.update.carried, before=key.labels))


def turns(
    problem: Problem, run: Iterator[IterationRecord], work: Sequence[Attempt], *, strict: bool
) -> Iterator[Turn]:
    """Each entry of the work, beside the same iteration of the run."""
    turn = None
    for attempt, key in zip(work, keys(problem, run, work[0])):
        key_basis = Basis(problem, key.centroids, key.before, strict)
        if turn is None:
            bases = [key_basis, *_rounded_starts(key_basis, attempt)]
            turn = Turn(key.number, attempt, key, key_basis, bases, None)
        else:
            own = turn.next_bases
            bases = [key_basis if basis.centroids == key.centroids else basis for basis in own]
            turn = Turn(turn.number + 1, attempt, key, key_basis, bases, turn)
        yield turn


def _rounded_starts(basis: Basis, work: Attempt) -> Iterator[Basis]:
    """The means of a starting partition, rounded as a key prints them or as the work is."""
    if not basis.before:
        return
    own = most_places([*work.distances.values(), *work.means])
    for places in {2, 3, own or 2}:
        centroids = [[rounded(x, places) for x in mean] for mean in basis.centroids]
        if centroids != basis.centroids:
            yield replace(basis, centroids=centroids)
