"""One iteration in a report: assign, update, check."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from ..errors import counted
from ..points import Centroid
from ..record import Move, Step, between, changes, members
from .blocks import (
    END_SUB,
    GLUE,
    MINUS,
    SUB,
    Block,
    Equation,
    Figure,
    Heading,
    Sentence,
    about,
    bold,
    chain,
    over,
    plain,
    table,
    width,
)
from .figures import bracketed, root_of
from .opening import TIE_RULES
from .working import Working, formula, measured

ASSIGN = "Assign each point to its nearest centroid"
UPDATE = "Move each centroid to the mean of its points"


def iteration(w: Working, step: Step) -> Iterator[Block]:
    figure = picture(step)
    yield Heading(figure.title)
    yield Heading(ASSIGN, 3)
    yield from _assignment(w, step, figure.moved)
    yield figure._replace(title=f"{figure.title}: assign", targets=())
    yield Heading(UPDATE, 3)
    first, last = (f"p{SUB}{index}{END_SUB}" for index in "1n")
    yield Equation(chain("c", over(f"{first} + ... + {last}", "n")))
    yield from means(w, step.labels, step.move)
    yield from _check(w, step, figure.moved)
    yield figure._replace(title=f"{figure.title}: update")


def picture(step: Step) -> Figure:
    title = f"Iteration {step.number}"
    return Figure(title, step.centroids, step.labels, step.moved(), step.move.carried, True)


def _writer(w: Working, step: Step) -> Callable[[Fraction], str]:
    """How to write the centroids that a step starts from: as given, or as the means they are."""
    given = w.options.carry is not None or (step.number == 1 and not w.options.partition)
    return w.figures.given if given else w.figures.number


def _assignment(w: Working, step: Step, moved: Sequence[int]) -> Iterator[Block]:
    size, metric, write = len(w.points.columns), w.options.metric, _writer(w, step)
    indexes = [f"{SUB}{j}{END_SUB}" if size > 1 else "" for j in range(1, size + 1)]
    terms = [f"x{j} {MINUS} c{j}" for j in indexes]
    yield Equation(
        chain("d", formula(terms if size <= 3 else [terms[0], "...", terms[-1]], metric))
    )
    places = [
        " ".join(chain(w.clusters[j], w.place(step.centroids[j].exact(), write)))
        for j in w.rows(len(w.clusters), most=w.few)
    ]
    yield Equation([*(f"{place}," for place in places[:-1]), places[-1]])

    shown = w.rows(len(w.points), step.ties, moved)
    notes = {i: ["tie"] * (i in step.ties) for i in shown}
    for i in set(shown).intersection(moved):
        notes[i].append(f"moved{GLUE}from{GLUE}{w.clusters[(step.before or ())[i]]}")
    if w.display.detail == "full":
        for i in shown:
            across = w.rows(len(w.clusters), [step.labels[i]], most=w.few)
            row = [measured(w.points, i, step.centroids[j], metric) for j in across]
            for j, value in zip(across, w.values(row)):
                stages = w.distance(i, step.centroids[j], write)
                *parts, last, result = chain(f"d({w.name(i)}, {w.clusters[j]})", *stages, value)
                yield Equation([*parts, f"{last} {result}"])  # The value never breaks off alone.
    yield from _distances(
        w, step.centroids, step.labels, {i: ", ".join(n) for i, n in notes.items()}
    )
    if step.ties:
        verb, each = ("is", "") if len(step.ties) == 1 else ("are", "each ")
        yield Sentence(
            f"{bold('Tie:')} {w.names(step.ties)} {verb} equally near to more than one centroid, "
            f"and {each}{TIE_RULES[w.options.ties]}."
        )


def _distances(
    w: Working, centroids: Sequence[Centroid], labels: Sequence[int], notes: dict[int, str]
) -> Iterator[Block]:
    """The distance table for the points that notes has, with the one that decides in bold."""
    k = len(centroids)
    across = w.rows(k, most=w.most_clusters)
    head = ["Point", "Coordinates", *(f"to {w.clusters[j]}" for j in across)]
    head += ["to its own"] * (len(across) < k) + ["Cluster", "Note"]
    rows = []
    for i, note in notes.items():
        js = [*across, labels[i]] if len(across) < k else across
        cells = w.values([measured(w.points, i, centroids[j], w.options.metric) for j in js])
        cells = [bold(cell) if j == labels[i] else cell for j, cell in zip(js, cells)]
        rows.append([w.name(i), w.point(i), *cells, w.clusters[labels[i]], note])
    whole = table(head, rows, "ll" + "r" * (len(head) - 4) + "ll")
    whole = whole if any(notes.values()) else whole.without(len(head) - 1)
    # The coordinates are a convenience, given up where they would crowd out the distances.
    sizes = whole.widths()
    yield whole if sizes[1] <= 30 and sum(sizes) + 2 * len(sizes) <= 78 else whole.without(1)
    yield from w.left_out(rows, len(w.points), "point")
    yield from w.left_out(across, k, "centroid")


def means(w: Working, labels: Sequence[int], move: Move) -> Iterator[Block]:
    """Each cluster's members, and its mean as sums over a count."""
    figures, size = w.figures, len(w.points.columns)
    groups = members(labels, len(w.clusters))
    shown = w.rows(
        len(groups), [j for j, group in enumerate(groups) if not group], most=w.most_clusters
    )
    for j in shown:
        name, group, mean = w.clusters[j], groups[j], move.means[j].exact()
        if not group:
            yield Equation([f"{bold(f'{name}:')} empty (0 points), so {_refill(w, move, j)}"])
            continue
        yield Equation(
            [f"{bold(f'{name}:')} {w.names(group)}", f"({counted(len(group), 'point')})"]
        )
        sums = {c: w.average(group, c) for c in w.rows(size, most=w.few)}
        if size == 1 or (size <= 3 and sum(map(width, sums.values())) <= 64):
            yield Equation(chain(bracketed(sums.values()), w.place(mean, figures.number)), 1)
        else:
            for c, total in sums.items():
                column = plain(w.points.column_names[c])
                yield Equation(chain(f"{column}: {total}", figures.number(mean[c])), 1)
            yield Equation(chain(name, w.place(mean, figures.number)), 1)
        if (carried := move.carried[j].exact()) != mean:
            yield Equation([f"carried on as {w.place(carried, figures.given)}"], 1)
    yield from w.left_out(shown, len(groups), "cluster")


def _refill(w: Working, move: Move, j: int) -> str:
    place = w.place(move.means[j].exact(), w.figures.given)
    if j in move.refills:
        target = f"{w.name(move.refills[j])}, the point farthest from its cluster's mean"
        return f"its centroid moves to {place}: {target}"
    verb = "it keeps its centroid," if w.options.empty == "keep" else "its centroid is set to"
    return f"{verb} {place}"


def _check(w: Working, step: Step, moved: Sequence[int]) -> Iterator[Block]:
    by_centroids = w.options.stop == "centroids"
    if step.before is None:
        finding = "there is no earlier assignment to compare with"
    else:
        finding = f"{w.names(moved) or 'no point'} changed cluster"
        finding += f" ({counted(len(moved), 'point')})" if len(moved) > w.most else ""
    if by_centroids:
        if moved:
            yield Sentence(f"{finding}.")
        finding = _shifts(w, step)
    if step.refilled:
        finding += "; an empty cluster's centroid moved"
    if step.stops:
        ending = "so stop"
    elif step.number == w.options.max_iter:
        ending = "but this is the last iteration allowed, so stop"
    else:
        ending = "so go on"
    yield Sentence(f"{bold('Check:')} {finding}, {ending}.")


def _shifts(w: Working, step: Step) -> str:
    """How far the centroids moved, for the rule that watches them."""
    squares = [
        between(w.points, *pair, "squared") for pair in zip(step.centroids, step.move.carried)
    ]
    if not any(squares):
        return "no centroid moved"
    tol, js = w.tol, [j for j, square in enumerate(squares) if square]
    figures = w.figures.apart([*(root_of(squares[j]) for j in js), tol, Fraction(0)])
    shifts = [f"{w.clusters[j]} moved by {about(figure)}" for j, figure in zip(js, figures)]
    text, any_one = ", ".join(w.brief(shifts, str, w.few)), "a" if max(squares) > tol**2 else "no"
    return f"{text}; {any_one} centroid moved{w.beyond_tol}" if tol else text


def verification(w: Working, verified: Sequence[int]) -> Iterator[Block]:
    """One more assignment, to the final centroids, which should change nothing."""
    last = w.record.steps[-1]
    wrong = changes(last.labels, verified)
    notes = {
        i: "" if verified[i] == last.labels[i] else f"would move from {w.clusters[last.labels[i]]}"
        for i in w.rows(len(w.points), wrong)
    }
    yield Heading("Verification")
    yield from _distances(w, last.move.carried, verified, notes)
    if not wrong:
        yield Sentence("Every point is nearest to its own final centroid.")
    else:
        moves = w.brief(wrong, lambda i: f"{w.name(i)} would move to {w.clusters[verified[i]]}")
        yield Sentence(f"The verification fails: {', '.join(moves)}.")
