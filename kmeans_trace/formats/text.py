"""Plain text: ASCII, 80 columns."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from ..report.blocks import Beside, Block, Equation, Heading, Sentence, Table, tables
from ..report.markup import in_ascii, width, wrap

_WIDTH = 80
_WIDEST = 30  # A cell longer than this wraps, unless there is room to spare.


def render(blocks: Iterable[Block], footer: str = "") -> str:
    lines: list[str] = []
    indent = 0
    for block in blocks:
        if isinstance(block, Heading):
            indent = 0 if block.level == 1 else 2
            if lines and block.level < 3:
                lines.append("")
            lines += _heading(block)
        elif isinstance(block, Sentence):
            lines += wrap([block.text], _WIDTH, indent)
        elif isinstance(block, Equation):
            lines += wrap(block.parts, _WIDTH, 4 + 4 * block.depth, 4)
        for table in tables(block):
            if lines and (table.ruled or isinstance(block, Beside)):
                lines.append("")
            lines += ("    " + line for line in _table(table, _WIDTH - 4))
    if footer:
        lines += ["", footer]
    return "\n".join(in_ascii(line).rstrip() for line in lines)


def _heading(heading: Heading) -> list[str]:
    if heading.level == 3:
        return wrap([f"{heading.text}:"], _WIDTH, 2)
    lines = wrap([heading.text], _WIDTH)
    if heading.level == 1:
        lines.append("=" * min(width(heading.text), _WIDTH))
    return lines


def _table(table: Table, room: int) -> Iterator[str]:
    """Columns of text wrap within their cells; columns that still do not fit go on below."""
    needs = [min(size, _WIDEST) + 2 for size in table.widths()]
    for number, piece in enumerate(table.split(needs, room + 2)):
        sizes = piece.widths()
        spare = room + 2 - sum(min(size, _WIDEST) + 2 for size in sizes)
        for j, size in enumerate(sizes):
            sizes[j] = min(size, _WIDEST + max(spare, 0))
            spare -= max(sizes[j] - _WIDEST, 0)
        lines: list[tuple[str, ...]] = []
        for row in (piece.head, *piece.rows):
            cells = [wrap([cell], size) for cell, size in zip(row, sizes)]
            lines += zip_longest(*cells, fillvalue="")
        sizes = [max(map(width, column)) for column in zip(*lines)]
        if number:
            yield ""
        for line in lines:
            yield "  ".join(map(_padded, line, sizes, piece.align))


def _padded(cell: str, size: int, align: str) -> str:
    gap = " " * (size - width(cell))
    return cell + gap if align == "l" else gap + cell
