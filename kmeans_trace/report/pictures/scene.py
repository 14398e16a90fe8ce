"""A picture as symbols, lines and text, which any format can draw. y runs down the page."""

from collections.abc import Sequence
from dataclasses import dataclass

Pixel = tuple[float, float]

# Each has a contrast of 3 to 1 on white. The first four are Okabe and Ito's, which colour-blind
# readers can tell apart. Shapes do the same in grey.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#a68a00", "#7b52ab", "#333333", "#8c510a")
SHAPES = ("circle", "triangle", "square", "diamond", "wedge", "plus", "bar")
INK, GREY, FAINT = "#222222", "#777777", "#d5d5d5"


@dataclass(frozen=True)
class Symbols:
    """One of SHAPES at many places; or a "ring", a centroid's "cross", or the "ghost" of one."""

    shape: str
    places: Sequence[Pixel]
    colour: str = GREY


@dataclass(frozen=True)
class Line:
    """Straight from each place to the next."""

    places: Sequence[Pixel]
    colour: str = GREY
    dashed: bool = False


@dataclass(frozen=True)
class Text:
    """Text whose "start", "middle" or "end" is at a place. Bold text hides what is behind it."""

    place: Pixel
    text: str
    anchor: str = "middle"
    bold: bool = False


Item = Symbols | Line | Text


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    description: str  # For those who cannot see it.
    groups: Sequence[tuple[Pixel, Sequence[Item]]]  # Each group is measured from its own corner.
