"""Setting aside the lines that hold no data."""

import re
from collections.abc import Collection

from ...messages.phrases import counted, sentence
from .undress import is_latex_table

_NO_DATA = re.compile(
    r"""
    (?=["`s|:+=\#%>\ \t-])                          # The first signs of all that follow, for speed.
    (?: (?:^|(?<=[,;\t|])) (?P<cell>"(?:[^"]|"")*") # A quoted cell, whatever lines it holds.
      | ^```\w*$                                    # A code fence.
      | ^sep=.$                                     # Excel's note of its delimiter.
      | ^(?=.*(?:---|===|:-|-:|-\ *\|))[ \t|:+=>-]+$  # A rule: |---|--:|
      | ^(?P<comment>\ *[\#%]
          (?: [ \t\#%].*                            # % checked
            | (?! N/A | [A-Z/0]+[!?]                # #checked, but not #N/A or #REF!
                | .*[,;\t|\ ][-+]?\.?\d ).*         # and not a row such as #1,5,6
        ))$
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
# A % at the start of a line or after a row's \\. Elsewhere it may be a percent sign.
_LATEX_COMMENT = re.compile(r"(?m)(?:^|(?<=\\\\)|(?<=\\hline))[ \t]*(?P<comment>%.*)")


def set_aside(text: str) -> tuple[str, dict[int, str]]:
    """The text with those lines made blank, so that the others keep their numbers; and comments."""
    hidden: dict[int, str] = {}
    if is_latex_table(text):  # There a comment is never a row, so its words are not kept.
        text, hidden = _without(_LATEX_COMMENT, text)
    text, comments = _without(_NO_DATA, text)
    return text, dict.fromkeys(hidden, "%") | comments


def _without(pattern: re.Pattern[str], text: str) -> tuple[str, dict[int, str]]:
    comments, pieces, line, at = {}, [], 1, 0
    for match in pattern.finditer(text):
        if match.lastgroup != "cell":
            line += text.count("\n", at, match.start())
            pieces.append(text[at : match.start()])
            at = match.end()
        if match["comment"]:
            comments[line] = match["comment"].strip()
    return "".join([*pieces, text[at:]]), comments


def left_out(lines: Collection[int], noun: str) -> list[str]:
    """The sentence that says which lines were left out, if any."""
    which = sentence([f"line {line}" for line in sorted(lines)])
    return [f"Left out {counted(len(lines), noun)}: {which}"] if lines else []
