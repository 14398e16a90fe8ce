"""Taking off what a paste is dressed in. Whatever is not on these lists stays in the text."""

import re
from collections.abc import Callable
from unicodedata import lookup, normalize

Rule = tuple[str, str | Callable[[re.Match[str]], str]]  # A pattern, and what takes its place.

_IS_LATEX = re.compile(r"\\[a-z;,{(\[\\]|\$[^$\n]+\$|_\{")
_IS_LATEX_TABLE = re.compile(r"\\begin\{|&[^&\n]*(?:\\\\|\\cr\b)")
UNDER_SERIES = r"\n(?:Name: .*, )?dtype: \w+\s*\Z"  # As pandas ends one.
_THOUSANDS = r"\d{3}(?!\d)"


def undressed(text: str) -> str:
    r"""The text in plain characters, with a tab between the cells of a LaTeX table.

    >>> undressed(r"$\mu_1 = \left(\frac{1}{2},\; 3\right)$")
    'μ1 = (1/2,  3)'
    """
    if not text.isascii():
        text = _applied(_CHARACTERS, text)
    if _IS_LATEX.search(text):
        text = _applied(_LATEX, text)
    return _applied(_MARKDOWN + _PROGRAMS, text)


def is_latex_table(text: str) -> bool:
    return "\\" in text and bool(_IS_LATEX_TABLE.search(text))


def _applied(rules: list[Rule], text: str) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def _plain(match: re.Match[str]) -> str:
    return normalize("NFKC", match[0])


def _vector(match: re.Match[str]) -> str:
    return "({})".format(re.sub(r"\\\\|&", ", ", match[1].strip()))


def _fraction(match: re.Match[str]) -> str:
    whole, top, bottom = map(int, match.groups())
    return f"{whole * bottom + top}/{bottom}"


def _greek(match: re.Match[str]) -> str:
    return lookup(f"GREEK SMALL LETTER {match[1].replace('mbd', 'md')}")


def _scaled(match: re.Match[str]) -> str:
    return re.sub(r"\d\.\d+", rf"\g<0>{match[1]}", match[2])


_CHARACTERS: list[Rule] = [
    (r"[，、،]", ", "),
    (r"。", "."),
    (r"[【〔]", "["),
    (r"[】〕]", "]"),
    (r"[⟨〈]", "("),
    (r"[⟩〉]", ")"),
    # Only forms that keep their meaning: 2² is not 22, and 1½ is not 11/2.
    (r"[₀-ₜᵢ-ᵪ](?<!\d.)[₀-₉]*", _plain),  # Subscripts.
    (r"[\ufe50-\ufe6b\uff01-\uff5e\uffe0-\uffe6\U0001d400-\U0001d7ff]", _plain),  # Wide and italic.
    (r"(?<=[)\]])ᵀ", ""),
    (r"[\u200b\u200e\u200f\u2060\ufeff]", ""),  # Marks that have no width.
    (rf"[\xa0\u2007\u2009\u202f](?!(?<=\d.){_THOUSANDS})", " "),  # Spaces, unless in a number.
    (r"[\u2000-\u2006\u2008\u200a\u205f\u3000]", " "),
    (r"[−‐‑‒–—](?<!\w.)(?:(?<=−) +)?(?=\.?\d)", "-"),  # Each kind of minus.
]
_LATEX: list[Rule] = [
    # Frames and rules.
    (r"\\begin\{[pb]matrix\}((?:(?!\\begin)[^&])*?|[^\\]*?)\\end\{[pb]matrix\}", _vector),
    (r"\\begin\{[pb]matrix\}", "\n"),
    (r"\\begin\{(?:tabular|array|longtable)\}(?:\[\w\])?\{(?:[^{}]|\{[^{}]*\})*\}", ""),
    (r"\\(?:begin|end|label|cline)\{[^{}]*\}(?:\[[!htbpH]+\])?", ""),
    (r"\\(?:hline|toprule|midrule|bottomrule|centering|item|displaystyle)\b", ""),
    # Numbers.
    (r"(?<![\d.])(\d{1,9}) *\\[dt]?frac\{(\d{1,9})\}\{(\d{1,9})\}", _fraction),
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2"),
    (r"\\textminus\b(?:\{\}| *)|\{-\}|(?<![\w-])--(?=\d)", "-"),
    (r"(?<=\d)\{([,.])\}", r"\1"),
    (rf"(?<=\d)\\,(?={_THOUSANDS})", "\u202f"),
    # Letters and fonts.
    (r"\\(alpha|beta|gamma|delta|theta|lambda|mu|sigma|omega)(?![a-z])", _greek),
    (r"\\(?:text(?:bf|it|rm|sf|tt|sc)?|emph|mbox|caption) *\{([^{}]*)\}", r"\1"),
    (r"\\(?:math(?:bf|it|rm|sf|tt|cal)|bm|boldsymbol|vec) *\{([^{}]*)\}", r"\1"),
    (r"(_\{?[^\W_]+\}?)\^\{\(\d+\)\}", r"\1"),  # The iteration in m_1^{(0)}
    (r"(?<=[^\W\d])(?:_\{(\w+)\}|_(\w)|\^\{\((\w+)\)\})", r"\1\2\3"),  # x_{1}, x_1, x^{(1)}
    (r"\\[lc]?dots", "..."),
    # Brackets.
    (r"(?<=[)\]])\^\{?(?:T|\\top)\}?", ""),
    (r"\\(?:left|right|[bB]igg?[lr]?)\b", ""),
    (r"\\mid\b", "|"),
    # Rows, cells and spaces.
    (r"(?:\\\\(?:\[[\d.]+[a-z]{2}\])?|\\cr\b|\\tabularnewline\b)[ \t]*\n?", "\n"),
    (r"(?:(?<![ \t])[ \t]+)?(?<!\\)&[ \t]*", "\t"),
    (r"\\[,;:! ]|\\q?quad|~", " "),
    (r"\\?\$|\\[()\[\]]|\\(?=[{}&%_#])", ""),
]
_MARKDOWN: list[Rule] = [
    (r"\*\*(?!(?<=\d\*\*)-?\d)", ""),  # Bold, but not the power in 2**3.
    (r"`", ""),
]
_PROGRAMS: list[Rule] = [
    (r"np\.(?:u?int|float)\d+\(([^()]*)\)", r"\1"),  # np.int64(1)
    (r"np\.array\((?=\[)", "("),
    (r"array\((?=\[)", "("),
    (r"dtype=\w+(?=\))", ""),
    (UNDER_SERIES, ""),
    # NumPy breaks a list at 75 columns, and such a break does not end a row.
    (r"\A\s*\[(?:[^\[\],;\n]{55,74}\n )+[^\[\],;\n]*\]", lambda match: match[0].replace("\n", " ")),
    (r"(=|<-) *c\(([^()]*)\)", r"\1 [\2]"),  # R's x <- c(1, 2)
    (r"\A\s*\[1\] (?=.*\s*\Z)", ""),  # R's mark on a short vector.
    (r"(?s)1\.0(e[-+]\d+) \*(.*)", _scaled),  # MATLAB's factor above a table.
]
