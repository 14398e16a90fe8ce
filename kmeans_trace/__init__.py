"""k-means step by step: the working that a textbook would print, exact to the last figure.

To learn the algorithm, read steps.py and then tracer.py. To see it run:
print(example("app-users"))
"""

from .choosing.elbow import elbow
from .examples import example
from .functions import assign, converged, distance, update
from .inputs.reader import read_points
from .messages.errors import InputError
from .questions.evaluation import evaluate
from .results import Iteration, Trace, trace
from .teaching.exercises import exercise
from .teaching.marking.feedback import check
from .teaching.practice import practice
from .version import __version__

__all__ = [
    "InputError",
    "Iteration",
    "Trace",
    "__version__",
    "assign",
    "check",
    "converged",
    "distance",
    "elbow",
    "evaluate",
    "example",
    "exercise",
    "practice",
    "read_points",
    "trace",
    "update",
]
