"""HTML that needs no style sheet and no script, as notebooks require.

Text keeps the theme's colour, tints are translucent, and pictures go in <img>, since an untrusted
notebook strips inline SVG.
"""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape

from ..report import blocks as b
from ..report.blocks import Block, Equation, Heading, Picture, Sentence, Table
from . import svg

_SPACES = {b.GLUE: "\xa0", b.PAD: "\u2007", b.PAD_POINT: "\u2008"}
_SIGNS = b.UNICODE | _SPACES | {b.BOLD: "<b>", b.END_BOLD: "</b>", b.MINUS: "\u2212"}
_MARKS = str.maketrans(
    {mark: sign.encode("ascii", "xmlcharrefreplace").decode() for mark, sign in _SIGNS.items()}
    # MathJax would typeset whatever stands between two of these, but it skips <code>.
    | {c: f'<code style="font:inherit;padding:0;background:none">{c}</code>' for c in "$\\"}
)
_LEFT = ' style="text-align:left"'
_TINT = ' style="background-color:rgba(86,180,233,0.25)"'


def inline(text: str) -> str:
    return escape(text, quote=False).translate(_MARKS)


def _table(table: Table) -> str:
    def row(cells: Iterable[str], tag: str) -> str:
        styles = [
            _LEFT if kind == "l" else _TINT * (b.BOLD in c) for c, kind in zip(cells, table.align)
        ]
        return (
            f"<tr>{''.join(f'<{tag}{s}>{inline(c)}</{tag}>' for c, s in zip(cells, styles))}</tr>"
        )

    body = "\n".join(row(cells, "td") for cells in table.rows)
    style = "border-collapse:collapse;text-align:right;margin:0.6em 0;font-size:inherit"
    return (
        f'<div style="overflow-x:auto"><table style="{style}">\n'
        f"<thead>{row(table.head, 'th')}</thead>\n<tbody>\n{body}\n</tbody></table></div>"
    )


def _block(block: Block, top: int) -> str:
    if isinstance(block, Heading):
        level = top + block.level - 1
        return f"<h{level}>{inline(block.text)}</h{level}>"
    if isinstance(block, Equation):
        parts = " ".join(
            f'<span style="display:inline-block">{inline(p)}</span>'
            if len(p) < 70 and n
            else inline(p)
            for n, p in enumerate(block.parts)
        )
        return f'<p style="margin:0.3em 0 0.3em {1 + 1.5 * block.depth}em">{parts}</p>'
    if isinstance(block, Sentence):
        return f'<p style="margin:0.5em 0">{inline(block.text)}</p>'
    return _table(block) if isinstance(block, Table) else ""


def sections(blocks: Iterable[Block]) -> Iterator[list[Block]]:
    """The blocks in groups, each with its headings first."""
    group: list[Block] = []
    for block in blocks:
        if isinstance(block, Heading) and group and not isinstance(group[-1], Heading):
            yield group
            group = []
        group.append(block)
    yield group


def section(blocks: list[Block], top: int) -> str:
    """One group, with its picture beside it where there is room. top is the title's level."""
    headings = "".join(_block(block, top) for block in blocks if isinstance(block, Heading))
    body = "\n".join(_block(block, top) for block in blocks if not isinstance(block, Heading))
    for scene in (block.draw() for block in blocks if isinstance(block, Picture)):
        source = f"data:image/svg+xml;base64,{b64encode(svg.render(scene).encode()).decode()}"
        body = (
            '<div style="display:flex;flex-wrap:wrap;align-items:flex-start">\n'
            f'<div style="flex:1 1 24em;min-width:0;max-width:40em;margin-right:1em">{body}</div>\n'
            f'<img alt="{escape(scene.description)}" style="max-width:100%" src="{source}"></div>'
        )
    return f"{headings}\n{body}"


def render(blocks: Iterable[Block], footer: str = "") -> str:
    body = "\n".join(section(group, 2) for group in sections(blocks))
    return f'<div class="kmeans-trace">\n{body}\n</div>'
