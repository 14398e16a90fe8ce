"""Taking off what a paste is dressed in: CJK punctuation, subscripts, LaTeX and Markdown."""

import re
from typing import Any
from unicodedata import decomposition, normalize

_PUNCTUATION: dict[int, Any] = str.maketrans({"，": ", ", "、": ", ", "。": "."})
_PUNCTUATION |= str.maketrans("【】〔〕⟨⟩〈〉", "[][]()()")
_IS_LATEX = re.compile(r"\\[a-z;,{(\[\\]|\$[^$\n]+\$|_\{")
_VECTOR = re.compile(r"\\begin\{[pb]matrix\}([^&]*?|[^\\]*?)\\end\{[pb]matrix\}")
_MIXED = re.compile(r"(?<![\d.])(\d{1,9}) *\\[dt]?frac\{(\d{1,9})\}\{(\d{1,9})\}")
_LATEX = [
    (r"\\begin\{[pb]matrix\}", "\n"),
    (
        r"\\(?:begin\{(?:tabular|array)\}\{[^}]*\}|(?:begin|end|label|cline)\{.*?\}(?:\[\w+!?\])?)",
        "",
    ),
    (r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/\2"),
    (r"\\(?:text\w*|math\w+|bm|boldsymbol|vec|caption) *\{([^{}]*)\}", r"\1"),
    (
        r"(?<=[)\]])\^\{?(?:T|\\top)\}?|\\(?:left|right|[bB]ig+[lr]?|hline|\w+rule|centering|item)\b",
        "",
    ),
    (r"(?<=[^\W\d])(?:_\{(\w+)\}|_(\w)|\^\{\((\w+)\)\})", r"\1\2\3"),
    (r"\\[lc]?dots", "..."),
    (r"\\\\[ \t]*\n?", "\n"),
    (r"(?<!\\)&", "\t"),
    (r"\\[,;:! ]|\\q?quad|~", " "),
    (r"\$|\\[()\[\]]|\\(?=[{}&%_#])", ""),
]
_MARKDOWN = re.compile(r"(?m)\*\*|`|^ *(?:[-*+] +|[•·▪] *)")


def undressed(text: str) -> str:
    if not text.isascii():
        text = re.sub(r"(?<![0-9₀-₉])[₀-₉]+|[^\0-\x7f₀-₉]", _plain, text.translate(_PUNCTUATION))
    if _IS_LATEX.search(text):
        text = _VECTOR.sub(lambda m: "({})".format(re.sub(r"\\\\|&", ", ", m[1].strip())), text)
        text = _MIXED.sub(lambda m: f"{int(m[1]) * int(m[3]) + int(m[2])}/{m[3]}", text)
        for pattern, replacement in _LATEX:
            text = re.sub(pattern, replacement, text)
    return _MARKDOWN.sub("", text)


def _plain(match: re.Match[str]) -> str:
    """Only forms that keep their meaning: 2² is not 22, and 1½ is not 11/2."""
    is_form = decomposition(match[0][0]).startswith(("<wide>", "<small>", "<font>", "<sub>"))
    return normalize("NFKC", match[0]) if is_form else match[0]
