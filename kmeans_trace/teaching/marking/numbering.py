"""Rule 5: other cluster numbers are taken only where they make a whole step right."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ...steps import Point
from .attempt import Attempt
from .basis import Basis

# Whether each figure of a step that is under the student's number j is right for cluster t.
Step = Callable[[int, int], Iterable[bool]]


def numbering(
    attempt: Attempt, bases: Sequence[Basis], means: Sequence[Point], present: list[int]
) -> list[int]:
    """The run's label for each of the student's. means are those that they should reach."""

    def distances(j: int, t: int) -> Iterator[bool]:
        for i, row in attempt.distances.items():
            yield j in row and any(basis.gives(row[j], i, t) for basis in bases)

    def clusters(j: int, t: int) -> Iterator[bool]:
        return (any(t in basis.allowed[i] for basis in bases) for i in attempt.clusters[j])

    def coordinates(j: int, t: int) -> Iterator[bool]:
        return (figure.fits(float(means[t][c])) for c, figure in attempt.means[j].items())

    def right_in_table(order: list[int]) -> int:
        return sum(sum(distances(j, t)) for j, t in enumerate(order))

    n = len(bases[0].problem.points)
    steps: list[tuple[Step, bool]] = [
        (distances, len(attempt.distances) == n),
        (clusters, sum(map(len, attempt.clusters)) == n),
        (coordinates, all(len(row) == len(means[0]) for row in attempt.means)),
    ]
    for step, is_whole in steps:
        order = _making_right(step, present) if is_whole else None
        if order and (order == present or right_in_table(order) >= right_in_table(present)):
            return order
    return present


def _making_right(step: Step, present: list[int]) -> list[int] | None:
    if all(all(step(j, t)) for j, t in enumerate(present)):
        return present
    choices: list[list[int]] = []
    order: dict[int, int] = {}
    for j in range(len(present)):
        choices.append([t for t in range(len(present)) if all(step(j, t))])
        if not choices[j]:
            return None
    for j in sorted(range(len(present)), key=lambda j: len(choices[j])):  # An empty one fits all.
        free = [t for t in choices[j] if t not in order.values()]
        if not free:
            return None
        order[j] = free[0]
    return [order[j] for j in range(len(present))]
