"""What to write in place of an option that does not exist."""

from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from functools import wraps
from inspect import signature
from typing import ParamSpec, TypeVar

from .messages.errors import InputError
from .messages.phrases import quoted
from .options import Display, option_names

_OTHER_NAMES = {"n_clusters": "k", "clusters": "k", "random_state": "seed", "distance": "metric"}
_OTHER_NAMES |= dict.fromkeys(["centroids", "centers", "centres", "starts"], "init")
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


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
