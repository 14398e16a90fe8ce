"""The start of a run in a report: the centroids, and how they were chosen."""

from collections.abc import Iterator, Sequence

from ..running.record import Clustering, RunRecord, Start, Try
from .blocks import Block, Equation, Heading, Sentence, table
from .iteration import means
from .limits import Limit, left_out
from .markup import about, bold, chain, plain
from .writer import Writer


def start(writer: Writer, record: RunRecord) -> Iterator[Block]:
    yield Heading("Start")
    if record.opening:
        yield from _clusters(writer, record.opening)
        return
    method, working = writer.options.init, writer.display.detail != "summary"
    if not isinstance(method, str):
        method = None
    elif record.tries:
        kept = [each.starts for each in record.tries].index(record.starts)
        yield from _tries(writer, record.tries, kept)
        yield Sentence(_method(writer, writer.options.seed + kept))
    else:
        yield Sentence(_method(writer, writer.options.seed))
    shown = writer.rows.choose(len(record.starts))
    for j in shown:
        if method in ("k-means++", "farthest") and working and 0 < j < writer.across.whole:
            yield from _choice(writer, record.starts[:j], record.starts[j])
        yield _centroid(writer, writer.clusters[j], record.starts[j])
    yield from left_out(shown, len(record.starts), "start")


def given(writer: Writer, record: RunRecord) -> Iterator[Block]:
    """The start as a question gives it, with nothing worked out."""
    if record.opening:
        yield Sentence("Start from the means of these clusters, as the previous assignment.")
        yield from _members(writer, record.opening)
    else:
        starts = (_centroid(writer, *pair).parts for pair in zip(writer.clusters, record.starts))
        yield Sentence(f"{bold('Start:')} {', '.join(map(' '.join, starts))}.")


def _members(writer: Writer, clustering: Clustering) -> Iterator[Block]:
    for name, cluster in zip(writer.clusters, clustering.clusters):
        yield Equation([f"{bold(f'{name}:')} {writer.names(cluster)}"])


def _clusters(writer: Writer, opening: Clustering) -> Iterator[Block]:
    if writer.options.init == "best":
        yield Sentence("An exact search proves that these clusters have the least SSE there is.")
    yield Sentence(
        "The starts are the means of these clusters, which count as the previous assignment."
    )
    if writer.display.detail == "summary":
        yield from _members(writer, opening)
    else:
        yield from means(writer, opening)


def _method(writer: Writer, seed: int) -> str:
    method, picks = writer.options.init, plain(", ".join(writer.options.picks or ()))
    if method == "first":
        return "The starts are the first distinct points."
    if method == "random":
        return f"The starts are distinct points drawn at random, with seed {seed}."
    if method == "farthest":
        first = f"Given: {picks}." if picks else "The first point is a start."
        return f"{first} Each next start is the point farthest from those so far."
    chosen = f"The starts are chosen by k-means++, with seed {seed}."
    if writer.display.detail == "summary":
        return chosen
    first = f"Given: {picks}." if picks else "The first is a point drawn at random."
    return (
        f"{chosen} {first} Each next one is drawn with probability in proportion to its squared "
        "distance from the nearest start so far."
    )


def _tries(writer: Writer, tries: Sequence[Try], kept: int) -> Iterator[Block]:
    yield Sentence(f"Of {len(tries):,} tries, try {kept + 1} has the least SSE, and is traced.")
    shown = writer.rows.choose(len(tries), [kept])
    places = writer.figures.places_for_square(tries[kept].sse)
    figures = writer.figures.apart([tries[t].sse for t in shown], places)
    if writer.display.detail == "summary":
        yield Equation([f"Their SSE: {', '.join(map(about, figures))}"])
    else:
        rows = []
        for t, sse in zip(shown, figures):
            points = [each.point or 0 for each in tries[t].starts]
            starts = ", ".join(writer.brief(points, writer.name, Limit(6, 6)))
            seed, note = str(writer.options.seed + t), "traced" if t == kept else ""
            rows.append([str(t + 1), seed, starts, str(tries[t].iterations), sse, note])
        yield table(["Try", "Seed", "Starts", "Iterations", "SSE", "Note"], rows, "rrlrrl")
    yield from left_out(shown, len(tries), "start")


def _centroid(writer: Writer, name: str, start: Start) -> Equation:
    own = start.given if start.point is None else writer.data.rows[start.point]
    place = writer.place(own, writer.data_figures.given)
    if start.point is None or writer.by_value:
        parts = chain(name, place)
    else:
        point, place = writer.called([start.point]), place if len(own) > 1 else f"({place})"
        parts = [*chain(name, point), place if point == writer.name(start.point) else f"at {place}"]
    if writer.problem.scales and not writer.display.blank and writer.display.detail != "summary":
        parts += ["scales to", writer.place(start.centroid, writer.figures.given)]
    return Equation(parts)


def _choice(writer: Writer, earlier: Sequence[Start], start: Start) -> Iterator[Block]:
    """How far each point is from the starts so far, which decides the next one."""
    assert start.point is not None and start.chance
    metric, figures, name = writer.metric, writer.figures, writer.clusters[len(earlier)]
    limit = writer.rows.only(max(writer.rows.kept // 2, 6)) if writer.is_big else writer.rows
    shown = limit.choose(len(writer.points), [start.point])
    least = [min(metric.total(writer.points[i], s.centroid) for s in earlier) for i in shown]
    if writer.options.init == "farthest":
        yield Sentence(f"For {name}, take each point's distance to the nearest start so far:")
        columns = {"Distance": writer.as_distances(least)}
    else:
        squares = [total ** (2 // metric.power) for total in least]
        total = squares[shown.index(start.point)] / start.chance
        their_sum, places = about(figures.square(total)), writer.display.decimals or 3
        yield Sentence(f"For {name}, divide each squared distance by their sum, {their_sum}:")
        columns = {
            "Squared distance": list(map(figures.square, squares)),
            "Probability": [figures.number(square / total, places) for square in squares],
        }
    picked = [name if i == start.point else "" for i in shown]
    rows = list(zip(map(writer.name, shown), *columns.values(), picked))
    yield table(["Point", *columns, "Picked"], rows, f"l{'r' * len(columns)}l")
    yield from left_out(shown, len(writer.points), "point")
