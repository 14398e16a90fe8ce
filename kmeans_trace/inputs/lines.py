"""The first stage of reading a file: setting aside the lines that hold no data."""

import re
from collections.abc import Collection

from ..phrases import counted, sentence

# A quoted cell is matched first, so that no line within one is taken for anything else.
_QUOTED = r'(?:^|(?<=[,;\t|]))("(?:[^"]|"")*")'
# A code fence, a rule as under a Markdown header, and Excel's note of its delimiter.
_DECORATION = r"^(?:```\w*|sep=.|(?=.*(?:---|===|:-|-:|\|--?\|))[ \t|:+=-]+)$"
# With no space after its mark, a line is data if it has numbers or an error: #1,5,6 or #N/A.
_COMMENT = r"^ *[#%](?:[ \t#%].*|(?!N/A|[A-Z/0]+[!?]|.*[,;\t| ][-+]?\.?\d).*)$"

_LINE = re.compile(rf'(?m)(?=["`s|:+=#% \t-])(?:{_QUOTED}|{_DECORATION}|({_COMMENT}))')


def set_aside(text: str) -> tuple[str, dict[int, str]]:
    """The text with those lines made blank, so that the others keep their numbers; and comments."""
    comments, pieces, line, at = {}, [], 1, 0
    for match in _LINE.finditer(text):
        if not match[1]:
            line += text.count("\n", at, match.start())
            pieces.append(text[at : match.start()])
            at = match.end()
        if match[2]:
            comments[line] = match[2].strip()
    return "".join([*pieces, text[at:]]), comments


def comment_note(lines: Collection[int]) -> list[str]:
    """The sentence that says which lines were left out as comments, if any."""
    which = sentence([f"line {line}" for line in lines])
    return [f"Left out {counted(len(lines), 'comment')}: {which}"] if lines else []
