"""What each command does. Each gives what to print, and the exit status."""

import io
import os
import sys
from collections.abc import Callable

from ..choosing.elbow import elbow
from ..examples import EXAMPLES, example
from ..formats import csv, files
from ..formats.shown import Document, Shown
from ..inputs.points import Points
from ..inputs.reader import read_points
from ..messages.errors import InputError
from ..messages.phrases import command_line, quoted
from ..options import Display
from ..questions.evaluation import evaluate
from ..report.flags import Flags, run_flags, typed
from ..report.markup import plain
from ..report.sheet import table_count
from ..results import Trace, trace
from ..teaching.exercises import exercise
from ..teaching.marking import work
from ..teaching.marking.feedback import check
from ..teaching.practice import practice
from ..version import CITATION
from . import init_flag, partition_flag, words
from .declared import GROUPS
from .progress import progress


def command(flags: Flags) -> tuple[str, int]:
    name = flags["command"]
    if name == "cite":
        return CITATION, 0
    if name == "example" and flags["name"] is None:
        return _list_examples(flags), 0
    if name == "practice":
        if _is_exercise(flags):
            practice(**_pick(flags, "problem"))
        else:
            practice(_run(flags))
        return "", 0
    kind = _format(flags)
    Display().changed(_pick(flags, "display"))  # Refuse a bad option before the work, not after.
    with progress():
        if flags.get("data") or flags.get("template"):
            return _to_edit(flags), 0
        if name != "check":
            return _output(_result(flags), kind, flags), 0
        if flags["work"] is None or (_is_exercise(flags) and not _pick(flags, "problem")):
            raise InputError("check needs WORK.json first, then the points or an exercise's --seed")
        written = sys.stdin.buffer if flags["work"] == "-" else flags["work"]
        feedback = check(_run(flags), written, strict=flags.get("strict", False))
        return _output(feedback, kind, flags), 0 if feedback.correct else 1


def _list_examples(flags: Flags) -> str:
    if len(flags) > 2:
        raise InputError(f"name the example first; choose from {', '.join(EXAMPLES)}")
    lines = [f"{name:15}{chosen.summary}" for name, chosen in EXAMPLES.items()]
    return "\n".join([*lines, "", "Run one with: kmeans-trace example app-users"])


def _pick(flags: Flags, *groups: str) -> Flags:
    options = (option for group in groups for option in GROUPS[group])
    return {option: flags[option] for option in options if option in flags}


def _format(flags: Flags) -> str:
    """The format that is asked for, once it is seen that -o would destroy no input."""
    target, kind = flags.get("output"), flags.get("format")
    own_format = flags.get("data") or flags.get("template")
    if own_format and kind:
        raise InputError("--data and --template have a format of their own")
    if target is None:
        return str(kind or "text")
    sources = filter(None, map(flags.get, ("file", "work", "predict")))
    files.spare([0 if source == "-" else source for source in sources], target)
    if own_format:
        return ""
    if kind not in (None, files.format_of(target)):
        raise InputError(f"--format is {kind}, but -o asks for {files.format_of(target)}")
    return files.format_of(target)


def _output(result: Shown, kind: str, flags: Flags) -> str:
    text = ""
    if "output" in flags:
        result.save(flags["output"], **_pick(flags, "display"))
    else:
        text = result._render(kind, _pick(flags, "display"))
    if kind in ("csv", "json", "svg"):  # These have no place for the reader's notes.
        for note in dict.fromkeys(note for data in result._data() for note in data.left_out):
            print(f"kmeans-trace: {plain(note)}", file=sys.stderr)
    return text


def _result(flags: Flags) -> Shown:
    if flags["command"] in ("evaluate", "elbow"):
        points = _points(flags)
        options = _rules(flags, lambda: points)
        if flags["command"] == "elbow":
            return elbow(points, **options)
        if ("partition" in flags) == ("labels" in flags):
            raise InputError("give the clusters, either as --partition A,B C,D or as --labels")
        clusters = options.pop("partition", None) or words.labels(flags["labels"])
        return evaluate(points, clusters, **options)
    run = _run(flags)
    answers: dict[str, Shown] = {}
    if flags.get("evaluate"):
        answers["evaluation"] = run.evaluate()
    if "predict" in flags:
        new = words.new_points(flags["predict"], len(run.column_names), flags.get("decimal"))
        answers["prediction"] = run.predict(new)
    return Document(run, answers, _display=run._display)


def _is_exercise(flags: Flags) -> bool:
    """Whether the flags describe an exercise, and not points; it is an error to mix the two."""
    own = flags["command"] in ("run", "example") or flags.get("file") or "points" in flags
    problem, rules = _pick(flags, "problem"), _pick(flags, "reading", "data", "rules")
    if own:
        strays, use = problem.keys() - rules.keys(), "makes an exercise, so it goes with no points"
    else:
        strays, use = rules.keys() - problem.keys(), "needs a FILE or --points"
    if strays:
        raise InputError(f"--{min(strays).replace('_', '-')} {use}")
    return not own


def _run(flags: Flags) -> Trace:
    """The run that the flags describe: an exercise, an example, or the user's own points."""
    if _is_exercise(flags):
        return exercise(**_pick(flags, "problem"))
    name = flags.get("name") or flags["file"]
    if flags["command"] == "example" or (name in EXAMPLES and not os.path.exists(name)):
        data = _pick(flags, "data")
        rules = _rules(flags, lambda: example(name, k=1, **data)._record.problem.data)
        return example(name, **data, **rules)
    points = _points(flags)
    return trace(points, **_rules(flags, lambda: points))


def _rules(flags: Flags, points: Callable[[], Points]) -> Flags:
    """The rules, with the words of a start read as names and coordinates."""
    rules = _pick(flags, "rules")
    for option, read in (("init", init_flag.init), ("partition", partition_flag.partition)):
        if option in rules:
            rules[option], names = read(rules[option], points())
            if names:
                rules.setdefault("cluster_names", names)
    if "picks" in rules:
        groups = (x for word in rules["picks"] for _, x in partition_flag.clusters(word, points()))
        rules["picks"] = [pick for group in groups for pick in group]
    return rules


def _points(flags: Flags) -> Points:
    options, file = _pick(flags, "reading", "data"), flags["file"]
    if file is not None and "points" in options:
        fix = "give one of them, and put a value with spaces in quotes"
        raise InputError(f"{quoted(file)} is taken as a FILE, but there is --points too; {fix}")
    if file is None and "points" not in options:
        where = "before --init and other lists; - is standard input"
        raise InputError(f"give either a FILE ({where}) or --points")
    if file is None:
        return read_points(io.StringIO(options.pop("points")), **options)
    return read_points(sys.stdin.buffer if file == "-" else file, **options)


def _to_edit(flags: Flags) -> str:
    """--data and --template give a file to edit, so they never replace one that differs."""
    text, then = _data(flags) if flags.get("data") else (_template(flags), "")
    if target := flags.get("output"):
        if files.old_content(target).strip() not in (b"", text.encode()):
            fix = "delete it, or choose another file"
            raise InputError(f"{quoted(target)} may hold your work; {fix}")
        files.write(target, text)
    if then:
        print(then, file=sys.stderr)
    return "" if target else text


def _template(flags: Flags) -> str:
    """There is no work yet, so a lone file is the data."""
    record = _run(flags | {"file": flags["file"] or flags["work"]})._record
    return work.template(record.problem, table_count(record))


def _data(flags: Flags) -> tuple[str, str]:
    """The points as CSV, under their own names; and the command that reruns them."""
    run = _run(flags)
    points = (example(flags["name"]) if "name" in flags else run)._record.problem.data
    given = run_flags(run._record)
    if "column_names" not in flags:  # The header has them.
        given.pop("column_names", None)
    options = typed(
        given, (run._display if "name" in flags else Display()).changed(_pick(flags, "display"))
    )
    path = command_line([flags.get("output", "mine.csv")])
    return csv.write(
        [["name", *points.column_names], *csv.point_rows(points)]
    ), f"kmeans-trace run {path} {options}"
