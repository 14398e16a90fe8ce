"""The bundled examples. Each is data and options; its working is computed when it is asked for."""

from dataclasses import dataclass
from io import StringIO
from typing import Any

from .inputs.reader import read_points
from .messages.arguments import one_of
from .options import Display
from .report.story import Prose
from .results import Trace, trace
from .running.record import RunRecord


@dataclass(frozen=True)
class Example:
    summary: str
    points: str
    options: dict[str, Any]
    scenario: str
    lesson: str
    detail: str = "tables"


EXAMPLES = {
    "app-users": Example(
        "eight app users fall into two segments",
        "P1(1,5) P2(2,6) P3(1,4) P4(8,20) P5(9,22) P6(8,19) P7(5,12) P8(9,25)",
        {"init": ["P1", "P4"], "column_names": ["Daily_Sessions", "Avg_Session_Duration_mins"]},
        "A mobile app records how often each of eight users opens it in a day, and how long they "
        "stay. Which users are alike? (Data from a published worked example.)",
        "The users divide into light and heavy ones at the first attempt. It still takes a second "
        "iteration, in which nothing changes, to know that the run is over.",
    ),
    "two-squares": Example(
        "every distance written out, and a closing verification",
        "A(1,1) B(1,2) C(2,1) D(2,2) E(8,8) F(8,9) G(9,8) H(9,9)",
        {"init": [(1.5, 1.5), (8.5, 8.5)], "stop": "centroids"},
        "Eight points stand at the corners of two small squares, far apart. (Data from a published "
        "worked example.)",
        "Each start is already the mean of its square, so the update moves nothing. A rule that "
        "watches the centroids can therefore stop after one iteration.",
        "full",
    ),
    "han-kamber": Example(
        "the classic textbook exercise, with three clusters",
        "A1(2,10) A2(2,5) A3(8,4) B1(5,8) B2(7,5) B3(6,4) C1(1,2) C2(4,9)",
        {"init": ["A1", "B1", "C1"]},
        "Eight locations are to be grouped. (Data from an exercise in Han and Kamber, Data Mining: "
        "Concepts and Techniques.)",
        "One move can cause the next. When C2 changes cluster it pulls its new centroid towards "
        "B1, and B1, though it was a start itself, follows.",
    ),
    "tie": Example(
        "a point exactly between two centroids",
        "A(1) B(2) C(5) D(8) E(9)",
        {"init": ["B", "D"], "column_names": ["km"]},
        "Five farms lie along one road, and each will use its nearest collection point.",
        "C is as near to one start as to the other, and then stays with whichever took it. The "
        "rule for ties decides the result, so two right answers can differ.",
    ),
    "empty-cluster": Example(
        "a centroid that attracts no point",
        "A(1,2) B(2,1) C(3,3) D(7,6) E(8,8) F(9,7)",
        {"init": [(1, 1), (7, 7), (1, 9)]},
        "Six shops are marked on a town map, and each is supplied by its nearest depot.",
        "No shop is nearest to the third centroid, so it has no mean and never moves. Asking for "
        "three clusters does not promise three.",
    ),
    "local-optimum": Example(
        "a poor start that k-means cannot leave",
        "A(1,1) B(1,3) C(9,1) D(9,3)",
        {"init": ["A", "B"]},
        "Four houses stand at the corners of a long, narrow field.",
        "The run settles on pairs that are a whole field apart. Starting from A and C pairs the "
        "neighbours, with a far lower SSE: converged means stable, not best.",
    ),
    "k-means++": Example(
        "choosing starts that are spread out",
        "A(1,1) B(2,3) C(3,2) D(8,1) E(9,3) F(10,2) G(4,9) H(5,8) I(6,10)",
        {"k": 3, "init": "k-means++"},
        "Nine tents are pitched on a campsite, and each will use its nearest water tap.",
        "Points far from the starts so far are the likeliest to be drawn. Here that puts one start "
        "in each group, which is probable but never certain.",
    ),
}


def example(name: str, **options: Any) -> Trace:
    """A bundled example, with any options of trace() changed.

    >>> example("app-users").centroids
    [[2.25, 6.75], [8.5, 21.5]]
    """
    one_of("the example", name, list(EXAMPLES))
    chosen = EXAMPLES[name]
    points = dict(read_points(StringIO(chosen.points)))
    usual = record = trace(points, **chosen.options)._record
    if options:
        own, init = dict(chosen.options), options.get("init")
        if any(options.get(option) is not None for option in ("k", "init", "partition")):
            own |= {"init": None, "k": len(usual.starts) if isinstance(init, str) else None}
        elif options.get("names") is not None and isinstance(own["init"], list):
            own["init"] = [start.centroid for start in usual.starts]
        record = trace(points, **own | options)._record
    # A lesson speaks of the start and of what happened, so it holds while those are the same.
    prose = Prose(chosen.scenario, chosen.lesson if _course(record) == _course(usual) else "")
    return Trace(record, prose, _display=Display(detail=chosen.detail))


def _course(record: RunRecord) -> object:
    init = record.problem.options.init
    method = init if isinstance(init, str) else None
    steps = [(each.centroids, each.labels, record.ties(each)) for each in record.iterations]
    return method, record.problem.data.names, steps, record.stopped_by, record.converged
