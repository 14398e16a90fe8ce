"""LaTeX: a fragment for other people's documents, or a whole document.

The fragment may land in two columns, a list or a beamer frame. So it uses no sectioning command,
no longtable and no macro with a #, and each table chooses a size at which it fits the line.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..report.blocks import (
    Beside,
    Block,
    Equation,
    Heading,
    Picture,
    Sentence,
    Table,
    sections,
    tables,
)
from ..report.markup import FRACTION, width
from . import latex_picture
from .latex_text import ems, inline

# Lines are not kept together in beamer: at a block that no slide holds, it drops all the rest.
_OPENING = r"""\begingroup\raggedright\setlength{\parskip}{0.5ex}\setlength{\lineskip}{0.8ex}
\def\fit{\ifdim\linewidth<\needed\footnotesize\fi\ifdim\linewidth<\needed\scriptsize\fi
  \ifdim\linewidth<\needed\tiny\fi\ifdim\textheight<\tall\scriptsize\fi
  \ifdim\textheight<\tall\tiny\fi\setlength{\tabcolsep}{0.4em}}
\ifdefined\usebeamerfont\def\nopagebreak{}\fi"""
# beamer breaks a frame without counting what hangs below the last line, as half a table does.
_FOOT = r"\vadjust{\hrule height0pt}"
_PREAMBLE = r"""\documentclass[a4paper%s]{article}
\usepackage[margin=1.6cm,footskip=0.8cm,headsep=0.3cm]{geometry}
\usepackage{amsmath,array,booktabs,xcolor,iftex}
\ifPDFTeX
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\else
\usepackage{fontspec}
%s\fi
\raggedbottom
\begin{document}"""
_HEADINGS = {
    1: r"\bigskip\textbf{\Large %s}\nopagebreak",
    2: r"\medskip\textbf{\large %s}\nopagebreak",
    3: r"\textbf{%s}\nopagebreak",
}

_ASIDE = r"""\def\rest{\linewidth}\ifdim\linewidth>290pt\def\rest{\dimexpr\linewidth-195pt\relax}\fi
\begin{minipage}{\rest}\raggedright\footnotesize\setlength{\parskip}{0.4ex}
%s
\end{minipage}
%s"""
_BEYOND_PDFLATEX = re.compile("[^\0-\u017e–—‘’“”…€]|[ĦħĸĿŀŉŦŧ]")
_ROOM, _WIDEST = 34, 15  # In ems: a table at its smallest in two columns, and a cell that wraps.
# A table cannot break over pages, so a longer one is set in parts. One of figures must fit a slide.
_ROWS, _RULED_ROWS = 16, 34


def render(blocks: Sequence[Block], footer: str = "") -> str:
    """The fragment."""
    paragraphs = [paragraph for group in sections(blocks) for paragraph in _section(group)]
    if footer:
        paragraphs.append(rf"\bigskip\footnotesize {inline(footer)}")
    body, lines = "\n\n".join(paragraphs), [_OPENING]
    if re.search("[ąĄęĘįĮųŲþÞðÐđĐŋŊ«»]", body):  # LaTeX's oldest encoding lacks these.
        lines.append(r"\ifdefined\Umathchar\else\fontencoding{T1}\selectfont\fi")
    for letter in sorted(set(_BEYOND_PDFLATEX.findall(body))):  # Its code, if it cannot be set.
        slot = rf"u8:\detokenize{{{letter}}}\endcsname"
        lines.append(
            rf"\ifcsname {slot}\else\expandafter\def\csname {slot}{{[U+{ord(letter):04X}]}}\fi"
        )
    return "\n".join([*lines, "", body, "", r"\endgroup"])


def document(blocks: Sequence[Block], footer: str, *, is_key: bool, is_sheet: bool) -> str:
    """A key goes in two columns to save paper, if its tables are narrow enough."""
    body, fonts = render(blocks, footer), []
    if beyond := _BEYOND_PDFLATEX.findall(body):
        advice = "pdflatex cannot set some of these names; xelatex can, with a font that has them."
        body += f"\n\\ifPDFTeX\\bigskip\\emph{{{advice}}}\\fi"
        fonts = ["Times New Roman", "DejaVu Serif"]
        if any(width(letter) == 2 for letter in beyond):
            fonts += ["SimSun", "Songti SC", "Noto Serif CJK SC"]
    narrow = all(sum(_sizes(table)) <= _ROOM for block in blocks for table in tables(block))
    choices = "".join(
        f"\\IfFontExistsTF{{{font}}}{{\\setmainfont{{{font}}}}}{{}}\n" for font in fonts
    )
    preamble = _PREAMBLE % (",twocolumn" if is_key and narrow else "", choices)
    if is_sheet:  # Each later page gets a line for the name.
        preamble += r"\pagestyle{myheadings}\markright{\upshape Name: \rule{6cm}{0.4pt}}"
        preamble += r"\thispagestyle{empty}"
    return "\n".join([preamble, body, r"\end{document}"])


def _section(group: Sequence[Block]) -> Iterator[str]:
    """Its paragraphs. Its picture stands beside its last table, and its start is kept together."""
    pictures = [block for block in group if isinstance(block, Picture) and block.on_paper]
    blocks = [block for block in group if not isinstance(block, Picture)]
    if pictures and pictures[0].beside_text:
        heading, *lines = _section(blocks)
        yield heading
        yield _ASIDE % ("\n\n".join(x.removeprefix(r"\quad ") for x in lines), _beside(pictures))
        return
    last = max((n for n, block in enumerate(blocks) if isinstance(block, Table)), default=None)
    for n, (block, following) in enumerate(zip(blocks, [*blocks[1:], None])):
        if isinstance(block, Heading):
            yield _HEADINGS[block.level] % inline(block.text)
        elif isinstance(block, Table):
            yield _beside([block, *pictures] if n == last else [block])
        elif isinstance(block, Beside):
            yield _beside(block.items)
        else:
            opens = n < 4 or isinstance(following, Table)
            belongs = isinstance(following, Equation) and following.depth > 0
            yield _line(block) + (r"\nopagebreak" if following and (opens or belongs) else "")
    if pictures and last is None:
        yield _beside(pictures)


def _line(block: Sentence | Equation) -> str:
    if isinstance(block, Sentence):
        return inline(block.text)
    text = inline(" ".join(block.parts))
    if block.depth:  # A mean: large fractions in large brackets.
        brackets = r"^\$\((\\frac.*?\})\)(?= =| \\approx)"
        text = re.sub(brackets, r"$\\biggl(\1\\biggr)", text, count=1)
        text = text.replace(r"\frac", r"\dfrac")
    return rf"\{'qquad' if block.depth else 'quad'} {text}"


def _beside(items: Sequence[Table | Picture]) -> str:
    boxes = []
    for item in items:
        if isinstance(item, Picture):
            boxes.append(latex_picture.render(item.draw()))
        else:
            boxes += map(_table, _pieces(item))
    return "\\ \n".join(box + _FOOT for box in boxes)


def _sizes(table: Table) -> list[float]:
    return [min(max(map(ems, column)), _WIDEST) + 0.8 for column in zip(table.head, *table.rows)]


def _spacing(table: Table) -> float:
    """Rows with fractions stand apart, or each denominator would touch the numerator below it."""
    return 1.6 if any(FRACTION in cell for row in table.rows for cell in row) else 1


def _height(table: Table, sizes: Sequence[float]) -> float:
    """How many plain lines its rows take, with the cells that wrap."""
    wrapped = [j for j, size in enumerate(sizes) if size >= _WIDEST + 0.8]
    widths = (max((ems(row[j]) for j in wrapped), default=0) for row in table.rows)
    return _spacing(table) * sum(each // _WIDEST + 1 for each in widths)


def _pieces(table: Table) -> Iterator[Table]:
    sizes = _sizes(table)
    parts = math.ceil(_height(table, sizes) / (_RULED_ROWS if table.ruled else _ROWS))
    size = math.ceil(len(table.rows) / parts)
    for piece in table.split(sizes, _ROOM + 6 if table.ruled else _ROOM):
        for at in range(0, len(piece.rows), size):
            below = len(piece.rows[at + size :])
            yield replace(piece, rows=piece.rows[at : at + size], wide=max(piece.wide - below, 0))


def _table(table: Table) -> str:
    sizes, wrapped = _sizes(table), rf">{{\raggedright\arraybackslash}}p{{{_WIDEST}em}}"
    kinds = [kind if size < _WIDEST + 0.8 else wrapped for kind, size in zip(table.align, sizes)]
    head, *rows = ([*map(inline, row)] for row in (table.head, *table.rows))
    # Tables to fill in stand side by side, so wider ones are set smaller, with rows as high.
    size, stretch = (r"\small", 1.3) if len(head) <= 4 else (r"\footnotesize", 1.45)
    start = f"{{{size}" if table.ruled else "{"
    tall = rf"\dimexpr{1.25 * (_height(table, sizes) + 1):.0f}em+140pt\relax"  # With lines above.
    start += rf"\def\needed{{{sum(sizes):.0f}em}}\def\tall{{{tall}}}\fit"
    if not table.ruled:
        if (spacing := _spacing(table)) > 1:
            start += rf"\renewcommand{{\arraystretch}}{{{spacing}}}"
        start += rf"\begin{{tabular}}{{{''.join(kinds)}}}"
        lines = [r"\toprule", rf"{' & '.join(head)} \\ \midrule"]
        lines += (rf"{' & '.join(row)} \\" for row in rows)
        return "\n".join([start, *lines, r"\bottomrule\end{tabular}}"])
    for row in rows[max(len(rows) - table.wide, 0) :]:
        row[1:] = [rf"\multicolumn{{{len(head) - 1}}}{{l|}}{{}}"]
    start += rf"\renewcommand{{\arraystretch}}{{{stretch * table.stretch:.2f}}}"
    start += rf"\begin{{tabular}}{{|{'|'.join(kinds)}|}}\hline"
    lines = [rf"{' & '.join(row)} \\ \hline" for row in (head, *rows)]
    return "\n".join([start, *lines, r"\end{tabular}}"])
