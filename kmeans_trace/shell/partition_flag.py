"""Reading --partition: clusters as a question prints them, such as C1 = {a, c}, C2 = {b, d}."""

import re
from collections.abc import Sequence

from ..inputs.points import Points
from ..inputs.text.names import AND
from ..inputs.text.undress import undressed
from ..messages.errors import InputError, named
from ..messages.phrases import quoted
from .tokens import as_cluster_names, chained, tokens
from .words import items

_FORMS = 'write the clusters like A,C B,D or "{A, C}, {B, D}"'
_CLUSTER = re.compile(
    r"""
    (?: \b (\w+ (?:[ ]\d+)?) [ ]* [=:] [ ]* )?   # Any label: C1 =
    \{ ([^{}]*) \}                               # {a, c}
    """,
    re.VERBOSE,
)


def partition(words: Sequence[str], points: Points) -> tuple[list[list[str]], list[str]]:
    """The points of each cluster, and the names that the words give the clusters."""
    labels, groups = zip(*(each for word in words for each in clusters(word, points)))
    try:
        points.find([member for group in groups for member in group], "partition")
    except InputError as error:
        problem = str(error).removeprefix("partition")
        raise InputError(f"{named('partition')}{problem}; {_FORMS}") from None
    return list(groups), as_cluster_names(list(filter(None, labels)), len(groups), points)


def clusters(word: str, points: Points) -> list[tuple[str, list[str]]]:
    """Each cluster's label, if any, and its points. With no braces, a word is one cluster."""
    names = [word] if word in points else items([word])
    if '"' in word or all(name in points for name in names):
        return [("", names)]
    text = undressed(word)
    if not re.search("[{}]", text):
        return [("", _members(text, points))]
    found = _CLUSTER.findall(text)
    if not found or re.sub(rf"[\s,;.{{}}]|{AND}", "", _CLUSTER.sub(" ", text)):
        raise InputError(f"cannot read {quoted(word)}; {_FORMS}")
    return [(label, _members(inside, points)) for label, inside in found]


def _members(text: str, points: Points) -> list[str]:
    """By name or by value: A B(2, 1) or 2, 4."""
    return list(map("=".join, chained(tokens(text, points), points)))
