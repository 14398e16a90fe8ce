"""The marks that a plot is drawn with, as SVG elements."""

import math
from collections.abc import Iterator, Sequence
from html import escape

from ..report.blocks import width
from .frame import LEFT, TOP, WIDTH, Pixel

# Okabe and Ito's colours, which colour-blind readers can tell apart. Shapes do the same in grey.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333", "#8c6d31")
_SHAPES = (
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m0-5l5 9h-10z",
    "m-3.6-3.6h7.2v7.2h-7.2z",
    "m0-5l5 5-5 5-5-5z",
    "m0 5l5-9h-10z",
    "m-1.7-5h3.4v3.3h3.3v3.4h-3.3v3.3h-3.4v-3.3h-3.3v-3.4h3.3z",
    "m-5-2h10v4h-10z",
)
RING = "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0"
_CROSS = "m-7-4l3-3 4 4 4-4 3 3-4 4 4 4-3 3-4-4-4 4-3-3 4-4z"
RING_STYLE = 'fill="none" stroke="#222"'
DASHES = 'fill="none" stroke="#777" stroke-dasharray="5 4"'


def text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{more}>{escape(words)}</text>'


def stamps(shape: str, places: Sequence[Pixel], style: str) -> str:
    """One shape at many places, as a single path."""
    return (
        f'<path {style} d="{"".join(f"M{x:.1f} {y:.1f}{shape}" for x, y in places)}"/>'
        if places
        else ""
    )


def dots(label: int | None, places: Sequence[Pixel]) -> str:
    colour = "#777" if label is None else COLOURS[label % len(COLOURS)]
    return stamps(
        _SHAPES[(label or 0) % len(_SHAPES)],
        places,
        f'fill="{colour}" stroke="#fff" stroke-width=".6"',
    )


def cross(colour: str, place: Pixel, *, old: bool = False) -> str:
    paint = (
        f'fill="#fff" fill-opacity=".6" stroke="{colour}"'
        if old
        else f'fill="{colour}" fill-opacity=".75" stroke="#000"'
    )
    return stamps(_CROSS, [place], paint)


def arrow(a: Pixel, b: Pixel) -> str:
    if (length := math.dist(a, b)) < 3:
        return ""
    dx, dy = (b[0] - a[0]) / length, (b[1] - a[1]) / length
    x, y = (b[0] - 6 * dx, b[1] - 6 * dy) if length > 16 else b
    head = f"l{-7 * dx + 3 * dy:.1f} {-7 * dy - 3 * dx:.1f}l{-6 * dy:.1f} {6 * dx:.1f}z"
    return stamps(f"L{x:.1f} {y:.1f}m0 0{head}", [a], 'stroke="#222" fill="#222"')


def names(wanted: list[tuple[Pixel, str, bool]], taken: list[Pixel], height: int) -> Iterator[str]:
    """Each name in the first free spot beside its place. The flag marks a centroid.

    A point's name is left out rather than put where it would seem to belong to another point.
    """
    boxes = [(x, y, 5.0, 5.0) for x, y in taken]  # Centres, half widths and half heights.
    points = [place for place, _, is_centroid in wanted if not is_centroid]
    for (x, y), name, is_centroid in wanted:
        half = 3.3 * width(name)
        side, rivals = half + 9, [] if is_centroid else points
        spots = [(x, y - 15), (x, y + 15), (x + side, y), (x - side, y)]
        spots += [(x + a * (side - 2), y + b * 12) for a in (1, -1) for b in (-1, 1)]
        free = (
            (u, v)
            for u, v in spots
            if LEFT + half < u < LEFT + WIDTH - half
            and TOP + 5 < v < TOP + height - 5
            and all(abs(u - p) >= half + a or abs(v - q) >= 5.5 + b for p, q, a, b in boxes)
            and all(math.dist((u, v), other) >= math.dist((u, v), (x, y)) for other in rivals)
        )
        if spot := next(free, spots[0] if is_centroid else None):
            boxes.append((*spot, half, 5.5))
            halo = ' font-weight="bold" stroke="#fff" stroke-width="3" paint-order="stroke"'
            yield text(spot[0], spot[1] + 4, name, more=halo if is_centroid else ' font-size="10"')
