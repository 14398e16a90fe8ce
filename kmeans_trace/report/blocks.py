"""The kinds of block that a report is made of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from .markup import FRACTION, PAD, PAD_POINT, POWER, ROOT, in_ascii, width
from .pictures.scene import Scene


@dataclass(frozen=True)
class Heading:
    """Level 1 is the title, 2 a part such as an iteration, and 3 a step within it."""

    text: str
    level: int = 2


@dataclass(frozen=True)
class Sentence:
    text: str


@dataclass(frozen=True)
class Equation:
    """One line of working, which breaks best between its parts."""

    parts: Sequence[str]
    depth: int = 0


@dataclass(frozen=True)
class Table:
    """align has a letter for each column: l for text, r for figures."""

    head: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str
    ruled: bool = False  # It is to be filled in by hand.
    wide: int = 0  # In so many last rows, all but the first cell are one space to write in.
    stretch: float = 1  # Its rows are so many times as high as usual.

    def widths(self) -> list[int]:
        return [max(map(width, column)) for column in zip(self.head, *self.rows)]

    def without(self, *columns: int) -> "Table":
        return self.only([j for j in range(len(self.head)) if j not in columns])

    def only(self, columns: Sequence[int]) -> "Table":
        head, *rows = ([row[j] for j in columns] for row in (self.head, *self.rows))
        return replace(self, head=head, rows=rows, align="".join(self.align[j] for j in columns))

    def split(self, sizes: Sequence[float], room: float) -> Iterator["Table"]:
        """The table in pieces whose columns' sizes fit in room, each with the first column."""
        groups = [[0]]
        for j in range(1, len(sizes)):
            if len(groups[-1]) > 1 and sum(sizes[i] for i in groups[-1]) + sizes[j] > room:
                groups.append([0])
            groups[-1].append(j)
        return map(self.only, groups)


@dataclass(frozen=True)
class Picture:
    """It is worked out only for the formats that can show it."""

    draw: Callable[[], Scene]
    on_paper: bool = True  # Otherwise it is only for stepping through on a screen.
    beside_text: bool = False  # On paper too, it stands beside the words of its section.


@dataclass(frozen=True)
class Beside:
    """Things that stand side by side, as far as there is room."""

    items: Sequence[Table | Picture]


Block = Heading | Sentence | Equation | Table | Picture | Beside


def tables(block: Block) -> list[Table]:
    """The tables in a block."""
    items = block.items if isinstance(block, Beside) else [block]
    return [item for item in items if isinstance(item, Table)]


def texts(block: Block) -> list[str]:
    """The pieces of text in a block."""
    if isinstance(block, Heading | Sentence):
        return [block.text]
    if isinstance(block, Equation):
        return list(block.parts)
    return [cell for each in tables(block) for row in each.rows for cell in row]


def sections(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """The blocks in groups, each with its headings first."""
    group: list[Block] = []
    for block in blocks:
        if isinstance(block, Heading) and group and not isinstance(group[-1], Heading):
            yield group
            group = []
        group.append(block)
    yield group


def table(head: Sequence[str], rows: Sequence[Sequence[str]], align: str) -> Table:
    """A Table whose columns of figures line up at the decimal point."""
    columns = [_lined_up(cells) if kind == "r" else cells for cells, kind in zip(zip(*rows), align)]
    return Table(head, list(zip(*columns)), align)


def _lined_up(cells: Sequence[str]) -> Sequence[str]:
    if any(sign in "".join(cells) for sign in (FRACTION, ROOT, POWER)):
        return cells
    places = [len(in_ascii(cell).partition(".")[2]) for cell in cells]
    most = max(places)
    point = PAD_POINT if most else ""
    return [cell + ("" if own else point) + PAD * (most - own) for cell, own in zip(cells, places)]
