"""HTML that needs no style sheet and no script, as notebooks require.

Text keeps the theme's colour, tints are translucent, and pictures go in <img>, since an untrusted
notebook strips inline SVG.
"""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from ..report import markup
from ..report.blocks import Beside, Block, Equation, Heading, Picture, Sentence, Table, sections
from . import svg

_SIGNS = markup.UNICODE | {markup.GLUE: "\xa0", markup.PAD: "\u2007", markup.PAD_POINT: "\u2008"}
_SIGNS |= {
    markup.BOLD: "<b>",
    markup.END_BOLD: "</b>",
    markup.SUB: "<sub>",
    markup.END_SUB: "</sub>",
}
_SIGNS |= {markup.POWER: "×10<sup>", markup.END_POWER: "</sup>", markup.MINUS: "\u2212"}
_SIGNS |= {markup.CODE: "<code>", markup.END_CODE: "</code>"}
_TO_HTML = str.maketrans(
    {sign: html.encode("ascii", "xmlcharrefreplace").decode() for sign, html in _SIGNS.items()}
    # MathJax would typeset whatever stands between two of these, but it skips <code>.
    | {c: f'<code style="font:inherit;padding:0;background:none">{c}</code>' for c in "$\\"}
)
_PAPER = 92  # Characters across a printed page, which has no scroll bar.
_WRAPPING = '<div style="display:flex;flex-wrap:wrap;align-items:flex-start">'


def render(blocks: Sequence[Block], footer: str = "") -> str:
    body = "\n".join(section(group, 2) for group in sections(blocks))
    return f'<div class="kmeans-trace">\n{body}\n</div>'


def inline(text: str) -> str:
    return escape(text, quote=False).translate(_TO_HTML)


def section(blocks: Sequence[Block], top: int) -> str:
    """One group, with its picture beside it if its tables leave room. top is the title's level."""
    headings = "".join(
        f"<h{top + each.level - 1}>{inline(each.text)}</h{top + each.level - 1}>"
        for each in blocks
        if isinstance(each, Heading)
    )
    body = "\n".join(_block(each) for each in blocks if not isinstance(each, Heading | Picture))
    sizes = [sum(each.widths()) + 2 * len(each.head) for each in blocks if isinstance(each, Table)]
    room = max(22, round(0.6 * min(max(sizes, default=0), _PAPER)))
    for picture in (each for each in blocks if isinstance(each, Picture)):
        style = f"flex:1 1 {room}em;min-width:0;max-width:{max(room + 4, 40)}em;margin-right:1em"
        body = f'{_WRAPPING}\n<div style="{style}">{body}</div>\n{_picture(picture)}</div>'
    return f"{headings}\n{body}"


def _block(block: Block) -> str:
    if isinstance(block, Equation):
        first, *rest = block.parts
        unbroken = '<span style="display:inline-block">{}</span>'
        parts = [inline(first), *(unbroken.format(inline(part)) for part in rest)]
        return f'<p style="margin:0.3em 0 0.3em {1 + 1.5 * block.depth}em">{" ".join(parts)}</p>'
    if isinstance(block, Sentence):
        return f'<p style="margin:0.5em 0">{inline(block.text)}</p>'
    if isinstance(block, Beside):
        return "\n".join([_WRAPPING, *map(_block, block.items), "</div>"])
    if isinstance(block, Table):
        needs = [min(size, 30) + 2 for size in block.widths()]
        return "\n".join(map(_table, block.split(needs, _PAPER)))
    return _picture(block) if isinstance(block, Picture) else ""


def _picture(picture: Picture) -> str:
    scene, kind = picture.draw(), "" if picture.on_paper else ' class="screen"'
    source = f"data:image/svg+xml;base64,{b64encode(svg.render(scene).encode()).decode()}"
    size = f"width:{scene.width / 14:.1f}em;max-width:100%"
    return f'<img{kind} alt="{escape(scene.description)}" style="{size}" src="{source}">'


def _table(table: Table) -> str:
    rows = [_row(table, table.head, "th", wide=False)]
    for number, cells in enumerate(table.rows):
        rows.append(_row(table, cells, "td", wide=number >= len(table.rows) - table.wide))
    kind = ' class="coordinates"' if table.head[1:2] == ["Coordinates"] else ""
    style = "border-collapse:collapse;table-layout:auto;margin:0.4em 0;font-size:inherit"
    box = "overflow-x:auto;max-width:100%;margin-right:0.8em;break-inside:avoid"
    if table.ruled:  # Tables to fill in share the whole width.
        style += ";width:100%"
        box += f";flex:1 1 {3.3 * len(table.head) + 3.3:.1f}em"
    body = "\n".join(rows[1:])
    return (
        f'<div style="{box}">'
        f'<table{kind} style="{style}">\n<thead>{rows[0]}</thead>\n<tbody>\n{body}\n</tbody>'
        "</table></div>"
    )


def _row(table: Table, cells: Sequence[str], tag: str, *, wide: bool) -> str:
    html = []
    for j, (cell, kind) in enumerate(zip(cells[:2] if wide else cells, table.align)):
        style = f"padding:0.15em 0.5em;text-align:{'left' if kind == 'l' else 'right'}"
        is_short_heading = tag == "th" and markup.width(cell) <= 12
        if is_short_heading or (tag, kind) == ("td", "r"):
            style += ";white-space:nowrap"
        if table.ruled:
            style += f";border:1px solid #888;height:{1.7 * table.stretch:.2f}em"
        if table.ruled and j == 0:
            style += ";width:5.5em;white-space:nowrap"
        elif table.ruled and markup.PAD in cell:
            style, cell = f"{style};width:{0.6 * len(cell):.1f}em", ""
        if kind == "r" and markup.BOLD in cell:
            style += ";background-color:rgba(86,180,233,0.25)"
        span = f' colspan="{len(cells) - 1}"' if wide and j else ""
        text = inline(cell).replace("_", "_<wbr>") if tag == "th" else inline(cell)
        html.append(f'<{tag}{span} style="{style}">{text}</{tag}>')
    return f"<tr>{''.join(html)}</tr>"
