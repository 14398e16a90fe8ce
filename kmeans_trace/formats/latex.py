"""LaTeX: a fragment that needs only amsmath, array, booktabs and longtable, or a whole document."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from ..report import blocks as b
from ..report.blocks import Block, Equation, Heading, Sentence, Table

_TEXT = {
    **{c: f"\\{c}" for c in "#$%&_{}"},
    **{c: f"{{{c}}}" for c in "[]*"},  # After \\ or a rule, these would be read as arguments.
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"},
    **{'"': r"\texttt{\char34}", "'": r"\textquotesingle{}", "\u200b": r"\allowbreak{}"},
}
_MARKS = {
    **{b.ABOUT: r"\ensuremath{\approx}", b.MINUS: r"\ensuremath{-}", b.BAR: r"\ensuremath{|}"},
    **{b.SQUARED: r"\ensuremath{^2}", b.RADICAL: r"\ensuremath{\surd}", b.GLUE: "~"},
    **{b.BOLD: r"{\bfseries\boldmath ", b.END_BOLD: "}", b.SUB: r"\ensuremath{_{", b.END_SUB: "}}"},
    **{b.POWER: r"\ensuremath{{\times}10^{", b.END_POWER: "}}", b.OPEN: "", b.CLOSE: ""},
    **{b.ROOT: r"\ensuremath{\sqrt{", b.FRACTION: r"\ensuremath{\frac{", b.OVER: "}{", b.END: "}}"},
    **{b.PAD: r"\hphantom{0}", b.PAD_POINT: r"\hphantom{.}", b.ROUNDED: ""},
    b.TIMES: r"\ensuremath{\times}",
}
_TO_LATEX = str.maketrans(_TEXT | _MARKS)
_BEYOND_PDFLATEX = re.compile("[^\0-\u017e–—‘’“”…€]|[ĦħĸĿŀŉŦŧ]")
_WIDEST = 28  # Characters in a cell before it wraps.
_PREAMBLE = r"""\documentclass[a4paper,11pt]{article}
\usepackage[margin=2.2cm]{geometry}
\usepackage{amsmath,array,booktabs,longtable,iftex}
\ifPDFTeX
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
%s\else
\usepackage{fontspec}
%s\fi
\begin{document}"""


def _inline(text: str) -> str:
    text = normalize("NFC", text).replace(b.GLUE + b.OVER + b.GLUE, b.OVER)
    text = re.sub(r"[^ \ufdd0-\ufdef]{25,}", lambda word: "\u200b".join(word[0]), text)
    text = re.sub(r"([-,])(?=\1)", r"\1{}", text.translate(_TO_LATEX))  # No ligatures.
    text = re.sub(r"(?<=[a-z])\\textquotesingle\{\}(?=s\b)", "'", text)
    return text.replace("+ ... +", r"+ \ensuremath{\cdots} +")


def _table(table: Table) -> Iterator[str]:
    for piece in table.split(78, _WIDEST):
        columns = "".join(
            kind if size <= _WIDEST else rf">{{\raggedright\arraybackslash}}p{{{_WIDEST / 2}em}}"
            for kind, size in zip(piece.align, piece.widths())
        )
        widest = [max(column, key=b.width) for column in zip(*piece.rows)]
        head, model, *rows = (
            " & ".join(map(_inline, r)) for r in (piece.head, widest, *piece.rows)
        )
        rule = r" \\ \midrule[0.1pt]" if b.PAD * 8 in piece.rows[0][-1] else r" \\"  # To write on.
        body = f"{rule}\n".join(rows) + r" \\ \bottomrule"
        if len(rows) <= 16 and "p" not in columns:
            yield rf"\nopagebreak\smallskip\begin{{tabular}}{{{columns}}}"
            yield rf"\toprule {head} \\ \midrule"
            yield rf"{body}\end{{tabular}}\par\medskip"
        else:  # The unprinted model row lines the head up with the body in a single run.
            yield rf"\begin{{longtable}}[l]{{{columns}}}{model} \kill"
            yield rf"\toprule {head} \\ \midrule \endhead"
            yield rf"{body}\end{{longtable}}"


def _equation(block: Equation) -> str:
    text = _inline(" ".join(block.parts))
    if block.depth:  # A mean: large fractions in large brackets, kept with its cluster.
        text = re.sub(
            r"^\((\\ensuremath\{\\frac.*?\}\})\) ", r"$\\biggl($\1$\\biggr)$ ", text, count=1
        )
        text = text.replace(r"\frac", r"\dfrac")
    line = rf"{{\leftskip={1.5 + 1.5 * block.depth}em\hangindent=3em {text}\par}}"
    return r"\nopagebreak[3]" * block.depth + line


def render(blocks: Iterable[Block], footer: str = "") -> str:
    """The fragment or, with a footer, the document."""
    lines = [
        r"\begingroup\raggedright\setlength{\parskip}{0.5ex}\setlength{\lineskip}{0.5ex}",
        r"\setlength{\LTpre}{1ex}\setlength{\LTpost}{1ex}\setlength{\tabcolsep}{0.5em}",
        r"\renewcommand{\arraystretch}{1.15}",
    ]
    since_heading = 0
    for block in blocks:
        lines += [r"\nopagebreak"] * (since_heading == 1 and isinstance(block, Equation))
        since_heading = 0 if isinstance(block, Heading) else since_heading + 1
        if isinstance(block, Heading):
            lines.append(rf"\{'sub' * (block.level - 1)}section*{{{_inline(block.text)}}}")
        elif isinstance(block, Sentence):
            lines.append(rf"{_inline(block.text)}\par")
        elif isinstance(block, Equation):
            lines.append(_equation(block))
        elif isinstance(block, Table):
            lines += _table(block)
    ending = rf"\bigskip{{\footnotesize {_inline(footer)}\par}}" if footer else ""
    beyond = sorted(set(_BEYOND_PDFLATEX.findall("".join(lines) + ending)))
    if beyond:
        advice = "pdflatex cannot set some of these names; xelatex can, with a font that has them."
        lines.insert(0, f"% {advice}")
        lines += [rf"\ifPDFTeX\bigskip\emph{{{advice}}}\par\fi"] * bool(footer)
    if not footer:
        return "\n".join([*lines, r"\endgroup"])
    return "\n".join([_preamble(beyond), *lines, ending, r"\endgroup\end{document}"])


def _preamble(beyond: list[str]) -> str:
    """pdflatex prints the code of a character that it lacks; other engines get a wider font."""
    codes = [f"{ord(c):04X}" for c in beyond]
    fonts = ["Times New Roman", "DejaVu Serif"] if beyond else []
    if any(b.width(c) == 2 for c in beyond):
        fonts += ["SimSun", "Songti SC", "Noto Serif CJK SC"]
    return _PREAMBLE % (
        "".join(f"\\DeclareUnicodeCharacter{{{code}}}{{{{[U+{code}]}}}}\n" for code in codes),
        "".join(f"\\IfFontExistsTF{{{font}}}{{\\setmainfont{{{font}}}}}{{}}\n" for font in fonts),
    )
