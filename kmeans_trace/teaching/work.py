"""A student's work: reading it, and matching its cluster numbers to the run's."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from itertools import combinations
from typing import Any, NamedTuple

from ..errors import InputError, one_of, quoted
from ..exact.numbers import as_printed, checked_number
from ..exact.rounding import Root, Value, rounded, square_root
from ..record import RunRecord

_TEMPLATE_ITERATIONS = 4  # The same for every run, so that it gives nothing away.


class Written(NamedTuple):
    """A figure as the student wrote it. A fraction or root claims to be exact: no places."""

    text: str
    value: Value
    places: int | None

    def fits(self, true: Value, rule: str = "half-up") -> bool:
        """Whether this is the true value rounded to the places written, or to one at least."""
        if self.places is None or isinstance(self.value, Root):
            return self.value == true
        error = abs(rounded(true, max(self.places, 1), rule) - self.value)
        # The last digits of a float that a program printed in full are only noise.
        in_full = self.places >= 10 and abs(self.value) * 10**self.places >= 10**14
        return error == 0 or (in_full and error * 10**12 <= abs(self.value))

    def is_cut(self, true: Value) -> bool:
        """Whether this is the true value with its decimals cut off."""
        return self.fits(true, "down")


class Attempt(NamedTuple):
    """One iteration of the work. Whatever was not written is absent."""

    distances: dict[tuple[int, int], Written]  # By point and cluster.
    labels: dict[int, int]
    means: dict[tuple[int, int], Written]  # By cluster and coordinate.

    def renumbered(
        self,
        k: int,
        is_distance: Callable[[int, int, Written], bool],
        is_label: Callable[[int, int], bool],
        is_mean: Callable[[int, int, Written], bool],
    ) -> "Attempt":
        """The same under the cluster numbers that make the most of it right."""
        columns = _order(
            k,
            [(j, [is_distance(i, t, x) for t in range(k)]) for (i, j), x in self.distances.items()],
            range(k),
        )
        votes = [(j, [is_label(i, t) for t in range(k)]) for i, j in self.labels.items()]
        votes = votes or [
            (j, [is_mean(t, c, x) for t in range(k)]) for (j, c), x in self.means.items()
        ]
        order = _order(k, votes, columns)
        return Attempt(
            dict(sorted(((i, columns[j]), x) for (i, j), x in self.distances.items())),
            {i: order[j] for i, j in self.labels.items()},
            dict(sorted(((order[j], c), x) for (j, c), x in self.means.items())),
        )


def _order(k: int, votes: list[tuple[int, list[bool]]], start: Sequence[int]) -> list[int]:
    """The run's number for each of the student's, found by swapping two while that gains votes."""
    score = [[0] * k for _ in range(k)]
    for j, row in votes:
        score[j] = [total + vote for total, vote in zip(score[j], row)]
    order, gained = list(start), True
    while gained:
        gained = False
        for a, b in combinations(range(k), 2):
            if score[a][order[b]] + score[b][order[a]] > score[a][order[a]] + score[b][order[b]]:
                order[a], order[b], gained = order[b], order[a], True
    return order


def attempts(record: RunRecord, work: Any) -> list[Attempt]:
    """The work, checked for shape. Blanks count as not written."""
    if not isinstance(work, list | tuple):
        raise InputError(f"work must be a list with a dict for each iteration, not {quoted(work)}")
    result = [_attempt(record, entry, f"work, iteration {n}") for n, entry in enumerate(work, 1)]
    while result and not any(result[-1]):
        result.pop()
    if not result:
        raise InputError("the work is empty; give distances, clusters or means for an iteration")
    return result


def _attempt(record: RunRecord, entry: Any, where: str) -> Attempt:
    points, k = record.problem.data, len(record.starts)
    if not isinstance(entry, Mapping):
        raise InputError(
            f"{where}: need a dict of distances, clusters or means, not {quoted(entry)}"
        )
    for key in entry:
        one_of(f"{where}: a key", key, ("distances", "clusters", "means"))
    distances, clusters, means = map(entry.get, ("distances", "clusters", "means"))
    attempt = Attempt({}, {}, {})
    if not isinstance(distances, Mapping | None):
        raise InputError(f"{where}: distances must be a dict from each name to its row")
    for name, row in (distances or {}).items():
        i = points.index(str(name), f"{where}, distances")
        for j, figure in _figures(row, k, f"{where}, distances of {quoted(name)}").items():
            attempt.distances[i, j] = figure
    for j, group in enumerate(
        () if clusters is None else _list(clusters, k, f"{where}, clusters", "each a list of names")
    ):
        for name in _list(group, None, f"{where}, cluster {j + 1}"):
            if (i := points.index(str(name), f"{where}, clusters")) in attempt.labels:
                raise InputError(f"{where}: {quoted(name)} is listed twice; give it one cluster")
            attempt.labels[i] = j
    _read_means(record, attempt, means, where)
    return attempt


def _read_means(record: RunRecord, attempt: Attempt, means: Any, where: str) -> None:
    points, k = record.problem.data, len(record.starts)
    for j, mean in enumerate(
        () if means is None else _list(means, k, f"{where}, means", "one for each cluster")
    ):
        for c, figure in _figures(mean, len(points.columns), f"{where}, mean {j + 1}").items():
            if isinstance(figure.value, Root):
                raise InputError(f"{where}, mean {j + 1}: need a number, not {quoted(figure.text)}")
            attempt.means[j, c] = figure


def _list(value: Any, size: int | None, where: str, each: str = "") -> list[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, list | tuple | set) or size not in (None, len(value)):
        wanted = f"a list of {size}, {each}" if size else "a list of names"
        raise InputError(f"{where}: need {wanted}, not {quoted(value)}")
    return list(value)


def limited(text: Any) -> Any:
    return as_printed(checked_number(text))


def _figures(row: Any, size: int, where: str) -> dict[int, Written]:
    if row is None:
        return {}
    bare = size == 1 and (isinstance(row, str) or not hasattr(row, "__len__"))
    figures = {}
    for j, cell in enumerate([row] if bare else _list(row, size, where, "each a figure")):
        if cell is None or not (text := str(cell).strip().replace("\u2212", "-")):
            continue
        root = re.fullmatch(r"(\d*)[ *]*(?:sqrt|√) *\(?([\d./]+)\)?", text)
        try:
            value = limited(root[1] or 1) ** 2 * limited(root[2]) if root else limited(text)
        except InputError as error:
            raise InputError(f"{where}: {error}; write it like 2.55, 11/3 or sqrt(13)") from None
        places = None if root or "/" in text else max(0, -int(Decimal(text).as_tuple().exponent))
        figures[j] = Written(text, square_root(value) if root else value, places)
    return figures


def template(record: RunRecord) -> str:
    """A work file to fill in, as JSON."""
    k, size = len(record.starts), len(record.problem.data.columns)
    rows = (
        f"{json.dumps(name, ensure_ascii=False)}: {json.dumps([''] * k)}"
        for name in record.problem.data
    )
    fields = [
        '"distances": {\n      ' + ",\n      ".join(rows) + "\n    }",
        f'"clusters": {json.dumps([[]] * k)}',
        f'"means": {json.dumps([[""] * size] * k)}',
    ]
    entry = "  {\n    " + ",\n    ".join(fields) + "\n  }"
    return "[\n" + ",\n".join([entry] * _TEMPLATE_ITERATIONS) + "\n]"
