"""What every plot has: axes with round ticks, and a legend and notes below its panels."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...exact.rounding import magnitude
from ..figures import decimal
from ..markup import in_ascii, width, wrap
from .scene import FAINT, Item, Line, Pixel, Scene, Text

LEFT, TOP, WIDTH, HEIGHT = 46, 38, 284, 220  # The plotting area within a panel.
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

    def ticks(self) -> tuple[str, list[tuple[float, str]]]:
        """Its name, with what long labels have in common; and round values' offsets and labels."""
        least = max(self.span * 20 / self.pixels, self.finest)
        for most_digits in (3, 6):  # Longer labels need more room.
            power = magnitude(least)
            step = next(s for m in (1, 2, 5, 10) if (s := m * Fraction(10) ** power) >= least)
            first, last = math.ceil(self.low / step), math.floor((self.low + self.span) / step)
            values, places = [n * step for n in range(first, last + 1)], max(-power, 0)
            offsets = list(map(self.offset, values))
            labels = [in_ascii(decimal(value, places)) for value in values]
            if max(map(len, labels)) <= most_digits:
                return self.name, list(zip(offsets, labels))
            least *= 2
        base = values[0] if abs(values[0]) > 100 * self.span else Fraction(0)
        unit = Fraction(10) ** (power if abs(power) > 3 else 0)
        name = self.name
        if base:
            name += f", relative to {in_ascii(decimal(base, places))}"
        if unit != 1:
            name += f", in units of {in_ascii(decimal(unit, places))}"
        labels = [in_ascii(decimal((value - base) / unit, places)) for value in values]
        return name, list(zip(offsets, labels))


def height(axes: Sequence[Axis]) -> int:
    return HEIGHT if len(axes) == 2 else LINE_HEIGHT


def frame(title: str, axes: Sequence[Axis], *, grid: bool = False) -> Iterator[Item]:
    """A panel's title and its one or two axes."""
    right, bottom, middle = LEFT + WIDTH, TOP + height(axes), LEFT + WIDTH / 2
    yield Text((middle, 12), title, bold=True)
    name, ticks = axes[0].ticks()
    yield Text((middle, bottom + 28), name)
    for offset, text in ticks:
        x = LEFT + offset
        if grid:
            yield Line([(x, TOP), (x, bottom)], FAINT)
        yield Line([(x, bottom), (x, bottom + 4)])
        yield Text((x, bottom + 13), text)
    if len(axes) == 1:
        yield Line([(LEFT, bottom), (right, bottom)])
        return
    name, ticks = axes[1].ticks()
    yield Text((LEFT - 14, TOP - 10), name, "start")
    for offset, text in ticks:
        y = bottom - offset
        if grid:
            yield Line([(LEFT, y), (right, y)], FAINT)
        yield Line([(LEFT - 4, y), (LEFT, y)])
        yield Text((LEFT - 6, y), text, "end")
    yield Line([(LEFT, bottom), (right, bottom), (right, TOP), (LEFT, TOP), (LEFT, bottom)])


def laid_out(
    panels: Sequence[Sequence[Item]],
    area: int,
    legend: Sequence[tuple[Item, str]],
    notes: Sequence[str],
    description: str,
) -> Scene:
    """Panels in rows, each with a plotting area so high, above one legend and the notes."""
    across = min(len(panels), 2 if len(panels) == 4 else 3)
    wide, tall = across * _PANEL, TOP + area + 40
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
