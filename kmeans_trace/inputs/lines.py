"""The first stage of reading a file: setting aside the lines that hold no data."""

import re
from dataclasses import dataclass, field

from ..errors import InputError

# A code fence, a rule as under a Markdown header, and Excel's note of its delimiter.
_DECORATION = re.compile(r"(?m)^(?:```.*|sep=.|(?=.*(?:---|===|:-|-:|\|--?\|))[ \t|:+=-]+)$")
# Without a space after its mark, a line that has numbers is data, such as #1,5,6.
_COMMENT = re.compile(r"(?m)^ *[#%](?:[ \t#%].*|(?!.*[,;\t| ][-+]?\.?\d).*)$")
_ELLIPSIS = re.compile(r"(?<![^\s\[(,])(?:\.\.\.|…)(?![^\s\]),])")
_NUMBERED = re.compile(r"(?m)^ *(\d+)[.)] +(?![-\d]+\.(?:\s|$))")
_ATTRIBUTE = re.compile(r"""(?im)^\s*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))\s*(\w*)""")


@dataclass(frozen=True)
class Lines:
    """The text with those lines made blank, so that the others keep their numbers."""

    text: str
    comments: dict[int, str]  # By line.
    attributes: list[tuple[str, bool]] = field(default_factory=list)  # Names, and if numeric.


def data_lines(text: str) -> Lines:
    text = _DECORATION.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    comments, line, at = {}, 1, 0
    for match in _COMMENT.finditer(text):
        line, at = line + text.count("\n", at, match.start()), match.start()
        comments[line] = match[0].strip()
    text = _COMMENT.sub("", text) if comments else text
    if not text.strip():
        raise InputError("there are no points: the input is empty")
    if ("..." in text or "…" in text) and (gap := _ELLIPSIS.search(text)):
        line = text.count("\n", 0, gap.start()) + 1
        raise InputError(f"line {line}: ... stands for data that is left out; give all of it")
    if text.lstrip()[:9].lower() == "@relation":
        return _arff(text)
    numbers = [int(number[:9]) for number in _NUMBERED.findall(text)]
    if len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)) and "(" not in text:
        text = _NUMBERED.sub("", text)
    return Lines(text, comments)


def _arff(text: str) -> Lines:
    """Weka's format declares each column above its data."""
    top, *data = re.split(r"(?im)^[ \t]*@data[ \t]*$", text, maxsplit=1)
    if not data or data[0].lstrip().startswith("{"):
        raise InputError("an ARFF file needs @data and then full rows, not sparse ones")
    attributes = [
        ("".join(names), kind.lower() in ("numeric", "real", "integer"))
        for *names, kind in _ATTRIBUTE.findall(top)
    ]
    return Lines("\n" * top.count("\n") + data[0].replace("'", '"'), {}, attributes)
