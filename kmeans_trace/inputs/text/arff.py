"""Weka's ARFF, which declares each column above its data."""

import re

from ...messages.errors import InputError
from ...messages.phrases import counted
from ..points import check_size
from ..table import RawTable
from .lines import left_out

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_WORD = re.compile(rf"{_QUOTED}|[{{}},%]|[^\s{{}},%]+")
ARFF = re.compile(r"(?i)(?:\s|%.*\n)*@relation\b")


def read_arff(text: str) -> RawTable:
    head: list[str] = []
    not_numeric, rows, lines, comments = set(), [], [], []
    in_data = False
    for line, source in enumerate(text.split("\n"), 1):
        words = _WORD.findall(source)
        if "%" in words:
            words = words[: words.index("%")]
            comments += [line] if in_data else []
        if words and in_data:
            rows.append(_row(words, len(head), line))
            lines.append(line)
            check_size(len(rows), len(head))
        elif len(words) > 2 and words[0].lower() == "@attribute":
            if words[2].lower() == "relational":
                raise InputError(f"line {line}: a relational attribute is no column; remove it")
            if words[2].lower() not in ("numeric", "real", "integer"):
                not_numeric.add(len(head))
            head.append(_unquoted(words[1]))
        in_data |= bool(words) and words[0].lower() == "@data"
    if not rows:
        raise InputError("there are no points: an ARFF file needs @data, and then its rows")
    notes = left_out(comments, "comment")
    return RawTable(list(zip(*rows)), head, lines=lines, notes=notes, text=not_numeric)


def _row(words: list[str], size: int, line: int) -> list[str]:
    if words[0] == "{":
        raise InputError(f"line {line} is a sparse row; write every value of each row")
    if "{" in words:
        raise InputError(f"line {line} has a weight, but all points weigh the same here; remove it")
    cells = [_unquoted(word) for word in words if word != ","]
    if len(cells) != size:
        found = f"line {line} has {counted(len(cells), 'value')} for {size} attributes"
        raise InputError(f"{found}; write ? in each gap, or delete the line")
    return cells


def _unquoted(word: str) -> str:
    return re.sub(r"\\(.)", r"\1", word[1:-1]) if re.fullmatch(_QUOTED, word) else word
