"""Reading the words after a flag as names and coordinates. flags.py writes what this reads."""

import csv
import json
import os
import re
from collections.abc import Container, Iterator, Sequence
from io import StringIO
from typing import Any

from ..errors import InputError, named
from ..exact.numbers import as_printed, checked_number, is_number
from ..inputs.objects import as_points
from ..inputs.points import Points
from ..inputs.reader import read_points
from ..inputs.table import Choice
from ..inputs.undress import undressed
from ..options import METHODS
from ..phrases import quoted

_INIT = named("init")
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
        by_name = {json.loads(n) if n[0] == '"' else n: inside.split(",") for n, inside in pairs}
        if len(by_name) == len(pairs):
            return as_points(list(by_name.values()), Choice(names=list(by_name)))
    points = read_points(StringIO(text))
    return points.columns[0] if len(points.columns) == 1 < size else points


def group(word: str, names: Container[str]) -> list[str]:
    """Some points, by name or by value: A,B or "A B" or "(1,1) (2,1)" or "{2, 4}"."""
    found = [word] if word in names else items([word])
    if '"' in word or all(name in names for name in found):
        return found
    text = undressed(word).strip().removeprefix("{").removesuffix("}")
    return items([text]) if any(" " in x and x in names for x in found) else _START.findall(text)


def init(words: Sequence[str], points: Points) -> tuple[Any, list[str]]:
    """A method, or starts; and the names that they give the clusters, as in M1(1,1) M2(5,4)."""
    if len(words) == 1 and (
        words[0] in METHODS or (words[0] not in points and re.fullmatch(r"[a-z+-]{4,}", words[0]))
    ):
        return words[0], []
    starts, names = [], []
    for word in _regrouped(words, points):
        labelled = re.fullmatch(rf"(?!name:)(\w+) *[=:]? *({_BRACKETS})", word)
        if labelled and word not in points:
            names.append(labelled[1])
            word = labelled[2]
        starts.append(_start(word, points))
    is_each_new = len(set(names)) == len(starts) and not any(name in points for name in names)
    return starts, names if is_each_new else []


def _regrouped(words: Sequence[str], points: Points) -> Iterator[str]:
    """One word for each start, whether several were quoted together or one fell in two."""
    pending = ""
    for word in words:
        if not pending and (word in points or word.startswith("name:")):
            yield word
            continue
        pending = f"{pending} {undressed(word)}".strip()
        if sum(map(pending.count, "([")) <= sum(map(pending.count, ")]")):
            if re.fullmatch(r"[-\d.]+(,[-\d.]+)+", pending) and len(words) > 1:
                raise InputError(f'{_INIT}: put coordinates in brackets, as in "({pending})"')
            yield from _START.findall(re.sub(r"^\[\s*([(\[].*)\]$", r"\1", pending))
            pending = ""
    if pending:
        raise InputError(f"{_INIT}: the bracket in {quoted(pending)} is not closed")


def _start(word: str, points: Points) -> Any:
    if word.startswith("name:"):
        return word.removeprefix("name:")
    number = word.replace("\u2212", "-")
    if word[0] in "([" and word[-1] in ")]":
        inside = number[1:-1].strip()
        if ";" in inside:
            return [x.strip() for x in inside.replace(",", ".").split(";")]
        return re.split(r"\s*,\s*|\s+", inside)
    if not is_number(number) or len(points.columns) > 1:
        return word
    if word not in points:
        return [number]
    if points.rows[points.index(word, "init")] != [as_printed(checked_number(number))]:
        fix = f'write "({word})" for the coordinate, or name:{word}'
        raise InputError(f"{_INIT}: {word} is both a point's name and a coordinate; {fix}")
    return word
