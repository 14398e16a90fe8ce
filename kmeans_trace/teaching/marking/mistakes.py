"""Describing a mistake under the student's own cluster numbers, with the right working."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ...exact.rounding import Value
from ...report.figures import bracketed
from ...report.iteration import stop_check, sum_of_terms
from ...report.markup import chain, in_ascii, plain
from ...report.writer import Writer
from ...running.record import cluster_sse
from ...steps import Point
from ...tracer import changes
from .marks import Fault, wrong_coordinates
from .turn import Turn
from .written import Written


class Mistake(NamedTuple):
    """A wrong figure, mean, point or answer. step is distance, assign, update, stop or sse."""

    iteration: int
    step: str
    about: str
    given: str
    right: str
    working: str
    cause: str | None


Parts = tuple[str, str, str, list[str]]  # about, given, right, working


def described(
    writer: Writer, order: list[int], turn: Turn, fault: Fault, cause: str | None
) -> Mistake:
    names = _names(writer, order)
    about, given, right, working = _PARTS[fault.step](writer, turn, names, *fault.at)
    cause = cause and plain(cause)
    return Mistake(turn.number, fault.step, about, plain(given), right, " ".join(working), cause)


def other_way(writer: Writer, order: list[int], turn: Turn) -> str:
    """The first point of an iteration that is not where the true run has it, and its distances."""
    names, i = _names(writer, order), changes(turn.labels, turn.key.labels)[0]
    own, true = names[turn.labels[i]], names[turn.key.labels[i]]
    return (
        f"In iteration {turn.number} you put {writer.name(i)} in {own}, but the true run has it in "
        f"{true}. Its true distances are {_row(writer, names, i, turn.key.centroids)}."
    )


def _names(writer: Writer, order: list[int]) -> list[str]:
    return [writer.clusters[order.index(j)] for j in range(len(order))]


def _row(writer: Writer, names: list[str], i: int, centroids: Sequence[Point]) -> str:
    row = zip(names, writer.distances(writer.points[i], centroids))
    return ", ".join(" ".join(chain(f"d({writer.name(i)}, {c})", x)) for c, x in row)


def _figure(writer: Writer, value: Value, given: Written) -> str:
    return writer.figures.number(value, max(writer.figures.places, min(given.places or 0, 20)))


def _distance(writer: Writer, turn: Turn, names: list[str], i: int, j: int) -> Parts:
    point, centroid, given = turn.problem.points[i], turn.centroids[j], turn.work.distances[i][j]
    right = _figure(writer, writer.metric.value(point, centroid), given)
    working = chain(*writer.working(point, centroid, writer.figures.number), right)
    return f"d({writer.name(i)}, {names[j]})", given.text, right, working


def _assignment(writer: Writer, turn: Turn, names: list[str], i: int) -> Parts:
    if i >= len(turn.listed):
        name = plain(turn.work.strangers[i - len(turn.listed)])
        return name, "a cluster", "none", ["no point has this name"]
    working = _row(writer, names, i, turn.centroids)
    given = " and ".join(names[j] for j in turn.listed[i]) or "no cluster"
    return writer.name(i), given, names[turn.bases[0].allowed[i][0]], [working]


def _mean(writer: Writer, turn: Turn, names: list[str], j: int) -> Parts:
    row, mean, cluster = turn.means[j], turn.update.means[j], turn.clusters[j]
    wrong = wrong_coordinates(turn, j)

    def each(write: Callable[[int], str]) -> list[str]:
        return writer.brief(wrong, write, writer.across)

    about = f"the mean {', '.join(each(lambda c: writer.columns[c]))} of {names[j]}"
    given = in_ascii(bracketed(each(lambda c: plain(row[c].text))))
    right = bracketed(each(lambda c: _figure(writer, mean[c], row[c])))
    if not cluster:
        return about, given, right, ["the cluster is empty"]
    return about, given, right, chain(bracketed(each(partial(writer.average, cluster))), right)


def _sse(writer: Writer, turn: Turn, names: list[str], j: int) -> Parts:
    sums, given = (
        cluster_sse(turn.problem.points, turn.clusters, turn.update.means),
        turn.work.sse[j],
    )
    if j < len(names):
        about, points, value = f"the SSE of {names[j]}", turn.clusters[j], sums[j]
    else:
        about, points, value = "the SSE", list(range(len(turn.labels))), Fraction(sum(sums))
    right = _figure(writer, value, given)
    terms = sum_of_terms(writer, points, turn.labels, turn.update.means)
    return about, given.text, right, chain(terms, right)


def _stop(writer: Writer, turn: Turn, _: list[str]) -> Parts:
    own = replace(turn.key, number=turn.number, centroids=turn.centroids, before=turn.before)
    update = turn.update if turn.stops_with(turn.update) else turn.own_update
    own = replace(own, labels=turn.labels, update=update, stops=turn.stops)
    given, right = ("no", "yes") if turn.stops else ("yes", "no")
    return '"Stop?"', given, right, [sentence.text for sentence in stop_check(writer, own)]


_PARTS: dict[str, Callable[..., Parts]] = {
    "distance": _distance,
    "assign": _assignment,
    "update": _mean,
    "sse": _sse,
    "stop": _stop,
}
