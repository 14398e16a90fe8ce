"""One line of a report in LaTeX, as a person would type it."""

import re
from unicodedata import name, normalize

from ..report import markup as m

_MATH = {m.EQUALS: "=", m.ABOUT: r"\approx ", m.MINUS: "-", m.TIMES: r"\times ", m.POWER_2: "^2"}
_MATH |= {m.BAR: "|", m.RADICAL: r"\surd", m.MAX: r"\max", m.VARIABLE: "", m.OPEN: "", m.CLOSE: ""}
_MATH |= {m.SUB: "_{", m.END_SUB: "}", m.POWER: r" \times 10^{", m.END_POWER: "}"}
_MATH |= {m.ROOT: r"\sqrt{", m.FRACTION: r"\frac{", m.OVER: "}{", m.END: "}"}
_TEXT = {c: f"\\{c}" for c in "#$%&_{}"}
_TEXT |= {c: f"{{{c}}}" for c in "[]*"}  # After \\ or a rule, these would be read as arguments.
_TEXT |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_TEXT |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}"}
_TEXT |= {"`": r"\textasciigrave{}", "'": r"\textquotesingle{}", "\u200b": r"\allowbreak{}"}
_TEXT |= {m.BOLD: r"\textbf{", m.END_BOLD: "}", m.CODE: r"\texttt{", m.END_CODE: "}", m.GLUE: "~"}
_TEXT |= {m.LINE: r"\rule{0.3\linewidth}{0.4pt}"}
# Text fonts have no Greek, but mathematics has these letters everywhere.
for _letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ":
    _word = name(_letter).split()[-1].replace("LAMDA", "LAMBDA")
    _TEXT[_letter] = f"$\\{_word.lower() if _letter.islower() else _word.title()}$"
_TO_MATH, _TO_TEXT = str.maketrans(_MATH | {m.GLUE: " "}), str.maketrans(_TEXT)

_SIGNS = "".join(_MATH)
_SYMBOL = rf"{m.VARIABLE}.|{m.SUB}\w+|[{_SIGNS}]"
# Numbers, signs and variables that stand together. It is mathematics if it has one of our signs.
_RUN = re.compile(rf"(?:(?<![\w.])\d[\d.]*(?!\w)|{_SYMBOL}|\.\.\.|[+(),/ {m.GLUE}])+")


def inline(text: str) -> str:
    text = _breakable(normalize("NFC", text).replace(m.ROUNDED, "").replace(m.GAP, ""))
    pieces, at = [], 0
    for run in _RUN.finditer(text):
        if re.search(f"[{_SIGNS}]", run[0]):
            start, end = _trimmed(text, *run.span())
            pieces += [_text(text[at:start]), _math(text[start:end])]
            at = end
    line = "".join([*pieces, _text(text[at:])])
    return re.sub(r"\\textbf\{\$([^$]*)\$\}", r"$\\boldsymbol{\1}$", line)


def _breakable(text: str) -> str:
    """A bar cannot break over two lines, so a long fraction or root gets brackets instead."""
    inside = f"{m.OPEN}([^{m.OPEN}{m.CLOSE}]{{%d,}}){m.CLOSE}"
    fraction = f"{m.FRACTION}{inside % 40}{m.GLUE}{m.OVER}{m.GLUE}([^{m.END}]*){m.END}"
    text = re.sub(fraction, rf"(\1){m.VARIABLE}/\2", text)
    return re.sub(f"{m.ROOT}{inside % 42}{m.END}", rf"{m.RADICAL}(\1)", text)


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Without the spaces, stops and brackets that belong to the sentence around it."""
    while text[start] in f" ,.)/+{m.GLUE}":
        start += 1
    while text[end - 1] in f" ,.(/+{m.GLUE}":
        end -= 1
    return start, end


def _math(text: str) -> str:
    text = text.replace(m.GLUE + m.OVER + m.GLUE, m.OVER).replace("+ ... +", r"+ \cdots +")
    text = text.replace("...", r"\dots").replace(", ", ",$ $")  # TeX never breaks at a comma.
    text = re.sub(r"\d{20}(?=\d{5})", r"\g<0>\\allowbreak ", text)
    text = re.sub(r"_\{(\w)\}", r"_\1", text.translate(_TO_MATH))
    return "=" if text == "=" else f"${' '.join(text.split())}$"


def _text(text: str) -> str:
    text = re.sub(r"[^ \ufdd0-\ufdef]{25,}", lambda word: "\u200b".join(word[0]), text)
    text = re.sub(r"([-,])(?=\1)", r"\1{}", text.translate(_TO_TEXT))  # No ligatures.
    text = re.sub(r"(?<=[a-z])\\textquotesingle\{\}(?=s\b)", "'", text)
    digits = str.maketrans(m.PAD + m.PAD_POINT, "0.")
    pads = f"[{m.PAD}{m.PAD_POINT}]+"
    return re.sub(pads, lambda pad: rf"\phantom{{{pad[0].translate(digits)}}}", text)


def ems(text: str) -> float:
    """About how wide it is set, and rather more than less."""
    fraction = f"{m.FRACTION}(\\d+){m.OVER}(\\d+){m.END}"  # Its halves stand one above the other.
    text = re.sub(fraction, lambda x: max(x[1], x[2], key=len) + " ", text)
    text = text.replace(m.OPEN, "").replace(m.CLOSE, "")
    text = m.in_ascii(text.replace(m.PAD, "0").replace(m.ROOT, "W").replace(m.POWER, "W10"))
    wide = sum(0.5 if c in "MW@%" else 0.25 if c.isupper() or c in "mw+-&#" else 0 for c in text)
    narrow = 0.2 * sum(c in " .,:()il" for c in text)
    return 0.53 * m.width(text) + wide - narrow + 4 * sum(ord(c) > 0x3FF for c in text)
