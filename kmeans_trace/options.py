"""The options of a run and of its display, each checked once."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any, NamedTuple

from .errors import InputError, one_of, quoted, some
from .exact import MAX_PLACES, is_number, limited
from .steps import METRICS, TIES

METHODS = ("k-means++", "random", "first", "farthest")
ROUNDINGS = ("half-up", "half-even", "down")
CHOICES: dict[str, tuple[Any, ...]] = {
    "metric": METRICS,
    "stop": ("assignments", "centroids"),
    "ties": TIES,
    "empty": ("keep", "zero", "farthest"),
    "scale": (None, "minmax", "zscore"),
    "carry_rounding": ROUNDINGS,
    "detail": ("tables", "full", "summary"),
    "rounding": ROUNDINGS,
    "fractions": (False, True),
    "blank": (False, True),
}
RANGES: dict[str, tuple[int, int | None]] = {
    "k": (1, None),
    "seed": (0, None),
    "max_iter": (1, None),
    "carry": (0, MAX_PLACES),
    "decimals": (0, MAX_PLACES),
    "max_rows": (1, None),
}


class Options(NamedTuple):
    """The keywords of trace() that decide the run."""

    k: int | None = None
    init: Any = None
    partition: Any = None
    seed: int = 0
    metric: str = "euclidean"
    stop: str = "assignments"
    tol: Any = None
    max_iter: int = 300
    ties: str = "first"
    empty: str = "keep"
    scale: str | None = None
    carry: int | None = None
    carry_rounding: str = "half-up"

    def checked(self) -> "Options":
        """These options with k and init filled in, if they make sense together."""
        new = Options(**_checked(self._asdict(), Options._field_defaults))
        k, init, partition = new.k, new.init, new.partition
        if new.tol is not None:
            if new.stop != "centroids":
                raise InputError("tol applies only when stop is 'centroids'")
            if not is_number(new.tol) or limited(new.tol) < 0:
                raise InputError(f"tol must be a number, 0 or more, not {quoted(new.tol)}")
        if new.carry is None and new.carry_rounding != "half-up":
            raise InputError("carry_rounding applies only with carry, the decimals to keep")
        if partition is not None:
            if init is not None:
                raise InputError("init and partition are two ways to start; give only one")
            groups = listed("partition", partition)
            groups = [sorted(map(str, g)) if isinstance(g, set) else g for g in groups]
            partition = [list(map(str, listed("a group of partition", g))) for g in groups]
        elif init is None or isinstance(init, str):
            init = "k-means++" if init is None else init
            if init not in METHODS:
                wanted = f"{some(METHODS)}, or a list of point names or of coordinates"
                raise InputError(f"init cannot be {quoted(init)}; choose from {wanted}")
            if k is None:
                raise InputError("give k, the number of clusters, or the starts as init")
            return new._replace(init=init)
        else:
            init = listed("init", init)
        count = len(partition or init)
        if k not in (None, count):
            raise InputError(f"k is {k}, but {'init' if init else 'partition'} gives {count}")
        return new._replace(k=count, init=init, partition=partition)


class Display(NamedTuple):
    """The keywords that decide how a run is shown."""

    detail: str = "tables"
    decimals: int | None = None
    rounding: str = "half-up"
    fractions: bool = False
    max_rows: int | None = 30
    title: str | None = None
    blank: bool = False
    axes: Any = None

    def changed(self, changes: Mapping[str, Any]) -> "Display":
        """This display with some options changed."""
        for option in changes:
            one_of("a display option", option, Display._fields)
        return self._replace(**_checked(changes, Display._field_defaults | {"max_rows": None}))


def _checked(given: Mapping[str, Any], defaults: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(given)
    for option, value in given.items():
        if option in CHOICES:
            one_of(option, value, CHOICES[option])
        elif option in RANGES and value is not defaults[option]:
            result[option] = whole_number(option, value, *RANGES[option])
        elif option == "axes" and value is not None:
            result[option] = column_list(option, value)
    return result


def whole_number(option: str, value: Any, low: int, high: int | None = None) -> int:
    """The value as an int, if it is a whole number in range."""
    whole = isinstance(value, Integral) and not isinstance(value, bool)
    if not whole or value < low or (high is not None and value > high):
        span = f"{low} or more" if high is None else f"from {low} to {high}"
        raise InputError(f"{option} must be a whole number, {span}, not {quoted(value)}")
    return int(value)


def column_list(option: str, value: Any) -> list[str | int]:
    """Columns by name or position. A single one needs no list."""
    items = [value] if isinstance(value, str | int) else listed(option, value)
    return [str(x) if isinstance(x, str) else whole_number("a position", x, 0) for x in items]


def listed(what: str, value: Any) -> list[Any]:
    """A list, tuple, array or the like as a list that is not empty. A set has no order to keep."""
    value = value.to_numpy() if hasattr(value, "to_numpy") else value
    ordered = isinstance(value, Iterable) and not isinstance(
        value, str | bytes | Mapping | set | frozenset
    )
    if not ordered or getattr(value, "ndim", 1) == 0:
        raise InputError(f"{what} must be a list, not the {type(value).__name__} {quoted(value)}")
    if not (items := list(value)):
        raise InputError(f"{what} is empty; it needs at least one item")
    return items
