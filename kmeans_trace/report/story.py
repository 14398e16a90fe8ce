"""A whole report, or a worksheet, as a list of blocks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import counted
from ..record import Step, members
from . import opening
from .blocks import PAD, Block, Equation, Figure, Heading, Sentence, Table, bold, chain, table
from .iteration import ASSIGN, UPDATE, iteration, means, verification
from .working import HOW_TO_SEE_ALL, Working

_BLANK_ITERATIONS = 4  # The same on every worksheet, so that it gives nothing away.


class Prose(NamedTuple):
    """What a bundled example opens and ends with."""

    scenario: str = ""
    lesson: str = ""


def story(w: Working, prose: Prose, only: Step | None = None) -> list[Block]:
    """The report on a run, or on only one of its iterations."""
    if only:
        blocks = list(_blank_iteration(w, only.number) if w.display.blank else iteration(w, only))
    else:
        blocks = [*opening.head(w, prose.scenario), *opening.data(w), *_start(w)]
        blocks += _worksheet(w) if w.display.blank else [*_iterations(w), *_result(w)]
    if w.shortened:
        blocks.append(Sentence(f"A long list or sum has ... for its middle; {HOW_TO_SEE_ALL}."))
    if prose.lesson and not w.display.blank:
        blocks += [Heading("What this shows"), Sentence(prose.lesson)]
    return blocks


def _start(w: Working) -> Iterator[Block]:
    yield Heading("Start")
    labels, move = w.record.steps[0].before, w.record.opening
    if labels is None or move is None:
        yield from opening.starts(w)
    else:
        yield Sentence(
            "The starts are the means of these clusters, which count as the previous assignment."
        )
        if w.display.blank:
            for name, group in zip(w.clusters, members(labels, len(w.clusters))):
                yield Equation([f"{bold(f'{name}:')} {w.names(group)}"])
        else:
            yield from means(w, labels, move)
    yield first_picture(w)


def first_picture(w: Working) -> Figure:
    """The points and their starts. On a worksheet, a partition's means would be an answer."""
    step = w.record.steps[0]
    hidden = w.display.blank and step.before is not None
    return Figure("Start", () if hidden else step.centroids, step.before)


def _iterations(w: Working) -> Iterator[Block]:
    steps = w.record.steps
    if w.display.detail == "summary":
        shown = w.steps(w.most)
        yield Heading("Iterations")
        head = ["Iteration", "Moved", "Ties", "Sizes", "New means", "SSE"]
        whole = table(head, [_summary(w, step) for step in shown], "lllllr")
        yield whole if whole.widths()[4] <= 90 else whole.without(4)
        yield from w.left_out(shown, len(steps), "iteration")
    else:
        shown = w.steps(w.most_steps)
        for step, following in zip(shown, [*shown[1:], None]):
            yield from iteration(w, step)
            if following and following.number > step.number + 1:
                first, last = step.number + 1, following.number - 1
                yield Heading(
                    f"Iterations {first} to {last}" if last > first else f"Iteration {first}"
                )
                yield from w.left_out(shown, len(steps), "iteration")
    if w.record.verified is not None:
        yield from verification(w, w.record.verified)


def _summary(w: Working, step: Step) -> list[str]:
    def few(points: Sequence[int]) -> str:
        return counted(len(points), "point") if len(points) > 3 else w.names(points) or "none"

    sizes = w.brief(step.move.sizes, lambda size: str(size or "0 (empty)"), w.few)
    places = w.brief(step.move.means, lambda mean: w.place(mean.exact(), w.figures.number), w.few)
    moved = "-" if step.before is None else few(step.moved())
    return [
        str(step.number),
        moved,
        few(step.ties),
        ", ".join(sizes),
        ", ".join(places),
        w.figures.square(w.record.sse(step)),
    ]


def _result(w: Working) -> Iterator[Block]:
    record, last = w.record, w.record.steps[-1]
    after = f"after {counted(last.number, 'iteration')}"
    yield Heading("Result")
    if not last.stops:
        limit = "the limit asked for" if w.own_limit else "the default limit"
        yield Sentence(f"Stopped {after}, {limit} (max_iter), before the stop rule was met.")
    elif not record.converged:
        yield Sentence(f"Stopped {after} by the centroid rule, but the clusters have not settled.")
    else:
        why = "no point changed cluster" if w.options.stop == "assignments" else "no centroid moved"
        yield Sentence(f"Converged {after}, because {why}{w.beyond_tol}.")
    groups, rows = members(last.labels, len(w.clusters)), []
    for j in w.rows(len(groups)):
        mean = last.move.means[j]
        places = [w.place(record.unscaled(mean), w.data_figures.number)]
        places += [w.place(mean.exact(), w.figures.number)] * bool(record.scales)
        sse = w.figures.square(record.cluster_sse(groups[j], mean))
        rows.append(
            [w.clusters[j], *places, str(len(groups[j])), sse, w.names(groups[j]) or "(empty)"]
        )
    scaled = ["Scaled centroid"] * bool(record.scales)
    head = ["Cluster", "Centroid", *scaled, "Size", "SSE", "Members"]
    whole = table(head, rows, "ll" + "l" * len(scaled) + "rrl")
    if whole.widths()[-1] <= 30:
        yield whole
    else:  # Long lists of members read better on lines of their own.
        yield whole.without(len(head) - 1)
        yield from (Equation([f"{bold(f'{row[0]}:')} {row[-1]}"]) for row in rows)
    yield from w.left_out(rows, len(groups), "cluster")
    total = " ".join(chain("Total SSE", w.figures.square(record.sse(last))))
    yield Sentence(
        f"{total} (the sum of squared Euclidean distances from each point to its cluster's mean)."
    )
    yield Figure("Result", last.move.carried, last.labels, divided=record.converged)


def _worksheet(w: Working) -> Iterator[Block]:
    yield Sentence(
        f"{bold('Task:')} run k-means from this start until it stops. "
        "Use as many iterations as you need, and go on overleaf if you need more."
    )
    for number in range(1, min(_BLANK_ITERATIONS, w.options.max_iter) + 1):
        yield from _blank_iteration(w, number)
    yield Heading("Result")
    rows = [[name, PAD * 28, PAD * 16, PAD * 8] for name in w.clusters]
    yield Table(["Cluster", "Members", "Centroid", "SSE"], rows, "lllr")


def _blank_iteration(w: Working, number: int) -> Iterator[Block]:
    yield Heading(f"Iteration {number}")
    yield Heading(ASSIGN, 3)
    yield opening.blank(w, [*(f"to {name}" for name in w.clusters), "Cluster"])
    yield Heading(UPDATE, 3)
    rows = [[name, PAD * 28, PAD * 24] for name in w.clusters]
    yield Table(["Cluster", "Members", "Mean"], rows, "lll")
    yield Sentence(f"{bold('Check:')} stop, or go on?")
