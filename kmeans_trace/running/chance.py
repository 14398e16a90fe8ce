"""Random draws that a seed fixes for good, on every Python version and system."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from random import Random

from ..steps import Number


def dice(seed: int) -> Callable[[Number], Number]:
    """A function that draws a number from 0 up to its argument, the same on every Python.

    From a whole number it draws a whole number. Python promises the same sequence only for
    random() itself, which gives 53 random bits.
    """
    random = Random(seed).random

    def draw(size: Number) -> Number:
        product = int(random() * 2**53) * size
        return product >> 53 if isinstance(size, int) else product / 2**53

    return draw


def in_proportion(draw: Callable[[Number], Number], weights: Sequence[Number]) -> int:
    """A position, drawn with a probability in proportion to its weight."""
    ends = list(accumulate(weights))  # Lay the weights end to end, and see where a draw falls.
    return bisect_right(ends, draw(ends[-1]))


def shuffled(n: int, seed: int) -> Iterator[int]:
    """0 to n - 1 in random order (Fisher and Yates), drawn only as far as they are needed."""
    draw, order = dice(seed), list(range(n))
    for i in range(n):
        j = i + draw(n - i)
        order[i], order[j] = order[j], order[i]
        yield order[i]
