"""The names, numbers and brackets in which --init and --partition give points."""

import re
from collections.abc import Iterable

from ..inputs.points import Points
from ..inputs.text.names import AND

BRACKET = r"[(\[][^()\[\]]*[)\]]"
_WORD = rf"(?:(?!{AND})[^\s,;=:()\[\]{{}}])+(?<!\.)"
_LINKS = ("=", ":")


def tokens(text: str, points: Points) -> list[str]:
    """A point's own name is one token, even with a space or a bracket in it."""
    own = sorted((x for x in points.given_names or () if x in text), key=len, reverse=True)
    names = "".join(rf"(?<![\w.]){re.escape(name)}(?!\w|\.\d)|" for name in own)
    return re.findall(rf"{names}{BRACKET}|{AND}|{_WORD}|[,;=:]", text)


def chained(tokens: Iterable[str], points: Points) -> list[list[str]]:
    """The tokens of each point. Those of c1 = A(1, 1) are c1, A and (1, 1)."""
    chains: list[list[str]] = []
    is_linked = follows_name = False
    for token in tokens:
        if token not in points and re.fullmatch(f"[,;&=:]|{AND}", token):
            is_linked = is_linked or (token in _LINKS and bool(chains))
            follows_name = False
            continue
        is_bracket = token[0] in "(["
        if not is_linked and not (is_bracket and follows_name):
            chains.append([])
        chains[-1].append(token)
        is_linked, follows_name = False, not is_bracket
    return chains


def as_cluster_names(labels: list[str], k: int, points: Points) -> list[str]:
    """Labels such as c1 name the clusters, if each has its own and none is a point's name."""
    return labels if len(set(labels)) == k and not any(x in points for x in labels) else []
