"""What each command does."""

import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from typing import Any

from ..errors import InputError, quoted
from ..examples import EXAMPLES, example
from ..formats import files
from ..formats.shown import Document, Shown
from ..inputs.points import Points
from ..inputs.reader import read_points, read_text
from ..options import Display
from ..questions.elbow import elbow
from ..questions.evaluation import evaluate
from ..report.blocks import plain
from ..report.flags import flags as as_flags
from ..report.flags import keywords
from ..results import Trace, trace
from ..teaching.checker import check
from ..teaching.exercises import exercise
from ..teaching.work import template
from ..version import CITATION
from . import words
from .parser import GROUPS, parse
from .progress import progress

Flags = dict[str, Any]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            output, status = _command(parse(sys.argv[1:] if argv is None else argv))
            print(output, end="\n" * bool(output))
            return status
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # Python flushes once more as it exits, so give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except InputError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename or 'output'}: {error.strerror}"
    print(f"kmeans-run: {plain(message)}", file=sys.stderr)
    return 2


def _command(flags: Flags) -> tuple[str, int]:
    command = flags["command"]
    if command == "cite":
        return CITATION, 0
    if command == "example" and flags["name"] is None:
        if len(flags) > 2:
            raise InputError(f"name the example first; choose from {', '.join(EXAMPLES)}")
        lines = [f"{name:15}{chosen.summary}" for name, chosen in EXAMPLES.items()]
        return "\n".join([*lines, "", "Run one with: kmeans-trace example app-users"]), 0
    for option in {"columns", "names", "column_names", "axes", "picks", "labels"} & set(flags):
        flags[option] = words.items(flags[option])
    if "cluster_names" in flags:
        names = words.items(flags["cluster_names"])
        flags["cluster_names"] = names[0] if len(names) == 1 else names
    with progress():
        if command == "check":
            return _check(flags)
        kind, display = _format(flags), _pick(flags, "display")
        Display().changed(display)  # Refuse a bad option before the work, not after.
        if flags.get("data"):
            return _data(_bundled(flags), flags), 0
        result = _result(flags)
        if "output" in flags:
            result.save(flags["output"], **display)
            return "", 0
        return result._render(kind, display), 0


def _result(flags: Flags) -> Shown:
    command = flags["command"]
    if command in ("evaluate", "elbow"):
        points = _points(flags)
        options = _with_start(flags, lambda: points)
        if command == "elbow":
            return elbow(points, **options)
        if ("partition" in flags) == ("labels" in flags):
            raise InputError("give the clusters, either as --partition A,B C,D or as --labels")
        return evaluate(
            points, options.pop("partition", None) or words.labels(flags["labels"]), **options
        )
    run = _run(flags) if command == "run" else _bundled(flags)
    answers: dict[str, Shown] = {}
    if flags.get("evaluate"):
        answers["evaluation"] = run.evaluate()
    if "predict" in flags:
        new = flags["predict"]
        answers["prediction"] = run.predict(
            read_points(new if os.path.isfile(new) else io.StringIO(new))
        )
    return Document(run, answers, run._display)


def _pick(flags: Flags, *groups: str) -> Flags:
    return {
        option: flags[option] for group in groups for option in GROUPS[group] if option in flags
    }


def _format(flags: Flags) -> str:
    if flags.get("data") and ("output" in flags or "format" in flags):
        raise InputError(
            "--data prints CSV, so it takes no -o or --format; save it with > mine.csv"
        )
    if "output" not in flags:
        return str(flags.get("format", "text"))
    source, target = flags.get("file"), flags["output"]
    if source and os.path.exists(target):
        read = os.fstat(sys.stdin.fileno()) if source == "-" else os.stat(source)
        if os.path.samestat(read, os.stat(target)):
            raise InputError(f"-o would overwrite the input, {quoted(target)}; choose another file")
    kind = files.format_of(target)
    if flags.get("format", kind) != kind:
        raise InputError(f"--format is {flags['format']}, but the suffix of -o asks for {kind}")
    return kind


def _with_start(flags: Flags, points: Callable[[], Points]) -> Flags:
    """The rules, with the words of a start read as names and coordinates."""
    rules = _pick(flags, "rules")
    if "init" in rules:
        rules["init"] = words.init(rules["init"], points())
    if "partition" in rules:
        rules["partition"] = [words.group(word, points()) for word in rules["partition"]]
    return rules


def _run(flags: Flags) -> Trace:
    points = _points(flags)
    return trace(points, **_with_start(flags, lambda: points))


def _points(flags: Flags) -> Points:
    options, file = _pick(flags, "reading", "data"), flags["file"]
    if (file is None) == ("points" not in options):
        raise InputError(
            "give either a FILE (before --init and other lists; - is standard input) or --points"
        )
    if file is None:
        return read_points(io.StringIO(options.pop("points")), **options)
    return read_points(sys.stdin.buffer if file == "-" else file, **options)


def _bundled(flags: Flags) -> Trace:
    if flags["command"] == "exercise":
        return exercise(**_pick(flags, "problem"))
    data = _pick(flags, "data")
    rules = _with_start(flags, lambda: example(flags["name"], k=1, **data)._record.problem.data)
    return example(flags["name"], **data, **rules)


def _data(run: Trace, flags: Flags) -> str:
    """The points as CSV, under their own names. The command that reruns them goes to stderr."""

    record = run._record
    points = (example(flags["name"]) if "name" in flags else run)._record.problem.data
    given = keywords(record)
    if "column_names" not in flags:  # The header has them.
        given.pop("column_names", None)
    options = as_flags(given, run._display.changed(_pick(flags, "display")))
    print(f"kmeans-trace run mine.csv {options}", file=sys.stderr)
    rows = [[name, *(repr(x).removesuffix(".0") for x in row)] for name, row in points.items()]
    return "\n".join(map(",".join, [["name", *points.column_names], *rows]))


def _check(flags: Flags) -> tuple[str, int]:

    if flags.get("template"):  # There is no work yet, so a lone file is the data.
        return template(_run(flags | {"file": flags["file"] or flags["work"]})._record), 0
    if (path := flags["work"]) is None or (flags["file"] is None and "points" not in flags):
        raise InputError("check needs WORK.json and then the points; --template prints a work file")
    text = read_text(sys.stdin.buffer if path == "-" else path, "utf-8")
    try:  # Numbers stay text, since 2.50 claims more places than 2.5.
        work = json.loads(text, parse_float=str, parse_int=str, object_pairs_hook=_once_each)
    except (json.JSONDecodeError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None
    run = _run(flags)
    feedback = check(run, work)
    return str(feedback), 0 if feedback.correct else 1


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) is not value:
            raise InputError(f"the work gives {quoted(key)} twice in one place; keep one")
    return found
