"""The commands and their flags, each declared once."""

import argparse
import re
from typing import Any

from ..formats.files import SUFFIXES
from ..inputs.points import MAX_CLUSTERS
from ..inputs.table import Choice
from ..options import Display, Options, option_names


def rows(text: str) -> int | None:
    return None if text == "all" else int(text)


def seed(text: str) -> int | str:
    return int(text) if re.fullmatch("[0-9]{1,100}", text) else text


def clusters(text: str) -> int | tuple[int, ...]:
    """A number, or several as in 1-8 or 2,4,6."""
    if not re.search(r"\d[-,]", text):
        return int(text)
    spans = [list(map(int, part.split("-"))) for part in text.split(",")]
    return tuple(k for span in spans for k in range(span[0], span[-1] + 1)[: MAX_CLUSTERS + 1])


_SWITCH, _WHOLE = {"action": "store_true"}, {"type": int, "metavar": "N"}
_LIST = {"nargs": "+", "metavar": "NAME"}
FLAGS: dict[str, tuple[str, dict[str, Any]]] = {
    "--points": (
        'the points themselves, as in "A(1,1) B(1,2) C(8,8)" or "2 4 10"',
        {"metavar": "TEXT"},
    ),
    "--header": (
        "whether the first row is a header, if unclear",
        {"action": argparse.BooleanOptionalAction},
    ),
    "--decimal": ("the decimal mark, . or , if unclear", {"metavar": "MARK"}),
    "--encoding": ("the file's encoding (default: utf-8)", {"metavar": "NAME"}),
    "--columns": ("the columns to use, by name, or by position as in 2-14", _LIST),
    "--drop-missing": ("leave out rows with a gap", _SWITCH),
    "--transpose": (
        "whether the points are the columns",
        {"action": argparse.BooleanOptionalAction},
    ),
    "--names": ("what to call the points", _LIST),
    "--column-names": ("what to call the coordinates", _LIST),
    "-k": ("the number of clusters", {"type": clusters, "metavar": "N"}),
    "--init": (
        'the starts: names (P1 P4), coordinates ("(1,5)" "(8,20)"), '
        "or one of k-means++ (default), random, first, farthest, best",
        {"nargs": "+", "metavar": "START"},
    ),
    "--partition": (
        'start from the means of these groups, as in A,B C,D or "{A, B}, {C, D}"',
        {"nargs": "+", "metavar": "GROUP"},
    ),
    "--seed": ("the seed for random draws; for an exercise, it may be text", {"type": seed}),
    "--n-init": ("try so many drawn starts, and keep the least SSE", _WHOLE),
    "--picks": ("the first picks of k-means++ or farthest, by name or value", _LIST),
    "--cluster-names": ("a name for each cluster, or one prefix such as m", _LIST),
    "--labels": ("in place of --partition, a label for each point", _LIST),
    "--evaluate": ("add the sums of squares and the silhouettes", _SWITCH),
    "--predict": ('add the cluster of new points: "N(3,4)", or a file', {"metavar": "POINTS"}),
    "--metric": ("how to measure distance", {}),
    "--stop": ("stop when these no longer change", {}),
    "--tol": ("with --stop centroids, the largest move that counts as none", {}),
    "--max-iter": ("the most iterations", _WHOLE),
    "--ties": ("which of its nearest centroids a point joins", {}),
    "--empty": ("what becomes of an empty cluster's centroid", {}),
    "--scale": ("scale each column first", {}),
    "--carry": ("round each mean to N decimals before it is used again", _WHOLE),
    "--carry-rounding": ("how --carry rounds", {}),
    "--detail": ("distance tables, every distance in full, or a row per iteration", {}),
    "--decimals": ("decimals shown (default: 3, or more where needed)", _WHOLE),
    "--rounding": ("how figures are rounded for display", {}),
    "--fractions": ("show 11/3 and sqrt(13)", _SWITCH),
    "--max-rows": ("rows before a table is shortened, or all", {"type": rows, "metavar": "N"}),
    "--title": ("a heading of your own", {}),
    "--blank": ("a worksheet without the answers", _SWITCH),
    "--axes": ("the two columns to plot", _LIST),
    "--format": ("what to print (default: text)", {"choices": list(SUFFIXES.values())}),
    "-o": (f"save a whole document: {' '.join(SUFFIXES)}", {"metavar": "FILE"}),
    "--data": ("print the points as CSV, and the command that reruns them", _SWITCH),
    "--strict": ("require the distances, and the stated rule for ties", _SWITCH),
    "--template": ("print a work file to fill in", _SWITCH),
    "-n": ("the number of points (default: 8)", _WHOLE),
    "--iterations": ("how many iterations it takes (default: 3)", _WHOLE),
    "--dimensions": ("coordinates to a point (default: 2)", _WHOLE),
    "--with-tie": ("include a tie", _SWITCH),
    "--with-empty": ("include an empty cluster", _SWITCH),
}
NAME_LISTS = {"columns", "names", "column_names", "axes", "labels"}
ALIASES = {"-k": "--k", "-n": "--n", "-o": "--output"}
FLAG_OF = {ALIASES.get(flag, flag)[2:].replace("-", "_"): flag for flag in FLAGS}
# The flags that a command's help shows, if not all.
SHORT_HELP = {"practice": ("points", "init", "metric", "seed", "n", "k", "dimensions")}
OWN_DEFAULTS = {("practice", "seed"): "a new one each time", ("elbow", "n_init"): 10}
GROUPS = {
    "reading": ("points", "header", "decimal", "encoding"),
    "data": option_names(Choice),
    "rules": sorted(option_names(Options), key=list(FLAG_OF).index),
    "display": option_names(Display),
    "questions": ("evaluate", "predict"),
    "clusters": ("partition", "labels", "metric", "ties", "scale", "cluster_names"),
    "output": ("format", "output"),
    "problem": ("n", "k", "iterations", "dimensions", "with_tie", "with_empty", "seed", "metric"),
}
_FILE = ("FILE", "a table or list of points; - reads standard input")
_SOURCE = ("FILE", "the points, or an example's name; with neither, an exercise is meant")
COMMANDS: dict[str, tuple[str, list[tuple[str, str]], str]] = {
    "example": (
        "run a bundled example, or list them",
        [("NAME", "the example")],
        "rules data questions display output --data",
    ),
    "run": (
        "trace k-means on your own points",
        [_FILE],
        "reading data rules questions display output",
    ),
    "evaluate": ("measure clusters that you give", [_FILE], "reading data clusters display output"),
    "elbow": ("compare values of k, as in -k 1-8", [_FILE], "reading data rules display output"),
    "exercise": ("make a new exercise", [], "problem questions display output --data"),
    "check": (
        "check your working",
        [("WORK", "your work, as JSON"), _SOURCE],
        "--template --strict problem reading data rules --max_rows output",
    ),
    "practice": ("work a problem, marked step by step", [_SOURCE], "problem reading data rules"),
    "cite": ("print a reference for coursework", [], ""),
}
