"""What every plot has: axes with round ticks, and a legend and notes below its panels."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ...exact.rounding import magnitude
from ..figures import decimal
from ..markup import in_ascii, width, wrap
from .scene import FAINT, Item, Line, Pixel, Scene, Text

LEFT, TOP, WIDTH, HEIGHT = 46, 38, 284, 220  # The largest plotting area within a panel.
LINE_HEIGHT = 90  # Its height for a number line.
_PANEL = LEFT + WIDTH + 14


@dataclass(frozen=True)
class Axis:
    """Exact until the last step, so that very small and very distant data plot like any other."""

    name: str
    low: Fraction
    span: Fraction
    pixels: int
    finest: Fraction = Fraction(0)  # The least step between ticks.

    def offset(self, value: Fraction) -> float:
        return float((value - self.low) / self.span) * self.pixels

    def ticks(self, letter: int) -> tuple[str, list[tuple[float, str]]]:
        """Its name, with what long labels have in common; and round values' offsets and labels.

        Each letter of a label takes so many pixels along the axis.
        """
        least = max(self.span * min(Fraction(20, self.pixels), Fraction(2, 5)), self.finest)
        power = magnitude(least)
        step = next(s for m in (1, 2, 5, 10) if (s := m * Fraction(10) ** power) >= least)
        steps = range(math.ceil(self.low / step), math.floor((self.low + self.span) / step) + 1)
        name, places = self.name, max(-power, 0)

        def labels(base: Fraction, unit: Fraction) -> dict[int, str]:
            return {n: in_ascii(decimal((n * step - base) / unit, places)) for n in steps}

        base, unit = Fraction(0), Fraction(1)
        if max(map(len, labels(base, unit).values())) > 6:
            if abs(self.low) > 100 * self.span:
                base = steps[0] * step
                name += f", relative to {in_ascii(decimal(base, places))}"
            if abs(power) > 3:
                unit = Fraction(10) ** power
                name += f", in units of {in_ascii(decimal(unit, places))}"
        texts = labels(base, unit)
        room = letter * max(map(len, texts.values())) + 6
        every = math.ceil(room / (step / self.span * self.pixels))
        shown = [n for n in steps if n % every == 0] or steps[:1]
        return name, [(self.offset(n * step), texts[n]) for n in shown]


class Area(NamedTuple):
    """Where the axes are. It is narrowed to the data, and stands in the middle of its panel."""

    left: int
    right: int
    bottom: int

    @staticmethod
    def of(axes: Sequence[Axis]) -> "Area":
        left = LEFT + (WIDTH - axes[0].pixels) // 2
        return Area(
            left, left + axes[0].pixels, TOP + (axes[1].pixels if axes[1:] else LINE_HEIGHT)
        )


def frame(title: str, axes: Sequence[Axis], *, grid: bool = False) -> Iterator[Item]:
    """A panel's title and its one or two axes."""
    (left, right, bottom), middle = Area.of(axes), LEFT + WIDTH / 2
    yield Text((middle, 12), title, bold=True)
    name, ticks = axes[0].ticks(letter=7)
    yield Text((middle, bottom + 28), name)
    for offset, text in ticks:
        x = left + offset
        if grid:
            yield Line([(x, TOP), (x, bottom)], FAINT)
        yield Line([(x, bottom), (x, bottom + 4)])
        yield Text((x, bottom + 13), text)
    if len(axes) == 1:
        yield Line([(left, bottom), (right, bottom)])
        return
    name, ticks = axes[1].ticks(letter=0)
    yield Text((max(min(left - 14, _PANEL - 6 * width(name)), 2), TOP - 10), name, "start")
    for offset, text in ticks:
        y = bottom - offset
        if grid:
            yield Line([(left, y), (right, y)], FAINT)
        yield Line([(left - 4, y), (left, y)])
        yield Text((left - 6, y), text, "end")
    yield Line([(left, bottom), (right, bottom), (right, TOP), (left, TOP), (left, bottom)])


def laid_out(
    panels: Sequence[Sequence[Item]],
    bottom: int,
    legend: Sequence[tuple[Item, str]],
    notes: Sequence[str],
    description: str,
) -> Scene:
    """Panels in rows, each with its axis at bottom, above one legend and the notes."""
    across = min(len(panels), 2 if len(panels) == 4 else 3)
    wide, tall = across * _PANEL, bottom + 40
    groups: list[tuple[Pixel, Sequence[Item]]] = [
        ((n % across * _PANEL, n // across * tall), items) for n, items in enumerate(panels)
    ]
    x, y = wide, math.ceil(len(panels) / across) * tall - 10
    for symbol, words in legend:
        size = 32 + 6 * width(words)
        if x + size > wide:
            x, y = 12, y + 18
        groups.append(((x + 8, y), [symbol, Text((12, 0), words, "start")]))
        x += size
    for note in filter(None, notes):
        for line in wrap([note], (wide - 20) // 6):
            y += 16
            groups.append(((12, y), [Text((0, 0), in_ascii(line), "start")]))
    return Scene(wide, y + 14, description, groups)
