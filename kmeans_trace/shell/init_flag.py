"""Reading --init: starts as a question prints them, such as A and D, or m1 = (2, 3), m2 = P4."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ..exact.numbers import as_printed, checked_number, is_number
from ..inputs.points import Points
from ..inputs.spelling import as_numbers, two_readings
from ..inputs.text.lists import AFTER_NAME, read_list
from ..inputs.text.markers import unmarked
from ..inputs.text.names import SHORT_WORD
from ..inputs.text.separators import likeliest, splits
from ..inputs.text.undress import undressed
from ..messages.errors import InputError, named
from ..messages.phrases import quoted
from ..options import METHODS
from .tokens import BRACKET, as_cluster_names, chained, tokens

_INIT = named("init")
_TITLE = re.compile(
    r"""
      ^ [^=:()]* [^\W\d]{4} [ ]* [=:] (?![^=:]*[=:])    # Starts: A, D
    | ^ [^=:()]* [^\W\d]{3} [ ] [^\W\d]{3,} [ ]* :      # Initial centroids: m1 = A, m2 = D
    """,
    re.VERBOSE,
)
_TWO_WORDS = re.compile(r"\b([^\W\d]{4,}) (\d+ *[=:])")  # Centroid 1: (2, 10)
_ALL_IN_BRACKETS = re.compile(r"^\s*[(\[]\s*([(\[].*|[^\W\d]\w*(?:, *\w+)+)[)\]]$")  # (A, D)
_BARE_COMMA = re.compile(rf"{BRACKET}|((?<![\w.])-?[\d.]+(?:,-?[\d.]+)+)")
_LIST_NUMBER = re.compile(
    r"""
    (?<![^\s:,;]) (?: 1\) | 1\.\s | \(1\)(?=.*\(2\)) )   # The 1) of 1) 2, 2) 4
    \s* -?\.?\d                                        # before a bare number
    """,
    re.VERBOSE,
)


def init(words: Sequence[str], points: Points) -> tuple[Any, list[str]]:
    """A method, or starts; and the names that they give the clusters, as in M1(1,1) M2(5,4)."""
    if len(words) == 1 and (
        words[0] in METHODS or (words[0] not in points and re.fullmatch(r"[a-z+-]{4,}", words[0]))
    ):
        return words[0], []
    text = unmarked(undressed(" ".join(words)))[0]
    if len(points.columns) == 1 and _LIST_NUMBER.search(text):
        raise InputError(f"{_INIT}: give only the starts, without the numbers of their list")
    chains = _without_short_word(chained(_tokens(words, points), points), points)
    starts = [start for chain in chains for start in _starts(chain[-1], points)]
    names = [chain[0] for chain in chains if chain[1:] and not chain[0].isdigit()]
    if "k" in names and "k" not in points:
        raise InputError(f"{_INIT}: give only the starts, without k; their number is k")
    return starts, as_cluster_names(names, len(starts), points)


def _tokens(words: Sequence[str], points: Points) -> Iterator[str]:
    """Names, numbers, brackets and links, with a comma wherever something divides two."""
    pending = ""  # The shell cuts (1, 2) in two unless it is quoted.
    for word in words:
        if not pending and (word in points or word.startswith("name:")):
            yield from (word, ",")
            continue
        pending = f"{pending} {word}".strip()
        text = _TITLE.sub("", unmarked(undressed(pending))[0])
        if sum(map(text.count, "([")) > sum(map(text.count, ")]")):
            continue
        text = _ALL_IN_BRACKETS.sub(r"\1", _TWO_WORDS.sub(r"\1\2", text))
        text = AFTER_NAME.sub(_in_brackets, text)
        if words[1:] or re.search(r"[; ]", text):  # Alone, 2,4 is two starts.
            text = _BARE_COMMA.sub(partial(_as_one_start, points=points), text)
        yield from tokens(text, points)
        yield ","
        pending = ""
    if pending:
        raise InputError(f"{_INIT}: the bracket in {quoted(pending)} is not closed")


def _as_one_start(match: re.Match[str], points: Points) -> str:
    """Beside other starts, 2,5 is a decimal only if the points have such commas."""
    if match[1] and (points.columns[1:] or points.options.get("decimal") != ","):
        fix = f'write "({match[1]})" for coordinates, and a number like 1200.5'
        raise InputError(f"{_INIT}: cannot read {quoted(match[1])}; {fix}")
    return f"({match[1]})" if match[1] else match[0]


def _in_brackets(match: re.Match[str]) -> str:
    """m1 = 2, 3 has coordinates, but in m1 = 2 the number may be a name."""
    return f"=({match[1].removesuffix('.')})" if re.search(r"[,;| ]", match[1]) else match[0]


def _without_short_word(chains: list[list[str]], points: Points) -> list[list[str]]:
    """A short word may stand before the last start. Among names like ann and bob, it is a slip."""
    if len(chains) < 3 or chains[-2][1:] or not re.fullmatch(SHORT_WORD, word := chains[-2][0]):
        return chains
    first = chains[0][-1]
    may_be_name = word in points or word.upper() in points or (first.isalpha() and first.islower())
    return chains if may_be_name else [*chains[:-2], chains[-1]]


def _starts(token: str, points: Points) -> list[Any]:
    """A name or coordinates. Square brackets may hold all the starts, as in [1 1; 5 4]."""
    if token.startswith("name:"):
        return [token.removeprefix("name:")]
    if token[0] in "([" and token not in points:
        return _coordinates(token, points)
    if not is_number(token) or len(points.columns) > 1:
        return [token]
    if token not in points:
        return [[token]]
    if points.rows[points.index(token, "init")] != [as_printed(checked_number(token))]:
        fix = f'write "({token})" for the coordinate, or name:{token}'
        raise InputError(f"{_INIT}: {token} is both a point's name and a coordinate; {fix}")
    return [token]


def _coordinates(bracket: str, points: Points) -> list[Any]:
    decimal, size = points.options.get("decimal"), len(points.columns)
    ways = splits([bracket[1:-1]], None) + splits([bracket[1:-1]], decimal)
    rows = next((way.rows for way in ways if len(way.rows[0]) == size), None)
    if not rows and bracket[0] == "[" and (table := read_list(bracket, decimal)):
        rows = list(map(list, zip(*table.columns))) if len(table.columns) == size else None
    rows = rows or likeliest([bracket[1:-1]], None).rows  # The run will say what is wrong with it.
    # After a bare comma, as a footer has it, a point is a decimal point.
    is_plain = ";" not in bracket and (decimal != "," or " " not in bracket)
    return [[x if is_plain and is_number(x) else _plain(x, decimal) for x in row] for row in rows]


def _plain(cell: str, decimal: str | None) -> Any:
    """A start's 1,250 or 1.250 is read as those of the points are."""
    if not decimal and (ways := " or ".join(two_readings(cell))):
        raise InputError(
            f"{_INIT}: {quoted(cell)} could be {ways}; write it plainly, like (1.25,50000)"
        )
    return as_numbers([cell], decimal or ".")[0]
