"""A course's rules, in words."""

from ..messages.phrases import counted
from ..options import Options
from ..running.record import Clustering
from .writer import Writer

TIE_RULES = {
    "first": "goes to the first of the nearest centroids",
    "last": "goes to the last of the nearest centroids",
    "stay": "stays in its cluster if that is among the nearest, or else goes to the first",
}
_EMPTY_RULES = {
    "keep": "An empty cluster keeps its centroid.",
    "zero": "An empty cluster's centroid is set to zero.",
    "farthest": "An empty cluster's centroid moves to the point farthest from its cluster's mean.",
}
_ROUNDINGS = {
    "half-up": "rounded to {}",
    "half-even": "rounded to {} (halves to even)",
    "down": "cut off after {}",
}
_SCALES = {"minmax": "min-max", "zscore": "z-score", "zscore-sample": "sample z-score"}


def beyond_tol(writer: Writer) -> str:
    """What follows "moved" where a small move counts as none."""
    tol = writer.options.tol
    return f" by more than {writer.figures.given(tol)}" if tol else ""


def has_own_limit(options: Options) -> bool:
    return options.max_iter != Options().max_iter


def scaling_rule(writer: Writer) -> str:
    method = _SCALES[str(writer.options.scale)]
    return f"Columns are scaled by {method}, and the SSE is in those units."


def moves(writer: Writer, clustering: Clustering) -> str:
    """Where one more assignment would move points to."""

    def move(i: int) -> str:
        return f"{writer.called([i])} would move to {writer.clusters[clustering.next_labels[i]]}"

    if len(clustering.moved) > writer.rows.kept:
        return f"{counted(len(clustering.moved), 'point')} would move"
    return ", ".join(map(move, clustering.moved)) or "no point would move"


def rules(writer: Writer) -> str:
    """The rules in force. A worksheet states the default ones too."""
    options, display, metric = writer.options, writer.display, writer.metric.title
    stop = "no point changes cluster" if options.stop == "assignments" else "no centroid moves"
    stop += beyond_tol(writer)
    if has_own_limit(options):
        stop += f", or after {counted(options.max_iter, 'iteration')}"
    sentences = [f"{metric[0].upper()}{metric[1:]}. Stop when {stop}."]
    if options.ties != "first" or display.blank:
        sentences.append(f"In a tie, a point {TIE_RULES[options.ties]}.")
    if options.empty != "keep" or display.blank:
        sentences.append(_EMPTY_RULES[options.empty])
    if options.carry is not None:
        how = _ROUNDINGS[options.carry_rounding].format(counted(options.carry, "decimal"))
        sentences.append(f"Each mean is {how} before it is used again.")
    if options.scale:
        sentences.append(scaling_rule(writer))
    if display.rounding != "half-up":
        how = _ROUNDINGS[display.rounding].format(counted(writer.figures.places, "decimal"))
        sentences.append(f"Figures are shown {how}.")
    return " ".join(sentences)
