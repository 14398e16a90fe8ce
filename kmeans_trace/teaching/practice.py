"""practice(): a problem that is asked and marked step by step."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import SystemRandom
from typing import Any

from ..errors import InputError
from ..formats import text
from ..options import Display
from ..phrases import quoted
from ..record import Clustering
from ..report import iteration, opening
from ..report.blocks import Block, Heading, Sentence
from ..report.markup import in_ascii
from ..report.start import given
from ..report.writer import Writer
from ..results import Trace
from ..tracer import IterationRecord
from .exercises import exercise
from .marking.feedback import check
from .marking.work import attempts

_YES, _NO = ("y", "yes", "stop"), ("n", "no", "go", "go on")


def practice(run: Trace | None = None, **options: Any) -> None:
    """Ask for each step of a run, and mark it at once. With none, it sets an exercise."""
    if run is None:
        options.setdefault("seed", SystemRandom().randrange(10**6))
        run = exercise(**options)
        print(f"This problem has seed {options['seed']}.\n")
    elif options or not isinstance(run, Trace):
        raise InputError(f"give a Trace or the options of exercise(), not {quoted(options or run)}")
    try:
        answers = list(_Session(run).ask())
    except (EOFError, KeyboardInterrupt):
        print()
        return
    print(f"\nScore: {sum(answers)} of {len(answers)} ({100 * sum(answers) // len(answers)}%).")


def _show(blocks: Iterable[Block]) -> None:
    print(text.render(blocks))


class _Session:
    """After each answer the student knows the right one, so the run goes on from the truth."""

    def __init__(self, run: Trace) -> None:
        self.run, self.record = replace(run), run._record
        self.writer = Writer(self.record.problem, Display(max_rows=None))

    def ask(self) -> Iterator[bool]:
        """Whether each answer was right."""
        question = Writer(self.record.problem, Display(blank=True))
        head, data = opening.head(question, ""), opening.data(self.writer)
        _show([*head, *data, *given(question, self.record)])
        print("\nWrite a cluster like A, B and a mean like 2.5, 4.33.")
        print("Enter alone shows the answer. Ctrl-C leaves.")
        for this in self.record.iterations:
            print()
            _show([Heading(f"Iteration {this.number}")])
            yield from (self._members(this, j) for j in range(len(this.centroids)))
            filled = [j for j in range(len(this.centroids)) if j not in this.update.empty]
            yield from (self._mean(this, j) for j in filled)
            yield self._stop(this)

    def _marked(
        self, this: IterationRecord, key: str, j: int, prompt: str
    ) -> tuple[bool, set[str]]:
        """Put one answer among the true ones. Gives whether it is right, and what was wrong."""
        true = self.run.iterations[this.number - 1]
        entry: dict[str, list[Any]] = {"distances": true.distances, "clusters": true.clusters[:]}
        entry["means"] = list(true.exact_means) if key == "means" else [None] * len(true.means)
        while answer := input(f"  {in_ascii(prompt)} ").strip():
            nobody = key == "clusters" and answer.lower() in ("none", "empty", "-")
            entry[key][j] = "" if nobody else answer
            if advice := self._advice(entry):
                print(f"  {advice}")
                continue
            feedback = check(self.run, [*[{}] * (this.number - 1), entry], strict=True)
            cause = next((m.cause for m in feedback.mistakes if m.cause and key == "means"), None)
            print("  Right." if feedback.correct else f"  Wrong{f': {cause}' if cause else ''}.")
            return feedback.correct, {mistake.about for mistake in feedback.mistakes}
        return False, set()

    def _advice(self, entry: dict[str, list[Any]]) -> str:
        """How to write an answer that cannot be read. It is asked again, and costs no mark."""
        try:
            (attempt,) = attempts(self.record.problem, [entry])
        except InputError:
            return f"A mean has {len(self.run.column_names)} coordinates, with commas between."
        if attempt.strangers:
            return f"No point is named {quoted(attempt.strangers[0])}. Write names, with commas."
        if any(figure.value is None for mean in attempt.means for figure in mean.values()):
            return "Write each coordinate as a number, like 2.55 or 11/3."
        return ""

    def _members(self, this: IterationRecord, j: int) -> bool:
        writer, name = self.writer, self.writer.clusters[j]
        right, doubted = self._marked(this, "clusters", j, f"Which points join {name} (or none)?")
        if not right:
            cluster = [i for i, label in enumerate(this.labels) if label == j]
            shown = [
                i for i in range(len(this.labels)) if i in cluster or writer.name(i) in doubted
            ]
            rows = [
                iteration.Entry(writer.name(i), writer.points[i], this.labels[i]) for i in shown
            ]
            blocks = list(iteration.measuring(writer, this.centroids, writer.figures.number))
            if rows:
                blocks += iteration.distance_table(writer, rows, this.centroids, len(rows))
            _show([*blocks, Sentence(f"  {name} has {writer.names(cluster) or 'no points'}.")])
        return right

    def _mean(self, this: IterationRecord, j: int) -> bool:
        right, _ = self._marked(this, "means", j, f"What is the mean of {self.writer.clusters[j]}?")
        if not right:
            clustering = Clustering(self.record.problem, this.labels, this.update)
            _show(iteration.mean(self.writer, clustering, j))
        return right

    def _stop(self, this: IterationRecord) -> bool:
        answer = None
        while answer not in (*_YES, *_NO, ""):
            answer = input("  Does the run stop here (yes or no)? ").strip().lower()
        right = answer in (_YES if this is self.record.last else _NO)
        if answer:
            print("  Right." if right else "  Wrong.")
        if not right:
            _show(iteration.check(self.writer, this))
        return right
