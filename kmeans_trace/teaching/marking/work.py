"""Reading a student's work, from Python or from a work file."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ... import bulk
from ...arguments import one_of
from ...errors import InputError
from ...phrases import quoted
from ...record import Problem
from .written import Written, written

WrittenRow = dict[int, Written]  # By position. Whatever was not written is absent.
_KEYS = ("distances", "clusters", "labels", "means", "sse")


@dataclass(frozen=True)
class Attempt:
    """One iteration of the work."""

    distances: dict[int, WrittenRow]  # By point.
    clusters: list[list[int]]
    strangers: list[str]  # Names in the clusters that no point has.
    means: list[WrittenRow]
    sse: Written | None

    @property
    def has_clusters(self) -> bool:
        return any(self.clusters) or bool(self.strangers)

    def renumbered(self, order: Sequence[int]) -> "Attempt":
        """The same with cluster j as cluster order[j], in the distances, clusters and means."""
        source = sorted(range(len(order)), key=order.__getitem__)
        distances = {
            i: dict(sorted((order[j], figure) for j, figure in row.items()))
            for i, row in sorted(self.distances.items())
        }
        clusters, means = [self.clusters[j] for j in source], [self.means[j] for j in source]
        return Attempt(distances, clusters, self.strangers, means, self.sse)


def attempts(problem: Problem, work: Any) -> list[Attempt]:
    """The work, or that in a work file, checked for shape."""
    if not isinstance(work, list | tuple):
        raise InputError(f"work must be a list with a dict for each iteration, not {quoted(work)}")
    reader = _Reader(problem)
    found = [reader.attempt(entry, f"work, iteration {n}") for n, entry in enumerate(work, 1)]
    while found and not any([found[-1].distances, found[-1].has_clusters, *found[-1].means]):
        found.pop()
    if not found:
        raise InputError("the work is empty; give distances, clusters or means for an iteration")
    return found


def parse(content: bytes, name: str) -> Any:
    """A work file. Numbers stay text, since 2.50 claims more places than 2.5."""
    try:
        return json.loads(content, parse_float=str, parse_int=str, object_pairs_hook=_once_each)
    except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
        advice = 'names and fractions go in quotes, as in "28/5"'
        raise InputError(f"{name} is not valid JSON: {error}; {advice}") from None


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"the work gives {quoted(key)} twice in one place; keep one")
        found[key] = value
    return found


class _Reader:
    def __init__(self, problem: Problem) -> None:
        self.data, self.k, self.names = problem.data, problem.options.k, problem.cluster_names()
        self.spread = float(max(high - low for low, high in bulk.ranges(problem.points)))
        # A name in another case will do, unless that is another point's name.
        self.positions = {name.casefold(): i for i, name in enumerate(self.data)}
        self.positions |= {name: i for i, name in enumerate(self.data)}

    def attempt(self, entry: Any, where: str) -> Attempt:
        if not isinstance(entry, Mapping):
            raise InputError(f"{where}: need a dict such as {{'means': ...}}, not {quoted(entry)}")
        for key in entry:
            one_of(f"{where}: a key", key, _KEYS)
        table = self._by_point(entry.get("distances"), f"{where}, distances")
        distances = {
            i: self._row(row, self.k, f"{where}, distances of {quoted(self.data.names[i])}")
            for i, row in table.items()
        }
        clusters, strangers = self._clusters(entry, where)
        means = _list(entry.get("means"), self.k, f"{where}, means", "one for each cluster")
        size = len(self.data.columns)
        return Attempt(
            {i: row for i, row in distances.items() if row},
            clusters,
            strangers,
            [self._row(mean, size, f"{where}, mean {j}") for j, mean in enumerate(means, 1)],
            written(entry.get("sse"), self.spread),
        )

    def _by_point(self, value: Any, where: str) -> dict[int, Any]:
        if isinstance(value, Mapping):
            return {self.data.index(str(name), where): item for name, item in value.items()}
        if hasattr(value, "to_numpy"):
            value = self.data.each(where, value)
        return dict(enumerate(_list(value, len(self.data), where, "one for each point")))

    def _row(self, row: Any, size: int, where: str) -> WrittenRow:
        if isinstance(row, str) and row.strip():
            row = _cells(row, size)
        elif size == 1 and not isinstance(row, Iterable):
            row = [row]
        figures = (written(cell, self.spread) for cell in _list(row, size, where, "each a figure"))
        return {j: figure for j, figure in enumerate(figures) if figure}

    def _clusters(self, entry: Mapping[str, Any], where: str) -> tuple[list[list[int]], list[str]]:
        groups = _list(entry.get("clusters"), self.k, f"{where}, clusters", "each with its names")
        clusters: list[list[int]] = [[] for _ in groups]
        strangers = []
        for cluster, group in zip(clusters, groups):
            for name in self._names(group, f"{where}, clusters"):
                i = self._position(name)
                if i is None:
                    strangers.append(name)
                else:
                    cluster.append(i)
        given = self._by_point(entry.get("labels"), f"{where}, labels").items()
        labels = {i: str(x).strip().removesuffix(".0") for i, x in given if x is not None}
        first = 1 if str(self.k) in labels.values() and "0" not in labels.values() else 0
        known = {str(j + first): j for j in range(self.k)} | dict(zip(self.names, range(self.k)))
        listed = {(i, j) for j, cluster in enumerate(clusters) for i in cluster}
        for i, label in labels.items():
            if label in known and (i, known[label]) not in listed:
                clusters[known[label]].append(i)
            elif label and label not in known:
                strangers.append(label)
        return clusters, strangers

    def _position(self, name: str) -> int | None:
        return self.positions.get(name, self.positions.get(name.casefold()))

    def _names(self, group: Any, where: str) -> list[str]:
        """A cluster's names, from "A, B", "A B" or a list of such texts."""
        texts = [group] if isinstance(group, str) else _list(group, None, where, "")
        return [name for text in texts for name in self._split(str(text))]

    def _split(self, text: str) -> list[str]:
        """Text falls apart at commas, and then at spaces if that gives any point's name."""
        if self._position(text) is not None:
            return [text]
        names = []
        for part in map(str.strip, re.split("[,;]", text.strip().strip("{}[]"))):
            words = part.split()
            has_names = any(self._position(word) is not None for word in words)
            names += words if has_names and self._position(part) is None else [part]
        return list(filter(None, names))


def _cells(text: str, size: int) -> list[str]:
    """A row typed as one piece of text, such as (3, 9.5), 3 9,5 or 3,9.5."""
    text = re.sub(r"^[~≈= ]*[(\[](.*)[)\]]$", r"\1", text.strip())
    ways = (re.split(mark, text) for mark in ("\0", ";", ", ", r"\s+", ","))
    return next((cells for cells in ways if len(cells) == size), [text])


def _list(value: Any, size: int | None, where: str, each: str) -> list[Any]:
    """A list, tuple or array of the right size. An array's items keep their kind, as float32."""
    if value is None or (isinstance(value, str) and not value.strip()):
        return [None] * (size or 0)
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    is_list = isinstance(value, list | tuple | set) or getattr(value, "ndim", 0) > 0
    if not is_list or size not in (None, len(value)):
        wanted = f"a list of {size}, {each}" if size else "a list of names"
        raise InputError(f"{where}: need {wanted}, not {quoted(value)}")
    return list(value)


def template(problem: Problem, iterations: int) -> str:
    """A work file to fill in, as JSON."""
    k, size = problem.options.k, len(problem.data.columns)
    names = (json.dumps(name, ensure_ascii=False) for name in problem.data)
    rows = ",\n      ".join(f"{name}: {json.dumps([''] * k)}" for name in names)
    fields = [
        f'"distances": {{\n      {rows}\n    }}',
        f'"clusters": {json.dumps([[]] * k)}',
        f'"means": {json.dumps([[""] * size] * k)}',
    ]
    entry = "  {\n    " + ",\n    ".join(fields) + "\n  }"
    return "[\n" + ",\n".join([entry] * iterations) + "\n]"
