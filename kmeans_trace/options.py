"""The options of a run and of its display, each checked once, with a hint for a wrong name."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from fractions import Fraction
from functools import wraps
from inspect import signature
from numbers import Real
from typing import Any, ParamSpec, TypeVar

from .exact.metrics import METRICS
from .exact.numbers import MAX_PLACES, checked_number, exact, is_number
from .messages.arguments import column_list, listed, one_of, whole_number
from .messages.errors import InputError, named
from .messages.phrases import counted, quoted, some
from .tracer import Rules

DRAWN = ("k-means++", "random")
METHODS = (*DRAWN, "first", "farthest", "best")
ROUNDINGS = ("half-up", "half-even", "down")
CHOICES: dict[str, tuple[Any, ...]] = {
    "metric": tuple(METRICS),
    "stop": ("assignments", "centroids"),
    "ties": ("first", "last", "stay"),
    "empty": ("keep", "zero", "farthest"),
    "scale": (None, "minmax", "zscore", "zscore-sample"),
    "carry_rounding": ROUNDINGS,
    "detail": ("tables", "full", "summary"),
    "rounding": ROUNDINGS,
    "fractions": (False, True),
    "blank": (False, True),
}
_RANGES: dict[str, tuple[int, int | None]] = {
    "k": (1, None),
    "seed": (0, None),
    "n_init": (1, 1000),
    "max_iter": (1, None),
    "carry": (0, MAX_PLACES),
    "decimals": (0, MAX_PLACES),
    "max_rows": (1, None),
}
_MAY_BE_NONE = {"k", "carry", "tol", "picks", "cluster_names"}
_MAY_BE_NONE |= {"decimals", "max_rows", "title", "axes"}
_K, _INIT, _PICKS = map(named, ("k", "init", "picks"))
_OTHER_NAMES = {"n_clusters": "k", "clusters": "k", "random_state": "seed", "distance": "metric"}
_OTHER_NAMES |= dict.fromkeys(["centroids", "centers", "centres", "starts"], "init")
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Options(Rules):
    """The keywords of trace() that decide the run: the loop's rules, and these."""

    k: Any = None
    init: Any = None
    partition: Any = None
    seed: int = 0
    n_init: int = 1
    picks: Any = None
    scale: str | None = None
    cluster_names: Any = None

    @staticmethod
    def checked(**given: Any) -> "Options":
        """The options that a user gave, with k and init filled in, if they make sense together."""
        new = Options(**_checked(given))
        if new.tol is not None and new.stop != "centroids":
            raise InputError(f"{named('tol')} applies only when {named('stop')} is 'centroids'")
        if new.carry is None and new.carry_rounding != "half-up":
            needed = f"{named('carry')}, the decimals to keep"
            raise InputError(f"{named('carry_rounding')} applies only with {needed}")
        new = new._with_start()
        if new.n_init > 1 and new.init not in DRAWN:
            drawn = f"starts that are drawn, by {_INIT} k-means++ or random"
            raise InputError(f"{named('n_init')} needs {drawn}")
        if new.picks and new.init not in ("k-means++", "farthest"):
            raise InputError(f"{_PICKS} applies only when {_INIT} is 'k-means++' or 'farthest'")
        if new.picks and len(new.picks) > new.k:
            raise InputError(f"{_K} is {new.k}, but {_PICKS} gives {len(new.picks)}")
        if isinstance(new.cluster_names, list) and len(new.cluster_names) != new.k:
            found = f"{named('cluster_names')} gives {len(new.cluster_names)}"
            raise InputError(f"{found} for {counted(new.k, 'cluster')}; give one each, or a prefix")
        return new

    def _with_start(self) -> "Options":
        if self.partition is not None:
            if self.init is not None:
                raise InputError(f"give only one of {_INIT} and {named('partition')} to start from")
            return self._with_given("partition", name_groups(self.partition))
        if self.init is None or isinstance(self.init, str):
            return self._with_method("k-means++" if self.init is None else self.init)
        return self._with_given("init", listed("init", self.init))

    def _with_method(self, method: str) -> "Options":
        if method not in METHODS:
            wanted = f"{some(METHODS)}, or a list of point names or of coordinates"
            raise InputError(f"{_INIT} cannot be {quoted(method)}; choose from {wanted}")
        if self.k is None:
            raise InputError(f"give {_K}, the number of clusters, or the starts as {_INIT}")
        return replace(self, init=method)

    def _with_given(self, option: str, starts: Any) -> "Options":
        if self.k not in (None, len(starts)):
            raise InputError(f"{_K} is {self.k}, but {named(option)} gives {len(starts)}")
        return replace(self, k=len(starts), **{option: starts})


@dataclass(frozen=True)
class Display:
    """The keywords that decide how a result is shown."""

    detail: str = "tables"
    decimals: int | None = None
    rounding: str = "half-up"
    fractions: bool = False
    max_rows: Any = "auto"
    title: str | None = None
    blank: bool = False
    axes: Any = None

    def changed(self, changes: Mapping[str, Any]) -> "Display":
        """This display with some options changed."""
        return replace(self, **_checked(changes))


def option_names(group: Any) -> list[str]:
    """The keywords in a group of options."""
    return [field.name for field in fields(group)]


def _checked(given: Mapping[str, Any]) -> dict[str, Any]:
    return {option: _checked_one(option, value) for option, value in given.items()}


def _checked_one(option: str, value: Any) -> Any:
    if value is None and option in _MAY_BE_NONE:
        return None
    if option in CHOICES:
        one_of(option, value, CHOICES[option])
        return METRICS[value] if option == "metric" else value
    if option == "title":
        return _title(value)
    if option == "max_rows" and isinstance(value, str) and value == "auto":
        return value
    if option in _RANGES:
        return whole_number(option, value, *_RANGES[option])
    if option == "tol":
        return tolerance(value)
    if option == "axes":
        return column_list(option, value)
    if option == "picks":
        return _different_names(option, [value] if isinstance(value, str) else value)
    if option == "cluster_names" and not isinstance(value, str):
        return _different_names(option, value)
    return value


def _title(value: Any) -> str:
    if not isinstance(value, str | Real):
        raise InputError(f"title must be text, not {quoted(value)}")
    return str(value)


def _different_names(option: str, value: Any) -> list[str]:
    names = list(map(str, listed(option, value)))
    if len(set(names)) < len(names) or not all(map(str.strip, names)):
        raise InputError(f"{named(option)} must all differ, and none be empty: {some(names)}")
    return names


def tolerance(value: Any) -> Fraction:
    """The largest move that counts as none."""
    if isinstance(value, bool) or not is_number(value) or checked_number(value) < 0:
        raise InputError(f"{named('tol')} must be a number, 0 or more, not {quoted(value)}")
    return exact(checked_number(value))


def name_groups(partition: Any) -> list[list[str]]:
    """A partition as lists of names."""
    groups = listed("partition", partition)
    groups = [sorted(map(str, group)) if isinstance(group, set) else group for group in groups]
    return [list(map(str, listed("a group of partition", group))) for group in groups]


def meant(name: str, choices: Collection[str]) -> str | None:
    """The choice that a name probably stands for."""
    if _OTHER_NAMES.get(name) in choices:
        return _OTHER_NAMES[name]
    return next(iter(get_close_matches(name, choices, 1, 0.7)), None)


def check_keywords(given: Iterable[str], choices: Collection[str]) -> None:
    for name in (name for name in given if name not in choices):
        if name in option_names(Display):
            raise InputError(f"{name} is for display; write .show({name}=...) after the call")
        other = meant(name, choices)
        way_on = f"write {other}" if other else f"choose from {', '.join(choices)}"
        raise InputError(f"there is no option {quoted(name)}; {way_on}")


def with_hints(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """The function, with its keywords checked first."""
    choices = list(signature(function).parameters)

    @wraps(function)
    def checked(*values: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        check_keywords(keywords, choices)
        return function(*values, **keywords)

    return checked
