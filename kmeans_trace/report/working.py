"""The lines of working for one distance or one mean, and the shortening of what is long."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import chain as joined
from typing import TypeVar

from ..errors import counted
from ..exact import exact
from ..options import Display, Options
from ..points import Centroid, Points
from ..record import Record, Step, between
from ..steps import gap
from .blocks import BAR, MINUS, SQUARED, Sentence, over, plain, root
from .figures import Figures, Value, bracketed, root_of

T = TypeVar("T")
HOW_TO_SEE_ALL = "for all, use max_rows=None or --max-rows all"


def measured(points: Points, i: int, centroid: Centroid, metric: str) -> Value:
    """The exact distance from point i to a centroid."""
    total = between(points, points.at(i), centroid, metric)
    return root_of(total) if metric == "euclidean" else total


def formula(differences: Iterable[str], metric: str) -> str:
    """A distance written out from its differences, such as "1 - 1.5"."""
    shape = f"{BAR}{{}}{BAR}" if metric == "manhattan" else f"({{}}){SQUARED}"
    total = " + ".join(text if text == "..." else shape.format(text) for text in differences)
    return root(total) if metric == "euclidean" else total


def _signed(figure: str) -> str:
    return f"({figure})" if figure.startswith(MINUS) else figure


class Working:
    """Writes the pieces of a report on one record, under one set of display options."""

    def __init__(self, record: Record, display: Display) -> None:
        self.record, self.display = record, display
        self.points, self.options = record.points, record.options
        self.clusters = record.cluster_names()
        self.figures = Figures(record.points, display)
        self.data_figures = Figures(record.data, display) if record.scales else self.figures
        # The most rows of a table, and the most of anything that runs across the page or repeats.
        self.most = (not display.blank and display.max_rows) or 10**9  # A worksheet needs it all.
        self.few = max(self.most // 3, 6)
        big = len(self.points) > self.most
        self.most_clusters = self.few if big else self.most
        self.most_steps = max(self.most // 5, 6) if big else self.few
        self.shortened = False
        self.tol = exact(self.options.tol or 0)
        self.beyond_tol = f" by more than {self.figures.given(self.tol)}" if self.tol else ""
        self.own_limit = self.options.max_iter != Options().max_iter

    def name(self, i: int) -> str:
        names = self.points.given_names
        return plain(names[i]) if names else f"P{i + 1}"

    def rows(self, size: int, *wanted: Sequence[int], most: int | None = None) -> Sequence[int]:
        """Which of so many rows to show: the wanted ones, taken in turns, and then the first."""
        if size <= (most := most or self.most):
            return range(size)
        turns = (group[n] for n in range(most) for group in wanted if n < len(group))
        return sorted(list(dict.fromkeys(joined(turns, range(most))))[:most])

    def steps(self, most: int) -> list[Step]:
        """Which iterations to show: the first ones and the last two."""
        steps = self.record.steps
        last = range(len(steps) - 1, len(steps) - 3, -1)
        return [steps[i] for i in self.rows(len(steps), last, most=most)]

    def left_out(self, shown: Sequence[object], size: int, noun: str) -> list[Sentence]:
        """The line that says what is not shown, if anything."""
        if len(shown) == size:
            return []
        missing = f"{size - len(shown):,} of {counted(size, noun)}"
        return [Sentence(f"Left out: {missing}; {HOW_TO_SEE_ALL}.")]

    def brief(
        self, items: Sequence[T], write: Callable[[T], str], most: int | None = None
    ) -> list[str]:
        """The items written out, with "..." for the middle of a long list."""
        if len(items) <= (most or self.most):
            return list(map(write, items))
        self.shortened = True
        return [*map(write, items[: min(most or self.most, 6) - 1 or 1]), "...", write(items[-1])]

    def names(self, members: Sequence[int]) -> str:
        return ", ".join(self.brief(members, self.name))

    def place(self, values: Sequence[Fraction], write: Callable[[Fraction], str]) -> str:
        return bracketed(self.brief(values, write, self.few))

    def point(self, i: int) -> str:
        return self.place(self.points.at(i).exact(), self.figures.given)

    def distance(self, i: int, centroid: Centroid, write: Callable[[Fraction], str]) -> list[str]:
        """A distance from its formula up to, but without, its value. write sets the centroid."""
        figures, metric = self.figures, self.options.metric
        pairs = list(zip(self.points.at(i).exact(), centroid.exact()))
        terms = [gap([x], [c], metric) for x, c in pairs]
        differences = self.brief(
            pairs, lambda p: f"{figures.given(p[0])} {MINUS} {_signed(write(p[1]))}", self.few
        )
        stages = [
            " + ".join(
                self.brief(
                    terms, figures.number if metric == "manhattan" else figures.term, self.few
                )
            )
        ]
        if metric == "euclidean":
            stages = [root(stages[0]), root(figures.term(sum(terms, Fraction(0))))]
        return [
            formula(differences, metric),
            *(stages if len(pairs) > 1 or metric == "euclidean" else []),
        ]

    def values(self, row: Sequence[Value]) -> list[str]:
        """One point's distances as figures."""
        squared = self.options.metric == "squared"
        return self.figures.apart(row, self.figures.square_places if squared else None)

    def average(self, members: Sequence[int], j: int) -> str:
        """Coordinate j of a mean, as a sum over a count."""
        column, given = self.points.columns[j], self.figures.given
        first, *rest = self.brief(members, lambda i: given(Fraction(column.whole[i], column.unit)))
        return over(" + ".join([first, *map(_signed, rest)]), str(len(members)))
