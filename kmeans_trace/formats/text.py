"""Plain text: ASCII, 80 columns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from ..report.blocks import Block, Equation, Heading, Sentence, Table, unmarked, width

_WIDTH = 80


def render(blocks: Iterable[Block], footer: str = "") -> str:
    lines: list[str] = []
    indent = 0
    for block in blocks:
        if isinstance(block, Heading):
            indent = 0 if block.level == 1 else 2
            lines += [""] * (block.level == 2 and bool(lines))
            lines += wrap([block.text + ":" * (block.level == 3)], 2 * (block.level == 3))
            lines += ["=" * min(width(block.text), _WIDTH)] * (block.level == 1)
        elif isinstance(block, Sentence):
            lines += wrap([block.text], indent)
        elif isinstance(block, Equation):
            lines += wrap(block.parts, 4 + 4 * block.depth, 4)
        elif isinstance(block, Table):
            lines += ("    " + line for line in _table(block, _WIDTH - 4))
    lines += ["", footer] * bool(footer)
    return "\n".join(unmarked(line).rstrip() for line in lines)


def wrap(parts: Sequence[str], indent: int, hang: int = 0, room: int = _WIDTH) -> list[str]:
    """The parts on as few lines as fit, broken between words only where a part is too long."""
    lines: list[str] = []
    used = room
    for part in parts:
        fits = width(part) <= room - indent - (hang if lines else 0)
        for piece in [part] if fits else part.split(" "):
            size = width(piece)
            if used + 1 + size <= room:
                lines[-1] += " " + piece
                used += 1 + size
            else:
                margin = indent + (hang if lines else 0)
                lines.append(" " * margin + piece)
                used = margin + size
    return lines


def _table(table: Table, room: int) -> Iterator[str]:
    """Columns of text wrap within their cells; columns that still do not fit go on below."""
    for number, piece in enumerate(table.split(room, 30)):
        sizes = piece.widths()
        spare = room + 2 - sum(min(size, 30) + 2 for size in sizes)
        for j, size in enumerate(sizes):
            sizes[j] = min(size, 30 + max(spare, 0))
            spare -= max(sizes[j] - 30, 0)
        rows = [
            [wrap([cell], 0, 0, size) for cell, size in zip(row, sizes)]
            for row in (piece.head, *piece.rows)
        ]
        lines = [line for row in rows for line in zip_longest(*row, fillvalue="")]
        sizes = [max(map(width, column)) for column in zip(*lines)]
        yield from [""] * (number > 0)
        for line in lines:
            gaps = [" " * (size - width(cell)) for cell, size in zip(line, sizes)]
            yield "  ".join(
                c + g if kind == "l" else g + c for c, g, kind in zip(line, gaps, piece.align)
            )
