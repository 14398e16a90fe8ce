"""Reading a student's work, from Python or from a work file."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ... import bulk
from ...exact.numbers import is_number
from ...exact.rounding import as_floats
from ...inputs.spelling import SIGNS
from ...inputs.text.undress import undressed
from ...messages.arguments import one_of
from ...messages.errors import InputError
from ...messages.phrases import quoted
from ...running.record import Problem, RunRecord, members
from ...steps import Point
from .attempt import Attempt
from .written import BLANKS, SAME, WrittenRow, row_fits, written

_KEYS = ("distances", "clusters", "labels", "means", "stop", "cluster_sse", "sse")
_MOST_BEYOND = 300  # Iterations of work past the end of the run.

_PLACE = r"[(\[][-\d./, ]+[)\]]"
ANSWERS = dict.fromkeys(["y", "yes", "true", "stop"], True)
ANSWERS |= dict.fromkeys(["n", "no", "false", "go", "go on"], False)


def readings(record: RunRecord, work: Any) -> list[list[Attempt]]:
    """The work, checked for shape, in each way that it can be read.

    Labels with no 0 may count from 0 or from 1, and a first entry may be the start or iteration 1.
    """
    if not isinstance(work, list | tuple):
        raise InputError(f"work must be a list with a dict for each iteration, not {quoted(work)}")
    if len(work) > record.last.number + _MOST_BEYOND:
        size = f"the work has {len(work):,} iterations, but the run has {record.last.number}"
        raise InputError(f"{size}; give at most {_MOST_BEYOND} more")
    reader = Reader(record.problem)
    entries = [(entry, f"work, iteration {n}") for n, entry in enumerate(work, 1)]
    labels = {label for entry in entries for label in reader.labels(*entry).values()}
    firsts = [0] if "0" in labels or not any(map(str.isdigit, labels)) else [1, 0]
    ways, one = [], record.iterations[0]
    for first_label in firsts[:1] if str(reader.k) in labels else firsts:
        reader.first_label = first_label
        first, *rest = _attempts(reader, entries)
        is_start = rest and _is_the_start(first, record)
        if is_start:
            # The means of a partition are working. Given starts are only copied.
            is_working = record.opening and any(first.means)
            ways.append([replace(first, is_start=True), *rest] if is_working else rest)
        if not is_start or _has(first, members(one.labels, reader.k), one.update.means):
            ways.append([first, *rest])
    return ways


def _attempts(reader: "Reader", entries: list[tuple[Any, str]]) -> list[Attempt]:
    found: list[Attempt] = []
    for entry, where in entries:
        found.append(reader.attempt(entry, where, found[-1].clusters if found else ()))
    sse: WrittenRow = {}
    while found and not (found[-1].distances or found[-1].has_result):
        sse = found.pop().sse | sse  # An SSE below the iterations is that of the last one.
    if not found:
        raise InputError("the work is empty; give distances, clusters or means for an iteration")
    found[-1] = replace(found[-1], sse=dict(sorted((found[-1].sse | sse).items())))
    return found


def _is_the_start(first: Attempt, record: RunRecord) -> bool:
    """Whether the first entry has what the run starts from."""
    starts = record.iterations[0].centroids
    if first.distances:
        return False
    if not record.opening:
        return all(first.means) and _has(first, [], starts)
    if first.has_clusters:
        return sorted(map(sorted, first.clusters)) == sorted(record.opening.clusters)

    def is_near(row: WrittenRow) -> bool:
        return any(all(x.is_near(float(start[c])) for c, x in row.items()) for start in starts)

    # A slip in a sum spoils one of a partition's means, but a point that moves changes two.
    return any(first.means) and sum(not is_near(row) for row in first.means) <= 1


def _has(entry: Attempt, clusters: list[list[int]], means: Sequence[Point]) -> bool:
    """Whether all that is written is these clusters and means, under any numbers."""
    if entry.has_clusters and sorted(map(sorted, entry.clusters)) != sorted(clusters):
        return False
    return all(any(row_fits(row, mean) for mean in as_floats(means)) for row in entry.means)


def parse(content: bytes | str) -> Any:
    """A work file. Numbers stay text, since 2.50 claims more places than 2.5."""
    try:
        return json.loads(content, parse_float=str, parse_int=str, object_pairs_hook=_once_each)
    except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
        advice = 'names and fractions go in quotes, as in "28/5"'
        raise InputError(f"the work is not valid JSON: {error}; {advice}") from None


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"the work gives {quoted(key)} twice in one place; keep one")
        found[key] = value
    return found


class Reader:
    def __init__(self, problem: Problem) -> None:
        self.data, self.k, self.names = problem.data, problem.options.k, problem.cluster_names()
        self.spread = float(max(high - low for low, high in bulk.ranges(problem.points)))
        self.first_label = 0
        self.takes_numbers = True  # In a cluster, 1 may be P1.
        # A name in another case will do, unless that is another point's name.
        self.positions = {name.casefold(): i for i, name in enumerate(self.data)}
        self.positions |= {name: i for i, name in enumerate(self.data)}

    def attempt(self, entry: Any, where: str, before: Sequence[list[int]] = ()) -> Attempt:
        """before has the clusters that "same" stands for."""
        if not isinstance(entry, Mapping):
            raise InputError(f"{where}: need a dict such as {{'means': ...}}, not {quoted(entry)}")
        for key in entry:
            one_of(f"{where}: a key", key, _KEYS)
        table = sorted(self._by_point(entry.get("distances"), f"{where}, distances").items())
        distances = {
            i: self._row(row, self.k, f"{where}, distances of {self.data.names[i]!r}")
            for i, row in table
        }
        means = self._by_cluster(entry.get("means"), f"{where}, means", "one for each cluster")
        stop = "" if entry.get("stop") is None else str(entry["stop"]).strip().lower()
        if stop and stop not in ANSWERS:
            raise InputError(f"{where}, stop: need yes or no, not {quoted(entry['stop'])}")
        sse = self._row(entry.get("cluster_sse"), self.k, f"{where}, cluster_sse")
        if total := written(entry.get("sse"), self.spread):
            sse[self.k] = total
        size = len(self.data.columns)
        return Attempt(
            {i: row for i, row in distances.items() if row},
            *self._clusters(entry, where, before),
            [self._row(mean, size, f"{where}, mean {j}") for j, mean in enumerate(means, 1)],
            ANSWERS.get(stop),
            sse,
        )

    def _by_point(self, value: Any, where: str) -> dict[int, Any]:
        if isinstance(value, Mapping):
            by_point = {self._key(str(name), where): item for name, item in value.items()}
            if len(by_point) < len(value):
                raise InputError(f"{where}: a point is there twice; keep one")
            return by_point
        if hasattr(value, "to_numpy"):
            value = self.data.each(where, value)
        return dict(enumerate(_list(value, len(self.data), where, "one for each point")))

    def _key(self, name: str, where: str) -> int:
        found = (self.position(x) for x in (name, name.strip(), f"P{name}"))
        i = next((i for i in found if i is not None), None)
        return self.data.index(name, where) if i is None else i

    def _by_cluster(self, value: Any, where: str, each: str) -> list[Any]:
        return [value] * self.k if _is_same(value) else _list(value, self.k, where, each)

    def _row(self, row: Any, size: int, where: str) -> WrittenRow:
        if _is_same(row):
            row = [row] * size
        elif isinstance(row, str) and row.strip():
            row = _cells(row, size)
            named = {cell.partition("=")[0].strip(): cell for cell in row}  # As in y=4, x=2.5.
            if named.keys() == set(self.data.column_names):
                row = [named[name] for name in self.data.column_names]
        elif size == 1 and not isinstance(row, Iterable):
            row = [row]
        figures = (written(cell, self.spread) for cell in _list(row, size, where, "each a figure"))
        return {j: figure for j, figure in enumerate(figures) if figure}

    def _clusters(
        self, entry: Mapping[str, Any], where: str, before: Sequence[list[int]]
    ) -> tuple[list[list[int]], list[str]]:
        groups = self._by_cluster(
            entry.get("clusters"), f"{where}, clusters", "each with its names"
        )
        texts = [
            [x] if isinstance(x, str) else _list(x, None, f"{where}, clusters", "") for x in groups
        ]
        words = [(j, word) for j in range(self.k) for x in texts[j] for word in self._split(str(x))]
        clusters: list[list[int]] = [[] for _ in groups]
        strangers = []
        for (j, word), i in zip(words, self._points([word for _, word in words])):
            if i is not None:
                clusters[j].append(i)
            elif before and _is_same(word):
                clusters[j] += before[j]
            elif word.lower() not in BLANKS:
                strangers.append(word)
        labels = self.labels(entry, where)
        known = {str(j + self.first_label): j for j in range(self.k)}
        known |= {name: j for j, name in enumerate(self.names)}
        listed = {(i, j) for j, cluster in enumerate(clusters) for i in cluster}
        for i, label in labels.items():
            if label in known and (i, known[label]) not in listed:
                clusters[known[label]].append(i)
            elif label and label not in known:
                strangers.append(label)
        return clusters, strangers

    def labels(self, entry: Any, where: str) -> dict[int, str]:
        given = entry.get("labels") if isinstance(entry, Mapping) else None
        pairs = self._by_point(given, f"{where}, labels").items()
        return {i: str(x).strip().removesuffix(".0") for i, x in pairs if x is not None}

    def _points(self, words: list[str]) -> list[int | None]:
        """A word that is no name is a point's value, unless more are numbers as in P1, P2."""
        named = list(map(self.position, words))
        values = [_value(word) if i is None else () for word, i in zip(words, named)]
        by_number, by_value = named[:], named[:]
        for n, found in enumerate(self.data.locate(values)):
            if named[n] is None:
                by_number[n], by_value[n] = self.position(f"P{words[n]}"), found
        is_better = by_number.count(None) < by_value.count(None)
        return by_number if self.takes_numbers and is_better else by_value

    def _split(self, text: str) -> list[str]:
        """Text falls apart at commas, and then at spaces if that gives any name or number."""
        if self.position(text) is not None:
            return [text]
        places = text.translate(SIGNS)
        if self.data.columns[1:] and re.fullmatch(rf"\{{?(?:{_PLACE}[, ]*)+\}}?", places):
            return re.findall(_PLACE, places)
        names = []
        text = re.sub(r"^\w+ *[=:] *", "", undressed(text).strip())  # As in C1 = {A, B}.
        for part in map(str.strip, re.split("[,;]", text.strip("{}[]"))):
            words = [x for x in part.split() if x != "and" or self.position(x) is not None]
            has_names = any(self.position(x) is not None or is_number(x) for x in words)
            names += words if has_names and self.position(part) is None else [part]
        return list(filter(None, names))

    def position(self, name: str) -> int | None:
        return self.positions.get(name, self.positions.get(name.casefold()))


def _is_same(value: Any) -> bool:
    return isinstance(value, str) and value.strip().lower() == SAME.text


def _value(word: str) -> tuple[float, ...]:
    figures = (written(x, 0) for x in word.strip("()[]").split(","))
    return tuple(x.value for x in figures if x)


def _cells(text: str, size: int) -> list[str]:
    """A row typed as one piece of text, such as C1 = (3, 9.5), 3 9,5 or 3,9.5."""
    text = re.sub(r"^(?:.*[~≈=:])? *[(\[](.*)[)\]]$", r"\1", text.strip())
    text = re.sub(r" *([=≈]) *", r"\1", text)
    ways = (re.split(mark, text) for mark in ("\0", ";", ", ", r"\s+", ","))
    unread = [f"({text})" if text.lower() not in BLANKS else "", *[""] * (size - 1)]
    return next((cells for cells in ways if len(cells) == size), unread)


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
        '"stop": ""',
    ]
    entry = "  {\n    " + ",\n    ".join(fields) + "\n  }"
    result = "  " + json.dumps({"cluster_sse": [""] * k, "sse": ""})
    return "[\n" + ",\n".join([*[entry] * iterations, result]) + "\n]"
