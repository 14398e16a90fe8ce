"""The pieces of a report: names, places, and the working for one figure."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from ..exact.metrics import MANHATTAN, SQUARED, Metric
from ..exact.numbers import is_number
from ..options import Display
from ..running.record import Problem
from ..steps import Point
from .figures import Figures, bracketed
from .limits import ELLIPSIS, Limit
from .markup import BAR, MINUS, POWER_2, about, over, plain, radical

T = TypeVar("T")
Write = Callable[[Fraction], str]


def formula(differences: Iterable[str], metric: Metric) -> str:
    """A distance written out from its differences, such as "1 - 1.5"."""
    shape = f"{BAR}{{}}{BAR}" if metric.power == 1 else f"({{}}){POWER_2}"
    total = " + ".join(text if text.endswith("...") else shape.format(text) for text in differences)
    return radical(total) if metric.rooted else total


def _signed(figure: str) -> str:
    return f"({figure})" if figure.startswith(MINUS) else figure


class Writer:
    """Writes about one problem, under one set of display options."""

    def __init__(self, problem: Problem, display: Display) -> None:
        self.problem, self.display = problem, display
        self.data, self.points, self.options = problem.data, problem.points, problem.options
        self.metric = self.options.metric
        is_line = len(self.data.columns) == 1
        self.shown_metric = MANHATTAN if is_line and self.metric.rooted else self.metric  # |x - m|
        self.by_value = is_line and not self.data.given_names  # As textbooks list such points.
        self.clusters = list(map(plain, problem.cluster_names()))
        self.columns = list(map(plain, self.data.column_names))
        self.figures = Figures(self.points, display, inexact=self.metric.inexact)
        self.data_figures = Figures(self.data.rows, display) if problem.scales else self.figures
        self.rows = Limit.of(display)
        self.across = self.rows.only(max(self.rows.whole // 3, 6))  # Columns, and what repeats.
        self.is_big = len(self.points) > self.rows.whole

    @property
    def lists(self) -> Limit:
        """The limit for names, terms and clusters. With a shortened table, they are as short."""
        return self.rows.only(self.rows.kept) if self.is_big else self.rows

    @cached_property
    def letter(self) -> str:
        """What formulas call a centroid: not the letter of a name such as C1."""
        names = [*self.clusters, *(self.data.given_names or ())]
        taken = {name[0].lower() for name in names if name[1:].isdigit()}
        return next((letter for letter in "cmuvw" if letter not in taken), "z")

    def name(self, i: int) -> str:
        names = self.data.given_names
        return plain(names[i]) if names else f"P{i + 1}"

    def brief(
        self, items: Sequence[T], write: Callable[[T], str], limit: Limit | None = None
    ) -> list[str]:
        """The items written out, with "..." for the middle of a long list."""
        most = (limit or self.lists).whole
        if len(items) <= most:
            return list(map(write, items))
        first = max(min(most - 2, 5), 1)
        return [*map(write, items[:first]), ELLIPSIS, write(items[-1])]

    def names(self, points: Sequence[int]) -> str:
        """The members of a cluster."""
        if self.by_value and points:
            return f"{{{self._values(points)}}}"
        return ", ".join(self.brief(points, self.name))

    def _values(self, points: Sequence[int]) -> str:
        write, rows = self.data_figures.given, self.data.rows
        return ", ".join(self.brief(points, lambda i: about(write(rows[i][0]))))

    def called(self, points: Sequence[int], the: str = "the") -> str:
        """Points among other words, where a value or a number must not read as a count."""
        noun = "points" if points[1:] else "point"
        if points and self.by_value:
            return f"{the} {noun} {self._values(points)}"
        if points and is_number(self.name(points[0])):
            return f"{noun} {self.names(points)}"
        return self.names(points)

    def place(self, point: Point, write: Write | None = None) -> str:
        """Coordinates in brackets; by default, as results."""
        return bracketed(self.brief(point, write or self.figures.number, self.across))

    def formula(self, point: Point, centroid: Point, metric: Metric, write: Write) -> str:
        """A distance with the numbers put in. write sets the centroid."""

        def difference(j: int) -> str:
            return f"{self.figures.given(point[j])} {MINUS} {_signed(write(centroid[j]))}"

        return formula(self.brief(range(len(point)), difference, self.across), metric)

    def working(self, point: Point, centroid: Point, write: Write) -> list[str]:
        """A distance from its formula up to, but without, its value."""
        figures, metric, pairs = self.figures, self.shown_metric, list(zip(point, centroid))
        written_out = self.formula(point, centroid, metric, write)
        terms = [abs(x - c) ** metric.power for x, c in pairs]

        def term(value: Fraction) -> str:
            return figures.addend(value) if metric.power == 1 else figures.term(value, written_out)

        total = " + ".join(self.brief(terms, term, self.across))
        if metric.rooted:
            return [written_out, radical(total), radical(term(sum(terms, Fraction(0))))]
        return [written_out, total] if len(pairs) > 1 else [written_out]

    def square(self, point: Point, centroid: Point) -> str:
        """A squared distance, as the result of its formula."""
        working = self.formula(point, centroid, SQUARED, self.figures.number)
        return self.figures.term(SQUARED.total(point, centroid), working)

    def distances(self, point: Point, centroids: Sequence[Point]) -> list[str]:
        """One point's distances as figures."""
        return self.as_distances(self.metric.row(point, centroids))

    def as_distances(self, totals: Sequence[Fraction]) -> list[str]:
        """Distances to be compared, from what they are before any square root."""
        if self.metric.power == 2 and not self.metric.rooted:
            return self.figures.apart(totals, self.figures.places_for_square(min(totals)))
        return self.figures.apart(list(map(self.metric.finished, totals)))

    def average(self, cluster: Sequence[int], column: int) -> str:
        """One coordinate of a mean, as a sum over a count."""
        first, *rest = self.brief(cluster, lambda i: self.figures.given(self.points[i][column]))
        return over(" + ".join([first, *map(_signed, rest)]), str(len(cluster)))
