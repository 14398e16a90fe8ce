"""A scene in LaTeX's own picture environment, which needs no package."""

import math
from collections.abc import Iterator
from itertools import pairwise

from ..report.pictures.scene import FAINT, Item, Line, Pixel, Scene, Text
from .latex_text import inline

_UNIT = 0.55  # Points to a pixel, or fewer where a slide and its title leave no room for that.
_SYMBOLS = {
    "circle": r"$\bullet$",
    "triangle": r"\boldmath$\triangle$",
    "square": r"\rule{3.4pt}{3.4pt}",
    "diamond": r"\boldmath$\diamondsuit$",
    "wedge": r"\boldmath$\bigtriangledown$",
    "plus": r"\boldmath$+$",
    "bar": r"\rule{5pt}{2pt}",
    "ring": r"\small$\bigcirc$",
    "cross": r"\large\boldmath$\times$",
    "ghost": r"\large$\times$",
}
_ANCHORS = {"start": "[l]", "middle": "", "end": "[r]"}


def render(scene: Scene) -> str:
    lines = [
        # Raising it lines it up with a table. It also makes pandoc pass over the whole picture.
        r"\raisebox{-0.5\height}{\fontsize{6}{7}\selectfont",
        rf"\setlength{{\unitlength}}{{\dimexpr(\textheight-60pt)/{scene.height}\relax}}",
        rf"\ifdim\unitlength>{_UNIT}pt\setlength{{\unitlength}}{{{_UNIT}pt}}\fi",
        rf"\providecommand{{\color}}[2][]{{}}\begin{{picture}}({scene.width},{scene.height})",
    ]
    for (left, top), items in scene.groups:
        corner = left, scene.height - top
        lines += (line for item in items if (line := "".join(_item(item, corner))))
    # A line's end would count as a space, and shift all that follows.
    return "%\n".join([*lines, r"\end{picture}}"])


def _item(item: Item, corner: Pixel) -> Iterator[str]:
    def at(place: Pixel) -> str:
        return f"({corner[0] + place[0]:.1f},{corner[1] - place[1]:.1f})".replace(".0", "")

    if isinstance(item, Text):
        text = rf"\textbf{{{inline(item.text)}}}" if item.bold else inline(item.text)
        yield rf"\put{at(item.place)}{{\makebox(0,0){_ANCHORS[item.anchor]}{{{text}}}}}"
        return
    if not item.places:
        return
    red, green, blue = (value / 255 for value in bytes.fromhex(item.colour[1:]))
    yield rf"{{\color[rgb]{{{red:.2f},{green:.2f},{blue:.2f}}}"
    if isinstance(item, Line):
        yield r"\linethickness{0.1pt}" if item.colour == FAINT else ""
        for a, b in pairwise(item.places):
            if item.dashed or (a[0] != b[0] and a[1] != b[1]):
                dots = f"[{math.dist(a, b) // 4 + 1:.0f}]" if item.dashed else ""
                yield rf"\qbezier{dots}{at(a)}{at(((a[0] + b[0]) / 2, (a[1] + b[1]) / 2))}{at(b)}"
            else:
                way = "(1,0)" if a[1] == b[1] else "(0,1)"
                first = min(a[0], b[0]), max(a[1], b[1])
                yield rf"\put{at(first)}{{\line{way}{{{math.dist(a, b):.1f}}}}}"
    else:
        symbol = rf"\makebox(0,0){{{_SYMBOLS[item.shape]}}}"
        yield "%\n".join(rf"\put{at(place)}{{{symbol}}}" for place in item.places)
    yield "}"
