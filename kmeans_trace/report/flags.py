"""Options as JSON stores them, and as the shell flags that make a document again."""

import json
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ..exact.numbers import as_printed, exact
from ..inputs.points import Points
from ..messages.phrases import as_item, command_line
from ..options import DRAWN, METHODS, Display, Options
from ..running.record import Problem, RunRecord

Flags = dict[str, Any]  # By option: True for a switch, the words of a list, or one value.


def keywords(record: RunRecord) -> dict[str, Any]:
    """The options of a run in plain lists, numbers and strings."""
    found = problem_keywords(record.problem)
    if isinstance(found["init"], list):
        pairs = zip(found["init"], record.starts)
        found["init"] = [list(map(_number, start.given)) or str(name) for name, start in pairs]
    return found


def problem_keywords(problem: Problem) -> dict[str, Any]:
    return _rules(problem.options) | dict(problem.data.options)


def _rules(options: Options) -> dict[str, Any]:
    """JSON stores these keys."""
    return {
        "k": options.k,
        "init": options.init,
        "partition": options.partition,
        "seed": options.seed,
        "n_init": options.n_init,
        "picks": options.picks,
        "metric": options.metric.name,
        "stop": options.stop,
        "tol": None if options.tol is None else _number(options.tol),
        "max_iter": options.max_iter,
        "ties": options.ties,
        "empty": options.empty,
        "scale": options.scale,
        "carry": options.carry,
        "carry_rounding": options.carry_rounding,
        "cluster_names": options.cluster_names,
    }


DEFAULTS = _rules(Options()) | vars(Display())


def _number(value: Fraction) -> int | float | str:
    """An int or a float that prints as exactly the value, or else text such as "1/3"."""
    if value.denominator == 1 and abs(value) < 10**15:
        return int(value)
    return float(value) if as_printed(float(value)) == value == exact(float(value)) else str(value)


def run_flags(record: RunRecord) -> Flags:
    return as_flags(keywords(record))


def as_flags(given: dict[str, Any]) -> Flags:
    """The keywords that differ from the defaults. A seed that was used is always stated."""
    flags = {
        option: value
        for option, value in given.items()
        if value != DEFAULTS.get(option) or (option == "seed" and given["init"] in DRAWN)
    }
    if len(flags.get("names", ())) > 1000:  # So many names are data, and no longer an option.
        del flags["names"]
    for option, value in flags.items():
        if isinstance(value, list):
            flags[option] = list(map(_WORDS.get(option, _item), value))
    if isinstance(flags.get("cluster_names"), str):
        flags["cluster_names"] = [as_item(given["cluster_names"])]
    elif len(flags.get("cluster_names", ())) == 1:  # With no comma, it would be a prefix.
        flags["cluster_names"][0] += ","
    if isinstance(flags.get("init"), list) or "partition" in flags:
        del flags["k"]
    return flags


def typed(flags: Flags, display: Display) -> str:
    """The flags and the display options, quoted for a shell."""
    words = []
    for option, value in (flags | as_flags(vars(display))).items():
        flag = f"-{option}" if len(option) == 1 else "--" + option.replace("_", "-")
        if option == "exercise":
            words.append(option)
        elif isinstance(value, bool):
            words.append(flag if value else f"--no-{option}")
        elif isinstance(value, list):
            words += [flag, *value]
        else:
            text = "all" if value is None else str(value)
            words += [f"{flag}={text}"] if text.startswith("-") else [flag, text]
    return command_line(words)


def point_list(points: Points) -> str:
    """Points as they would be typed. Any name that is not like N or P1 is quoted, as in JSON."""
    names = (
        x if re.fullmatch(r"[A-Z]\d*", x) else json.dumps(x, ensure_ascii=False) for x in points
    )
    return " ".join(name + _start(list(map(_number, p))) for name, p in zip(names, points.rows))


def _item(item: str | int) -> str:
    """A name, or a column's position."""
    return as_item(item) if isinstance(item, str) else str(item + 1)


def _start(start: str | list[Any]) -> str:
    if not isinstance(start, str):
        return f"({','.join(map(str, start))})"
    is_plain = start[0].isalpha() and start.replace("_", "").isalnum() and start not in METHODS
    return start if is_plain else f"name:{start}"


def _group(names: list[str]) -> str:
    return ",".join(map(as_item, names))


_WORDS: dict[str, Callable[[Any], str]] = {"init": _start, "partition": _group}
