"""One iteration of a student's own run: what follows from the values that they reached."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations, islice, product

from ... import bulk
from ...exact.rounding import Value, rounded, square_root
from ...record import RunRecord, members
from ...steps import Labels, Point
from ...tracer import IterationRecord, Update, move_centroids, should_stop
from .work import Attempt
from .written import Written


@dataclass(frozen=True)
class Reading:
    """One way to read the work: as this run, perhaps with a habit."""

    record: RunRecord
    cut: bool = False  # Decimals are cut off.
    any_tie: bool = False  # A tie may go either way.

    def accepts(self, figure: Written, true: Value) -> bool:
        return figure.fits(true) or (self.cut and figure.is_cut(true))


class Turn:
    """One iteration of the work, under the run's cluster numbers."""

    def __init__(self, reading: Reading, attempt: Attempt, previous: "Turn | None") -> None:
        record = reading.record
        self.reading, self.previous, self.problem = reading, previous, record.problem
        self.points, self.options = record.problem.points, record.problem.options
        self.number: int = previous.number + 1 if previous else 1
        self.true: IterationRecord = record.iterations[min(self.number, record.last.number) - 1]
        if self.number > record.last.number:  # Past the run's end, its last iteration stands.
            self.true = replace(self.true, centroids=self.true.update.carried)
        self.before = previous.labels if previous else self.true.before
        # The student may go on from their means in full, from those as written, or from the truth.
        own = previous.carried() if previous else [self.true.centroids]
        self.bases = [basis for n, basis in enumerate(own) if basis not in own[:n]]
        if self.true.centroids not in own:
            self.bases.append(self.true.centroids)
        self.centroids = self.bases[0]
        self.nearest = list(map(self._nearest, self.bases))
        self.attempt = attempt.renumbered(self._numbering(attempt))

    def _nearest(self, centroids: Sequence[Point]) -> list[list[int]]:
        """For each point, the clusters that it may join; first, the one that the rules give."""
        metric = self.options.metric
        labels = bulk.assign(self.points, centroids, metric, self.options.ties, self.before)
        allowed = [[label] for label in labels]
        if self.reading.any_tie:
            for i in bulk.tied(self.points, centroids, metric):
                allowed[i] += set(metric.nearest(self.points[i], centroids)) - {labels[i]}
        return allowed

    def is_distance(self, figure: Written, i: int, centroid: Point) -> bool:
        """Whether it is the distance, perhaps with its squares or their sum rounded on the way."""
        metric, point = self.options.metric, self.points[i]
        if self.reading.accepts(figure, metric.value(point, centroid)):
            return True
        if metric.power == 1 or figure.places is None:
            return False
        squares = [(x - c) ** 2 for x, c in zip(point, centroid)]
        rule = "down" if self.reading.cut else "half-up"
        for places in {max(figure.places, 1), max(figure.places, 2)}:
            each = sum(rounded(square, places, rule) for square in squares)
            for total in (Fraction(each), rounded(metric.total(point, centroid), places, rule)):
                value = square_root(total) if metric.rooted else total
                if total and self.reading.accepts(figure, value):
                    return True
        return False

    def follows(self, figure: Written, i: int, j: int) -> bool:
        return any(self.is_distance(figure, i, basis[j]) for basis in self.bases)

    def _numbering(self, attempt: Attempt) -> list[int]:
        """The run's number for each of the student's. A table of distances has the most say."""
        k = self.options.k
        votes = [[0.0] * k for _ in range(k)]
        rows = list(islice(attempt.distances.items(), 4))  # A few rows speak for the table.
        for i, row in rows:
            for j, figure in row.items():
                for t in filter(partial(self.follows, figure, i), range(k)):
                    votes[j][t] += 2 * len(attempt.distances) / len(rows)
        for j, cluster in enumerate(attempt.clusters):
            for t in (t for i in cluster for t in self.allowed(i)):
                votes[j][t] += 1
        means = self._update([each[0] for each in self.nearest[0]]).means
        for (j, row), t in product(enumerate(attempt.means), range(k)):
            votes[j][t] += sum(x.fits(means[t][c]) for c, x in islice(row.items(), 3)) / 4
        return _best_order(votes)

    def allowed(self, i: int) -> set[int]:
        """The clusters that point i may join, going by the centroids."""
        return {label for each in self.nearest for label in each[i]}

    def by_own_table(self, i: int) -> list[int]:
        """The nearest centroids by the student's own row of distances, if it settles anything."""
        row = [figure.order() for figure in self.attempt.distances.get(i, {}).values()]
        known = [size for size in row if size is not None]
        if len(known) < self.options.k:
            return []
        least = [j for j, size in enumerate(known) if size == min(known)]
        if len(least) > 1:  # A real tie is for the tie rule, and figures of 0 have lost it all.
            real = len(self.options.metric.nearest(self.points[i], self.centroids)) > 1
            return [] if real or min(known) == 0 else least
        return least

    @cached_property
    def given(self) -> list[list[int]]:
        """For each point, the clusters that the work lists it in."""
        found: list[list[int]] = [[] for _ in range(len(self.points))]
        for j, cluster in enumerate(self.attempt.clusters):
            for i in cluster:
                found[i].append(j)
        return found

    @cached_property
    def labels(self) -> Labels:
        """The student's labels. Where they give none, those that best account for their means."""
        choices = []
        for i, (given, allowed) in enumerate(zip(self.given, self.nearest[0])):
            table = self.by_own_table(i)
            expected = allowed if not table or allowed[0] in table else table
            choices.append([j for j in given if j in expected] or given or expected)
        if self.attempt.has_clusters:
            return [each[0] for each in choices]
        others = [[each[0] for each in basis] for basis in self.nearest[1:]]
        return max([*map(list, islice(product(*choices), 64)), *others], key=self._agreement)

    def _agreement(self, labels: Labels) -> int:
        pairs = zip(self.attempt.means, self._update(labels).means)
        return sum(figure.fits(mean[c]) for row, mean in pairs for c, figure in row.items())

    def _update(self, labels: Labels) -> Update:
        return move_centroids(self.points, labels, self.centroids, self.options)

    @cached_property
    def update(self) -> Update:
        return self._update(self.labels)

    @cached_property
    def clusters(self) -> list[list[int]]:
        return members(self.labels, self.options.k)

    def sources(self, j: int) -> Iterator[Point]:
        """What may be written for the mean of cluster j."""
        yield from (self.update.means[j], self.update.carried[j])
        yield from (self.true.update.means[j], self.true.update.carried[j])
        listed = self.attempt.clusters[j]
        if listed and sorted(listed) != self.clusters[j]:  # A point was left out, or listed twice.
            yield bulk.mean(bulk.subset(self.points, listed))
        if self.previous and self.previous.clusters[j] == self.clusters[j]:
            yield self.centroids[j]  # It is copied down, so a slip in it has been counted.

    @cached_property
    def meant(self) -> list[dict[int, Fraction | None]]:
        """For each written coordinate of a mean: its full value, or None if it is wrong."""
        found = []
        for j, row in enumerate(self.attempt.means):
            sources, accepts = list(self.sources(j)), self.reading.accepts
            found.append(
                {c: next((s[c] for s in sources if accepts(x, s[c])), None) for c, x in row.items()}
            )
        return found

    def carried(self) -> list[Sequence[Point]]:
        """The centroids for the next iteration: in full, and as written."""
        full, short = ([list(mean) for mean in self.update.carried] for _ in range(2))
        for j, row in enumerate(self.attempt.means):
            for c, figure in row.items():
                if isinstance(figure.value, Fraction):
                    meant, count = self.meant[j][c], len(self.clusters[j]) or 1
                    if meant is None:  # A slip in the sum may have gone on in the calculator.
                        slipped = Fraction(round(figure.value * count), count)
                        meant = slipped if figure.fits(slipped) else figure.value
                    short[j][c], full[j][c] = figure.value, self._as_carried(meant, j)
        return [list[Point](full), list[Point](short)]

    def _as_carried(self, value: Fraction, j: int) -> Fraction:
        if self.options.carry is None or j in self.update.empty:
            return value
        return rounded(value, self.options.carry, self.options.carry_rounding)

    def stops(self) -> bool:
        """Whether the student's own run ends here."""
        updates = [self.update, replace(self.update, carried=self.carried()[0])]
        met = (
            should_stop(self.before, self.labels, self.centroids, u, self.options) for u in updates
        )
        return self.number == self.options.max_iter or any(met)


def _best_order(votes: Sequence[Sequence[float]]) -> list[int]:
    """Swap two numbers for as long as that gains votes."""
    order, gained = list(range(len(votes))), True
    while gained:
        gained = False
        for a, b in combinations(range(len(votes)), 2):
            if votes[a][order[b]] + votes[b][order[a]] > votes[a][order[a]] + votes[b][order[b]]:
                order[a], order[b], gained = order[b], order[a], True
    return order
