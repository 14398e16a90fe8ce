"""Options written as the shell flags that reproduce them."""

import shlex
from fractions import Fraction
from typing import Any

from .exact import exact, exact_mean
from .options import METHODS, Display, Options
from .record import Record


def keywords(record: Record) -> dict[str, Any]:
    """The options of a run in plain lists, numbers and strings."""
    options = record.options._asdict()
    if isinstance(init := record.options.init, list):
        starts = zip(init, record.starts)
        options["init"] = [
            str(x) if s.point is not None else [*map(_number, s.given)] for x, s in starts
        ]
    if options["tol"] is not None:
        options["tol"] = _number(exact(options["tol"]))
    return options | dict(record.data.options)


def _number(value: Fraction) -> int | float | str:
    """An int or a float that prints as exactly the value, or else text such as "1/3"."""
    if value.denominator == 1 and abs(value) < 10**15:
        return int(value)
    return float(value) if exact(float(value)) == value == exact_mean(float(value)) else str(value)


def flags(record: Record, display: Display) -> str:
    """The options that differ from the defaults, quoted for a POSIX shell."""
    options = keywords(record) | display._asdict()
    defaults = Options._field_defaults | Display._field_defaults | {"drop_missing": False}
    if options["init"] in ("k-means++", "random"):
        defaults["seed"] = None
    elif not isinstance(options["init"], str):
        options["k"] = None
        options["init"] = options["init"] and list(map(_start, options["init"]))
        options["partition"] = options["partition"] and list(map(_group, options["partition"]))
    if len(record.data) > 1000:  # So many names are data, and no longer an option.
        options.pop("names", None)
    words = []
    for option, value in options.items():
        if value != defaults.get(option):
            words += _flag(option, value)
    return shlex.join(words)


def _flag(option: str, value: Any) -> list[str]:
    flag = "-k" if option == "k" else "--" + option.replace("_", "-")
    if isinstance(value, bool):
        return [flag if value else f"--no-{option}"]
    if not isinstance(value, list):
        value = "all" if value is None else str(value)
        return [f"{flag}={value}"] if value.startswith("-") else [flag, value]
    items = [x if isinstance(x, str) else str(x + 1) for x in value]
    return [flag, *(items if option in ("init", "partition") else map(_item, items))]


def _start(start: str | list[Any]) -> str:
    if not isinstance(start, str):
        return f"({','.join(map(str, start))})"
    is_plain = start[0].isalpha() and start.replace("_", "").isalnum() and start not in METHODS
    return start if is_plain else f"name:{start}"


def _item(name: str) -> str:
    """A name within a comma-separated list, quoted as in CSV where it has to be."""
    if name != name.strip() or name.startswith("-") or "," in name or '"' in name:
        return '"' + name.replace('"', '""') + '"'
    return name


def _group(names: list[str]) -> str:
    return ",".join(map(_item, names))
