"""Reading the words after a flag as names and coordinates. flags.py writes what this reads."""

import csv
import json
import os
import re
from collections.abc import Sequence
from io import StringIO
from typing import Any

from ..exact.numbers import as_printed, checked_number, is_number
from ..inputs.objects import as_points
from ..inputs.reader import read_points
from ..inputs.table import Choice
from ..messages.errors import without_options

# A new point as a footer has it.
_NAMED = r'([A-Z]\d*|"(?:[^"\\\0-\37]|\\["\\bfnrt]|\\u[0-9a-f]{4})+")\(([-+\d.e/,]+)\)'


def items(words: Sequence[str]) -> list[str]:
    """Names given as separate words, or with commas between; quotes protect a comma, as in CSV."""
    # Words from a Windows file end in a carriage return. csv would refuse any other line break.
    lines = (re.sub(r"\r\n?|\n", "\ufdd0", word.strip("\r")) for word in words)
    rows = csv.reader(lines, skipinitialspace=True)
    return [item.replace("\ufdd0", "\n") for row in rows for item in row if item]


def labels(words: Sequence[str]) -> Sequence[Any]:
    """Numbers as such, so that 10 comes after 2."""
    if all(map(is_number, words)):
        return [as_printed(checked_number(word)) for word in words]
    return words


def cluster_names(words: Sequence[str]) -> str | list[str]:
    """One word is a prefix, unless it has a comma."""
    names = items(words)
    is_prefix = len(words) == 1 and len(names) <= 1 and not words[0].endswith(",")
    return "".join(names) if is_prefix else names


@without_options("predict")
def new_points(text: str, size: int, decimal: str | None) -> Any:
    """The points in a file, or typed ones. They are to have size coordinates."""
    if os.path.isfile(text):
        return read_points(text)
    if re.fullmatch(f"(?:{_NAMED} ?)+", text):
        pairs = re.findall(_NAMED, text)
        by_name = {json.loads(n) if n[0] == '"' else n: inside.split(",") for n, inside in pairs}
        if len(by_name) == len(pairs):
            return as_points(list(by_name.values()), Choice(names=list(by_name)))
    points = read_points(StringIO(text), decimal=decimal if re.search("[; ]", text) else None)
    return points.columns[0] if len(points.columns) == 1 < size else points
