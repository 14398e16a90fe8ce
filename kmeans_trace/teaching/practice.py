"""practice(): a problem that is asked and marked step by step."""

import math
from collections.abc import Iterator
from itertools import cycle, islice
from random import SystemRandom
from typing import Any

from ..exact.numbers import is_number
from ..formats import text
from ..messages.errors import InputError
from ..messages.phrases import counted, quoted
from ..options import Display
from ..report import first_centroids, iteration, opening
from ..report.blocks import Block, Heading, Sentence
from ..report.ending import cluster_table
from ..report.iteration import stop_check
from ..report.markup import in_ascii, plain, wrap
from ..report.rules import TIE_RULES
from ..report.writer import Writer
from ..results import Trace
from ..running.record import Clustering, RunRecord, members
from ..tracer import IterationRecord
from .exercises import exercise
from .marking.causes import Causes
from .marking.marks import mark, wrong_coordinates
from .marking.turn import turns
from .marking.work import ANSWERS, Reader


def practice(run: Trace | None = None, **options: Any) -> None:
    """Ask for each step of a run, and mark it at once. With none, it sets an exercise."""
    if run is None:
        options.setdefault("seed", SystemRandom().randrange(10**6))
        run = exercise(**options)
        print(f"This problem has seed {options['seed']}.\n")
    elif options or not isinstance(run, Trace):
        raise InputError(f"give a Trace or the options of exercise(), not {quoted(options or run)}")
    answers: list[bool] = []
    try:
        answers.extend(_Session(run._record).ask())
    except (EOFError, KeyboardInterrupt):
        print()
    if answers:
        right = sum(answers)
        print(f"Score: {right} of {len(answers)} ({100 * right // len(answers)}%).")


def _show(*blocks: Block) -> None:
    print(text.render(blocks))


def _say(sentence: str) -> None:
    print(in_ascii("\n".join(wrap([sentence], 80, 2))))


class _Session:
    """After each answer the student knows the right one, so the run goes on from the truth."""

    def __init__(self, record: RunRecord) -> None:
        self.record, self.reader = record, Reader(record.problem)
        self.reader.takes_numbers = len(record.problem.data.columns) > 1  # 5 is a value on a line.
        self.writer = Writer(record.problem, Display(max_rows=None))
        self.leave = "q" if self.reader.position("q") is None else "quit"

    def ask(self) -> Iterator[bool]:
        """Whether each answer was right."""
        writer, k = self.writer, len(self.writer.clusters)
        _show(*opening.head(Writer(self.record.problem, Display(blank=True)), ""))
        if writer.options.scale:
            _show(*opening.data(writer))
        if self.record.opening:
            _show(*first_centroids.given(writer, self.record))
        _show(Sentence(self._hints()))
        for this in self.record.until_repeat:
            clustering = Clustering(self.record.problem, this.labels, this.update)
            points = map(writer.name, range(len(writer.points)))
            print()
            _show(
                Heading(f"Iteration {this.number}"),
                iteration.places(writer, zip(points, writer.points), writer.figures.given),
                iteration.places(writer, zip(writer.clusters, this.centroids)),
            )
            yield from (self._members(this, clustering.clusters[j], j) for j in range(k - 1))
            yield from (self._mean(this, clustering, j) for j in range(k) if clustering.clusters[j])
            yield self._stop(this)
        print()
        _show(Heading("Result"), *cluster_table(writer, self.record.clustering))

    def _hints(self) -> str:
        writer, size = self.writer, len(self.writer.columns)
        cluster = ", ".join(map(writer.name, range(min(len(writer.points), 2))))
        if size == 1:
            values = (writer.data_figures.given(x) for (x,) in islice(writer.data.rows, 2))
            cluster += f" or by its values, like {' '.join(values)}"
        mean = ", ".join(islice(cycle(["2.5", "4.33", "7"]), size))
        return (
            f"Write a cluster like {cluster}. Write a mean like {mean}, to "
            f"{counted(writer.figures.places - 1, 'decimal')}. If it has not changed, write same. "
            f"Enter alone shows the answer, and {self.leave} leaves."
        )

    def _input(self, question: str) -> str:
        try:
            answer = input(f"  {in_ascii(question)} ").strip()
        except (RuntimeError, OSError):  # As in a notebook that is run with nobody there.
            print("\nNothing can be typed here. Practise in a terminal or a live notebook.")
            raise EOFError from None
        if answer.lower() in (self.leave, "quit"):
            raise EOFError
        return answer

    def _members(self, this: IterationRecord, cluster: list[int], j: int) -> bool:
        writer = self.writer
        given = self._ask_members(this, j)
        if given is not None and sorted(given) == cluster:
            _say("Right.")
            return True
        wrong = cluster if given is None else sorted({*given} ^ {*cluster})
        reasons = " ".join(self._reason(this, i, j) for i in wrong[:8])
        verdict = "" if given is None else "Wrong. "
        _say(f"{verdict}{reasons} {writer.clusters[j]} has {writer.names(cluster) or 'no points'}.")
        return False

    def _ask_members(self, this: IterationRecord, j: int) -> list[int] | None:
        """An answer that cannot be read is asked for again, and costs no mark."""
        k = len(this.centroids)
        before = members(this.before, k) if this.before else []
        while answer := self._input(f"Which points join {self.writer.clusters[j]} (or none)?"):
            clusters = [answer if t == j else "" for t in range(k)]
            attempt = self.reader.attempt({"clusters": clusters}, "", before)
            given = attempt.clusters[j]
            if attempt.strangers:
                word = attempt.strangers[0]
                if is_number(word) and not self.reader.takes_numbers:
                    _say(f"No point has the value {word}.")
                else:
                    _say(f"No point is named {quoted(word)}. Write names, with commas.")
            elif twice := [i for i in given if given.count(i) > 1]:
                _say(
                    f"{self.writer.called(twice[:1], 'The')} is there twice. Write each point once."
                )
            else:
                return given
        return None

    def _reason(self, this: IterationRecord, i: int, j: int) -> str:
        """Why point i is in its cluster, and not in j; or, if that is j, in the next nearest."""
        writer, own = self.writer, this.labels[i]
        totals = writer.metric.row(writer.points[i], this.centroids)
        others = (t for t in range(len(totals)) if t != own)
        other = j if j != own else min(others, key=lambda t: totals[t])
        near, far = writer.as_distances([totals[own], totals[other]])
        name, home, away = writer.called([i], "The"), writer.clusters[own], writer.clusters[other]
        if totals[own] == totals[other]:
            return f"{name} is {near} from {home} and {away}, and {TIE_RULES[writer.options.ties]}."
        return f"{name} is nearer {home}: {near} against {far}."

    def _mean(self, this: IterationRecord, clustering: Clustering, j: int) -> bool:
        writer, problem = self.writer, self.record.problem
        points = writer.names(clustering.clusters[j])
        question = f"What is the mean of {writer.clusters[j]} ({points})?"
        while answer := self._input(question):
            means = [answer if t == j else "" for t in range(len(this.centroids))]
            attempt = self.reader.attempt({"means": means}, "")
            turn = next(turns(problem, iter([this]), [attempt], strict=True))
            figures = [x for x in turn.means[j].values() if not math.isnan(x.value)]
            if len(figures) < len(writer.columns):
                _say(f"Write {counted(len(writer.columns), 'number')}, each like 2.55 or 11/3.")
                continue
            marked = mark(turn)
            if not marked.faults:
                _say("Right.")
                return True
            wrong = " and ".join(writer.columns[c] for c in wrong_coordinates(turn, j))
            verdict = f"Wrong in {wrong}." if writer.columns[1:] else "Wrong."
            cause = next(Causes(marked).mean(j), None)
            _say(f"{verdict} Likely cause: {plain(cause)}." if cause else verdict)
            break
        _show(*iteration.mean(writer, clustering, j))
        return False

    def _stop(self, this: IterationRecord) -> bool:
        question = "Does the run stop here (yes or no)?"
        while (answer := self._input(question).lower()) not in (*ANSWERS, ""):
            _say("Write yes or no.")
        right = ANSWERS.get(answer) == (this is self.record.last)
        if answer:
            _say("Right." if right else "Wrong.")
        if not right:
            _say(" ".join(sentence.text for sentence in stop_check(self.writer, this)))
        return right
