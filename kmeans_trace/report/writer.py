"""The pieces of a report: names, places, the working for one figure, and what to leave out."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from ..errors import counted
from ..exact.metrics import METRICS, Metric
from ..exact.rounding import square_root
from ..options import Display
from ..record import Problem
from ..steps import Point
from .blocks import Sentence
from .figures import Figures, bracketed
from .marks import BAR, MINUS, SQUARED, code, over, plain, radical

T = TypeVar("T")
Write = Callable[[Fraction], str]
HOW_TO_SEE_ALL = f"for all, use {code('max_rows=None')} or {code('--max-rows all')}"


def formula(differences: Iterable[str], metric: Metric) -> str:
    """A distance written out from its differences, such as "1 - 1.5"."""
    shape = f"{BAR}{{}}{BAR}" if metric.power == 1 else f"({{}}){SQUARED}"
    total = " + ".join(text if text == "..." else shape.format(text) for text in differences)
    return radical(total) if metric.rooted else total


def _signed(figure: str) -> str:
    return f"({figure})" if figure.startswith(MINUS) else figure


class Writer:
    """Writes about one problem, under one set of display options."""

    def __init__(self, problem: Problem, display: Display) -> None:
        self.problem, self.display = problem, display
        self.data, self.points, self.options = problem.data, problem.points, problem.options
        self.metric = METRICS[self.options.metric]
        self.clusters = list(map(plain, problem.cluster_names()))
        self.columns = list(map(plain, self.data.column_names))
        self.figures = Figures(self.points, display)
        self.data_figures = Figures(self.data.rows, display) if problem.scales else self.figures
        # A table longer than most is shortened, to kept rows. A worksheet needs it all.
        limit = (not display.blank and display.max_rows) or 10**9
        self.most, self.kept = (30, 10) if limit == "auto" else (limit, limit)
        self.few = max(self.most // 3, 6)  # The same for what runs across the page, or repeats.
        self.is_big = len(self.points) > self.most
        self.most_clusters = self.few if self.is_big else self.most
        self.most_iterations = max(self.kept // 5, 3) if self.is_big else self.most
        self.shortened = False

    @cached_property
    def letter(self) -> str:
        """What formulas call a centroid: not the letter of a name such as C1."""
        names = [*self.clusters, *(self.data.given_names or ())]
        taken = {name[0].lower() for name in names if name[1:].isdigit()}
        return next((letter for letter in "cmuvw" if letter not in taken), "z")

    def name(self, i: int) -> str:
        names = self.data.given_names
        return plain(names[i]) if names else f"P{i + 1}"

    def rows(self, size: int, *wanted: Sequence[int], most: int | None = None) -> Sequence[int]:
        """Which of so many rows to show: the wanted ones, taken in turns, and then the first."""
        most = most or self.most
        if size <= most:
            return range(size)
        most = min(most, self.kept)
        turns = [group[n] for n in range(most) for group in wanted if n < len(group)]
        in_order = list(dict.fromkeys([*turns, *range(most)]))
        return sorted(in_order[:most])

    def left_out(self, shown: Sequence[object], size: int, noun: str) -> list[Sentence]:
        """The line that says what is not shown, if anything."""
        if len(shown) == size:
            return []
        missing = f"{size - len(shown):,} of {counted(size, noun)}"
        return [Sentence(f"Left out: {missing}; {HOW_TO_SEE_ALL}.")]

    def closing(self) -> list[Sentence]:
        """The line that explains "...", if it was used."""
        line = Sentence(f"A long list or sum has ... for its middle; {HOW_TO_SEE_ALL}.")
        return [line] if self.shortened else []

    def brief(
        self, items: Sequence[T], write: Callable[[T], str], most: int | None = None
    ) -> list[str]:
        """The items written out, with "..." for the middle of a long list."""
        most = most or (self.kept if self.is_big else self.most)
        if len(items) <= most:
            return list(map(write, items))
        self.shortened = True
        first = max(min(most - 2, 5), 1)
        return [*map(write, items[:first]), "...", write(items[-1])]

    def names(self, points: Sequence[int]) -> str:
        return ", ".join(self.brief(points, self.name))

    def place(self, point: Point, write: Write | None = None) -> str:
        """Coordinates in brackets; by default, as results."""
        return bracketed(self.brief(point, write or self.figures.number, self.few))

    def formula(self, point: Point, centroid: Point, metric: Metric, write: Write) -> str:
        """A distance with the numbers put in. write sets the centroid."""

        def difference(j: int) -> str:
            return f"{self.figures.given(point[j])} {MINUS} {_signed(write(centroid[j]))}"

        return formula(self.brief(range(len(point)), difference, self.few), metric)

    def working(self, point: Point, centroid: Point, write: Write) -> list[str]:
        """A distance from its formula up to, but without, its value."""
        figures, metric, pairs = self.figures, self.metric, list(zip(point, centroid))
        written_out = self.formula(point, centroid, metric, write)
        terms = [metric.total([x], [c]) for x, c in pairs]
        write_term = figures.number if metric.power == 1 else figures.term
        total = " + ".join(self.brief(terms, write_term, self.few))
        if metric.rooted:
            return [written_out, radical(total), radical(figures.term(sum(terms, Fraction(0))))]
        return [written_out, total] if len(pairs) > 1 else [written_out]

    def distances(self, point: Point, centroids: Iterable[Point]) -> list[str]:
        """One point's distances as figures."""
        return self.as_distances([self.metric.total(point, centroid) for centroid in centroids])

    def as_distances(self, totals: Sequence[Fraction]) -> list[str]:
        """Distances to be compared, from what they are before any square root."""
        if self.metric.rooted:
            return self.figures.apart(list(map(square_root, totals)))
        if self.metric.power == 2:
            return self.figures.apart(totals, self.figures.places_for_square(min(totals)))
        return self.figures.apart(totals)

    def average(self, cluster: Sequence[int], column: int) -> str:
        """One coordinate of a mean, as a sum over a count."""
        first, *rest = self.brief(cluster, lambda i: self.figures.given(self.points[i][column]))
        return over(" + ".join([first, *map(_signed, rest)]), str(len(cluster)))
