"""GitHub Markdown. No figure depends on a tag, since pandoc drops those on the way to Word."""

import re
from collections.abc import Sequence

from ..report.blocks import Block, Equation, Heading, Sentence, Table, tables
from ..report.markup import BAR, BOLD, CODE, END_BOLD, END_CODE, LINE, PAD, PAD_POINT, UNICODE

_MARKUP = {BOLD: "**", END_BOLD: "**", BAR: "\\|", PAD: "", PAD_POINT: "", LINE: "\\_" * 24}
_TO_MARKDOWN = str.maketrans(UNICODE | _MARKUP)
# Markup anywhere; what would start a link or an emoji, or make a dash; what would start a list.
_SPECIAL = re.compile(r"[\\`*_\[\]<>|$&#~@^]|:(?=[^\s\ufdd0-\ufdef])|(?<=www)\.|(?<=-)-|^[-+=]")


def render(blocks: Sequence[Block], footer: str = "") -> str:
    paragraphs = []
    for block in [*blocks, Sentence(footer)] if footer else blocks:
        if isinstance(block, Heading):
            paragraphs.append(f"{'#' * block.level} {_inline(block.text)}")
        elif isinstance(block, Sentence):
            paragraphs.append(_inline(block.text))
        elif isinstance(block, Equation):
            paragraphs.append("&emsp;" * block.depth + _inline(" ".join(block.parts)))
        paragraphs += map(_table, tables(block))
    return "\n\n".join(paragraphs)


def for_quarto(markdown: str, latex: str) -> str:
    """Quarto takes a notebook's Markdown even for a PDF, whose fonts would drop signs like ≈."""
    elsewhere = f'::: {{.content-hidden when-format="latex"}}\n{markdown}\n\n:::'
    return f"```{{=latex}}\n{latex}\n```\n\n{elsewhere}"


def _inline(text: str) -> str:
    pieces = re.split(f"[{CODE}{END_CODE}]", text.strip())
    pieces[::2] = [_SPECIAL.sub(r"\\\g<0>", piece).translate(_TO_MARKDOWN) for piece in pieces[::2]]
    pieces[1::2] = map(_code, pieces[1::2])
    return re.sub(r"^(\d+)([.)](?: |$))", r"\1\\\2", "".join(pieces))


def _code(text: str) -> str:
    ticks = "`" * (text.count("`") + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def _table(table: Table) -> str:
    head, *rows = ([*map(_inline, row)] for row in (table.head, *table.rows))
    rule = [":--" if kind == "l" else "--:" for kind in table.align]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *rows))
