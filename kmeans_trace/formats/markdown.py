"""GitHub Markdown."""

import re
from collections.abc import Iterable, Sequence

from ..report import blocks as b
from ..report.blocks import Block, Equation, Heading, Sentence, Table

_MARKS = str.maketrans(
    b.UNICODE | {b.BOLD: "**", b.END_BOLD: "**", b.BAR: "\\|", b.PAD: "", b.PAD_POINT: ""}
)
# Markup anywhere; what would start a link or an emoji; what would start a list.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|$&#~@]|:(?=\S)(?![\ufdd0-\ufdef])|(?<=www)\.|^[-+=]")


def _inline(text: str) -> str:
    text = _SPECIAL.sub(r"\\\g<0>", text.strip())
    return re.sub(r"^(\d+)([.)](?: |$))", r"\1\\\2", text).translate(_MARKS)


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def render(blocks: Iterable[Block], footer: str = "") -> str:
    paragraphs = []
    for block in [*blocks, Sentence(footer)] if footer else blocks:
        if isinstance(block, Heading):
            paragraphs.append(f"{'#' * block.level} {_inline(block.text)}")
        elif isinstance(block, Sentence):
            paragraphs.append(_inline(block.text))
        elif isinstance(block, Equation):
            paragraphs.append("&emsp;" * block.depth + _inline(" ".join(block.parts)))
        elif isinstance(block, Table):
            head, *rows = (_row([*map(_inline, row)]) for row in (block.head, *block.rows))
            rule = _row([":--" if kind == "l" else "--:" for kind in block.align])
            paragraphs.append("\n".join([head, rule, *rows]))
    return "\n\n".join(paragraphs)
