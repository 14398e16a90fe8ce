"""k-means step by step: the working that a textbook would print, exact to the last figure.

To learn the algorithm, read steps.py. To see it run: print(example("app-users")).
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .api import trace
from .errors import InputError
from .examples import example
from .results import Iteration, Trace
from .steps import assign, converged, distance, update
from .version import __version__

if TYPE_CHECKING:
    from .checking.checker import check
    from .generator import exercise
    from .inputs.reader import read_points

__all__ = [
    "InputError", "Iteration", "Trace", "__version__", "assign", "check", "converged", "distance",
    "example", "exercise", "read_points", "trace", "update",
]  # fmt: skip

# These load on first use, which keeps the shell's answer instant.
_LATER = {"check": ".checking.checker", "exercise": ".generator", "read_points": ".inputs.reader"}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LATER[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
