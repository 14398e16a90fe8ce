"""Reading the words after a flag as names and coordinates. flags.py writes what this reads."""

import csv
import json
import os
import re
from collections.abc import Container, Iterator, Sequence
from io import StringIO
from typing import Any

from ..errors import InputError
from ..exact.numbers import as_printed, checked_number, is_number
from ..inputs.objects import as_points
from ..inputs.points import Points
from ..inputs.reader import read_points
from ..inputs.table import Choice
from ..options import METHODS
from ..phrases import quoted

_BRACKETS = r"[(\[][^()\[\]]*[)\]]"
# Coordinates, or a word. Brackets that belong to a word, as in m1 = (2, 3), stay with it.
_START = re.compile(rf"{_BRACKETS}|(?:(?:\s*[=:]\s*)?{_BRACKETS}|[^\s,;])+")

# A new point as a footer has it.
_NAMED = r'([A-Z]\d*|"(?:[^"\\\0-\37]|\\["\\bfnrt]|\\u[0-9a-f]{4})+")\(([-+\d.e/,]+)\)'


def items(words: Sequence[str]) -> list[str]:
    """Names given as separate words, or with commas between; quotes protect a comma, as in CSV."""
    rows = csv.reader((word.replace("\n", "\ufdd0") for word in words), skipinitialspace=True)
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


def new_points(text: str, size: int) -> Any:
    """The points in a file, or typed ones. They are to have size coordinates."""
    if os.path.isfile(text):
        return read_points(text)
    if re.fullmatch(f"(?:{_NAMED} ?)+", text):
        pairs = re.findall(_NAMED, text)
        named = {json.loads(n) if n[0] == '"' else n: inside.split(",") for n, inside in pairs}
        if len(named) == len(pairs):
            return as_points(list(named.values()), Choice(names=list(named)))
    points = read_points(StringIO(text))
    return points.columns[0] if len(points.columns) == 1 < size else points


def group(word: str, names: Container[str]) -> list[str]:
    """One group of a partition: A,B or "A B"."""
    found = [word] if word in names else items([word])
    return found if len(found) != 1 or found[0] in names else found[0].split()


def init(words: Sequence[str], points: Points) -> Any:
    """A method, or starts: brackets hold coordinates; a bare word is a name, or else a number."""
    if len(words) == 1 and (
        words[0] in METHODS or (words[0] not in points and re.fullmatch(r"[a-z+-]{4,}", words[0]))
    ):
        return words[0]
    return [_start(word, points) for word in _regrouped(words, points)]


def _regrouped(words: Sequence[str], points: Points) -> Iterator[str]:
    """One word for each start, whether several were quoted together or one fell in two."""
    pending = ""
    for word in words:
        if not pending and (word in points or word.startswith("name:")):
            yield word
            continue
        pending = f"{pending} {word}".strip()
        if sum(map(pending.count, "([")) <= sum(map(pending.count, ")]")):
            if re.fullmatch(r"[-\d.]+(,[-\d.]+)+", pending) and len(words) > 1:
                raise InputError(f'init: put coordinates in brackets, as in "({pending})"')
            yield from _START.findall(re.sub(r"^\[\s*([(\[].*)\]$", r"\1", pending))
            pending = ""
    if pending:
        raise InputError(f"init: the bracket in {quoted(pending)} is not closed")


def _start(word: str, points: Points) -> Any:
    if word.startswith("name:"):
        return word.removeprefix("name:")
    number = word.replace("\u2212", "-")
    if word[0] in "([" and word[-1] in ")]":
        inside = number[1:-1].strip()
        if ";" in inside:
            return [x.strip() for x in inside.replace(",", ".").split(";")]
        return re.split(r"\s*,\s*|\s+", inside)
    if word not in points and (coordinates := re.search(_BRACKETS, word)):
        fix = f'write "{coordinates[0]}" alone; --cluster-names names the centroids'
        raise InputError(f"init: a start is a name or coordinates, not both; {fix}")
    if not is_number(number) or len(points.columns) > 1:
        return word
    if word not in points:
        return [number]
    if points.rows[points.index(word, "init")] != [as_printed(checked_number(number))]:
        fix = f'write "({word})" for the coordinate, or name:{word}'
        raise InputError(f"init: {word} is both a point's name and a coordinate; {fix}")
    return word
