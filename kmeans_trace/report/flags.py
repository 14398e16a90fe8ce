"""Options written as the shell flags that reproduce them."""

import shlex
from fractions import Fraction
from typing import Any

from ..exact.numbers import as_printed, exact
from ..inputs.points import Points
from ..options import DRAWN, METHODS, Display, Options, as_item
from ..record import Problem, RunRecord


def keywords(record: RunRecord) -> dict[str, Any]:
    """The options of a run in plain lists, numbers and strings."""
    found = option_keywords(record.problem)
    if isinstance(found["init"], list):
        pairs = zip(found["init"], record.starts)
        found["init"] = [list(map(_number, start.given)) or str(name) for name, start in pairs]
    return found


def option_keywords(problem: Problem) -> dict[str, Any]:
    """JSON stores these keys."""
    options = problem.options
    return {
        "k": options.k,
        "init": options.init,
        "partition": options.partition,
        "seed": options.seed,
        "n_init": options.n_init,
        "picks": options.picks,
        "metric": options.metric,
        "stop": options.stop,
        "tol": None if options.tol is None else _number(options.tol),
        "max_iter": options.max_iter,
        "ties": options.ties,
        "empty": options.empty,
        "scale": options.scale,
        "carry": options.carry,
        "carry_rounding": options.carry_rounding,
        "cluster_names": options.cluster_names,
        **problem.data.options,
    }


def _number(value: Fraction) -> int | float | str:
    """An int or a float that prints as exactly the value, or else text such as "1/3"."""
    if value.denominator == 1 and abs(value) < 10**15:
        return int(value)
    return float(value) if as_printed(float(value)) == value == exact(float(value)) else str(value)


def flags(given: dict[str, Any], display: Display) -> str:
    """The options that differ from the defaults, quoted for a POSIX shell."""
    options = given | vars(display)
    words = ["exercise"] if options.pop("exercise", False) else []
    defaults = vars(Options()) | vars(Display())
    if options.get("init") in DRAWN:
        defaults["seed"] = None
        defaults["n_init"] = 10 if isinstance(options["k"], str) else 1  # Several k are an elbow.
    elif not isinstance(options.get("init", ""), str):
        options["k"] = None
        options["init"] = options["init"] and list(map(_start, options["init"]))
        options["partition"] = options["partition"] and list(map(_group, options["partition"]))
    if len(options.get("names", ())) > 1000:  # So many names are data, and no longer an option.
        del options["names"]
    for option, value in options.items():
        if value != defaults.get(option):
            words += _flag(option, value)
    return shlex.join(words)


def point_list(points: Points) -> str | None:
    """A few points as they would be typed. Many are data, and no longer an option."""
    if len(points) > 100:
        return None
    return " ".join(n + _start(list(map(_number, p))) for n, p in zip(points, points.rows))


def _flag(option: str, value: Any) -> list[str]:
    flag = f"-{option}" if len(option) == 1 else "--" + option.replace("_", "-")
    if isinstance(value, bool):
        return [flag if value else f"--no-{option}"]
    if not isinstance(value, list):
        value = "all" if value is None else str(value)
        return [f"{flag}={value}"] if value.startswith("-") else [flag, value]
    items = [x if isinstance(x, str) else str(x + 1) for x in value]
    return [flag, *(items if option in ("init", "partition") else map(as_item, items))]


def _start(start: str | list[Any]) -> str:
    if not isinstance(start, str):
        return f"({','.join(map(str, start))})"
    is_plain = start[0].isalpha() and start.replace("_", "").isalnum() and start not in METHODS
    return start if is_plain else f"name:{start}"


def _group(names: list[str]) -> str:
    return ",".join(map(as_item, names))
