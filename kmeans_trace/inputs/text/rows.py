"""One line of a table, in cells."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

from ..spelling import has_unit, is_amount

SAMPLE = 60  # Rows enough to tell a file's layout from.


@dataclass
class Row:
    line: int
    cells: list[str]
    plain: Container[int] = ()  # The columns whose numbers have no unit.

    def width(self) -> int:
        """The number of cells, up to the last one that is not empty."""
        return max(j for j, cell in enumerate(self.cells, 1) if cell)

    def is_prose(self) -> bool:
        """Whether this is words, as a title or a footnote is, and not just a point's name."""
        return not self.numbers and " " in " ".join(self.cells).strip()

    @cached_property
    def numbers(self) -> set[int]:
        """The positions of its numbers."""
        amounts = {j for j, cell in enumerate(self.cells) if is_amount(cell)}
        return {j for j in amounts if j not in self.plain or not has_unit(self.cells[j])}


def commonest(sizes: list[int]) -> int:
    return Counter(sizes).most_common(1)[0][0]
