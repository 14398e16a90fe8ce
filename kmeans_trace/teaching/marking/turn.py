"""One iteration of a student's own run: what follows from the figures that they reached."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from ... import bulk
from ...exact.numbers import exact
from ...exact.rounding import as_floats, rounded
from ...record import members
from ...steps import Labels, Point
from ...tracer import IterationRecord, move_centroids, should_stop
from .attempt import Attempt
from .basis import Basis
from .numbering import numbering
from .written import row_fits


class Turn:
    """One iteration of the work, under the run's cluster numbers."""

    def __init__(self, truth: Basis, true: IterationRecord, work: Attempt, previous: "Turn | None"):
        self.truth, self.true, self.previous, self.problem = truth, true, previous, truth.problem
        self.points, self.options = self.problem.points, self.problem.options
        self.number: int = previous.number + 1 if previous else 1
        self.before: Labels | None = previous.labels if previous else true.before
        # The student may go on from their means in full, or as they wrote them.
        self.bases = [
            truth if own == true.centroids else replace(truth, centroids=own, before=self.before)
            for own in (previous.carried if previous else [true.centroids])
        ]
        self.centroids = self.bases[0].centroids
        means = bulk.update(self.points, [x[0] for x in self.bases[0].allowed], self.centroids)
        present = previous.order if previous else list(range(self.options.k))
        self.order: list[int] = numbering(work, [*self.bases, truth], means, present)
        self.work = work.renumbered(self.order)
        self.given: list[list[int]] = [[] for _ in self.true.labels]  # Where each point is listed.
        for j, cluster in enumerate(self.work.clusters):
            for i in cluster:
                self.given[i].append(j)
        self.labels: list[int] = list(map(self._label, range(len(self.given))))
        last = [allowed[-1] for allowed in self.bases[0].allowed]
        if not work.has_clusters and any(work.means) and self._means_fit(last):
            self.labels = last  # The means show which side a tie took.
        self.clusters = members(self.labels, self.options.k)
        self.update = move_centroids(self.points, self.labels, self.centroids, self.options)
        if previous and work.has_clusters and not any(work.means) and self.labels == self.before:
            self.work = replace(self.work, means=previous.work.means)  # They need no copying out.

    def by_own_table(self, i: int) -> list[int]:
        """The nearest centroids by the student's own row of distances, if it settles anything."""
        row = [x.value for x in self.work.distances.get(i, {}).values() if not math.isnan(x.value)]
        if len(row) < self.options.k:
            return []
        least = [j for j, value in enumerate(row) if value == min(row)]
        if len(least) > 1:  # A real tie is for the tie rule, and figures of 0 have lost it all.
            is_real = len(self.options.metric.nearest(self.points[i], self.centroids)) > 1
            return [] if is_real or min(row) == 0 else least
        return least

    def _label(self, i: int) -> int:
        """The cluster that point i is in. Where the work gives none or two, the one that is due."""
        given, allowed = self.given[i], self.bases[0].allowed[i]
        if len(given) == 1:
            return given[0]
        due = self.by_own_table(i) or allowed
        return ([j for j in given if j in due] or given or due)[0]

    def _means_fit(self, labels: Labels) -> bool:
        means = as_floats(bulk.update(self.points, labels, self.centroids))
        return all(map(row_fits, self.work.means, means))

    def own_means(self, j: int) -> list[Point]:
        """What follows from the student's cluster j."""
        means, listed = [self.update.means[j], self.update.carried[j]], self.work.clusters[j]
        if listed and sorted(listed) != self.clusters[j]:  # A point was left out, or listed twice.
            means.append(bulk.mean(bulk.subset(self.points, listed)))
        return means

    def true_means(self, j: int) -> list[Point]:
        return [self.true.update.means[j], self.true.update.carried[j]]

    @cached_property
    def carried(self) -> list[Sequence[Point]]:
        """The centroids for the next iteration: in full, and as written."""
        full, short = ([list(mean) for mean in self.update.carried] for _ in range(2))
        for j, row in enumerate(self.work.means):
            means, count = [*self.own_means(j), *self.true_means(j)], len(self.clusters[j]) or 1
            for c, figure in row.items():
                if math.isnan(figure.value):
                    continue
                short[j][c] = exact(figure.value)
                slipped = Fraction(round(short[j][c] * count), count)  # From a slip in the sum.
                values = [*(mean[c] for mean in means), slipped, short[j][c]]
                full[j][c] = next(x for x in values if figure.fits(float(x)))
                if self.options.carry is not None and self.clusters[j]:
                    full[j][c] = rounded(
                        full[j][c], self.options.carry, self.options.carry_rounding
                    )
        return [full] if full == short else [full, short]

    @cached_property
    def stops(self) -> bool:
        """Whether the student's own figures meet the stop rule."""
        before, labels, options = self.before, self.labels, self.options
        updates = [self.update, replace(self.update, carried=self.carried[0])]
        met = any(should_stop(before, labels, self.centroids, new, options) for new in updates)
        return met or self.number == options.max_iter

    @property
    def ends(self) -> bool:
        """Whether the work may end here: by those figures, or with the true run."""
        is_last = self.true.stops and self.number == self.true.number
        return self.stops or (is_last and self.labels == list(self.true.labels))
