"""Points that passed the checks, and the limits on their number."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import cycle
from typing import Any

from ..bulk import exact_points
from ..exact.numbers import (
    MAX_DENOMINATOR,
    MAX_PLACES,
    as_printed,
    checked_number,
    exact,
    is_number,
    is_short,
)
from ..messages.arguments import in_order
from ..messages.errors import InputError, named
from ..messages.phrases import counted, quoted, some
from ..steps import Number, Point

MAX_POINTS = 1_000_000
MAX_COORDINATES = 10_000_000
MAX_DIMENSIONS = 10_000
MAX_CLUSTERS = 10_000
MAX_DISTANCES = 50_000_000  # Points times k: the size of one distance table.
MAX_SEARCH = 500_000_000  # The same, added up over all the runs of a search.


def check_size(rows: int, columns: int) -> None:
    """Refuse more data than the limits allow."""
    if rows > MAX_POINTS or columns > MAX_DIMENSIONS or rows * columns > MAX_COORDINATES:
        raise InputError(
            f"too much data: the limits are {MAX_POINTS:,} points, {MAX_DIMENSIONS:,} columns "
            f"and {MAX_COORDINATES:,} coordinates in all; take a sample, or use scikit-learn"
        )


def check_work(n: int, k: int, tries: int = 1) -> None:
    """Refuse a larger distance table, or more of them, than the limits allow."""
    if n * k > MAX_DISTANCES or k > MAX_CLUSTERS:
        limits = f"{MAX_DISTANCES:,}, and k at most {MAX_CLUSTERS:,}"
        raise InputError(f"too much work: points times k must be at most {limits}")
    if n * k * tries > MAX_SEARCH:
        raise InputError(
            f"too much work: points times k, added up over all the tries, must be at most "
            f"{MAX_SEARCH:,}; lower {named('n_init')} or {named('k')}, or take a sample"
        )


def checked_column(cells: Sequence[Any]) -> Sequence[Number]:
    """The cells as numbers, if all of them are numbers within the limits."""
    with suppress(OverflowError):
        if set(map(type, cells)) <= {int, float} and math.hypot(*cells) < 1e149:  # NaN fails this.
            return cells
    numbers, denominator = list(map(checked_number, cells)), 1
    for own in {as_printed(x).denominator for x in numbers}:
        denominator = math.lcm(denominator, own)
        if denominator > MAX_DENOMINATOR:
            raise InputError(f"the common denominator is past the limit of 1e{MAX_PLACES}")
    return numbers


@dataclass(frozen=True, eq=False, repr=False)
class Points(Mapping[str, list[float]]):
    """Checked points. It reads like a dict from each name to its coordinates."""

    columns: Sequence[Sequence[Number]]  # As they were given.
    column_names: list[str]
    given_names: list[str] | None = None
    notes: Sequence[str] = ()  # What was used and what was left out, for the trace to say.
    options: Mapping[str, Any] = field(default_factory=dict)  # What they were read with.
    keys_in_source: Sequence[str] = ()  # What to write in columns, to get each one from there.
    headed: bool = False  # The columns' names were given, and not made up.
    frame_index: Sequence[str] = ()  # For a pandas frame, its index.
    doubt: str = ""  # The question to ask, if its columns could be the points.
    sources: Sequence[str | int] = ()  # The file that they were read from, by path or descriptor.

    def __len__(self) -> int:
        return len(self.columns[0])

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __getitem__(self, name: str) -> list[float]:
        return [float(column[self._positions[name]]) for column in self.columns]

    def __repr__(self) -> str:
        return f"<{counted(len(self), 'point')} with columns {some(self.column_names)}>"

    @property
    def headings(self) -> list[str]:
        """The columns' names, unless they were made up."""
        return self.column_names if self.headed else []

    @property
    def left_out(self) -> list[str]:
        """The notes that tell of anything that is in no point."""
        return [note for note in self.notes if re.search("[Ll]eft out|Not used|taken as", note)]

    @cached_property
    def rows(self) -> Sequence[Point]:
        """The points in Fractions."""
        return exact_points(self.columns)

    @cached_property
    def names(self) -> list[str]:
        return self.given_names or [f"P{i}" for i in range(1, len(self) + 1)]

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.names)}

    def index(self, name: str, where: str) -> int:
        """The position of the point with this name, which was given in where."""
        if name not in self._positions:
            way_on = self.doubt or f"choose from {some(self)}"
            raise InputError(f"{named(where)}: no point is named {quoted(name)}; {way_on}")
        return self._positions[name]

    def find(self, words: Sequence[str], where: str) -> list[int]:
        """The positions of points given by name, or else by value."""
        values: list[tuple[float, ...]] = []
        for word in words:
            cells = re.split(r"[\s,;]+", re.sub(r"^.*[(\[]|[)\]]$", "", word).strip(" ,"))
            is_value = word not in self._positions and all(map(is_number, cells))
            values.append(tuple(float(checked_number(x)) for x in cells) if is_value else ())
        found = zip(words, self.locate(values))
        return [self.index(word, where) if i is None else i for word, i in found]

    def locate(self, values: Sequence[tuple[float, ...]]) -> Iterator[int | None]:
        """The position of a point with each value, if there is one. Equal points take turns."""
        at: dict[tuple[float, ...], list[int]] = defaultdict(list)
        for i, point in enumerate(zip(*self.columns) if any(values) else ()):
            at[tuple(map(float, point))].append(i)
        turns = {value: cycle(at[value]) for value in values}
        return (next(turns[value], None) for value in values)

    def each(self, what: str, values: Any) -> list[Any]:
        """A list that should have an item for each point, in the points' order."""
        return in_order(what, values, self.frame_index, self.names)

    def centroid(self, coordinates: Sequence[Number]) -> Point:
        """A place among the points, in Fractions. A float that they have too is the same number."""
        place = list(map(exact, coordinates))
        for j, (x, column) in enumerate(zip(coordinates, self.columns)):
            if not is_short(x) and place[j] != as_printed(x) and x in column:
                place[j] = self.rows[column.index(x)][j]
        return place
